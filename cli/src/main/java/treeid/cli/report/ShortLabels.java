package treeid.cli.report;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import treeid.support.Numbers;
import treeid.support.Words;

/** Short forms of names and numbers that stay true. */
final class ShortLabels {
    /** Letters kept on each side of a difference. */
    private static final int CONTEXT = 5;

    private ShortLabels() {}

    /**
     * Shortens the labels that are longer than a limit. Each keeps its ends, and the places where it parts from the
     * others, even if that leaves it over the limit.
     */
    static List<String> shortened(List<String> labels, int limit) {
        List<String> whole = labels.stream().map(Words::printable).toList();
        List<int[]> letters =
                whole.stream().map(label -> label.codePoints().toArray()).toList();
        List<String> cut =
                letters.stream().map(label -> shortened(label, letters, limit)).toList();
        return cut.stream().distinct().count() == whole.stream().distinct().count() ? cut : whole;
    }

    private static String shortened(int[] label, List<int[]> all, int limit) {
        if (label.length <= limit) return new String(label, 0, label.length);
        BitSet kept = new BitSet();
        keep(kept, label, 0, limit / 4);
        keep(kept, label, label.length - limit / 4, label.length);
        for (int[] other : all) {
            int at = Arrays.mismatch(label, other);
            if (at >= 0) keep(kept, label, at - CONTEXT, at + Math.max(CONTEXT, limit / 4));
        }
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < label.length; i++) {
            if (kept.get(i)) text.appendCodePoint(label[i]);
            else if (kept.get(i - 1)) text.append('…');
        }
        return text.toString();
    }

    /** Widens a range to whole words, since part of a number or its unit reads as another. */
    private static void keep(BitSet kept, int[] label, int from, int to) {
        int start = Math.max(0, from);
        int end = Math.min(label.length, to);
        while (start > 0 && from - start < 20 && inWord(label[start - 1])) start--;
        while (end < label.length && end - to < 20 && inWord(label[end])) end++;
        kept.set(start, end);
    }

    private static boolean inWord(int letter) {
        return Character.isLetterOrDigit(letter) || letter == '.';
    }

    /** Such as 2500, 0.5 or 2e-12. */
    static String number(BigDecimal value) {
        BigDecimal bare = value.stripTrailingZeros();
        int exponent = bare.precision() - bare.scale() - 1;
        if (exponent >= -4 && exponent < 7) return bare.toPlainString();
        return bare.movePointLeft(exponent).toPlainString() + "e" + exponent;
    }

    /** To some significant digits, and to more where fewer would change its whole part or make a chance certain. */
    static String rounded(double value, int digits, RoundingMode mode) {
        BigDecimal exact = BigDecimal.valueOf(value);
        int whole = exact.precision() - exact.scale();
        BigDecimal near = exact.round(new MathContext(whole <= 7 ? Math.max(whole, digits) : digits, mode));
        return value < 1 && near.compareTo(BigDecimal.ONE) == 0 ? rounded(value, digits + 1, mode) : number(near);
    }

    /** A share above 0 as a percentage, which reads as neither none nor all unless it is. */
    static String share(double share) {
        if (share < 1e-4) return "<0.01%";
        if (share > 0.99 && share < 1) return ">99%";
        return Numbers.digits(100 * share, 2) + "%";
    }
}
