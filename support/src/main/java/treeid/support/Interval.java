package treeid.support;

import org.apache.commons.statistics.distribution.BetaDistribution;

/** An estimate with the ends of its 95% interval. NaN stands for whatever is undefined. */
public record Interval(double value, double low, double high) {
    public static final Interval UNDEFINED = new Interval(Double.NaN, Double.NaN, Double.NaN);

    /** The standard errors either side of a mean that cover 95% of a normal distribution. */
    public static final double Z95 = 1.959963984540054;

    /** A counted share, by Clopper and Pearson. The interval covers at least its stated rate. */
    public static Interval ofShare(long count, long trials) {
        double hits = (double) count;
        double misses = (double) (trials - count);
        return new Interval(
                hits / trials,
                count == 0 ? 0 : BetaDistribution.of(hits, misses + 1).inverseCumulativeProbability(0.025),
                count == trials ? 1 : BetaDistribution.of(hits + 1, misses).inverseCumulativeProbability(0.975));
    }

    /** A counted share, by Wilson. The interval covers its stated rate on average. */
    public static Interval ofShareByWilson(long count, long trials) {
        double share = (double) count / (double) trials;
        double pull = Z95 * Z95 / (double) trials;
        double half = Math.sqrt(pull * share * (1 - share) + pull * pull / 4);
        double low = share == 0 ? 0 : (share + pull / 2 - half) / (1 + pull);
        return new Interval(share, low, share == 1 ? 1 : (share + pull / 2 + half) / (1 + pull));
    }
}
