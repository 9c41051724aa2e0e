package treeid.contention.analysis;

import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.DoubleFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import treeid.check.Deadline;
import treeid.check.Extreme;
import treeid.check.PrismExport;
import treeid.check.Solver;
import treeid.check.StateSpace;
import treeid.phy.Time;
import treeid.support.InputException;
import treeid.support.Numbers;
import treeid.support.Words;

/**
 * The best and worst cases of an explored model over every timing, for any chance of the fast wait. An expectation is
 * infinite if a timing can put the election off for ever. Each quantity starts from its own last answer, and so suits
 * one thread at a time.
 */
public class Bounds {
    /** Below this, a chance of missing a deadline loses its digits to underflow, and may come out as 0. */
    public static final double LEAST_CHANCE_LATE = 1e-300;

    private static final Time LONGEST_DEADLINE = Time.ofNanos(1_000_000);

    /** Nearer to 0 or 1, one step of time would be lost in the rounding of an expectation. */
    private static final double LEAST_CHANCE = 1e-6;

    /** A greatest value may be infinite. */
    public record Range(double min, double max) {}

    /**
     * What a model's moves cost, by their labels.
     *
     * @param errorSteps by how much a real time may differ from the count of steps, either way
     * @param mostWork the greatest product of states and a deadline's steps that is worked out
     */
    public record Costs(double stepFs, double errorSteps, List<Integer> steps, List<Integer> rounds, long mostWork) {}

    private final StateSpace space;
    private final BitSet elected;
    private final Costs costs;
    private final DoubleFunction<double[]> chances;
    private final double stepNs;
    private final Map<Map.Entry<Extreme, List<Integer>>, Solver> solvers = new ConcurrentHashMap<>();
    private @Nullable Deadline timer;

    /** {@code chances} gives the table that the model's branches point into, for a chance of the fast wait. */
    protected Bounds(StateSpace space, BitSet elected, Costs costs, DoubleFunction<double[]> chances) {
        this.space = space;
        this.elected = elected;
        this.costs = costs;
        this.chances = chances;
        stepNs = costs.stepFs() / Time.NANOSECOND_FS;
    }

    /** Returns a chance of the fast wait that can be analysed, and refuses any other. */
    public static double checkChance(double pFast) {
        if (pFast == 0 || pFast == 1 || (pFast >= LEAST_CHANCE && pFast <= 1 - LEAST_CHANCE)) return pFast;
        throw new InputException(pFast + " cannot be analysed to nine digits; give 0, 1, or 0.000001 to 0.999999");
    }

    /** Returns a deadline that can be analysed, and refuses any other. */
    public static Time checkDeadline(Time deadline) {
        if (deadline.compareTo(LONGEST_DEADLINE) <= 0) return deadline;
        throw new InputException(deadline + " is too long to analyse; give at most " + LONGEST_DEADLINE);
    }

    protected final double[] chances(double pFast) {
        return chances.apply(checkChance(pFast));
    }

    /** The two ends have solvers of their own, so they share the cores and still give the same digits. */
    public Range expectedNs(double pFast) {
        double[] ends = Stream.of(Extreme.LEAST, Extreme.GREATEST)
                .parallel()
                .mapToDouble(extreme -> expectedNs(extreme, pFast))
                .toArray();
        return new Range(ends[0], ends[1]);
    }

    protected double maxExpectedNs(double pFast) {
        return expectedNs(Extreme.GREATEST, pFast);
    }

    private double expectedNs(Extreme extreme, double pFast) {
        double errorNs = costs.errorSteps() * stepNs;
        double meanNs = solver(extreme, costs.steps(), stepNs).solve(chances(pFast));
        return extreme == Extreme.GREATEST ? meanNs + errorNs : Math.max(0, meanNs - errorNs);
    }

    /** The greatest mean number of steps that are left, from any of some states. */
    protected final double greatestMeanSteps(BitSet states, double pFast) {
        return solver(Extreme.GREATEST, costs.steps(), stepNs).greatestAmong(states, chances(pFast)) / stepNs;
    }

    /** The greatest chance that an election takes more than some steps. */
    protected final double chanceOfExceeding(int steps, double pFast) {
        return timer().chanceOfMissing(Extreme.GREATEST, steps, chances(pFast));
    }

