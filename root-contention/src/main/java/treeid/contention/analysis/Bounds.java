package treeid.contention.analysis;

import static treeid.contention.analysis.ContentionModel.NEW_ROUND;
import static treeid.contention.analysis.ContentionModel.TIME_STEP;
import static treeid.contention.analysis.ContentionModel.rewards;

import java.util.Arrays;
import java.util.BitSet;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import treeid.check.Deadline;
import treeid.check.Extreme;
import treeid.check.Solver;
import treeid.check.StateSpace;
import treeid.contention.internal.Minimum;
import treeid.phy.InputException;
import treeid.phy.Time;
import treeid.phy.internal.Numbers;
import treeid.phy.internal.Words;

/**
 * The best and worst cases over every timing, for any chance of the fast wait. An expectation is infinite if a timing
 * can put the election off for ever. Each quantity starts from its own last answer, and so suits one thread at a time.
 */
public final class Bounds {
    /** Below this, a chance of missing a deadline loses its digits to underflow, and may come out as 0. */
    public static final double LEAST_CHANCE_LATE = 1e-300;

    private static final Time LONGEST_DEADLINE = Time.ofNanos(1_000_000);

    /** Nearer to 0 or 1, one step of time would be lost in the rounding of an expectation. */
    private static final double LEAST_CHANCE = 1e-6;

    /** States times steps of the deadline. */
    private static final long MOST_WORK = 1_000_000_000;

    private final StateSpace space;
    private final BitSet elected;
    private final Solver maxTime;
    private final Solver minTime;
    private final Solver maxRounds;
    private @Nullable Deadline timer;

    Bounds(StateSpace space, BitSet elected) {
        this.space = space;
        this.elected = elected;
        maxTime = Solver.expectedReward(space, elected, Extreme.GREATEST, rewards(TIME_STEP, Timing.STEP_NS));
        minTime = Solver.expectedReward(space, elected, Extreme.LEAST, rewards(TIME_STEP, Timing.STEP_NS));
        maxRounds = Solver.expectedReward(space, elected, Extreme.GREATEST, rewards(NEW_ROUND, 1));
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

    public double maxExpectedTimeNs(double pFast) {
        return maxTime.solve(probabilities(pFast));
    }

    public double minExpectedTimeNs(double pFast) {
        return minTime.solve(probabilities(pFast));
    }

    public double maxExpectedRounds(double pFast) {
        return maxRounds.solve(probabilities(pFast));
    }

    /** The least chance of an election at or before a deadline. */
    public double minChanceElectedBy(Time deadline, double pFast) {
        int steps = steps(deadline);
        return timer().chanceOfMeeting(Extreme.LEAST, steps, probabilities(pFast));
    }

    /** The greatest chance of no election by a deadline. It keeps its digits down to {@link #LEAST_CHANCE_LATE}. */
    public double maxChanceLate(Time deadline, double pFast) {
        int steps = steps(deadline);
        return timer().chanceOfMissing(Extreme.GREATEST, steps, probabilities(pFast));
    }

    /** The p with the least worst-case expected time; empty if that is the same, or infinite, for all. */
    public OptionalDouble bestPFast() {
        return Minimum.of(this::maxExpectedTimeNs);
    }

    /**
     * The p with the least worst-case chance of missing a deadline; empty if that is the same for all.
     *
     * @throws LimitException if the chances are too small to compare
     */
    public OptionalDouble bestPFast(Time deadline) {
        return Minimum.of(p -> {
            double late = maxChanceLate(deadline, p);
            if (late >= LEAST_CHANCE_LATE) return late;
            throw new LimitException("the chance of missing " + deadline + " falls below "
                    + Numbers.number(LEAST_CHANCE_LATE) + ", where no p can be told from another");
        });
    }

    private int steps(Time deadline) {
        int steps = Timing.stepsWithin(checkDeadline(deadline));
        if ((long) steps * space.size() <= MOST_WORK) return steps;
        throw new LimitException("a deadline of " + deadline + " is too long for " + Words.count(space.size(), "state")
                + ", which allow "
                + Timing.time((int) (MOST_WORK / space.size())).exact());
    }

    private Deadline timer() {
        if (timer == null) {
            int[] costs = Arrays.stream(rewards(TIME_STEP, 1))
                    .mapToInt(cost -> (int) cost)
                    .toArray();
            timer = new Deadline(space, elected, costs);
        }
        return timer;
    }

    private static double[] probabilities(double pFast) {
        return ContentionModel.probabilities(checkChance(pFast));
    }
}
