package treeid.lab.search;

import java.util.BitSet;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import treeid.check.Extreme;
import treeid.check.Model;
import treeid.check.Solver;
import treeid.check.StateSpace;
import treeid.check.TableFull;
import treeid.lab.Verification;
import treeid.lab.Verification.Limit;

/** Explores within the limits, names the one that it meets, and never lets that pass for a proof. */
public final class BoundedSearch {
    /** A choice's label is the number of messages that it counts as: this, or 0. */
    public static final int MESSAGE = 1;

    private BoundedSearch() {}

    /**
     * If memory runs out, a smaller part is explored and judged instead, since a failure may lie in it.
     *
     * @param models makes a fresh model for each attempt
     */
    public static <M extends Model> Verification judged(
            Supplier<M> models, int maxStates, IntConsumer progress, BiFunction<M, StateSpace, Verification> judge) {
        AtomicInteger reached = new AtomicInteger();
        Limit first = null;
        for (int limit = maxStates; ; limit = Math.min(limit, reached.get()) / 2) {
            try {
                M model = models.get();
                StateSpace space = StateSpace.explore(model, Math.max(1, limit), states -> {
                    reached.set(states);
                    progress.accept(states);
                });
                Verification result = judge.apply(model, space);
                if (space.isComplete()) return result;
                return Verification.undecided(result.states(), result.findings(), first == null ? Limit.STATES : first);
            } catch (OutOfMemoryError | LimitMet e) {
                if (first == null) first = limitOf(e);
                if (limit <= 1) return Verification.undecided(0, List.of(), first);
            }
        }
    }

    /** A full table is an {@link OutOfMemoryError} that more memory would not mend. */
    private static Limit limitOf(Throwable trouble) {
        if (trouble instanceof LimitMet met) return met.limit;
        return trouble instanceof TableFull ? Limit.ENCODING : Limit.MEMORY;
    }

    public static double expectedMessages(StateSpace space, BitSet goal, Extreme extreme, Numbering<Double> chances) {
        return solved(space, () -> Solver.expectedReward(space, goal, extreme, new double[] {0, 1}), chances);
    }

    /** NaN if the space is incomplete, or too large to solve. */
    public static double solved(StateSpace space, Supplier<Solver> question, Numbering<Double> chances) {
        double[] table =
                IntStream.range(0, chances.size()).mapToDouble(chances::get).toArray();
        try {
            return space.isComplete() ? question.get().solve(table) : Double.NaN;
        } catch (OutOfMemoryError e) {
            return Double.NaN;
        }
    }
}
