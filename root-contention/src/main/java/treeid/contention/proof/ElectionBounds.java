package treeid.contention.proof;

import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import treeid.check.Deadline;
import treeid.check.Extreme;
import treeid.check.PrismExport;
import treeid.check.Solver;
import treeid.check.StateSpace;
import treeid.contention.analysis.Bounds;
import treeid.contention.analysis.LimitException;
import treeid.contention.analysis.PrismFile;
import treeid.contention.internal.Minimum;
import treeid.phy.Time;
import treeid.phy.internal.Words;

/**
 * The best and worst cases of a bus's election over every timing, for any chance of the fast wait. Times are those of
 * {@code election_ns}; where the clocks' phases are open they include a tick for that. Suits one thread at a time.
 */
public final class ElectionBounds {
    /** States times ticks of a deadline. */
    private static final long MOST_WORK = 4_000_000_000L;

    /** A greatest value may be infinite. */
    public record Range(double min, double max) {}

    private record RootSolvers(Solver least, Solver greatest) {}

    private final Search search;
    private final StateSpace space;
    private final BitSet elected;
    private final TickGrid grid;
    private final Solver leastTime;
    private final Solver greatestTime;
    private final Map<BitSet, RootSolvers> rootSolvers = new HashMap<>();
    private final List<BitSet> rootStates = new ArrayList<>();
    private @Nullable Deadline timer;

    ElectionBounds(Search search, StateSpace space) {
        this.search = search;
        this.space = space;
        grid = search.model.setup.grid();
        elected = search.endings(space, ending -> !ending.breaks(Property.ELECTS_WITH_PROBABILITY_1));
        leastTime = Solver.expectedReward(space, elected, Extreme.LEAST, timeRewardsNs());
        greatestTime = Solver.expectedReward(space, elected, Extreme.GREATEST, timeRewardsNs());
        for (int node = 0; node < search.model.setup.bus().size(); node++) {
            Set<Integer> equals = equalsOf(node);
            rootStates.add(
                    search.endings(space, ending -> ending.roots().stream().anyMatch(equals::contains)));
        }
    }

    private Set<Integer> equalsOf(int node) {
        return search.model.equalLeaves.stream()
                .map(group -> group.leaves().boxed().collect(Collectors.toSet()))
                .filter(leaves -> leaves.contains(node))
                .findFirst()
                .orElse(Set.of(node));
    }

    private double tickNs() {
        return grid.tickFs() / Time.NANOSECOND_FS;
    }

    private double[] timeRewardsNs() {
        return IntStream.range(0, Labels.COUNT)
                .mapToDouble(label -> Labels.electionTicks(label) * tickNs())
                .toArray();
    }

    private double[] chances(double pFast) {
        return search.model.chances.at(Bounds.checkChance(pFast));
    }

    public Range expectedElectionNs(double pFast) {
        return new Range(Math.max(0, leastTime.solve(chances(pFast)) - grid.errorTicks() * tickNs()), worstNs(pFast));
    }

    private double worstNs(double pFast) {
        return greatestTime.solve(chances(pFast)) + grid.errorTicks() * tickNs();
    }

    /** Each node's chance of becoming root, by name and in the order of the bus. */
    public Map<String, Range> roots(double pFast) {
        Map<String, Range> roots = new LinkedHashMap<>();
        double[] chances = chances(pFast);
        for (int node = 0; node < rootStates.size(); node++) {
            Range range = new Range(0, 0);
            if (!rootStates.get(node).isEmpty()) {
                RootSolvers solvers = rootSolvers.computeIfAbsent(
                        rootStates.get(node),
                        goal -> new RootSolvers(
                                Solver.reachability(space, goal, Extreme.LEAST),
                                Solver.reachability(space, goal, Extreme.GREATEST)));
                // Which of several equal leaves is left to contend is the adversary's choice, made before any coin.
                range = new Range(
                        equalsOf(node).size() > 1 ? 0 : solvers.least().solve(chances),
                        solvers.greatest().solve(chances));
            }
            roots.put(search.model.setup.bus().name(node), range);
        }
        return roots;
    }

    /**
     * The greatest chance of no election by a deadline. It keeps its digits down to {@link Bounds#LEAST_CHANCE_LATE}.
     *
     * @throws LimitException if the deadline is too long for so many states
     */
    public double maxChanceLate(Time deadline, double pFast) {
        double ticks = Math.floor(Bounds.checkDeadline(deadline).femtos() / grid.tickFs() - grid.errorTicks());
        if (ticks < 0) return 1;
        if (ticks * space.size() > MOST_WORK)
            throw new LimitException(
                    "a deadline of " + deadline + " is too long for " + Words.count(space.size(), "state"));
        if (timer == null)
            timer = new Deadline(
                    space,
                    elected,
                    IntStream.range(0, Labels.COUNT).map(Labels::electionTicks).toArray());
        return timer.chanceOfMissing(Extreme.GREATEST, (int) ticks, chances(pFast));
    }

    /** The p with the least worst-case mean; empty if that is the same, or infinite, for all. */
    public OptionalDouble bestPFast() {
        return Minimum.of(this::worstNs);
    }

    /**
     * The p with the least worst-case chance of missing a deadline; empty if that is the same for all.
     *
     * @throws LimitException if the chances are too small to compare
     */
    public OptionalDouble bestPFast(Time deadline) {
        if (DoubleStream.of(0.01, 0.99).allMatch(p -> maxChanceLate(deadline, p) == 0)) return OptionalDouble.empty();
        return Minimum.of(p -> {
            double late = maxChanceLate(deadline, p);
            if (late >= Bounds.LEAST_CHANCE_LATE) return late;
            throw new LimitException("the chance of missing " + deadline + " is too small to tell one p from another");
        });
    }

    /** Writes one of PRISM's explicit files. Its times leave out the tick for the phases, and a round is one node's throw. */
    public void export(PrismFile file, double pFast, Appendable out) throws IOException {
        PrismExport export = new PrismExport(space, chances(pFast));
        switch (file) {
            case TRANSITIONS -> export.transitions(out);
            case LABELS -> export.labels("elected", elected, out);
            case TIME -> export.rewards(timeRewardsNs(), out);
            case ROUNDS ->
                export.rewards(
                        IntStream.range(0, Labels.COUNT)
                                .mapToDouble(label -> label == Labels.THROW ? 1 : 0)
                                .toArray(),
                        out);
        }
    }
}
