package treeid.phy.bus;

import static java.util.stream.Collectors.joining;
import static treeid.support.InputException.quote;

import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import treeid.phy.Time;
import treeid.support.FileNames;
import treeid.support.InputException;
import treeid.support.JavaSource;
import treeid.support.Numbers;
import treeid.support.Quantities;

/** How a node chooses its wait in root contention. It is a setting; {@code Backoff.of} makes the rule that it names. */
public sealed interface BackoffRule {
    /** The node's fast wait with the chance {@code p_fast}, and otherwise its slow one. */
    BackoffRule STANDARD = new Standard();

    /**
     * Reads {@code standard}, equally likely waits ({@code 814ns/1221ns/1628ns}), weighted waits ({@code
     * 814ns@0.6/1628ns@0.4}) or the path of a {@code .java} file.
     */
    static BackoffRule parse(String text) {
        String rule = text.strip();
        if (rule.equalsIgnoreCase("standard")) return STANDARD;
        if (rule.endsWith(".java")) return new JavaFile(FileNames.path(rule));
        if (!rule.matches("(?s)[+-]?[\\d.].*")) {
            throw new InputException(quote(text) + " is not a back-off rule; give waits as in 814ns/1221ns/1628ns or"
                    + " 814ns@0.6/1628ns@0.4, a .java file, or standard");
        }
        List<Wait> waits = new ArrayList<>();
        for (String item : rule.split("/", -1)) {
            if (item.contains("@") != rule.contains("@"))
                throw new InputException(quote(text) + " weighs only some of its waits; put @WEIGHT after all or none");
            String[] parts = item.split("@", 2);
            BigDecimal weight = parts.length == 1 ? BigDecimal.ONE : Quantities.decimal(parts[1], 0, 1_000_000_000);
            waits.add(new Wait(ValueType.timerTicks(Time.parse(parts[0])), weight));
        }
        return new Waits(waits);
    }

    /** See {@link #STANDARD}. */
    record Standard() implements BackoffRule {
        @Override
        public String toString() {
            return "standard";
        }
    }

    /** One possible wait. Its chance is its share of the rule's weights. */
    record Wait(int ticks, BigDecimal weight) {}

    /** A set of waits. They are kept in rising order, with equal ones merged and those of no weight left out. */
    record Waits(List<Wait> waits) implements BackoffRule {
        private static final int MOST_WAITS = 1000;

        public Waits {
            if (waits.size() > MOST_WAITS)
                throw new InputException("a back-off rule has at most " + MOST_WAITS + " waits");
            SortedMap<Integer, BigDecimal> weights = new TreeMap<>();
            for (Wait wait : waits) {
                if (wait.ticks() < 1 || wait.weight().signum() < 0)
                    throw new InputException("a wait takes at least one tick, and a weight of at least 0");
                if (wait.weight().signum() > 0) weights.merge(wait.ticks(), wait.weight(), BigDecimal::add);
            }
            if (weights.isEmpty()) throw new InputException("a back-off rule needs a wait with a weight above 0");
            waits = weights.entrySet().stream()
                    .map(wait -> new Wait(wait.getKey(), wait.getValue().stripTrailingZeros()))
                    .toList();
        }

        /** The chance of one of the {@code count} shortest waits. */
        public double chanceOfShortest(int count) {
            return weight(count)
                    .divide(weight(waits.size()), MathContext.DECIMAL128)
                    .doubleValue();
        }

        /** The chance of each wait, in their order. */
        public double[] chances() {
            BigDecimal total = weight(waits.size());
            return waits.stream()
                    .mapToDouble(wait ->
                            wait.weight().divide(total, MathContext.DECIMAL128).doubleValue())
                    .toArray();
        }

        private BigDecimal weight(int count) {
            return waits.stream().limit(count).map(Wait::weight).reduce(BigDecimal.ZERO, BigDecimal::add);
        }

        @Override
        public String toString() {
            boolean equal = waits.stream().map(Wait::weight).distinct().count() == 1;
            return waits.stream()
                    .map(wait -> Math.round(Time.ofTicks(wait.ticks()).nanos()) + "ns"
                            + (equal ? "" : "@" + Numbers.exact(wait.weight())))
                    .collect(joining("/"));
        }
    }

    /** A source file whose class implements {@code Backoff}. It is read and compiled once, when it is first needed. */
    final class JavaFile extends JavaSource implements BackoffRule {
        public JavaFile(Path path) {
            super(path);
        }
    }
}
