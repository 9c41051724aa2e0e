package treeid.contention.sweep;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.HdrHistogram.HistogramIterationValue;
import treeid.phy.Time;
import treeid.tree.internal.BusGraph;

/** The statistics of one point. Times and rounds are over the trials that elected; the others are counted. */
public final class PointResult {
    private static final int BINS = 200;

    private final SweepPoint point;
    private final long trials;
    private final long elected;
    private final long loops;
    private final long twoRoots;
    private final long stuck;
    private final int mostDrawnHops;
    private final long contended;
    private final long rounds;
    private final long firstUnelected;
    private final Optional<Estimate> electionNs;
    private final Optional<Estimate> contentionNs;
    private final long p50Fs;
    private final long p99Fs;
    private final long p99LowFs;
    private final long p99HighFs;
    private final long maxFs;
    private final Map<String, Long> roots = new LinkedHashMap<>(4);

    private final List<Bin> distribution;
    private Optional<Chance> late;
    private boolean precise;
    private boolean tilted;

    /** How many trials elected a root after {@code from} and by {@code to}. */
    public record Bin(Time from, Time to, long count) {}

    PointResult(Task task, PointSums sums) {
        SweepPoint point = task.point();
        distribution = task.sweep().keepsDistributions() ? bins(sums) : List.of();
        late = task.sweep().deadline().map(deadline -> DeadlineMissEstimator.counted(sums));
        precise = task.shareOfPrecision(sums) >= 1;
        this.point = point;
        trials = sums.trials;
        elected = sums.election.count();
        loops = sums.loops;
        twoRoots = sums.twoRoots;
        stuck = sums.stuck;
        mostDrawnHops = (int) sums.maxHops;
        contended = sums.contended;
        rounds = sums.rounds;
        firstUnelected = sums.firstUnelected;
        electionNs = sums.election.estimateNs();
        contentionNs = sums.contention.estimateNs();
        maxFs = sums.maxFs;
        // The histogram rounds up to the end of a bucket, which can lie past the true maximum.
        p50Fs = Math.min(maxFs, sums.electionNs.counts().getValueAtPercentile(50) * Time.NANOSECOND_FS);
        p99Fs = Math.min(maxFs, sums.electionNs.counts().getValueAtPercentile(99) * Time.NANOSECOND_FS);
        double ranks = 1.96 * Math.sqrt(0.99 * 0.01 * elected) + 1;
        p99LowFs = elected == 0
                ? 0
                : Math.min(
                        p99Fs,
                        Time.NANOSECOND_FS
                                * sums.electionNs
                                        .counts()
                                        .lowestEquivalentValue(sums.electionNs
                                                .counts()
                                                .getValueAtPercentile(Math.max(0, 99 - 100 * ranks / elected))));
        p99HighFs = ranks >= 0.01 * elected
                ? -1
                : Math.min(
                        maxFs,
                        Time.NANOSECOND_FS * sums.electionNs.counts().getValueAtPercentile(99 + 100 * ranks / elected));
        for (int node = 0; node < sums.roots.length; node++) {
            if (sums.roots[node] > 0)
                roots.put(point.topology().nodes().get(node).name(), sums.roots[node]);
        }
    }

    private static List<Bin> bins(PointSums sums) {
        List<Bin> bins = new ArrayList<>();
        if (sums.election.count() == 0) return bins;
        long widthNs = sums.electionNs.counts().getValueAtPercentile(99.9) / BINS + 1;
        for (HistogramIterationValue bin : sums.electionNs.counts().linearBucketValues(widthNs)) {
            if (bins.size() == BINS) break;
            long fromNs = bins.size() * widthNs;
            bins.add(new Bin(
                    Time.ofNanos(fromNs), Time.ofNanos(fromNs + widthNs), bin.getCountAddedInThisIterationStep()));
        }
        return List.copyOf(bins);
    }

    /** Replaces the counted chance of being late, before the result is handed out. */
    void refine(Task tilted, PointSums sums) {
        Optional<Chance> weighed = DeadlineMissEstimator.weighed(sums, late.orElseThrow());
        precise &= weighed.isEmpty() || tilted.shareOfPrecision(sums) >= 1;
        this.tilted = weighed.isPresent();
        if (weighed.isPresent()) late = weighed;
    }

    /** The chance of having no root by the sweep's deadline, if it has one. */
    public Optional<Chance> late() {
        return late;
    }

    /** Whether {@link #late} comes from tilted trials. If not, late trials were only counted. */
    public boolean lateIsTilted() {
        return tilted;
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

    /** The most cables between two nodes, in any trial if each has its own tree; empty for a bus with a loop. */
    public OptionalInt maxHops() {
        if (point.topology().isAnyTree()) return OptionalInt.of(mostDrawnHops);
        BusGraph graph = new BusGraph(point.bus());
        return graph.spareCables().isEmpty() ? OptionalInt.of(graph.maxHops()) : OptionalInt.empty();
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

    /** The failed trials that ended with more than one node declared root. */
    public long twoRoots() {
        return twoRoots;
    }

    /** The other failed trials in which the bus came to rest. */
    public long stuck() {
        return stuck;
    }

    /** The other failed trials, which were still busy at the time limit. */
    public long unsettled() {
        return failed() - twoRoots - stuck;
    }

    /** The chance that a trial fails or finds a loop. */
    public Chance unelected() {
        return Proportions.of(trials - elected, trials);
    }

    /** A node's share of the roots that were elected; empty if none was. */
    public Optional<Chance> rootShare(String node) {
        point.topology().indexOf(node);
        return elected == 0 ? Optional.empty() : Optional.of(Proportions.of(roots.getOrDefault(node, 0L), elected));
    }

    /** The trials in which a node entered T3, whatever their outcome. */
    public long contended() {
        return contended;
    }

    /** The number of the first trial that elected no root. */
    public OptionalLong firstUnelected() {
        return firstUnelected == PointSums.NO_TRIAL ? OptionalLong.empty() : OptionalLong.of(firstUnelected);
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

    /** The lower end of the 99th percentile's 95% interval. */
    public Optional<Time> p99Low() {
        return ifElected(p99LowFs);
    }

    /** The upper end; empty if too few trials elected to give one. */
    public Optional<Time> p99High() {
        return p99HighFs < 0 ? Optional.empty() : ifElected(p99HighFs);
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
