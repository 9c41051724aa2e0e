package treeid.phy.bus;

import static java.util.stream.Collectors.joining;
import static treeid.support.InputException.quote;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import treeid.phy.Length;
import treeid.phy.Time;
import treeid.phy.ValueRange;
import treeid.support.InputException;
import treeid.support.Numbers;
import treeid.support.Quantities;
import treeid.support.Series;
import treeid.support.Words;

/**
 * How one kind of setting is read, checked and written. What {@code format} gives, {@code parser} reads back as the same value.
 *
 * @param hint what stands for a value in the help
 * @param check refuses a value that is out of range, and rounds one that is too fine
 * @param scale present if the values are numbers, so that a sweep can take a range of them
 */
record ValueType<V>(
        String hint,
        Function<String, V> parser,
        Function<V, String> format,
        UnaryOperator<V> check,
        Optional<Scale<V>> scale) {
    /** The values as exact numbers in a unit, which is empty for pure numbers. */
    record Scale<V>(String unit, Function<V, BigDecimal> toNumber, Function<BigDecimal, V> fromNumber, boolean whole) {}

    private static final String TO = "..";

    /** A hundred times the standard's tolerance. */
    private static final int MAX_PPM = 10_000;

    private static final Time SECOND = Time.ofNanos(1_000_000_000);

    static final ValueType<List<String>> NODE_NAMES = ValueType.<List<String>>of(
                    "NODE", List::of, names -> String.join(",", names))
            .checkedBy(List::copyOf);
    static final ValueType<Boolean> FLAG = of("true|false", ValueType::flag, String::valueOf);
    static final ValueType<Chip.Speed> SPEED = of("SPEED", ValueType::speed, Enum::name);
    static final ValueType<Integer> PORT_SET = of("PORTS", ValueType::portSet, ValueType::portList);
    static final ValueType<BackoffRule> BACKOFF = of("RULE", BackoffRule::parse, BackoffRule::toString);
    static final ValueType<List<Action>> ACTIONS = of("ACTIONS", ActionText::parseList, ActionText::format)
            .checkedBy(actions ->
                    actions.stream().sorted(Comparator.comparing(Action::at)).toList());
    static final ValueType<Double> PROBABILITY = real("P", Quantities::probability);
    static final ValueType<Double> PPM =
            real("PPM", text -> Quantities.decimal(text.replaceFirst("(?i)\\h*ppm\\h*$", ""), -MAX_PPM, MAX_PPM));
    static final ValueType<Length> LENGTH = of(
                    "LENGTH", Length::parse, length -> length.metres().toPlainString() + "m")
            .inUnit("m", Length::metres, metres -> new Length(millionths(metres)));
    static final ValueType<Time> TIME = of("TIME", Time::parse, Time::exact)
            .inUnit("ns", time -> BigDecimal.valueOf(time.femtos(), 6), nanos -> new Time(millionths(nanos)));
    static final ValueType<Time> TIMER = TIME.checkedBy(time -> Time.ofTicks(timerTicks(time)));
    static final ValueType<ValueRange<Length>> LENGTHS = orRange(LENGTH);
    static final ValueType<ValueRange<Time>> WAIT = orRange(TIMER);
    static final ValueType<Time> CABLE_DELAY = TIME.checkedBy(delay -> {
        if (delay.compareTo(SECOND) <= 0) return delay;
        throw new InputException(delay + " is too long for a cable; give at most " + SECOND);
    });
    static final ValueType<Time> PHASE = TIME.checkedBy(phase -> {
        if (phase.femtos() < Time.TICK_FS) return phase;
        throw new InputException("a phase lies within one tick; give less than "
                + Time.ofTicks(1).exact() + ", not " + phase.exact());
    });

    static int timerTicks(Time time) {
        if (time.toTicks() >= 1 && time.compareTo(SECOND) <= 0) return (int) time.toTicks();
        throw new InputException(
                "a timer cannot count " + time + "; give from one tick (" + Time.ofTicks(1) + ") to " + SECOND);
    }

    static ValueType<Integer> upTo(int max) {
        Function<String, Integer> parser = text -> (int) Quantities.count(text, 0, max);
        Scale<Integer> scale = new Scale<>("", BigDecimal::new, BigDecimal::intValueExact, true);
        return new ValueType<>(
                "N", parser, String::valueOf, number -> parser.apply(number.toString()), Optional.of(scale));
    }

    /** A value, or {@code LEAST..GREATEST}. A range's number is its greatest value. */
    private static <V extends Comparable<V> & ValueRange<V>> ValueType<ValueRange<V>> orRange(ValueType<V> one) {
        Scale<V> scale = one.scale.orElseThrow();
        Function<String, ValueRange<V>> parser = text -> {
            String[] ends = text.split(Pattern.quote(TO), 2);
            if (Stream.of(ends).anyMatch(String::isBlank) && ends.length == 2)
                throw new InputException(quote(text) + " lacks an end; write LEAST..GREATEST");
            return ValueRange.of(one.parser.apply(ends[0]), one.parser.apply(ends[ends.length - 1]));
        };
        Function<ValueRange<V>, String> format = range ->
                one.format.apply(range.least()) + (range.isExact() ? "" : TO + one.format.apply(range.greatest()));
        return of(one.hint + "[.." + one.hint + "]", parser, format)
                .checkedBy(range -> ValueRange.of(one.check.apply(range.least()), one.check.apply(range.greatest())))
                .inUnit(scale.unit, range -> scale.toNumber.apply(range.greatest()), scale.fromNumber::apply);
    }

    static <V extends Enum<V>> ValueType<V> choice(V[] choices) {
        return choice(choices, Words::word);
    }

    static <V> ValueType<V> choice(V[] choices, Function<V, String> word) {
        String hint = Arrays.stream(choices).map(word).collect(joining("|"));
        return of(hint, text -> Words.choice(text, choices, word), word);
    }

    /** The parser knows the bounds, so a value from a program is checked by reading its text. */
    private static ValueType<Double> real(String hint, Function<String, BigDecimal> parser) {
        return of(hint, parser.andThen(BigDecimal::doubleValue), value -> Numbers.exact(BigDecimal.valueOf(value)))
                .inUnit("", BigDecimal::valueOf, BigDecimal::doubleValue)
                .checkedBy(value -> parser.apply(value.toString()).doubleValue());
    }

    private static <V> ValueType<V> of(String hint, Function<String, V> parser, Function<V, String> format) {
        return new ValueType<>(hint, parser, format, UnaryOperator.identity(), Optional.empty());
    }

    private ValueType<V> inUnit(String unit, Function<V, BigDecimal> toNumber, Function<BigDecimal, V> fromNumber) {
        return new ValueType<>(
                hint, parser, format, check, Optional.of(new Scale<>(unit, toNumber, fromNumber, false)));
    }

    private static long millionths(BigDecimal number) {
        return number.movePointRight(6).longValueExact();
    }

    private ValueType<V> checkedBy(UnaryOperator<V> rule) {
        return new ValueType<>(hint, parser, format, rule, scale);
    }

    /** Reads a list with commas, in which numbers may also be series. A set of ports has commas of its own. */
    List<V> series(String text) {
        if (equals(PORT_SET)) return List.of(parser.apply(text));
        Stream<String> items = Stream.of(text.split(",", -1));
        if (scale.isEmpty()) return items.map(parser).toList();
        if (text.contains(TO))
            return items.flatMap(item -> item.contains(TO) ? Stream.of(parser.apply(item)) : series(item).stream())
                    .toList();
        Function<String, BigDecimal> reader = parser.andThen(scale.get().toNumber());
        List<BigDecimal> numbers = scale.get().whole() ? Series.parseWhole(text, reader) : Series.parse(text, reader);
        return numbers.stream().map(scale.get().fromNumber()).toList();
    }

    private static int portSet(String text) {
        return Arrays.stream(text.strip().split("[,\\s]+", -1))
                .mapToInt(port -> 1 << Quantities.count(port, 0, Chip.MAX_PORTS - 1))
                .reduce(0, (a, b) -> a | b);
    }

    private static String portList(int ports) {
        return BitSet.valueOf(new long[] {ports}).stream()
                .mapToObj(String::valueOf)
                .collect(joining(","));
    }

    private static Chip.Speed speed(String text) {
        return switch (text.strip().toLowerCase(Locale.ROOT)) {
            case "s100", "100" -> Chip.Speed.S100;
            case "s200", "200" -> Chip.Speed.S200;
            case "s400", "400" -> Chip.Speed.S400;
            case "beta", "s800", "800" -> Chip.Speed.BETA;
            default -> throw new InputException(quote(text) + " is not a speed; give S100, S200, S400 or beta");
        };
    }

    private static boolean flag(String text) {
        return switch (text.strip().toLowerCase(Locale.ROOT)) {
            case "true", "yes", "1" -> true;
            case "false", "no", "0" -> false;
            default -> throw new InputException(quote(text) + " is not a truth value; give true or false");
        };
    }
}
