package treeid.contention.proof;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import treeid.contention.analysis.LimitException;
import treeid.support.InputException;
import treeid.support.Numbers;

/** The table of probabilities that branches point into. Two entries are p and 1 - p, so one exploration serves every p. */
final class Chances {
    static final int CERTAIN = 0;
    static final int FAST = 1;
    static final int SLOW = 2;

    private static final int FIRST_FIXED = 3;
    private static final int MOST = 256;

    private final List<Double> fixed = new ArrayList<>();
    private double onlyPFast = Double.NaN;

    /** Whether the model's throws point to p and 1 - p. A coin that cannot fall one way has no such branch, and so serves only its own p. */
    boolean followsPFast(double pFast) {
        if (pFast == 0 || pFast == 1) onlyPFast = pFast;
        return Double.isNaN(onlyPFast);
    }

    int indexOf(double chance) {
        if (!fixed.contains(chance)) fixed.add(chance);
        if (FIRST_FIXED + fixed.size() > MOST)
            throw new LimitException("the back-off rules have over " + (MOST - FIRST_FIXED) + " different chances");
        return FIRST_FIXED + fixed.indexOf(chance);
    }

    /** As {@link #at}, for a figure. */
    double[] only(double pFast) {
        if (Double.isNaN(onlyPFast) || pFast == onlyPFast) return at(pFast);
        throw new InputException("this proof is of a p_fast of " + Numbers.number(onlyPFast)
                + " alone; prove the bus with a chance between 0 and 1");
    }

    double[] at(double pFast) {
        return DoubleStream.concat(
                        DoubleStream.of(1, pFast, 1 - pFast), fixed.stream().mapToDouble(Double::doubleValue))
                .toArray();
    }
}
