package treeid.contention.sweep.internal;

import java.util.Optional;
import treeid.contention.sweep.Chance;
import treeid.contention.sweep.PointResult;
import treeid.contention.sweep.Sweep;
import treeid.phy.Time;
import treeid.phy.internal.Words;

/**
 * What a picture or a verdict compares.
 *
 * @param node whose share of the roots it is; empty for the other kinds
 */
public record Measure(Kind kind, String node) {
    public static final Measure MEAN = new Measure(Kind.MEAN, "");
    public static final Measure LATE = new Measure(Kind.LATE, "");
    public static final Measure FAILED = new Measure(Kind.FAILED, "");

    private static final String ROOT_PREFIX = "root:";

    /** Below this chance of being late, a sweep tilts the coins if it can. */
    private static final double RARE = 0.01;

    /** The measures, as users name them. */
    public enum Kind {
        MEAN,
        P99,
        LATE,
        FAILED,
        BEST_P,
        ROOT
    }

    /** A figure with the ends of its 95% interval, and NaN for whatever is undefined. Times are in ns. */
    public record Value(double value, double low, double high) {
        static final Value UNDEFINED = new Value(Double.NaN, Double.NaN, Double.NaN);

        public static Value of(Chance chance) {
            return new Value(chance.value(), chance.low(), chance.high());
        }
    }

    public static Measure parse(String text) {
        if (text.regionMatches(true, 0, ROOT_PREFIX, 0, ROOT_PREFIX.length()))
            return new Measure(Kind.ROOT, text.substring(ROOT_PREFIX.length()));
        return new Measure(
                Words.choice(text, Kind.values(), kind -> kind == Kind.ROOT ? ROOT_PREFIX + "NODE" : Words.word(kind)),
                "");
    }

    /** The measure that a sweep optimises. */
    public static Measure costOf(Sweep sweep) {
        return sweep.deadline().isPresent() ? LATE : MEAN;
    }

    /** Whether a point's chance of being late is small, and yet rests on a count of late trials alone. */
    public static boolean tailOnlyCounted(PointResult result) {
        return !result.lateIsTilted()
                && result.late().filter(late -> late.value() < RARE).isPresent();
    }

    /** Whether a point with less of it, and no failure, is a better one. */
    public boolean isCost() {
        return kind == Kind.MEAN || kind == Kind.P99 || kind == Kind.LATE;
    }

    /** Whether it is the chance of an event that may be too rare to see, so that 0 means only "below the interval's upper end". */
    public boolean isRisk() {
        return kind == Kind.LATE || kind == Kind.FAILED;
    }

    public boolean isOnlyBounded(Value value) {
        return isRisk() && value.value() == 0;
    }

    /** The best p_fast belongs to a setting and not to a point; {@link Study#value} has it. */
    public Value at(PointResult result) {
        Optional<Value> value = switch (kind) {
            case MEAN ->
                result.electionNs().map(time -> {
                    double half = time.ci95().orElse(Double.NaN);
                    return new Value(time.mean(), time.mean() - half, time.mean() + half);
                });
            case P99 -> Optional.of(new Value(nanos(result.p99()), nanos(result.p99Low()), nanos(result.p99High())));
            case LATE -> result.late().map(Value::of);
            case FAILED -> Optional.of(Value.of(result.unelected()));
            case ROOT -> result.rootShare(node).map(Value::of);
            case BEST_P -> Optional.empty();
        };
        return value.orElse(Value.UNDEFINED);
    }

    private static double nanos(Optional<Time> time) {
        return time.map(Time::nanos).orElse(Double.NaN);
    }
}