    /** A deadline that is too long for so many states is a {@link LimitException}. */
    public Figures figures(double pFast, Optional<Time> deadline) {
        Range timeNs = expectedNs(pFast);
        double late = deadline.map(time -> maxChanceLate(time, pFast)).orElse(Double.NaN);
        double inTime = deadline.map(time -> minChanceElectedBy(time, pFast)).orElse(Double.NaN);
        return new Figures(pFast, deadline, timeNs, late, Map.of(), maxExpectedRounds(pFast), inTime, true);
    }

    /** For the mean, or for the deadline if there is one. */
    public final Figures.BestCoin bestCoin(Optional<Time> deadline) {
        OptionalDouble best = deadline.map(this::bestPFast).orElseGet(this::bestPFast);
        Optional<Figures> atBest =
                best.isEmpty() ? Optional.empty() : Optional.of(figures(best.getAsDouble(), deadline));
        return new Figures.BestCoin(atBest, figures(0.5, deadline));
    }

    /** To safety only the branches that can happen matter, so one chance between 0 and 1 stands for all. */
    public static double standingFor(double pFast) {
        return pFast > 0 && pFast < 1 ? 0.5 : pFast;
    }

    public double maxExpectedRounds(double pFast) {
        return solver(Extreme.GREATEST, costs.rounds(), 1).solve(chances(pFast));
    }

    private Solver solver(Extreme extreme, List<Integer> counts, double each) {
        return solvers.computeIfAbsent(
                Map.entry(extreme, counts),
                key -> Solver.expectedReward(space, elected, extreme, rewards(counts, each)));
    }

    private static double[] rewards(List<Integer> counts, double each) {
        return counts.stream().mapToDouble(count -> count * each).toArray();
    }

    /** The least chance of an election at or before a deadline. */
    public double minChanceElectedBy(Time deadline, double pFast) {
        int steps = steps(deadline);
        return steps < 0 ? 0 : timer().chanceOfMeeting(Extreme.LEAST, steps, chances(pFast));
    }

    /**
     * The greatest chance of no election by a deadline. It keeps its digits down to {@link #LEAST_CHANCE_LATE}.
     *
     * @throws LimitException if the deadline is too long for so many states
     */
    public double maxChanceLate(Time deadline, double pFast) {
        int steps = steps(deadline);
        return steps < 0 ? 1 : chanceOfExceeding(steps, pFast);
    }

    /** The p with the least worst-case mean; empty if that is the same, or infinite, for all. */
    public OptionalDouble bestPFast() {
        return leastAt(this::maxExpectedNs);
    }

    protected static OptionalDouble leastAt(DoubleUnaryOperator cost) {
        return Minimum.of(cost);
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
            if (late >= LEAST_CHANCE_LATE) return late;
            throw new LimitException("the chance of missing " + deadline + " falls below "
                    + Numbers.number(LEAST_CHANCE_LATE) + ", where no p can be told from another");
        });
    }

    /** Writes one of PRISM's explicit files. Its times are whole steps, without their error. */
    public void export(PrismFile file, double pFast, Appendable out) throws IOException {
        PrismExport export = new PrismExport(space, chances(pFast));
        switch (file) {
            case TRANSITIONS -> export.transitions(out);
            case LABELS -> export.labels("elected", elected, out);
            case TIME -> export.rewards(rewards(costs.steps(), stepNs), out);
            case ROUNDS -> export.rewards(rewards(costs.rounds(), 1), out);
        }
    }

    private int steps(Time deadline) {
        int steps = (int) Math.floor((double) checkDeadline(deadline).femtos() / costs.stepFs() - costs.errorSteps());
        if ((long) steps * space.size() <= costs.mostWork()) return steps;
        long mostSteps = costs.mostWork() / space.size();
        throw new LimitException("a deadline of " + deadline + " is too long for " + Words.count(space.size(), "state")
                + ", which allow "
                + Time.ofNanos((long) ((double) mostSteps * stepNs)).exact());
    }

    private Deadline timer() {
        if (timer != null) return timer;
        int[] steps = costs.steps().stream().mapToInt(Integer::intValue).toArray();
        timer = new Deadline(space, elected, steps);
        return timer;
    }
}
