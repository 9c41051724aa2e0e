package treeid.contention.sweep;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.Predicate;
import java.util.stream.Stream;
import treeid.support.Estimate;
import treeid.support.Interval;
import treeid.tree.diagnosis.BusGraph;
import treeid.tree.diagnosis.ElectionFigures.Failure;

/**
 * The statistics of one point. Times and rounds are over the trials that elected; the others are counted.
 *
 * @param contended the trials in which a node entered T3, whatever their outcome
 * @param firstUnelected the number of the first trial that elected no root
 * @param falseAlarms the trials with a false loop alarm; empty if an older checkpoint did not count them
 * @param contentionNs over the trials that contended and elected
 * @param meanRounds with a trial without contention as 0 rounds
 * @param roots how often each node became root, in node order; those that never did are left out
 * @param maxHops the most cables between two nodes, in any trial if each has its own tree; empty for a bus with a loop
 * @param late the chance of having no root by the point's deadline, if it has one
 * @param lateIsTilted whether that comes from tilted trials; if not, late trials were only counted
 * @param batches by what share of the cost each batch of trials pulls it from the mean, for {@link Gain}; empty if that is not known
 * @param precise whether the point reached the sweep's precision before its trials ran out
 */
public record PointResult(
        SweepPoint point,
        long trials,
        long elected,
        Map<Failure, Long> failures,
        long contended,
        OptionalLong firstUnelected,
        OptionalLong falseAlarms,
        OptionalLong firstFalseAlarm,
        Optional<Estimate> electionNs,
        Optional<Estimate> contentionNs,
        OptionalDouble meanRounds,
        Optional<TimeSpread> spread,
        Map<String, Long> roots,
        OptionalInt maxHops,
        Optional<Interval> late,
        boolean lateIsTilted,
        List<Float> batches,
        boolean precise) {
    static PointResult of(Task task, PointSums sums) {
        SweepPoint point = task.point();
        long elected = sums.election.count();
        Map<String, Long> roots = new LinkedHashMap<>(4);
        for (int node = 0; node < sums.roots.length; node++) {
            if (sums.roots[node] > 0)
                roots.put(point.topology().nodes().get(node).name(), sums.roots[node]);
        }
        BusGraph graph = new BusGraph(point.bus());
        int maxHops = point.topology().isAnyTree() ? (int) sums.maxHops : graph.maxHops();
        boolean withBins = task.sweep().keepsDistributions();
        return new PointResult(
                point,
                sums.trials,
                elected,
                Map.copyOf(sums.failures),
                sums.contended,
                trial(sums.firstUnelected),
                sums.whole ? OptionalLong.of(sums.falseAlarms) : OptionalLong.empty(),
                trial(sums.firstFalseAlarm),
                sums.election.estimateNs(),
                sums.contention.estimateNs(),
                elected == 0 ? OptionalDouble.empty() : OptionalDouble.of((double) sums.rounds / elected),
                elected == 0 ? Optional.empty() : Optional.of(TimeSpread.of(sums, withBins)),
                Collections.unmodifiableMap(roots),
                graph.spareCables().isEmpty() ? OptionalInt.of(maxHops) : OptionalInt.empty(),
                point.deadline().map(deadline -> DeadlineMissEstimator.counted(sums)),
                false,
                sums.batchErrors(),
                task.shareOfPrecision(sums) >= 1);
    }

    private static OptionalLong trial(long number) {
        return number == PointSums.NO_TRIAL ? OptionalLong.empty() : OptionalLong.of(number);
    }

    /** With the chance of being late from tilted trials, if they give a better one than the count. */
    PointResult refined(Task tilted, PointSums sums) {
        Optional<Interval> weighed = DeadlineMissEstimator.weighed(sums, late.orElseThrow());
        if (weighed.isEmpty()) return this;
        return new PointResult(
                point,
                trials,
                elected,
                failures,
                contended,
                firstUnelected,
                falseAlarms,
                firstFalseAlarm,
                electionNs,
                contentionNs,
                meanRounds,
                spread,
                roots,
                maxHops,
                weighed,
                true,
                sums.batchErrors(),
                precise && tilted.shareOfPrecision(sums) >= 1);
    }

    /** What a better point has less of: the chance of being late if there is a deadline, else the mean election time in ns. */
    public Interval cost() {
        return late.or(() -> electionNs.map(Estimate::interval)).orElse(Interval.UNDEFINED);
    }

    /** False if a trial failed, since its time is left out, and if the cost is too small to have more than an upper bound. */
    public boolean hasKnownCost() {
        return !fails() && cost().value() > 0;
    }

    /** Whether its chance of being late is small, and yet rests on a count of late trials alone. */
    public boolean tailOnlyCounted() {
        return !lateIsTilted
                && late.filter(chance -> chance.value() < DeadlineMissEstimator.RARE)
                        .isPresent();
    }

    public long count(Failure cause) {
        return failures.getOrDefault(cause, 0L);
    }

    /** The trials that neither elected nor found a loop. */
    public long failed() {
        return trials - elected - count(Failure.LOOPS);
    }

    /** Whether some trial failed or found a loop. */
    public boolean fails() {
        return elected < trials;
    }

    public double unelectedShare() {
        return (double) (trials - elected) / trials;
    }

    /** The causes of failure that occur among some points. */
    public static List<Failure> causes(List<PointResult> results) {
        Predicate<Failure> occurs = cause -> results.stream().anyMatch(result -> result.count(cause) > 0);
        return Stream.of(Failure.values()).filter(occurs).toList();
    }

    /** The chance that a trial fails or finds a loop. */
    public Interval unelected() {
        return Interval.ofShare(trials - elected, trials);
    }

    /** A node's share of the roots that were elected; empty if none was. */
    public Optional<Interval> rootShare(String node) {
        point.topology().indexOf(node);
        return elected == 0 ? Optional.empty() : Optional.of(Interval.ofShare(roots.getOrDefault(node, 0L), elected));
    }
}
