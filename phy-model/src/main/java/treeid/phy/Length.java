package treeid.phy;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Map;
import treeid.support.InputException;
import treeid.support.Quantities;

/** A length of cable, in whole micrometres. Signals cross it at 5.05 ns/m. */
public record Length(long micrometres) implements Comparable<Length>, ValueRange<Length> {
    private static final long METRE = 1_000_000;
    private static final long MAX = 1_000_000 * METRE;
    private static final long FS_PER_100_MICROMETRES = 505;
    private static final Quantities.Dimension UNITS = new Quantities.Dimension(
            "length",
            Map.of("mm", 1000L, "cm", 10_000L, "m", METRE, "km", 1000 * METRE, "ft", 304_800L),
            "mm, cm, m, km or ft",
            "4.5m",
            MAX,
            "1000km");

    /** The longest cable that the standard allows. */
    public static final Length STANDARD = new Length(4_500_000);

    public Length {
        if (micrometres < 0) throw new InputException("a length cannot be negative");
    }

    /** Reads a number with its unit, such as {@code 4.5m} or {@code 450 cm}. */
    public static Length parse(String text) {
        return new Length(UNITS.parse(text));
    }

    /** The cable that has this delay. */
    public static Length of(Time delay) {
        return new Length(Math.round(delay.femtos() * (100.0 / FS_PER_100_MICROMETRES)));
    }

    public Time delay() {
        return new Time((Math.multiplyExact(micrometres, FS_PER_100_MICROMETRES) + 50) / 100);
    }

    public BigDecimal metres() {
        return BigDecimal.valueOf(micrometres, 6).stripTrailingZeros();
    }

    /** To the centimetre. */
    @Override
    public String toString() {
        return metres().setScale(2, RoundingMode.HALF_UP).stripTrailingZeros().toPlainString() + " m";
    }

    @Override
    public Length least() {
        return this;
    }

    @Override
    public Length greatest() {
        return this;
    }

    @Override
    public int compareTo(Length other) {
        return Long.compare(micrometres, other.micrometres);
    }
}
