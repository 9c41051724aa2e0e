package treeid.contention.proof;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import treeid.contention.analysis.LimitException;

/** The table of probabilities that branches point into. Two entries are p and 1 - p, so one exploration serves every p. */
final class Chances {
    static final int CERTAIN = 0;
    static final int FAST = 1;
    static final int SLOW = 2;

    private static final int FIRST_FIXED = 3;
    private static final int MOST = 256;

    private final List<Double> fixed = new ArrayList<>();

    int indexOf(double chance) {
        if (!fixed.contains(chance)) fixed.add(chance);
        if (FIRST_FIXED + fixed.size() > MOST)
            throw new LimitException("the back-off rules have over " + (MOST - FIRST_FIXED) + " different chances");
        return FIRST_FIXED + fixed.indexOf(chance);
    }

    double[] at(double pFast) {
        return DoubleStream.concat(
                        DoubleStream.of(1, pFast, 1 - pFast), fixed.stream().mapToDouble(Double::doubleValue))
                .toArray();
    }
}
