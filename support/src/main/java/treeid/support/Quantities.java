package treeid.support;

import static treeid.support.InputException.quote;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads numbers as people type them, the same in every locale. */
public final class Quantities {
    private static final String NUMBER = "[+-]?(?:\\d{1,30}(?:\\.\\d{0,30})?|\\.\\d{1,30})(?:[eE][+-]?\\d{1,3})?";
    private static final Pattern WITH_UNIT = Pattern.compile("\\h*+(" + NUMBER + ")\\h*+([\\p{L}%]*+)\\h*+");
    private static final Pattern COMMA = Pattern.compile("\\d,\\d");

    private static final Pattern THOUSANDS = Pattern.compile("\\h*+([+-]?[1-9]\\d{0,2}(?:[.,'’_\\h]\\d{3}){1,9})\\h*+");

    private Quantities() {}

    /** A chance from 0 to 1. */
    public static BigDecimal probability(String text) {
        String fault = " is not a probability; give a number from 0 to 1, such as 0.5";
        return within(text, 0, 1).orElseThrow(() -> new InputException(quote(text) + fault + commaHint(text)));
    }

    /** A number without a unit, within bounds. */
    public static BigDecimal decimal(String text, long min, long max) {
        String fault = " is not a number from " + min + " to " + max;
        return within(text, min, max).orElseThrow(() -> new InputException(quote(text) + fault + commaHint(text)));
    }

    private static Optional<BigDecimal> within(String text, long min, long max) {
        Matcher parts = WITH_UNIT.matcher(text);
        if (!parts.matches() || !parts.group(2).isEmpty()) return Optional.empty();
        return Optional.of(new BigDecimal(parts.group(1)))
                .filter(value ->
                        value.compareTo(BigDecimal.valueOf(min)) >= 0 && value.compareTo(BigDecimal.valueOf(max)) <= 0);
    }

    /** A whole number within bounds; {@code 1e6} is one. {@code 10.000} is not, since it may mean ten or ten thousand. */
    public static long count(String text, long min, long max) {
        Matcher grouped = THOUSANDS.matcher(text);
        if (grouped.matches()) {
            throw new InputException(quote(text) + " is ambiguous; write a whole number without separators, such as "
                    + grouped.group(1).replaceAll("[^-\\d]", ""));
        }
        Optional<BigDecimal> value = within(text, min, max).map(BigDecimal::stripTrailingZeros);
        if (value.isPresent() && value.get().scale() <= 0) return value.get().longValueExact();
        throw new InputException(quote(text) + " is not a whole number from " + min + " to " + max);
    }

    /** A kind of quantity: how many of its smallest steps each unit holds, and the words for messages. */
    public record Dimension(
            String noun, Map<String, Long> units, String unitList, String example, long max, String maxText) {
        public long parse(String text) {
            Matcher parts = WITH_UNIT.matcher(text);
            String wayOut = "give a number and one of " + unitList + ", such as " + example;
            if (!parts.matches()) {
                throw new InputException(quote(text) + " is not a " + noun + "; " + wayOut + commaHint(text));
            }
            Long steps = units.get(parts.group(2).toLowerCase(Locale.ROOT));
            if (steps == null) {
                String fault = parts.group(2).isEmpty() ? " has no unit; " : " has no unit of " + noun + "; ";
                throw new InputException(quote(text) + fault + wayOut);
            }
            BigDecimal value = new BigDecimal(parts.group(1)).multiply(BigDecimal.valueOf(steps));
            if (value.signum() < 0 || value.compareTo(BigDecimal.valueOf(max)) > 0) {
                throw new InputException(quote(text) + " is out of range; give a " + noun + " from 0 to " + maxText);
            }
            return value.setScale(0, RoundingMode.HALF_UP).longValueExact();
        }
    }

    private static String commaHint(String text) {
        return COMMA.matcher(text).find() ? " (write decimals with a point, not a comma)" : "";
    }
}
