package treeid.phy.bus;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import treeid.support.InputException;
import treeid.support.Words;

/** A bus's settings, a node or a cable: whatever states values of {@link Setting}s. Immutable. */
public abstract sealed class SettingHolder<T extends SettingHolder<T>> permits BusSettings, Node, Cable {
    private final Setting.Scope scope;
    private final List<Setting.Value<?>> stated;

    SettingHolder(Setting.Scope scope, List<Setting.Value<?>> stated) {
        this.scope = scope;
        this.stated = stated;
    }

    /** A copy that states these values and no others. */
    abstract T stating(List<Setting.Value<?>> values);

    /** The values that make a difference, in the order of their declarations. */
    public final List<Setting.Value<?>> stated() {
        return stated;
    }

    /** The value that is stated here, if any. */
    public final <V> Optional<V> find(Setting<V> setting) {
        return Optional.ofNullable(own(setting));
    }

    @SuppressWarnings("unchecked") // A value has its setting's type.
    final <V> @Nullable V own(Setting<V> setting) {
        for (int at = 0; at < stated.size(); at++) {
            if (stated.get(at).setting() == setting) return (V) stated.get(at).value();
        }
        return null;
    }

    /** The stated value, or else the default. What a node takes from its bus is in {@link NodeSettings#get}. */
    public final <V> V get(Setting<V> setting) {
        V own = own(setting);
        return own != null ? own : setting.defaultValue().orElseThrow();
    }

    /** As {@link #get}, for any use of the value as text or number; empty if there is no default either. */
    public final <V> Optional<Setting.Value<V>> value(Setting<V> setting) {
        return find(setting).or(setting::defaultValue).map(setting::of);
    }

    /** A copy with one setting changed; an {@link InputException} if the setting cannot take the value. */
    public final <V> T with(Setting<V> setting, V value) {
        return with(setting.of(value));
    }

    public T with(Setting.Value<?> value) {
        Setting<?> setting = value.setting();
        if (!setting.belongsTo(scope)) throw new InputException(setting + " is no setting of a " + Words.word(scope));
        List<Setting.Value<?>> values = new ArrayList<>(without(setting).stated());
        boolean overridesBus = scope == Setting.Scope.NODE && setting.belongsTo(Setting.Scope.BUS);
        if (overridesBus || !isDefault(value)) values.add(value);
        values.sort(Comparator.comparingInt(one -> one.setting().index));
        return stating(List.copyOf(values));
    }

    public final T without(Setting<?> setting) {
        return stating(
                stated.stream().filter(value -> value.setting() != setting).toList());
    }

    private static <V> boolean isDefault(Setting.Value<V> value) {
        V usual = value.setting().defaultValue().orElse(null);
        return usual != null && value.setting().of(usual).texts().equals(value.texts());
    }
}
