package treeid.contention.sweep;

import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleFunction;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramIterationValue;
import treeid.phy.Time;
import treeid.support.Interval;

/**
 * How the election times of a point are spread. Percentiles have three digits.
 *
 * @param p99Ns the upper end of its interval is NaN if too few trials elected to give one
 * @param bins equal bins up to the 99.9th percentile, if the sweep keeps distributions
 */
public record TimeSpread(Time p50, Time p99, Interval p99Ns, Time max, List<Bin> bins) {
    private static final int BINS = 200;

    /** How many trials elected a root after {@code from} and by {@code to}. */
    public record Bin(Time from, Time to, long count) {}

    static TimeSpread of(PointSums sums, boolean withBins) {
        Histogram timesNs = sums.electionNs.counts();
        long maxFs = sums.maxFs;
        // The histogram rounds up to the end of a bucket, which can lie past the true maximum.
        DoubleFunction<Time> percentile =
                percent -> new Time(Math.min(maxFs, timesNs.getValueAtPercentile(percent) * Time.NANOSECOND_FS));
        long count = timesNs.getTotalCount();
        double marginPercent = 100 * (1.96 * Math.sqrt(0.99 * 0.01 * count) + 1) / count;
        Time p99 = percentile.apply(99);
        double lowNs =
                (double) timesNs.lowestEquivalentValue(timesNs.getValueAtPercentile(Math.max(0, 99 - marginPercent)));
        double highNs = marginPercent >= 1
                ? Double.NaN
                : percentile.apply(99 + marginPercent).nanos();
        Interval p99Ns = new Interval(p99.nanos(), Math.min(p99.nanos(), lowNs), highNs);
        return new TimeSpread(percentile.apply(50), p99, p99Ns, new Time(maxFs), withBins ? bins(timesNs) : List.of());
    }

    private static List<Bin> bins(Histogram timesNs) {
        List<Bin> bins = new ArrayList<>();
        long widthNs = timesNs.getValueAtPercentile(99.9) / BINS + 1;
        for (HistogramIterationValue bin : timesNs.linearBucketValues(widthNs)) {
            if (bins.size() == BINS) break;
            long fromNs = bins.size() * widthNs;
            bins.add(new Bin(
                    Time.ofNanos(fromNs), Time.ofNanos(fromNs + widthNs), bin.getCountAddedInThisIterationStep()));
        }
        return List.copyOf(bins);
    }
}
