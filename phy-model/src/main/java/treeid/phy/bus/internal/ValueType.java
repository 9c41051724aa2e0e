package treeid.phy.bus.internal;

import static java.util.stream.Collectors.joining;
import static treeid.phy.InputException.quote;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import treeid.phy.Edition;
import treeid.phy.InputException;
import treeid.phy.Length;
import treeid.phy.Quantities;
import treeid.phy.Time;
import treeid.phy.bus.Action;
import treeid.phy.bus.BackoffRule;
import treeid.phy.bus.Chip;
import treeid.phy.bus.Node;
import treeid.phy.internal.Numbers;
import treeid.phy.internal.Series;
import treeid.phy.internal.Words;

/**
 * How one kind of setting is read and written. What {@code format} gives, {@code parser} reads back as the same value.
 *
 * @param scale present if the values are numbers, so that a sweep can take a range of them
 */
record ValueType<V>(Function<String, V> parser, Function<V, String> format, Optional<Scale<V>> scale) {
    /** The values as exact numbers in a unit, which is empty for pure numbers. */
    record Scale<V>(String unit, Function<V, BigDecimal> toNumber, Function<BigDecimal, V> fromNumber, boolean whole) {
        Scale(String unit, Function<V, BigDecimal> toNumber, Function<BigDecimal, V> fromNumber) {
            this(unit, toNumber, fromNumber, false);
        }
    }

    static final ValueType<String> NAME = words(text -> text, name -> name);
    static final ValueType<Boolean> FLAG = words(ValueType::flag, String::valueOf);
    static final ValueType<Edition> EDITION = choice(Edition.values(), Edition::label);
    static final ValueType<Chip.Speed> SPEED = words(ValueType::speed, Enum::name);
    static final ValueType<Integer> PORT_SET = words(ValueType::portSet, ValueType::portList);
    static final ValueType<BackoffRule> BACKOFF = words(BackoffRule::parse, BackoffRule::toString);
    static final ValueType<List<Action>> ACTIONS = words(ActionText::parseList, ActionText::format);
    static final ValueType<Double> PROBABILITY = real(Quantities::probability);
    static final ValueType<Double> PPM =
            real(text -> Quantities.decimal(text.replaceFirst("(?i)\\h*ppm\\h*$", ""), -Node.MAX_PPM, Node.MAX_PPM));

    static final ValueType<Time> TIME = numbers(
            Time::parse,
            Time::exact,
            new Scale<>(
                    "ns",
                    time -> BigDecimal.valueOf(time.femtos(), 6),
                    nanos -> new Time(nanos.movePointRight(6).longValueExact())));

    static final ValueType<Length> LENGTH = numbers(
            Length::parse,
            length -> length.metres().toPlainString() + "m",
            new Scale<>(
                    "m",
                    Length::metres,
                    metres -> new Length(metres.movePointRight(6).longValueExact())));

    static ValueType<Integer> upTo(int max) {
        return numbers(
                text -> (int) Quantities.count(text, 0, max),
                String::valueOf,
                new Scale<>("", number -> BigDecimal.valueOf((long) number), BigDecimal::intValueExact, true));
    }

    static <V> ValueType<V> choice(V[] choices, Function<V, String> word) {
        return words(text -> Words.choice(text, choices, word), word);
    }

    private static ValueType<Double> real(Function<String, BigDecimal> parser) {
        return numbers(
                text -> parser.apply(text).doubleValue(),
                value -> Numbers.exact(BigDecimal.valueOf(value)),
                new Scale<>("", BigDecimal::valueOf, BigDecimal::doubleValue));
    }

    private static <V> ValueType<V> words(Function<String, V> parser, Function<V, String> format) {
        return new ValueType<>(parser, format, Optional.empty());
    }

    private static <V> ValueType<V> numbers(Function<String, V> parser, Function<V, String> format, Scale<V> scale) {
        return new ValueType<>(parser, format, Optional.of(scale));
    }

    /** Reads a list with commas, in which numbers may also be ranges. A set of ports has commas of its own. */
    List<V> series(String text) {
        if (scale.isPresent()) {
            Function<String, BigDecimal> reader = parser.andThen(scale.get().toNumber());
            return (scale.get().whole() ? Series.parseWhole(text, reader) : Series.parse(text, reader))
                    .stream().map(scale.get().fromNumber()).toList();
        }
        return Arrays.stream(equals(PORT_SET) ? new String[] {text} : text.split(",", -1))
                .map(parser)
                .toList();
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
