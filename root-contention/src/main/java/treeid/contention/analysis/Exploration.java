package treeid.contention.analysis;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.IntConsumer;
import treeid.check.StateSpace;
import treeid.support.Numbers;
import treeid.support.SettingNames;
import treeid.support.Words;

/** A model explored once, for all values of p: either with bounds to ask for, or with a run that fails. */
public final class Exploration {
    /** A long delay makes a huge model that fails early, so a part of this size is searched first. */
    private static final int FIRST_LOOK = 600_000;

    private final Detail detail;
    private final Timing timing;
    private final StateSpace space;
    private final BitSet elected;
    private final Map<Double, Boolean> endless = new HashMap<>();
    private final List<StoryLine> counterexample;

    private Exploration(Detail detail, Timing timing, int maxStates, IntConsumer progress) {
        this.detail = detail;
        this.timing = timing;
        ContentionModel model = detail == Detail.FULL ? new FullModel(timing) : new AbstractModel(timing);
        space = StateSpace.explore(model, maxStates, progress);
        elected = space.where(model::isElected);
        BitSet failed = space.deadEnds();
        if (detail == Detail.FULL) failed.or(space.where(FullModel::hasTwoRoots));
        counterexample = space.shortestTrace(failed)
                .map(run -> CounterexampleText.of(space, run))
                .orElse(List.of());
    }

    /**
     * Explores a model, telling the count of states now and then.
     *
     * @throws LimitException if it has over {@code maxStates} states, and none of those found is a failure
     */
    public static Exploration of(Detail detail, Timing timing, int maxStates, IntConsumer progress) {
        if (timing.delayOutlastsWait() && maxStates > FIRST_LOOK) {
            Exploration part = new Exploration(detail, timing, FIRST_LOOK, progress);
            if (part.isDecided()) return part;
        }
        Exploration whole = new Exploration(detail, timing, maxStates, progress);
        if (whole.isDecided()) return whole;
        throw new LimitException(
                "at a delay of " + timing.delay() + " the model has over " + Words.count(maxStates, "state"));
    }

    /**
     * The full model at the longest delay for which these windows are safe; empty if none is. A longer delay allows
     * every run that a shorter one does, so the safe delays have no gap.
     */
    public static Optional<Exploration> atLongestSafeDelay(
            Timing windows, List<Double> pFasts, int maxStates, IntConsumer progress) {
        Exploration longest = null;
        int safe = -1;
        int unsafe = Integer.MAX_VALUE;
        // Only a place to start: the answer is a delay explored as safe, one step below one explored as unsafe.
        int delay = (windows.fastMin() - 1) / 2;
        while (safe + 1 < unsafe) {
            Exploration tried = of(Detail.FULL, windows.withDelay(delay), maxStates, progress);
            if (pFasts.stream().allMatch(pFast -> tried.safeAt(pFast).orElse(false))) {
                longest = tried;
                safe = delay;
            } else unsafe = delay;
            delay = unsafe == Integer.MAX_VALUE ? safe + 1 : (safe + unsafe) / 2;
        }
        return Optional.ofNullable(longest);
    }

    private boolean isDecided() {
        return space.isComplete() || !counterexample.isEmpty();
    }

    public Timing timing() {
        return timing;
    }

    /**
     * Whether no run ends stuck or with two roots, and a root is elected with probability 1. Empty where the abstract model
     * may be hiding a failure.
     */
    public Optional<Boolean> safeAt(double pFast) {
        if (!counterexample.isEmpty()) return Optional.of(false);
        if (endless.computeIfAbsent(
                Bounds.standingFor(pFast),
                chance -> space.runAvoiding(elected, ContentionModel.probabilities(chance))
                        .isPresent())) return Optional.of(false);
        return blindness().isPresent() ? Optional.empty() : Optional.of(true);
    }

    /** Why the model cannot be trusted at its timing, if it cannot. */
    public Optional<String> blindness() {
        if (detail == Detail.FULL || !(timing.delayBridgesGap() || timing.delayOutlastsWait())) return Optional.empty();
        return Optional.of("the abstract model cannot be trusted here: twice the delay reaches "
                + (timing.delayOutlastsWait() ? "the shortest wait" : "the gap between the windows") + ", and only "
                + SettingNames.shown("model") + " full shows what then goes wrong");
    }

    /** What makes this model's figures worse than one would think. */
    public Optional<String> warning() {
        if (!counterexample.isEmpty() || detail == Detail.ABSTRACT || !timing.delayBridgesGap())
            return Optional.empty();
        Bounds bounds = bounds();
        double timeNs = bounds.expectedNs(0.5).max();
        String worst = Double.isFinite(timeNs)
                ? Numbers.digits(timeNs, 6) + " ns and " + Numbers.digits(bounds.maxExpectedRounds(0.5), 4) + " rounds"
                : "infinite";
        return Optional.of("at " + timing.delay() + ", twice the delay reaches the gap between the windows, so even"
                + " unlike coins can fail to elect: the worst case for a fair coin is " + worst);
    }

    /** A failing run with the fewest moves; empty if this model has none. */
    public List<StoryLine> counterexample() {
        return counterexample;
    }

    /** The number of reachable states; empty if the search stopped early, having found a failure. */
    public OptionalInt states() {
        return space.isComplete() ? OptionalInt.of(space.size()) : OptionalInt.empty();
    }

    /** New solvers for a model whose {@link #states} are all known. */
    public Bounds bounds() {
        return new Bounds(space, elected, ContentionModel.COSTS, ContentionModel::probabilities);
    }
}
