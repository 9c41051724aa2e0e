package treeid.diagnostics.audit;

import java.math.BigDecimal;
import treeid.support.Numbers;

/** Picoseconds in words. A moment of a recording may be negative, or later than a {@link treeid.phy.Time} can be. */
public final class Durations {
    private Durations() {}

    /** To the nanosecond. */
    public static String moment(long ps) {
        return BigDecimal.valueOf(Math.round((double) ps / 1000), 9).toPlainString() + " s";
    }

    public static String length(long ps) {
        return range(ps, ps);
    }

    public static String range(long minPs, long maxPs) {
        boolean micro = maxPs >= 10_000_000;
        String min = number(minPs, micro);
        String max = number(maxPs, micro);
        return (min.equals(max) ? "" : min + " to ") + max + (micro ? " us" : " ns");
    }

    private static String number(long ps, boolean micro) {
        if (micro) return Numbers.fixed((double) ps / 1e6, 2);
        return ps < 100_000 ? Numbers.digits((double) ps / 1000, 3) : Numbers.fixed((double) ps / 1000, 0);
    }
}
