package treeid.diagnostics.audit;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import treeid.phy.Edition;
import treeid.serial.check.CheckResult.Verdict;
import treeid.serial.monitor.Certainty;
import treeid.serial.monitor.Rule;
import treeid.support.Words;

/** Joins the two ends' evidence on each rule. Nothing passes that the recording did not put to the test. */
final class Checks {
    private static final Set<Rule> SHOWN_BY_ONE_CABLE = EnumSet.of(
            Rule.PARENT_HANDSHAKE,
            Rule.CHILD_HANDSHAKE,
            Rule.CONTENTION_START,
            Rule.CONTENTION_CHILD,
            Rule.CONTENTION_ROOT,
            Rule.CONTENTION_TIE,
            Rule.FAST_WAIT,
            Rule.SLOW_WAIT,
            Rule.END_OF_WAIT);

    /** One cable can show that the further rules are broken, but not that they hold. */
    private static final Set<Rule> OF_AN_END = EnumSet.copyOf(Stream.concat(
                    SHOWN_BY_ONE_CABLE.stream(),
                    Stream.of(
                            Rule.RESET_SPREAD,
                            Rule.RESET_WAIT,
                            Rule.LEAF,
                            Rule.BRANCH,
                            Rule.ROOT,
                            Rule.FORCE_ROOT,
                            Rule.LOOP_TIMEOUT,
                            Rule.STATE_TIMEOUT))
            .toList());

    private Checks() {}

    /** @param obstacle why nothing can be judged */
    static List<AuditCheck> of(Tally resets, Tally elections, Findings near, Findings far, Optional<String> obstacle) {
        List<AuditCheck> checks = new ArrayList<>();
        for (Rule rule : OF_AN_END) checks.add(ofEnds(rule, near, far));
        boolean election = OF_AN_END.stream()
                .anyMatch(rule ->
                        near.tally(rule).detail().or(far.tally(rule)::detail).isPresent());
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
        checks.add(new AuditCheck(
                "elects",
                "Contention ends within MAX_ARB_STATE_TIME",
                elections.verdict(),
                elections.detail().orElse("not in the capture"),
                Certainty.DERIVED,
                Map.of()));
        obstacle.ifPresent(why -> checks.replaceAll(check -> check.skipped(why)));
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
