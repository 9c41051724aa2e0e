package treeid.support;

import static treeid.support.InputException.quote;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Reads lists and ranges such as {@code 0.3,0.5} or {@code 0.1:0.9:0.05}, in exact decimals. */
public final class Series {
    public static final int MAX_POINTS = 1_000_000;

    private Series() {}

    /** The reader reads one value, in a unit of its choice. */
    public static List<BigDecimal> parse(String text, Function<String, BigDecimal> reader) {
        if (text.matches("\\d,\\d*[1-9]\\d+|\\d,[2-9]|.*\\d,\\d+:.*:0,\\d.*")) {
            throw new InputException(
                    quote(text) + " is ambiguous: a comma separates values, so write decimals with a point");
        }
        return parseWhole(text, reader);
    }

    /** For values that have no decimals, so that a comma can only separate them. */
    public static List<BigDecimal> parseWhole(String text, Function<String, BigDecimal> reader) {
        List<BigDecimal> values = new ArrayList<>();
        for (String item : text.split(",", -1)) {
            String[] parts = item.split(":", -1);
            if (parts.length == 1) values.add(reader.apply(item));
            else if (parts.length == 3)
                addRange(values, item, reader.apply(parts[0]), reader.apply(parts[1]), reader.apply(parts[2]));
            else
                throw new InputException(quote(item) + " is not a range; write FIRST:LAST:STEP, or a list with commas");
        }
        return values;
    }

    public static List<Double> probabilities(String text) {
        List<BigDecimal> chances = parse(text, Quantities::probability);
        return chances.stream().map(BigDecimal::doubleValue).distinct().toList();
    }

    private static void addRange(
            List<BigDecimal> values, String text, BigDecimal first, BigDecimal last, BigDecimal step) {
        if (step.signum() <= 0 || first.compareTo(last) > 0) {
            throw new InputException(quote(text) + " does not rise; write FIRST:LAST:STEP with a step above 0");
        }
        BigDecimal steps = last.subtract(first).divideToIntegralValue(step);
        if (steps.compareTo(BigDecimal.valueOf((long) MAX_POINTS - values.size())) >= 0) {
            throw new InputException(
                    quote(text) + " has over " + Words.count(MAX_POINTS, "value") + "; take a larger step");
        }
        for (int i = 0; i <= steps.intValue(); i++) values.add(first.add(step.multiply(BigDecimal.valueOf(i))));
    }
}
