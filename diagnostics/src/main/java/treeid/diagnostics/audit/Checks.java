package treeid.diagnostics.audit;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import treeid.phy.Edition;
import treeid.serial.check.CheckResult.Verdict;
import treeid.serial.monitor.Certainty;
import treeid.serial.monitor.Rule;

/** Joins the two ends' evidence on each rule. Nothing passes that the recording did not put to the test. */
final class Checks {
    private static final Set<Rule> SHOWN_BY_ONE_CABLE = EnumSet.range(Rule.PARENT_HANDSHAKE, Rule.END_OF_WAIT);

    /** One cable can show that the further rules are broken, but not that they hold. */
    private static final Set<Rule> OF_AN_END = EnumSet.of(
            Rule.RESET_SPREAD,
            Rule.RESET_WAIT,
            Rule.LEAF,
            Rule.BRANCH,
            Rule.ROOT,
            Rule.FORCE_ROOT,
            Rule.LOOP_TIMEOUT,
            Rule.STATE_TIMEOUT);

    static {
        OF_AN_END.addAll(SHOWN_BY_ONE_CABLE);
    }

    private Checks() {}

    /** In the order of the rules, and then whether the ends elect a root. */
    static List<AuditCheck> of(CableJudge cable) {
        Findings near = cable.near.best();
        Findings far = cable.far.best();
        List<AuditCheck> checks = new ArrayList<>();
        checks.add(ofResets(cable.resets.tally(near.edition(), far.edition()), near, far));
        for (Rule rule : OF_AN_END) checks.add(ofEnds(rule, near, far));
        String rule = "The election ends within MAX_ARB_STATE_TIME";
        String detail = cable.elections.detail().orElse("not in the capture");
        checks.add(new AuditCheck("elects", rule, cable.elections.verdict(), detail, Certainty.DERIVED, Map.of()));
        return checks;
    }

    private static AuditCheck ofResets(Tally resets, Findings near, Findings far) {
        Edition edition = near.edition() == far.edition() ? near.edition() : Edition.IEEE_1394A;
        String detail = resets.detail().orElse("no whole reset is in the capture");
        AuditCheck check = new AuditCheck(Rule.RESET_LENGTH, edition, resets.verdict(), detail, Map.of());
        // Without an election, nothing shows that the channels are a cable's pairs.
        boolean election = OF_AN_END.stream().anyMatch(rule -> wasTested(rule, near, far));
        return election || check.verdict() == Verdict.FAILED ? check : check.skipped("the capture shows no election");
    }

    private static boolean wasTested(Rule rule, Findings near, Findings far) {
        return near.tally(rule).detail().isPresent() || far.tally(rule).detail().isPresent();
    }

    private static AuditCheck ofEnds(Rule rule, Findings near, Findings far) {
        Tally ofNear = near.tally(rule);
        Tally ofFar = far.tally(rule);
        Map<End, Verdict> ends = Map.of(End.NEAR, ofNear.verdict(), End.FAR, ofFar.verdict());
        String nearDetail = "near: " + ofNear.detail().orElse("not seen");
        String farDetail = "far: " + ofFar.detail().orElse("not seen");
        String detail = nearDetail + "; " + farDetail;
        boolean nearFailed = ofNear.verdict() == Verdict.FAILED;
        boolean farFailed = ofFar.verdict() == Verdict.FAILED;
        if (nearFailed)
            return new AuditCheck(rule, near.edition(), Verdict.FAILED, farFailed ? detail : nearDetail, ends);
        if (farFailed) return new AuditCheck(rule, far.edition(), Verdict.FAILED, farDetail, ends);
        if (!wasTested(rule, near, far))
            detail = SHOWN_BY_ONE_CABLE.contains(rule) ? "not in the capture" : "one cable cannot show that it holds";
        boolean passed = ends.containsValue(Verdict.PASSED) && !ofNear.undecided() && !ofFar.undecided();
        return new AuditCheck(rule, near.edition(), passed ? Verdict.PASSED : Verdict.SKIPPED, detail, ends);
    }
}
