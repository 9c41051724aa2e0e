package treeid.cli.shell;

import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import treeid.phy.Length;
import treeid.phy.Time;
import treeid.support.Numbers;
import treeid.support.Words;

/**
 * Named values in order: a JSON object, or a row of a CSV file. A value is text, a number, a boolean, a {@link Time}
 * (as nanoseconds), a {@link Length} (as metres), a constant (as its word), more fields, an {@link Iterable} of such, or absent: null, empty or not finite.
 */
public final class Fields {
    private final Map<String, @Nullable Object> values = new LinkedHashMap<>();

    /** The top object of a command's JSON. */
    public static Fields document() {
        return new Fields().put("format", 1);
    }

    public Fields put(String name, @Nullable Object value) {
        values.put(name, plain(value));
        return this;
    }

    public Fields putAll(Fields more) {
        values.putAll(more.values);
        return this;
    }

    /** A copy with only some of the fields, in the given order. */
    public Fields only(List<String> names) {
        Fields some = new Fields();
        names.forEach(name -> some.values.put(name, values.get(name)));
        return some;
    }

    public Fields remove(String name) {
        values.remove(name);
        return this;
    }

    /** An item for each element, made as it is written. */
    public <T> Fields putEach(String name, List<T> elements, Function<T, Fields> item) {
        Iterable<Fields> items = () -> elements.stream().map(item).iterator();
        return put(name, items);
    }

    Map<String, @Nullable Object> values() {
        return values;
    }

    static @Nullable Object plain(@Nullable Object value) {
        if (value instanceof Optional<?> maybe) return plain(maybe.orElse(null));
        if (value instanceof OptionalInt maybe) return maybe.isPresent() ? maybe.getAsInt() : null;
        if (value instanceof OptionalLong maybe) return maybe.isPresent() ? maybe.getAsLong() : null;
        if (value instanceof OptionalDouble maybe) return plain(maybe.orElse(Double.NaN));
        if (value instanceof Double number) return Double.isFinite(number) ? number : null;
        if (value instanceof Enum<?> constant) return Words.word(constant);
        if (value instanceof Length length) return length.metres();
        return value instanceof Time time ? BigDecimal.valueOf(time.femtos(), 6) : value;
    }

    static String format(Number number) {
        if (number instanceof BigDecimal exact)
            return exact.stripTrailingZeros().toPlainString();
        return number instanceof Double real ? Numbers.number(real) : number.toString();
    }
}
