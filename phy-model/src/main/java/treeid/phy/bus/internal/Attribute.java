package treeid.phy.bus.internal;

import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One named setting of a {@code T} (a node, a cable or the whole bus), whose builder is a {@code B}. */
public final class Attribute<T, B> {
    /** A value that has been read, ready to be set. */
    public record Value<B>(String text, Consumer<B> setter) {}

    private record Access<T, B, V>(ValueType<V> type, Function<T, List<V>> getter, BiConsumer<B, V> setter) {
        Value<B> value(V value) {
            return new Value<>(type.format().apply(value), builder -> setter.accept(builder, value));
        }

        Value<B> read(String text) {
            return value(type.parser().apply(text));
        }

        List<Value<B>> readSeries(String text) {
            return type.series(text).stream().map(this::value).toList();
        }

        List<String> texts(T holder) {
            return getter.apply(holder).stream().map(type.format()).toList();
        }

        Optional<BigDecimal> number(T holder) {
            return type.scale()
                    .flatMap(scale -> getter.apply(holder).stream().findFirst().map(scale.toNumber()));
        }
    }

    private final String name;
    private final Access<T, B, ?> access;
    private final Predicate<T> isDefault;

    <V> Attribute(
            String name,
            ValueType<V> type,
            Function<T, List<V>> getter,
            BiConsumer<B, V> setter,
            @Nullable T defaults) {
        this.name = name;
        access = new Access<>(type, getter, setter);
        isDefault = holder -> defaults != null && access.texts(holder).equals(access.texts(defaults));
    }

    /** As in a bus file, such as {@code sync_ticks}. */
    public String name() {
        return name;
    }

    /** As on the command line, such as {@code --sync-ticks}. */
    public String option() {
        return "--" + name.replace('_', '-');
    }

    public Value<B> read(String text) {
        return access.read(text);
    }

    /** Reads a list of values, or a range {@code FIRST:LAST:STEP} of numeric ones. */
    public List<Value<B>> readSeries(String text) {
        return access.readSeries(text);
    }

    /** The texts that give the holder's value again: none for the default, and several for a repeatable option. */
    public List<String> stated(T holder) {
        return isDefault.test(holder) ? List.of() : access.texts(holder);
    }

    /** The holder's value, even if it is the default; empty if it has none. */
    public String text(T holder) {
        return String.join(",", access.texts(holder));
    }

    /** The holder's value in the {@link #unit}, if it has one and it is a number. */
    public Optional<BigDecimal> number(T holder) {
        return access.number(holder);
    }

    /** Present if the values are numbers: {@code ns}, {@code m}, or empty for pure numbers. */
    public Optional<String> unit() {
        return access.type().scale().map(ValueType.Scale::unit);
    }
}
