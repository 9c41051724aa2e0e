package treeid.serial.check;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import java.util.function.DoubleConsumer;
import java.util.random.RandomGenerator;
import treeid.phy.PhyState;
import treeid.serial.monitor.Rule;
import treeid.serial.monitor.TickWindow;
import treeid.serial.monitor.Transition;
import treeid.serial.monitor.Violation;
import treeid.serial.protocol.GivenTimers;

/** Plays episodes, first those that aim at the goals not yet met, and keeps each rule's first failure, shrunk. */
final class Campaign {
    /** A goal may be missed through a fault that has nothing to do with it. */
    private static final int TRIES_IF_BLOCKED = 3;

    /** A fair coin misses a goal that needs one of its sides so often once in 16 million. */
    private static final int TRIES_IF_UNLUCKY = 24;

    /** The rules that a timer from POWER_UP can break. */
    private static final Set<Rule> TIMED = EnumSet.of(
            Rule.FAST_WAIT,
            Rule.SLOW_WAIT,
            Rule.END_OF_WAIT,
            Rule.CONTENTION_CHILD,
            Rule.CONTENTION_ROOT,
            Rule.FORCE_ROOT,
            Rule.LOOP_TIMEOUT,
            Rule.REPORTED_FLAGS);

    private final Tester tester;
    private final RandomGenerator random;
    private final List<CoverageGoal> goals;
    private final Set<CoverageGoal> met = new HashSet<>();
    private final Map<CoverageGoal, Rule> blocked = new HashMap<>();
    private final Map<Rule, Failure> failures = new EnumMap<>(Rule.class);
    private final Map<Rule, Episode> latest = new EnumMap<>(Rule.class);
    private final Map<Rule, TickWindow> lengths = new EnumMap<>(Rule.class);

    /** Each rule that the monitor named, with the rule that the episode's oddity points to. */
    private final Set<List<Rule>> shrunk = new HashSet<>();

    private List<EpisodeStep> previous = List.of();
    private int episodes;

    Campaign(Tester tester, List<CoverageGoal> goals, long seed) {
        this.tester = tester;
        this.goals = goals;
        random = new SplittableRandom(seed);
    }

    /** Aims at each goal in turn, while more episodes are wanted. */
    void cover(BooleanSupplier wanted, DoubleConsumer progress) {
        List<CoverageGoal> order = new ArrayList<>(goals);
        Collections.shuffle(order, new Random(random.nextLong()));
        // The goals that any episode can meet come last, when many have been.
        order.sort(Comparator.comparing(goal -> goal.shownBy().isPresent()));
        for (int at = 0; at < order.size(); at++) {
            CoverageGoal goal = order.get(at);
            for (int tries = 0; !met.contains(goal) && tries < mostTries(goal) && wanted.getAsBoolean(); tries++)
                aimAt(goal);
            progress.accept((at + 1.0) / order.size());
        }
    }

    void aimAtAny() {
        aimAt(goals.get(random.nextInt(goals.size())));
    }

    private int mostTries(CoverageGoal goal) {
        if (blocked.containsKey(goal)) return failures.containsKey(goal.rule()) ? 1 : TRIES_IF_BLOCKED;
        return goal.shownBy().isPresent() && goal.port().isEmpty() ? TRIES_IF_UNLUCKY : TRIES_IF_BLOCKED;
    }

    private void aimAt(CoverageGoal goal) {
        Episode episode = playCounted(script().then(goal.script()).steps());
        latest.put(goal.rule(), episode);
        boolean clean = episode.whole() && episode.broke(goal.rule()).isEmpty();
        if (clean && goal.shownBy().isEmpty()) met.add(goal);
        if (!clean) blocker(episode).ifPresent(rule -> blocked.put(goal, rule));
    }

    Script script() {
        return tester.script(random);
    }

    Episode playCounted(List<EpisodeStep> steps) {
        episodes++;
        return play(steps);
    }

