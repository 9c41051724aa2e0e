package treeid.contention.proof;

import java.util.BitSet;
import java.util.Optional;
import treeid.check.Lasso;
import treeid.check.StateSpace;

/**
 * A complete model of a bus, from which its figures are solved.
 *
 * @param folded says which states of the space are only the way to others
 * @param timeout present if MAX_ARB_STATE_TIME, which the model leaves out, can end in some run
 */
record Elections(
        FoldedModel folded,
        StateSpace space,
        BitSet elected,
        Chances chances,
        Optional<StateTimeout> timeout,
        RootChances roots) {
    Optional<Lasso> endlessRun(double pFast) {
        return space.runAvoiding(space.deadEnds(), chances.at(pFast));
    }

    boolean allEndsElect() {
        return elected.equals(space.deadEnds());
    }
}
