package treeid.support;

import static treeid.support.InputException.quote;

import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;

/** Helpers for messages. */
public final class Words {
    private static final int MOST_LISTED = 12;

    private Words() {}

    /** The items of a list that a user typed, without blanks around them. Empty ones stay. */
    public static List<String> items(String text, String separator) {
        return Arrays.stream(text.split(separator, -1)).map(String::strip).toList();
    }

    /** "1 node", "2 nodes". */
    public static String count(long number, String noun) {
        // Most counts need no separator, and so spare a short run the loading of locale data.
        String digits = number / 1000 == 0 ? Long.toString(number) : String.format(Locale.ROOT, "%,d", number);
        return digits + " " + noun + (number == 1 ? "" : "s");
    }

    /** "a, b and c", cut short when there are many. */
    public static String list(List<String> items) {
        int size = items.size();
        if (size <= 1) return String.join("", items);
        int shown = size > MOST_LISTED ? MOST_LISTED - 2 : size - 1;
        String last = size > MOST_LISTED ? (size - shown) + " more" : items.get(shown);
        return String.join(", ", items.subList(0, shown)) + " and " + last;
    }

    public static <T> String list(Collection<T> items, Function<? super T, String> name) {
        return list(items.stream().map(name).toList());
    }

    /**
     * Makes users' text safe on one line of a terminal, a comment or markup: what could steer the display, and what XML
     * forbids, is spelled out.
     */
    public static String printable(String text) {
        StringBuilder safe = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); ) {
            int c = text.codePointAt(i);
            i += Character.charCount(c);
            boolean steers = Character.isISOControl(c) || (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
            boolean notXml =
                    (c >= Character.MIN_SURROGATE && c <= Character.MAX_SURROGATE) || c == 0xFFFE || c == 0xFFFF;
            if (steers || notXml) safe.append(c == '\n' ? "\\n" : String.format(Locale.ROOT, "\\u%04x", c));
            else safe.appendCodePoint(c);
        }
        return safe.toString();
    }

    /** As text between the tags of HTML or XML. */
    public static String inMarkup(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    }

    /** "; did you mean x?" if one of the choices is close to what was typed, else nothing. */
    public static String suggestion(String typed, Collection<String> choices) {
        return nearest(typed, choices)
                .map(choice -> "; did you mean " + choice + "?")
                .orElse("");
    }

    /** The choice that a slip of the fingers could have turned into what was typed. */
    public static Optional<String> nearest(String typed, Collection<String> choices) {
        String plain = typed.toLowerCase(Locale.ROOT);
        String best = null;
        int bestDistance = plain.length() <= 4 ? 2 : 3;
        for (String choice : choices) {
            if (Math.abs(choice.length() - plain.length()) >= bestDistance || choice.length() > 200) continue;
            int distance = distance(plain, choice.toLowerCase(Locale.ROOT));
            if (distance < bestDistance) {
                best = choice;
                bestDistance = distance;
            }
        }
        return Optional.ofNullable(best);
    }

    /** Edit distance, with a swap of neighbours as one edit. */
    private static int distance(String a, String b) {
        int[][] d = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                if (i == 0 || j == 0) {
                    d[i][j] = i + j;
                    continue;
                }
                int replace = d[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                d[i][j] = Math.min(replace, 1 + Math.min(d[i - 1][j], d[i][j - 1]));
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    d[i][j] = Math.min(d[i][j], d[i - 2][j - 2] + 1);
                }
            }
        }
        return d[a.length()][b.length()];
    }

    /** The word that users type for a constant, such as {@code every-tick}. */
    public static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** The one of some choices that a text names, in any letter case. */
    public static <T> T choice(String text, T[] choices, Function<T, String> word) {
        for (T choice : choices) {
            if (word.apply(choice).equalsIgnoreCase(text.strip())) return choice;
        }
        List<String> words = Arrays.stream(choices).map(word).toList();
        throw new InputException(quote(text) + " is not one of " + String.join(", ", words) + suggestion(text, words));
    }
}
