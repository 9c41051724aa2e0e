package treeid.contention.grid;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import treeid.contention.sweep.PointResult;
import treeid.contention.sweep.SweepPoint;
import treeid.contention.sweep.TimeSpread;
import treeid.support.Estimate;
import treeid.support.Interval;
import treeid.support.Words;

/**
 * What a picture or a verdict compares.
 *
 * @param node whose share of the roots it is; empty for the other kinds
 */
public record Measure(Kind kind, String node) {
    public static final Measure MEAN = new Measure(Kind.MEAN, "");
    public static final Measure LATE = new Measure(Kind.LATE, "");
    public static final Measure FAILED = new Measure(Kind.FAILED, "");

    public static final Measure FALSE_ALARMS = new Measure(Kind.FALSE_ALARMS, "");

    private static final String ROOT_PREFIX = "root:";

    /** The measures, as users name them. */
    public enum Kind {
        MEAN,
        P99,
        LATE,
        FAILED,
        FALSE_ALARMS,
        BEST_P,
        ROOT
    }

    public static Measure parse(String text) {
        if (text.regionMatches(true, 0, ROOT_PREFIX, 0, ROOT_PREFIX.length()))
            return new Measure(Kind.ROOT, text.substring(ROOT_PREFIX.length()));
        return new Measure(
                Words.choice(text, Kind.values(), kind -> kind == Kind.ROOT ? ROOT_PREFIX + "NODE" : Words.word(kind)),
                "");
    }

    /** The measure of {@link PointResult#cost}. */
    public static Measure costOf(SweepPoint point) {
        return point.deadline().isPresent() ? LATE : MEAN;
    }

    /** Whether a point with less of it, and no failure, is a better one. */
    public boolean isCost() {
        return kind == Kind.MEAN || kind == Kind.P99 || kind == Kind.LATE;
    }

    /** Whether it is the chance of an event that may be too rare to see, so that 0 means only "below the interval's upper end". */
    public boolean isRisk() {
        return kind == Kind.LATE || isMishap();
    }

    /** Whether it counts trials that went wrong. */
    public boolean isMishap() {
        return kind == Kind.FAILED || kind == Kind.FALSE_ALARMS;
    }

    /** Of a {@linkplain #isMishap mishap}: in how many trials it was seen. */
    public long count(PointResult result) {
        return kind == Kind.FAILED
                ? result.trials() - result.elected()
                : result.falseAlarms().orElse(0);
    }

    /** Of a {@linkplain #isMishap mishap}: the first trial in which it was seen. */
    public OptionalLong firstTrial(PointResult result) {
        return kind == Kind.FAILED ? result.firstUnelected() : result.firstFalseAlarm();
    }

    public boolean seenIn(List<PointResult> results) {
        return results.stream().anyMatch(result -> count(result) > 0);
    }

    /** Of a {@linkplain #isMishap mishap}: the first of the points with the greatest share. */
    public PointResult worst(List<PointResult> results) {
        return Collections.max(
                results, Comparator.comparingDouble(result -> (double) count(result) / (double) result.trials()));
    }

    /** What a mishap's chance is below at each point without one. They share random numbers, so their trials do not add up. */
    public double bound(List<PointResult> results) {
        Stream<PointResult> without = results.stream().filter(result -> count(result) == 0);
        long fewest = without.mapToLong(PointResult::trials).min().orElseThrow();
        return Interval.ofShare(0, fewest).high();
    }

    public boolean dependsOnDeadline() {
        return kind == Kind.LATE || kind == Kind.BEST_P;
    }

    public boolean isOnlyBounded(Interval value) {
        return isRisk() && value.value() == 0;
    }

    /** The best p_fast belongs to a setting and not to a point; {@link GridResults#value} has it. */
    public Interval at(PointResult result) {
        Optional<Interval> value = switch (kind) {
            case MEAN -> result.electionNs().map(Estimate::interval);
            case P99 -> result.spread().map(TimeSpread::p99Ns);
            case LATE -> result.late();
            case FAILED -> Optional.of(result.unelected());
            case FALSE_ALARMS ->
                result.falseAlarms().stream()
                        .mapToObj(count -> Interval.ofShare(count, result.trials()))
                        .findFirst();
            case ROOT -> result.rootShare(node);
            case BEST_P -> Optional.empty();
        };
        return value.orElse(Interval.UNDEFINED);
    }
}
