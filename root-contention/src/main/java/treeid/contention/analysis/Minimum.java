package treeid.contention.analysis;

import java.util.Arrays;
import java.util.OptionalDouble;
import java.util.function.DoubleUnaryOperator;
import org.apache.commons.math3.optim.MaxEval;
import org.apache.commons.math3.optim.nonlinear.scalar.GoalType;
import org.apache.commons.math3.optim.univariate.BrentOptimizer;
import org.apache.commons.math3.optim.univariate.SearchInterval;
import org.apache.commons.math3.optim.univariate.UnivariateObjectiveFunction;

/** Finds the p from 0.01 to 0.99 at which a cost is least: a coarse scan, since it may dip twice, then Brent's method. */
final class Minimum {
    private static final int INTERVALS = 20;

    private Minimum() {}

    /** To four decimals; empty if the cost does not depend on p. */
    static OptionalDouble of(DoubleUnaryOperator cost) {
        double[] costs = new double[INTERVALS + 1];
        Arrays.setAll(costs, step -> cost.applyAsDouble(grid(step)));
        int best = 0;
        for (int i = 1; i < costs.length; i++) {
            if (costs[i] < costs[best]) best = i;
        }
        if (Arrays.stream(costs).max().orElseThrow() <= costs[best] * (1 + 1e-12)) return OptionalDouble.empty();
        SearchInterval around = new SearchInterval(grid(best - 1), grid(best + 1), grid(best));
        UnivariateObjectiveFunction function = new UnivariateObjectiveFunction(cost::applyAsDouble);
        double p = new BrentOptimizer(1e-9, 1e-6)
                .optimize(new MaxEval(200), function, GoalType.MINIMIZE, around)
                .getPoint();
        return OptionalDouble.of(Math.round(p * 1e4) / 1e4);
    }

    private static double grid(int index) {
        return Math.max(0.01, Math.min(0.99, (double) index / INTERVALS));
    }
}
