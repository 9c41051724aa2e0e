package treeid.serial.internal.audit;

import java.util.Map;
import treeid.serial.check.CheckResult.Verdict;
import treeid.serial.internal.monitor.Certainty;
import treeid.serial.internal.monitor.Rule;

/**
 * The verdict on one rule.
 *
 * @param ends the verdict on each end; empty if the rule concerns both together
 */
public record AuditCheck(Rule rule, Verdict verdict, String detail, Certainty certainty, Map<End, Verdict> ends) {}
