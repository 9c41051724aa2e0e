package treeid.lab.experiment;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import treeid.lab.Channels;
import treeid.lab.Setup;
import treeid.support.InputException;
import treeid.support.Quantities;
import treeid.support.Words;

/** Reads the values that options and trace files share. */
public final class LabValues {
    private static final int MAX_IDENTITY = 1_000_000_000;

    private static final Pattern THOUSANDS = Pattern.compile("(?<![\\d.])[1-9]\\d{0,2},0\\d\\d(?!\\d)");

    private LabValues() {}

    public static Channels channels(String text) {
        return Words.choice(text, Channels.values(), Words::word);
    }

    public static Setup.Builder identities(Setup.Builder builder, String text) {
        if (!text.matches("\\s*\\p{L}.*")) return builder.identities(numbers(text, 0, MAX_IDENTITY));
        return switch (Words.choice(text, new String[] {"rising", "falling", "random"}, word -> word)) {
            case "rising" -> builder.rising();
            case "falling" -> builder.falling();
            default -> builder;
        };
    }

    public static List<Integer> numbers(String text, int min, int max) {
        return Arrays.stream(text.split(",", -1))
                .map(item -> (int) Quantities.count(item.strip(), min, max))
                .toList();
    }

    /** The form that {@link #numbers} reads. */
    public static String text(List<Integer> numbers) {
        return String.join(",", numbers.stream().map(String::valueOf).toList());
    }

    /** The items of a list of sizes. Nobody who writes 4,096 means 4 and 96. */
    public static List<String> sizes(String text) {
        Matcher grouped = THOUSANDS.matcher(text);
        if (grouped.find()) {
            throw new InputException(InputException.quote(grouped.group())
                    + " is ambiguous, since commas part a list; write a whole number without separators, such as "
                    + grouped.group().replace(",", ""));
        }
        return Words.items(text, ",");
    }

    public static List<Integer> idRanges(String text) {
        return sizes(text).stream()
                .map(size -> (int) Quantities.count(size, 2, MAX_IDENTITY))
                .distinct()
                .toList();
    }
}
