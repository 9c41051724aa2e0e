package treeid.serial.check;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import treeid.serial.Rig;
import treeid.serial.Trait;
import treeid.serial.link.LinkRule;
import treeid.serial.monitor.Certainty;
import treeid.serial.monitor.Rule;
import treeid.serial.monitor.TickWindow;
import treeid.serial.monitor.Violation;
import treeid.support.SettingNames;
import treeid.support.Words;

/** Turns what a campaign saw into each rule's result. A rule passes only if no failure kept any of its cases from being tried. */
final class Verdicts {
    private static final String OWN_SOURCE = "if the PHY has its own random source, set trait 02 in its greeting";
    private static final String ALWAYS_FAIR = "if its coin is always fair, set trait 04";

    private final Tester tester;
    private final Campaign campaign;
    private final Set<Rule> chosen;
    private final Map<Rule, CoinStatistics.Outcome> counted;
    private final boolean limited;
    private final Map<Rule, String> mistakes;

    Verdicts(
            Tester tester,
            Campaign campaign,
            Set<Rule> chosen,
            Map<Rule, CoinStatistics.Outcome> counted,
            boolean limited,
            Map<Rule, String> mistakes) {
        this.mistakes = mistakes;
        this.tester = tester;
        this.campaign = campaign;
        this.chosen = chosen;
        this.counted = counted;
        this.limited = limited;
    }

    Optional<CheckResult> failure(Rule rule) {
        return Optional.ofNullable(campaign.failures().get(rule))
                .map(failure -> failed(rule, failure.detail(), failure, hint(rule)));
    }

    /** A failure that may only follow from that of a chosen rule is skipped. */
    CheckResult of(Rule rule, Map<Rule, Rule> causes) {
        Rule cause = causes.get(rule);
        CheckResult own = failure(rule)
                .orElseGet(() -> Optional.ofNullable(counted.get(rule))
                        .map(outcome -> ofThrows(rule, outcome, causes))
                        .orElseGet(() -> ofCases(rule, causes)));
        if (cause == null || !chosen.contains(cause) || own.verdict() != CheckResult.Verdict.FAILED) return own;
        return skipped(rule, "it breaks too, but that may only follow from " + cause.label());
    }

    static CheckResult ofLink(LinkRule rule, LinkRule.Finding finding) {
        if (finding.kept()) return CheckResult.passed(rule.label(), rule.text(), finding.detail(), null);
        CheckResult.Evidence evidence = new CheckResult.Evidence(
                Certainty.PROTOCOL.label(),
                Certainty.PROTOCOL.meaning(),
                OptionalLong.empty(),
                OptionalInt.empty(),
                Optional.empty(),
                true);
        return CheckResult.failed(
                rule.label(),
                rule.text(),
                finding.detail(),
                null,
                evidence,
                Optional.of(SettingNames.shown("frames") + " F logs the frames"));
    }

    private CheckResult ofThrows(Rule rule, CoinStatistics.Outcome outcome, Map<Rule, Rule> causes) {
        if (outcome instanceof CoinStatistics.Outcome.Held held) return passed(rule, held.measured(), held.episode());
        if (outcome instanceof CoinStatistics.Outcome.Broken broken)
            return failedByCount(rule, broken.expected(), broken.seen(), broken.episode());
        Episode episode = ((CoinStatistics.Outcome.Blocked) outcome).episode();
        return campaign.blocker(episode)
                .map(other -> blocked(rule, causes.getOrDefault(other, other), ""))
                .orElseGet(() -> failedByCount(rule, "rounds of contention to count", "none", episode));
    }

    private CheckResult ofCases(Rule rule, Map<Rule, Rule> causes) {
        List<CoverageGoal> goals =
                campaign.goals().stream().filter(goal -> goal.rule() == rule).toList();
        if (goals.isEmpty()) return skipped(rule, whyNoCases(rule));
        long met = goals.stream().filter(campaign::met).count();
        String share = (met == goals.size() ? "" : met + " of ") + Words.count(goals.size(), "case");
        Optional<Rule> blocker =
                goals.stream().flatMap(goal -> campaign.blocker(goal).stream()).findFirst();
        if (blocker.isPresent())
            return blocked(
                    rule, causes.getOrDefault(blocker.get(), blocker.get()), met == 0 ? "" : "; " + share + " held");
        if (met == 0 && limited) return skipped(rule, "not reached in " + Words.count(campaign.episodes(), "episode"));
        Episode latest = campaign.latest(rule).orElseThrow();
        if (met == 0) return failedByCount(rule, goals.get(0).name(), "none", latest);
        return passed(rule, measured(rule).map(text -> text + "; ").orElse("") + share, latest);
    }

