package treeid.lab.search;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import treeid.check.Model;
import treeid.check.Solver;
import treeid.check.StateSpace;
import treeid.check.TableFull;
import treeid.lab.Verification;
import treeid.lab.Verification.Limit;

/** Explores within the limits, names the one that it meets, and never lets that pass for a proof. */
public final class BoundedSearch {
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
                Verification result = judge.apply(model, StateSpace.explore(model, Math.max(1, limit), states -> {
                    reached.set(states);
                    progress.accept(states);
                }));
                return result.complete()
                        ? result
                        : Verification.undecided(
                                result.states(), result.findings(), Optional.of(first == null ? Limit.STATES : first));
            } catch (OutOfMemoryError | LimitMet e) {
                if (first == null)
                    first = e instanceof LimitMet met
                            ? met.limit
                            : e instanceof TableFull ? Limit.ENCODING : Limit.MEMORY;
                if (limit <= 1) return Verification.undecided(0, List.of(), Optional.of(first));
            }
        }
    }

    /** NaN if the space is incomplete, or too large to solve. */
    public static double solved(StateSpace space, Supplier<Solver> question, double[] chances) {
        try {
            return space.isComplete() ? question.get().solve(chances) : Double.NaN;
        } catch (OutOfMemoryError e) {
            return Double.NaN;
        }
    }
}
