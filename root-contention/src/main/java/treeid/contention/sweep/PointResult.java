package treeid.contention.sweep;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import org.HdrHistogram.HistogramIterationValue;
import treeid.phy.Time;

/** The statistics of one point. Times and rounds are over the trials that elected; the others are counted. */
public final class PointResult {
    private static final int BINS = 200;

    private final SweepPoint point;
    private final long trials;
    private final long elected;
    private final long loops;
    private final long contended;
    private final long rounds;
    private final long firstUnelected;
    private final Optional<Estimate> electionNs;
    private final Optional<Estimate> contentionNs;
    private final long p50Fs;
    private final long p99Fs;
    private final long maxFs;
    private final Map<String, Long> roots = new LinkedHashMap<>(4);

    private final List<Bin> distribution;
    private Optional<Chance> late;
    private boolean precise;

    /** How many trials elected a root after {@code from} and by {@code to}. */
    public record Bin(Time from, Time to, long count) {}

    PointResult(Task task, Summary summary) {
        SweepPoint point = task.point();
        distribution = task.sweep().keepsDistributions() ? bins(summary) : List.of();
        late = task.sweep().deadline().map(deadline -> DeadlineMissEstimator.counted(summary));
        precise = task.shareOfPrecision(summary) >= 1;
        this.point = point;
        trials = summary.trials;
        elected = summary.election.count();
        loops = summary.loops;
        contended = summary.contended;
        rounds = summary.rounds;
        firstUnelected = summary.firstUnelected;
        electionNs = summary.election.estimateNs();
        contentionNs = summary.contention.estimateNs();
        maxFs = summary.maxFs;
        // The histogram rounds up to the end of a bucket, which can lie past the true maximum.
        p50Fs = Math.min(maxFs, summary.electionNs.getValueAtPercentile(50) * Time.NANOSECOND_FS);
        p99Fs = Math.min(maxFs, summary.electionNs.getValueAtPercentile(99) * Time.NANOSECOND_FS);
        for (int node = 0; node < summary.roots.length; node++) {
            if (summary.roots[node] > 0)
                roots.put(point.topology().nodes().get(node).name(), summary.roots[node]);
        }
    }

    private static List<Bin> bins(Summary summary) {
        List<Bin> bins = new ArrayList<>();
        if (summary.election.count() == 0) return bins;
        long widthNs = summary.electionNs.getValueAtPercentile(99.9) / BINS + 1;
        for (HistogramIterationValue bin : summary.electionNs.linearBucketValues(widthNs)) {
            if (bins.size() == BINS) break;
            long fromNs = bins.size() * widthNs;
            bins.add(new Bin(
                    Time.ofNanos(fromNs), Time.ofNanos(fromNs + widthNs), bin.getCountAddedInThisIterationStep()));
        }
        return List.copyOf(bins);
    }

    /** Replaces the counted chance of being late, before the result is handed out. */
    void refine(Task tilted, Summary summary) {
        Optional<Chance> weighed = DeadlineMissEstimator.weighed(summary, late.orElseThrow());
        precise &= weighed.isEmpty() || tilted.shareOfPrecision(summary) >= 1;
        if (weighed.isPresent()) late = weighed;
    }

    /** The chance of having no root by the sweep's deadline, if it has one. */
    public Optional<Chance> late() {
        return late;
    }

    /** Whether the point reached the sweep's precision before its trials ran out. False if the sweep has none. */
    public boolean precise() {
        return precise;
    }

    /** Election times in equal bins up to the 99.9th percentile, if the sweep keeps distributions. */
    public List<Bin> distribution() {
        return distribution;
    }

    public SweepPoint point() {
        return point;
    }

    public long trials() {
        return trials;
    }

    public long elected() {
        return elected;
    }

    public long loops() {
        return loops;
    }

    public long failed() {
        return trials - elected - loops;
    }

    /** The trials in which a node entered T3, whatever their outcome. */
    public long contended() {
        return contended;
    }

    /** The number of the first trial that elected no root. */
    public OptionalLong firstUnelected() {
        return firstUnelected == Summary.NO_TRIAL ? OptionalLong.empty() : OptionalLong.of(firstUnelected);
    }

    public Optional<Estimate> electionNs() {
        return electionNs;
    }

    /** Over the trials that contended and elected. */
    public Optional<Estimate> contentionNs() {
        return contentionNs;
    }

    /** A trial without contention counts as 0 rounds. */
    public OptionalDouble meanRounds() {
        return elected == 0 ? OptionalDouble.empty() : OptionalDouble.of((double) rounds / elected);
    }

    /** The median election time, to three digits. */
    public Optional<Time> p50() {
        return ifElected(p50Fs);
    }

    /** The 99th percentile of the election time, to three digits. */
    public Optional<Time> p99() {
        return ifElected(p99Fs);
    }

    public Optional<Time> max() {
        return ifElected(maxFs);
    }

    /** How often each node became root, in node order; those that never did are left out. */
    public Map<String, Long> roots() {
        return Collections.unmodifiableMap(roots);
    }

    private Optional<Time> ifElected(long timeFs) {
        return elected == 0 ? Optional.empty() : Optional.of(new Time(timeFs));
    }
}
