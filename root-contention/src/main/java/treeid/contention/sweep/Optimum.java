package treeid.contention.sweep;

import java.util.List;
import java.util.Optional;
import treeid.support.Interval;

/**
 * The best chance of the short wait for one bus and setting.
 *
 * @param fair the point with a fair coin
 * @param best the point at the best p_fast; empty if that makes no difference, or if trials fail at every one
 * @param pFast the best one, with its 95% interval; if it makes no difference, the interval has them all
 * @param passedOver the values that were tried and left out because a trial failed, rising
 */
public record Optimum(PointResult fair, Optional<PointResult> best, Interval pFast, List<Double> passedOver) {
    public static final double LEAST_P_FAST = 0.01;
    public static final double GREATEST_P_FAST = 0.99;

    /** Whether every p_fast that was tried gave the very same result. */
    public boolean indifferent() {
        return best.isEmpty() && !Double.isNaN(pFast.low());
    }

    public boolean atEdge() {
        return pFast.value() == LEAST_P_FAST || pFast.value() == GREATEST_P_FAST;
    }

    /** The share of the fair coin's mean time, or lateness, that the best coin saves; undefined if either fails or has only an upper bound. */
    public Interval gainVsFair() {
        if (Double.isNaN(pFast.low()) || !fair.hasKnownCost()) return Interval.UNDEFINED;
        return best.map(ours -> Gain.of(ours, fair)).orElse(new Interval(0, 0, 0));
    }
}
