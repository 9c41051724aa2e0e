package treeid.serial.internal.audit;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import treeid.phy.Edition;
import treeid.phy.internal.Words;
import treeid.serial.check.CheckResult.Verdict;
import treeid.serial.internal.monitor.Certainty;
import treeid.serial.internal.monitor.Rule;

/** Joins the two ends' evidence on each rule. Nothing passes that the recording did not put to the test. */
final class Checks {
    private static final Set<Rule> OF_AN_END = EnumSet.range(Rule.RESET_SPREAD, Rule.STATE_TIMEOUT);
    private static final Set<Rule> SHOWN_BY_ONE_CABLE = EnumSet.range(Rule.PARENT_HANDSHAKE, Rule.END_OF_WAIT);

    private Checks() {}

    static List<AuditCheck> of(Tally resets, Findings near, Findings far, Tolerances tolerances) {
        List<AuditCheck> checks = new ArrayList<>();
        for (Rule rule : OF_AN_END) checks.add(ofEnds(rule, near, far));
        boolean election = checks.stream()
                .anyMatch(check -> near.tally(check.rule())
                        .detail()
                        .or(far.tally(check.rule())::detail)
                        .isPresent());
        Certainty certainty =
                Rule.RESET_LENGTH.certainty(near.edition() == far.edition() ? near.edition() : Edition.IEEE_1394A);
        // Without an election, nothing shows that the channels are a cable's pairs.
        checks.add(
                0,
                election || resets.verdict() == Verdict.FAILED
                        ? new AuditCheck(
                                Rule.RESET_LENGTH,
                                resets.verdict(),
                                resets.detail().orElse("no whole reset is in the capture"),
                                certainty,
                                Map.of())
                        : new AuditCheck(
                                Rule.RESET_LENGTH,
                                Verdict.SKIPPED,
                                "the capture shows no election",
                                certainty,
                                Map.of()));
        if (tolerances.tooCoarse()) {
            checks.replaceAll(check -> new AuditCheck(
                    check.rule(),
                    Verdict.SKIPPED,
                    "the sampling is too coarse to judge",
                    check.certainty(),
                    check.ends()));
        }
        return checks;
    }

    private static AuditCheck ofEnds(Rule rule, Findings near, Findings far) {
        Map<End, Tally> tallies = new EnumMap<>(Map.of(End.NEAR, near.tally(rule), End.FAR, far.tally(rule)));
        Map<End, Verdict> ends = new EnumMap<>(End.class);
        tallies.forEach((end, tally) -> ends.put(end, tally.verdict()));
        boolean failed = ends.containsValue(Verdict.FAILED);
        boolean passed =
                ends.containsValue(Verdict.PASSED) && tallies.values().stream().noneMatch(Tally::undecided);
        List<String> details = new ArrayList<>();
        tallies.forEach((end, tally) -> {
            if (!failed || tally.verdict() == Verdict.FAILED)
                details.add(Words.word(end) + ": " + tally.detail().orElse("not seen"));
        });
        boolean seen =
                tallies.values().stream().anyMatch(tally -> tally.detail().isPresent());
        String unseen =
                SHOWN_BY_ONE_CABLE.contains(rule) ? "not in the capture" : "one cable cannot show that it holds";
        Findings judged = ends.get(End.FAR) == Verdict.FAILED && ends.get(End.NEAR) != Verdict.FAILED ? far : near;
        return new AuditCheck(
                rule,
                failed ? Verdict.FAILED : passed ? Verdict.PASSED : Verdict.SKIPPED,
                seen ? String.join("; ", details) : unseen,
                rule.certainty(judged.edition()),
                ends);
    }
}
