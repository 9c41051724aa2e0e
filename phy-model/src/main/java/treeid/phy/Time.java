package treeid.phy;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Map;
import treeid.support.InputException;
import treeid.support.Numbers;
import treeid.support.Quantities;

/** A span of bus time, or a moment counted from power-up, in whole femtoseconds. */
public record Time(long femtos) implements Comparable<Time>, ValueRange<Time> {
    /** One period of the nominal 49.152 MHz clock. */
    public static final long TICK_FS = 20_345_052;

    /** The 100 ppm by which a legal clock's period may be off. */
    public static final int TICK_TOLERANCE_FS = (int) (TICK_FS / 10_000);

    public static final long NANOSECOND_FS = 1_000_000;
    private static final long MICROSECOND_FS = 1000 * NANOSECOND_FS;
    private static final long MILLISECOND_FS = 1000 * MICROSECOND_FS;
    private static final long SECOND_FS = 1000 * MILLISECOND_FS;

    /** Small enough that a moment, a delay and a timer add up without overflow. */
    private static final long MAX_FS = 1000 * SECOND_FS;

    private static final Quantities.Dimension UNITS = new Quantities.Dimension(
            "time",
            Map.of(
                    "fs", 1L,
                    "ps", 1000L,
                    "ns", NANOSECOND_FS,
                    "us", MICROSECOND_FS,
                    "µs", MICROSECOND_FS, // the micro sign
                    "μs", MICROSECOND_FS, // Greek mu
                    "ms", MILLISECOND_FS,
                    "s", SECOND_FS),
            "fs, ps, ns, us, ms or s",
            "30ns",
            MAX_FS,
            "1000s");

    public Time {
        if (femtos < 0 || femtos > MAX_FS) throw new InputException(femtos + " fs is not a time from 0 to 1000 s");
    }

    /** Reads a number with its unit, such as {@code 30ns} or {@code 1.5 us}. */
    public static Time parse(String text) {
        return new Time(UNITS.parse(text));
    }

    public static Time ofNanos(long nanos) {
        return new Time(Math.multiplyExact(nanos, NANOSECOND_FS));
    }

    public static Time ofTicks(long ticks) {
        return new Time(Math.multiplyExact(ticks, TICK_FS));
    }

    /** At most 1000 s. */
    public Time plus(Time other) {
        return new Time(Math.min(MAX_FS, femtos + other.femtos));
    }

    /** The nearest whole number of nominal ticks. */
    public long toTicks() {
        return (femtos + TICK_FS / 2) / TICK_FS;
    }

    public double nanos() {
        return (double) femtos / NANOSECOND_FS;
    }

    /** The exact value, in a form that {@link #parse} reads. */
    public String exact() {
        return inUnit(MathContext.UNLIMITED, "");
    }

    @Override
    public int compareTo(Time other) {
        return Long.compare(femtos, other.femtos);
    }

    /** Four digits and a unit to suit. */
    @Override
    public String toString() {
        return inUnit(new MathContext(4), " ");
    }

    private String inUnit(MathContext digits, String gap) {
        int step = femtos < 10 * MICROSECOND_FS ? 0 : femtos < MILLISECOND_FS ? 1 : femtos < SECOND_FS ? 2 : 3;
        BigDecimal value = BigDecimal.valueOf(femtos, 6 + 3 * step).round(digits);
        return Numbers.exact(value) + gap + List.of("ns", "us", "ms", "s").get(step);
    }

    @Override
    public Time least() {
        return this;
    }

    @Override
    public Time greatest() {
        return this;
    }
}
