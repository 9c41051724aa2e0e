package treeid.contention.sweep;

import java.util.Optional;
import treeid.support.Interval;

/** Estimates the chance of missing a deadline, from plain trials or from tilted ones. */
final class DeadlineMissEstimator {
    /** Below this share of late trials, counting is wasteful and the coins are tilted. */
    static final double RARE = 0.01;

    /** Well above {@link ImportanceSampledCoins#LEAST_WEIGHT}, so that trials cut short there cannot bias what is reported. */
    private static final double LEAST_REPORTED = 1e-25;

    /** With fewer effective late trials, the sample's variance says too little about the true one. */
    private static final double LEAST_EFFECTIVE = 30;

    private DeadlineMissEstimator() {}

    static Interval counted(PointSums plain) {
        return Interval.ofShare(plain.late, plain.trials);
    }

    /** Empty if a few weights carry the sum, or if the plain trials were late for a reason that the tilt missed. */
    static Optional<Interval> weighed(PointSums tilted, Interval counted) {
        return weighed(tilted).filter(chance -> counted.low() <= 2 * chance.high());
    }

    static Optional<Interval> weighed(PointSums tilted) {
        if (tilted.weights == 0 || tilted.weights * tilted.weights / tilted.squaredWeights < LEAST_EFFECTIVE)
            return Optional.empty();
        double mean = tilted.weights / tilted.trials;
        double half = Interval.Z95
                * Math.sqrt(Math.max(0, tilted.squaredWeights / tilted.trials - mean * mean) / (tilted.trials - 1));
        // Weights are skewed to the right, so the interval is taken on the logarithm.
        double factor = StrictMath.exp(half / mean);
        if (mean * factor < LEAST_REPORTED) return Optional.of(new Interval(0, 0, LEAST_REPORTED));
        return Optional.of(new Interval(mean, mean / factor, Math.min(1, mean * factor)));
    }
}
