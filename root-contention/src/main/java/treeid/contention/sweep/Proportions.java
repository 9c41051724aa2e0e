package treeid.contention.sweep;

import org.apache.commons.statistics.distribution.BetaDistribution;

/** The interval of a share that was counted. */
final class Proportions {
    private Proportions() {}

    /** By Clopper and Pearson. */
    static Chance of(long count, long trials) {
        double hits = (double) count;
        double misses = (double) (trials - count);
        return new Chance(
                hits / trials,
                count == 0 ? 0 : BetaDistribution.of(hits, misses + 1).inverseCumulativeProbability(0.025),
                count == trials ? 1 : BetaDistribution.of(hits + 1, misses).inverseCumulativeProbability(0.975));
    }
}
