package treeid.support;

import java.util.OptionalDouble;
import org.apache.commons.statistics.distribution.TDistribution;

/** A sample mean, with the half width of its 95% interval by Student's t if there were two values or more. */
public record Estimate(double mean, OptionalDouble ci95) {
    /** The standard error is not looked at if there is only one value. */
    public static Estimate of(double mean, double standardError, long values) {
        if (values < 2) return new Estimate(mean, OptionalDouble.empty());
        double standardErrors = TDistribution.of(values - 1.0).inverseCumulativeProbability(0.975);
        return new Estimate(mean, OptionalDouble.of(standardErrors * standardError));
    }

    /** Its ends are NaN if there was only one value. */
    public Interval interval() {
        double half = ci95.orElse(Double.NaN);
        return new Interval(mean, mean - half, mean + half);
    }
}