    Episode play(List<EpisodeStep> steps) {
        Episode episode = tester.play(steps, failures.keySet());
        if (episode.whole() && hasNominalTimers(episode)) credit(episode);
        for (Violation violation : episode.violations()) note(violation, episode);
        previous = episode.steps();
        return episode;
    }

    /** Judges given steps as they are. */
    Episode replay(List<EpisodeStep> steps) {
        episodes++;
        Episode episode = tester.play(steps, failures.keySet());
        for (Violation violation : episode.violations()) fail(violation, episode, true);
        return episode;
    }

    private void credit(Episode episode) {
        List<CoverageGoal> unmet = goals.stream()
                .filter(goal -> goal.shownBy().isPresent() && !met.contains(goal))
                .toList();
        for (Transition taken : episode.transitions()) {
            if (!taken.certain()) continue;
            timerOf(taken)
                    .ifPresent(rule -> lengths.merge(
                            rule, new TickWindow(taken.ticksInState(), taken.ticksInState()), TickWindow::span));
            for (CoverageGoal goal : unmet) {
                if (!goal.shownBy().orElseThrow().test(taken)) continue;
                met.add(goal);
                latest.putIfAbsent(goal.rule(), episode);
            }
        }
    }

    /** The rule of a timer whose start and end both show on the pins. */
    private static Optional<Rule> timerOf(Transition taken) {
        if (taken.from().state() == PhyState.R0_RESET_START) return Optional.of(Rule.RESET_LENGTH);
        return taken.coin().filter(coin -> taken.to().parent() != 0).map(Rule::ofWait);
    }

    private void note(Violation violation, Episode episode) {
        Rule rule = violation.rule();
        if (failures.containsKey(rule) || !shrunk.add(List.of(rule, blamed(rule, episode)))) return;
        Optional<Episode> small = Shrinker.shrink(tester, failures.keySet(), rule, episode, previous);
        Episode shown = small.orElse(episode);
        fail(shown.broke(rule).orElseThrow(), shown, small.isPresent());
    }

    private void fail(Violation violation, Episode episode, boolean repeats) {
        Rule rule = blamed(violation.rule(), episode);
        Violation named = rule == violation.rule() ? violation : violation.under(rule, tester.edition());
        failures.putIfAbsent(rule, new Failure(named, episode, repeats));
    }

    /** What is odd about an episode is the cause, if it cannot be shrunk away. */
    private Rule blamed(Rule named, Episode episode) {
        if (episode.feedsUnconnected() && named != Rule.COIN_SEED) return Rule.UNCONNECTED_PORTS;
        return TIMED.contains(named) && !hasNominalTimers(episode) ? Rule.GIVEN_TIMERS : named;
    }

    private static boolean hasNominalTimers(Episode episode) {
        return episode.powerUps().allMatch(start -> start.timers().equals(GivenTimers.nominal(start.edition())));
    }

    /** The failed rule that ended an episode. */
    Optional<Rule> blocker(Episode episode) {
        return episode.violations().stream()
                .findFirst()
                .map(first -> failures.containsKey(first.rule()) ? first.rule() : blamed(first.rule(), episode));
    }

    List<CoverageGoal> goals() {
        return goals;
    }

    int episodes() {
        return episodes;
    }

    boolean met(CoverageGoal goal) {
        return met.contains(goal);
    }

    /** The failed rule that kept a goal from being met. */
    Optional<Rule> blocker(CoverageGoal goal) {
        return met(goal) ? Optional.empty() : Optional.ofNullable(blocked.get(goal));
    }

    Map<Rule, Failure> failures() {
        return failures;
    }

    /** For a rule that was aimed at. */
    Episode latest(Rule rule) {
        return requireNonNull(latest.get(rule));
    }

    /** The shortest and longest that a rule's timer was seen to last. */
    Optional<TickWindow> lengths(Rule rule) {
        return Optional.ofNullable(lengths.get(rule));
    }
}
