package treeid.cli.report;

import java.util.HashSet;
import java.util.Set;
import treeid.phy.internal.Numbers;
import treeid.phy.internal.Words;

/** Users' words made fit for one legend or axis: a single short line each, and no two alike. */
final class Labels {
    private static final int LONGEST = 36;

    private final Set<String> taken = new HashSet<>();

    String unique(String text) {
        String label = fit(text, LONGEST);
        String candidate = label;
        for (int copy = 2; !taken.add(candidate); copy++) candidate = label + " (" + copy + ")";
        return candidate;
    }

    /** Cuts from the middle, since paths and settings differ at their ends. */
    static String fit(String text, int longest) {
        // XChart would take text between dollar signs for LaTeX.
        String line = Words.printable(text) + (text.endsWith("$") ? " " : "");
        int[] letters = line.codePoints().toArray();
        if (text.isBlank()) return "-";
        if (letters.length <= longest) return line;
        int tail = longest / 2;
        return new String(letters, 0, longest - tail - 1) + "…" + new String(letters, letters.length - tail, tail);
    }

    static String tick(double value) {
        return Double.isFinite(value) ? Numbers.digits(value, 9) : "-";
    }
}