    private Optional<String> measured(Rule rule) {
        return switch (rule) {
            case LOOP_TIMEOUT ->
                Optional.of("T0 goes on, but the flag is not judged").filter(text -> tester.pinsOnly());
            default -> campaign.lengths(rule).map(TickWindow::toString);
        };
    }

    private String whyNoCases(Rule rule) {
        return switch (rule) {
            case COIN_SEED -> "the rig has its own random source";
            case GIVEN_TIMERS -> "the rig has its own timers";
            case REPORTED_STATE, REPORTED_FLAGS -> "only the pins are judged";
            default -> "it needs 2 ports, and the rig has " + tester.portCount();
        };
    }

    /** If the other rule has no result of its own to show the failure, this one must. */
    private CheckResult blocked(Rule rule, Rule other, String more) {
        String why = "it cannot be judged, since " + other.label() + " fails first";
        Failure failure = campaign.failures().get(other);
        if (failure == null) return skipped(rule, "it cannot be judged, since another rule fails first" + more);
        return chosen.contains(other)
                ? skipped(rule, why + more)
                : failed(rule, why + ": " + failure.detail(), failure, hint(other));
    }

    private Optional<String> hint(Rule rule) {
        Rig rig = tester.rig();
        boolean mayBeFair = !rig.has(Trait.FAIR_COIN);
        return Optional.ofNullable(mistakes.get(rule))
                .or(() -> Optional.ofNullable(
                        switch (rule) {
                            case COIN_SEED -> OWN_SOURCE + (mayBeFair ? "; " + ALWAYS_FAIR : "");
                            case COIN_BIAS ->
                                mayBeFair
                                                && counted.get(rule) instanceof CoinStatistics.Outcome.Broken broken
                                                && broken.episode().powerUps().anyMatch(start -> start.pFast() != 0.5)
                                        ? ALWAYS_FAIR + " in its greeting"
                                        : null;
                            case COIN_VARIETY, TWINS ->
                                "let the generator run at every clock, or seed it from something that differs between chips";
                            case GIVEN_TIMERS ->
                                "if the PHY has its own waits and time-outs, set trait 08 in its greeting";
                            case REPORTED_STATE ->
                                "if the rig reports nothing but its drives, check it with "
                                        + SettingNames.shown("pins_only");
                            default -> null;
                        }));
    }

    private CheckResult failedByCount(Rule rule, String expected, String seen, Episode episode) {
        String detail = "expected " + expected + "; saw " + seen;
        return failed(rule, detail, new Failure(detail, Optional.empty(), episode, false), hint(rule));
    }

    private CheckResult failed(Rule rule, String detail, Failure failure, Optional<String> hint) {
        Optional<Violation> violation = failure.violation();
        Certainty certainty = violation.map(Violation::certainty).orElse(rule.certainty(tester.edition()));
        CheckResult.Evidence evidence = new CheckResult.Evidence(
                certainty.label(),
                certainty.meaning(),
                violation.stream().mapToLong(one -> (long) one.tick()).findFirst(),
                violation.map(Violation::port).orElse(OptionalInt.empty()),
                violation.map(one -> EpisodeText.write(failure.episode().steps(), tester.edition())),
                failure.repeats());
        return CheckResult.failed(
                rule.label(), rule.text(), detail, failure.episode().bench(), evidence, hint);
    }

    private static CheckResult passed(Rule rule, String detail, Episode episode) {
        return CheckResult.passed(rule.label(), rule.text(), detail, episode.bench());
    }

    private static CheckResult skipped(Rule rule, String why) {
        return CheckResult.skipped(rule.label(), rule.text(), why);
    }
}
