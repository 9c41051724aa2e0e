package treeid.serial.check;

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
import java.util.OptionalInt;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.random.RandomGenerator;
import treeid.phy.Coin;
import treeid.phy.PhyState;
import treeid.serial.internal.monitor.Rule;
import treeid.serial.internal.monitor.Transition;
import treeid.serial.internal.monitor.Violation;
import treeid.serial.internal.monitor.Window;

/** Plays episodes that aim at the goals not yet met, and keeps each rule's first failure, shrunk. */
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
    private final List<Goal> goals;
    private final Set<Goal> met = new HashSet<>();
    private final Map<Goal, Rule> blocked = new HashMap<>();
    private final Map<Rule, Failure> failures = new EnumMap<>(Rule.class);
    private final Map<Rule, Episode> latest = new EnumMap<>(Rule.class);
    private final Map<Rule, Window> lengths = new EnumMap<>(Rule.class);

    /** Each rule that the monitor named, with the rule that the episode's oddity points to. */
    private final Set<List<Rule>> shrunk = new HashSet<>();

    private List<Step> previous = List.of();
    private int episodes;

    Campaign(Tester tester, List<Goal> goals, long seed) {
        this.tester = tester;
        this.goals = goals;
        random = new SplittableRandom(seed);
    }

    /** Aims at each goal in turn until a number of episodes has been played, if one is given, and then at any. */
    void run(OptionalInt count, DoubleConsumer progress) {
        List<Goal> order = new ArrayList<>(goals);
        Collections.shuffle(order, new Random(random.nextLong()));
        // The goals that any episode can meet come last, when many have been.
        order.sort(Comparator.comparing(goal -> goal.shownBy().isPresent()));
        int most = count.orElse(Integer.MAX_VALUE);
        for (int at = 0; at < order.size(); at++) {
            Goal goal = order.get(at);
            for (int tries = 0; !met.contains(goal) && tries < mostTries(goal) && episodes < most; tries++) aimAt(goal);
            progress.accept(count.isPresent() ? (double) episodes / most : (at + 1.0) / order.size());
        }
        while (count.isPresent() && episodes < most && !order.isEmpty()) {
            aimAt(order.get(random.nextInt(order.size())));
            progress.accept((double) episodes / most);
        }
    }

    private int mostTries(Goal goal) {
        if (blocked.containsKey(goal)) return failures.containsKey(goal.rule()) ? 1 : TRIES_IF_BLOCKED;
        return goal.shownBy().isPresent() && goal.port().isEmpty() ? TRIES_IF_UNLUCKY : TRIES_IF_BLOCKED;
    }

    private void aimAt(Goal goal) {
        episodes++;
        Episode episode = play(goal.script());
        latest.put(goal.rule(), episode);
        boolean clean = episode.whole() && episode.broke(goal.rule()).isEmpty();
        if (clean && goal.shownBy().isEmpty()) met.add(goal);
        if (!clean) blocker(episode).ifPresent(rule -> blocked.put(goal, rule));
    }

    Episode play(Consumer<Script> writer) {
        Script script = new Script(random, tester.portCount(), tester.edition());
        writer.accept(script);
        Episode episode = tester.play(script.steps());
        if (episode.whole()) credit(episode);
        for (Violation violation : episode.violations()) note(violation, episode);
        previous = episode.steps();
        return episode;
    }

    /** Judges given steps as they are. */
    Episode replay(List<Step> steps) {
        episodes++;
        Episode episode = tester.play(steps);
        for (Violation violation : episode.violations()) fail(violation, episode, true);
        return episode;
    }

    private void credit(Episode episode) {
        boolean nominal = hasNominalTimers(episode);
        for (Transition taken : episode.transitions()) {
            if (!taken.certain() || !nominal) continue;
            timerOf(taken)
                    .ifPresent(rule ->
                            lengths.merge(rule, new Window(taken.ticksInState(), taken.ticksInState()), Window::span));
            for (Goal goal : goals) {
                if (goal.shownBy().filter(test -> test.test(taken)).isEmpty() || !met.add(goal)) continue;
                latest.putIfAbsent(goal.rule(), episode);
            }
        }
    }

    /** The rule of a timer whose start and end both show on the pins. */
    private static Optional<Rule> timerOf(Transition taken) {
        if (taken.from().state() == PhyState.R0_RESET_START) return Optional.of(Rule.RESET_LENGTH);
        return taken.coin()
                .filter(coin -> taken.to().parent() != 0)
                .map(coin -> coin == Coin.FAST ? Rule.FAST_WAIT : Rule.SLOW_WAIT);
    }

    private void note(Violation violation, Episode episode) {
        Rule rule = violation.rule();
        if (failures.containsKey(rule) || !shrunk.add(List.of(rule, blamed(rule, episode)))) return;
        Optional<Episode> small = Shrinker.shrink(tester, rule, episode, previous);
        Episode shown = small.orElse(episode);
        fail(shown.broke(rule).orElseThrow(), shown, small.isPresent());
    }

    private void fail(Violation violation, Episode episode, boolean repeats) {
        Rule rule = blamed(violation.rule(), episode);
        failures.putIfAbsent(
                rule,
                Failure.of(
                        rule == violation.rule() ? violation : violation.under(rule, tester.edition()),
                        episode,
                        repeats));
        tester.waive(rule);
    }

    /** What is odd about an episode is the cause, if it cannot be shrunk away. */
    private Rule blamed(Rule named, Episode episode) {
        if (episode.feedsUnconnected() && named != Rule.COIN_SEED) return Rule.UNCONNECTED_PORTS;
        return TIMED.contains(named) && !hasNominalTimers(episode) ? Rule.GIVEN_TIMERS : named;
    }

    private boolean hasNominalTimers(Episode episode) {
        return episode.powerUps().allMatch(start -> start.timers().equals(GivenTimers.nominal(tester.edition())));
    }

    /** The failed rule that ended an episode. */
    Optional<Rule> blocker(Episode episode) {
        return episode.violations().stream()
                .findFirst()
                .map(first -> failures.containsKey(first.rule()) ? first.rule() : blamed(first.rule(), episode));
    }

    List<Goal> goals() {
        return goals;
    }

    int episodes() {
        return episodes;
    }

    boolean met(Goal goal) {
        return met.contains(goal);
    }

    /** The failed rule that kept a goal from being met. */
    Optional<Rule> blocker(Goal goal) {
        return met(goal) ? Optional.empty() : Optional.ofNullable(blocked.get(goal));
    }

    Map<Rule, Failure> failures() {
        return failures;
    }

    Optional<Episode> latest(Rule rule) {
        return Optional.ofNullable(latest.get(rule));
    }

    /** The shortest and longest that a rule's timer was seen to last. */
    Optional<Window> lengths(Rule rule) {
        return Optional.ofNullable(lengths.get(rule));
    }
}
