package treeid.diagnostics.audit;

import java.util.EnumMap;
import java.util.Map;
import treeid.phy.Edition;
import treeid.serial.check.CheckResult.Verdict;
import treeid.serial.monitor.Certainty;
import treeid.serial.monitor.Rule;

/**
 * The verdict on one rule.
 *
 * @param ends the verdict on each end; empty if the rule concerns both together
 */
public record AuditCheck(
        String name, String rule, Verdict verdict, String detail, Certainty certainty, Map<End, Verdict> ends) {
    AuditCheck(Rule rule, Edition edition, Verdict verdict, String detail, Map<End, Verdict> ends) {
        this(rule.label(), rule.text(), verdict, detail, rule.certainty(edition), ends);
    }

    AuditCheck skipped(String why) {
        Map<End, Verdict> open = new EnumMap<>(End.class);
        ends.keySet().forEach(end -> open.put(end, Verdict.SKIPPED));
        return new AuditCheck(name, rule, Verdict.SKIPPED, why, certainty, open);
    }
}
