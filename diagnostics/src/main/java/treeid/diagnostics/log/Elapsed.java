package treeid.diagnostics.log;

import java.math.BigDecimal;
import java.math.RoundingMode;
import treeid.support.Numbers;

/** The times between the lines of a log, which run from microseconds to days. */
public final class Elapsed {
    private Elapsed() {}

    /** "2.5 ms", "13 s", "24 h". */
    public static String words(double seconds) {
        if (seconds < 1e-3) return rounded(seconds * 1e6) + " us";
        if (seconds < 1) return rounded(seconds * 1000) + " ms";
        if (seconds < 120) return rounded(seconds) + " s";
        return seconds < 7200 ? rounded(seconds / 60) + " min" : rounded(seconds / 3600) + " h";
    }

    private static String rounded(double value) {
        return Numbers.exact(BigDecimal.valueOf(value).setScale(value < 10 ? 1 : 0, RoundingMode.HALF_UP));
    }
}
