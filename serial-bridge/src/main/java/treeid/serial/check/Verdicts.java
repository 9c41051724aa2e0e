package treeid.serial.check;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import treeid.serial.Trait;
import treeid.serial.check.CheckResult.Evidence;
import treeid.serial.link.LinkRule;
import treeid.serial.monitor.Certainty;
import treeid.serial.monitor.Rule;
import treeid.serial.monitor.Violation;
import treeid.support.SettingNames;
import treeid.support.Words;

/**
 * Turns what a campaign saw into each rule's result. A rule passes only if no failure kept any of its cases from being tried.
 *
 * @param causes for each failure that may only follow from another, that other
 * @param limited whether only so many episodes were asked for, so that a case may not have had its turn
 * @param mistakes for some failures, a mistake in the set-up that would explain them
 */
record Verdicts(
        Tester tester,
        Campaign campaign,
        Set<Rule> chosen,
        Map<Rule, CoinOutcome> counted,
        Map<Rule, Rule> causes,
        boolean limited,
        Map<Rule, String> mistakes) {
    private static final String OWN_SOURCE = "if the PHY has its own random source, set trait 02 in its greeting";
    private static final String ALWAYS_FAIR = "if its coin is always fair, set trait 04";

    Optional<CheckResult> failure(Rule rule) {
        return Optional.ofNullable(campaign.failures().get(rule)).map(failure -> failed(rule, "", failure));
    }

    /** A failure that may only follow from that of a chosen rule is skipped. */
    CheckResult of(Rule rule) {
        Rule cause = causes.get(rule);
        CoinOutcome outcome = counted.get(rule);
        CheckResult own = failure(rule).orElseGet(() -> outcome == null ? ofCases(rule) : ofThrows(rule, outcome));
        if (cause == null || !chosen.contains(cause) || own.verdict() != CheckResult.Verdict.FAILED) return own;
        return Check.of(rule).skipped("it breaks too, but that may only follow from " + cause.label());
    }

    static CheckResult ofLink(Check check, LinkRule.Finding finding) {
        if (finding.kept()) return check.passed(finding.detail(), null);
        String hint = SettingNames.shown("frames") + " F logs the frames";
        return check.failed(finding.detail(), withoutEpisode(Certainty.PROTOCOL, true), hint, null);
    }

    private CheckResult ofThrows(Rule rule, CoinOutcome outcome) {
        if (outcome instanceof CoinOutcome.Held held) return Check.of(rule).passed(held.measured(), held.episode());
        if (outcome instanceof CoinOutcome.Broken broken)
            return failedByCount(rule, broken.expected(), broken.seen(), broken.episode());
        Episode episode = ((CoinOutcome.Blocked) outcome).episode();
        return campaign.blocker(episode)
                .map(other -> blocked(rule, other, ""))
                .orElseGet(() -> failedByCount(rule, "rounds of contention to count", "none", episode));
    }

    private CheckResult ofCases(Rule rule) {
        Check check = Check.of(rule);
        List<CoverageGoal> goals =
                campaign.goals().stream().filter(goal -> goal.rule() == rule).toList();
        if (goals.isEmpty()) return check.skipped(whyNoCases(rule));
        long met = goals.stream().filter(campaign::met).count();
        String share = (met == goals.size() ? "" : met + " of ") + Words.count(goals.size(), "case");
        Optional<Rule> blocker =
                goals.stream().flatMap(goal -> campaign.blocker(goal).stream()).findFirst();
        if (blocker.isPresent()) return blocked(rule, blocker.get(), met == 0 ? "" : "; " + share + " held");
        if (met == 0 && limited) return check.skipped("not reached in " + Words.count(campaign.episodes(), "episode"));
        Episode latest = campaign.latest(rule);
        if (met == 0) return failedByCount(rule, goals.get(0).name(), "none", latest);
        if (rule == Rule.LOOP_TIMEOUT && tester.rig().pinsOnly())
            return check.passed("T0 goes on, but the flag is not judged; " + share, latest);
        return check.passed(campaign.lengths(rule).map(ticks -> ticks + "; ").orElse("") + share, latest);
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
    private CheckResult blocked(Rule rule, Rule blocker, String more) {
        Rule other = causes.getOrDefault(blocker, blocker);
        Failure failure = campaign.failures().get(other);
        String why =
                "it cannot be judged, since " + (failure == null ? "another rule" : other.label()) + " fails first";
        if (failure == null || chosen.contains(other)) return Check.of(rule).skipped(why + more);
        return failed(rule, why + ": ", failure);
    }

    private @Nullable String hint(Rule rule) {
        if (mistakes.containsKey(rule)) return mistakes.get(rule);
        boolean mayBeFair = !tester.rig().has(Trait.FAIR_COIN);
        boolean ignoresChance = counted.get(rule) instanceof CoinOutcome.Broken broken
                && broken.episode().powerUps().anyMatch(start -> start.pFast() != 0.5);
        return switch (rule) {
            case COIN_SEED -> OWN_SOURCE + (mayBeFair ? "; " + ALWAYS_FAIR : "");
            case COIN_BIAS -> mayBeFair && ignoresChance ? ALWAYS_FAIR + " in its greeting" : null;
            case COIN_VARIETY, TWINS ->
                "let the generator run at every clock, or seed it from something that differs between chips";
            case GIVEN_TIMERS -> "if the PHY has its own waits and time-outs, set trait 08 in its greeting";
            case REPORTED_STATE ->
                "if the rig reports nothing but its drives, check it with " + SettingNames.shown("pins_only");
            default -> null;
        };
    }

    private CheckResult failedByCount(Rule rule, String expected, String seen, Episode episode) {
        Evidence evidence = withoutEpisode(rule.certainty(tester.edition()), false);
        return Check.of(rule).failed("expected " + expected + "; saw " + seen, evidence, hint(rule), episode);
    }

    private CheckResult failed(Rule rule, String preface, Failure failure) {
        Violation wrong = failure.violation();
        OptionalLong tick = OptionalLong.of((long) wrong.tick());
        Optional<String> steps = Optional.of(EpisodeText.write(failure.episode().steps()));
        Evidence evidence = new Evidence(wrong.certainty(), tick, wrong.port(), steps, failure.repeats());
        return Check.of(rule).failed(preface + wrong.detail(), evidence, hint(wrong.rule()), failure.episode());
    }

    private static Evidence withoutEpisode(Certainty certainty, boolean repeats) {
        return new Evidence(certainty, OptionalLong.empty(), OptionalInt.empty(), Optional.empty(), repeats);
    }
}
