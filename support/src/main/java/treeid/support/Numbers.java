package treeid.support;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** Numbers as text, the same in every locale. */
public final class Numbers {
    private static final int MOST_PLAIN_DECIMALS = 30;

    private static final int MOST_PERCENT_DECIMALS = 10;

    private Numbers() {}

    public static String fixed(double value, int decimals) {
        return new BigDecimal(value).setScale(decimals, RoundingMode.HALF_EVEN).toPlainString();
    }

    /** Rounded to significant digits, without trailing zeros; very small values get an exponent. */
    public static String digits(double value, int digits) {
        BigDecimal rounded = new BigDecimal(value, new MathContext(digits)).stripTrailingZeros();
        if (value == 0 || Math.abs(value) >= 1e-4) return rounded.toPlainString();
        int exponent = rounded.precision() - rounded.scale() - 1;
        return rounded.movePointLeft(exponent).toPlainString() + "e" + exponent;
    }

    /** A number as data: enough digits for any use, too few to show binary rounding. */
    public static String number(double value) {
        return digits(value, 12);
    }

    /** To a tenth of a percent, but never rounded to none or to all. */
    public static String percent(double share) {
        if (share == 0) return "0%";
        if (Math.abs(share) < 0.001) return digits(100 * share, 2) + "%";
        if (share > 0.999 && share < 1) {
            BigDecimal rest = new BigDecimal(100 * (1 - share), new MathContext(1));
            return BigDecimal.valueOf(100).subtract(rest).toPlainString() + "%";
        }
        return fixed(100 * share, 1) + "%";
    }

    /** As {@link #percent(double)}, with the further decimals that show a difference of {@code step}. */
    public static String percent(double share, double step) {
        int decimals = step > 0 ? (int) Math.min(MOST_PERCENT_DECIMALS, Math.ceil(-Math.log10(100 * step))) : 0;
        String usual = percent(share);
        return share == 0 || usual.contains("e") || decimals <= usual.length() - usual.indexOf('.') - 2
                ? usual
                : fixed(100 * share, decimals) + "%";
    }

    /** Every digit, in a form that users' input may have. */
    public static String exact(BigDecimal value) {
        BigDecimal plain = value.stripTrailingZeros();
        return plain.scale() > MOST_PLAIN_DECIMALS ? plain.toString() : plain.toPlainString();
    }
}
