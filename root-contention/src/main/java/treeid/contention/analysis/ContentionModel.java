package treeid.contention.analysis;

import java.util.List;
import treeid.check.Model;

/** What the two models share: the labels of their choices and the indices of their probabilities. */
sealed interface ContentionModel extends Model permits FullModel, AbstractModel {
    int INSTANT = 0;
    int TIME_STEP = 1;
    int NEW_ROUND = 2;

    /** The lists are in the order of the labels above. */
    Bounds.Costs COSTS = new Bounds.Costs(Timing.STEP_NS * 1e6, 0, List.of(0, 1, 0), List.of(0, 0, 1), 1_000_000_000);

    int CERTAIN = 0;
    int FAST_COIN = 1;
    int SLOW_COIN = 2;

    boolean isElected(long[] state);

    /** A choice that leaves nothing to chance. */
    default void certain(Moves moves, int label, long[] next) {
        moves.choice(label);
        moves.branch(CERTAIN, next);
    }

    static double[] probabilities(double pFast) {
        return new double[] {1, pFast, 1 - pFast};
    }
}
