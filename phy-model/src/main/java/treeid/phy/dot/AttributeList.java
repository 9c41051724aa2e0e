package treeid.phy.dot;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import treeid.phy.bus.Setting;
import treeid.phy.bus.SettingHolder;

/**
 * The attributes that hold for a node or cable. Immutable, so that defaults are shared. A cable's ports stand apart, because they
 * belong to its ends and turn round with it.
 *
 * @param values the most specific last. One that was written empty has no value, but hides its default
 * @param key Graphviz's name for one of several cables between two nodes, or empty
 */
record AttributeList(
        Map<Setting<?>, Optional<Setting.Value<?>>> values, OptionalInt tailPort, OptionalInt headPort, String key) {
    static final AttributeList NONE = ofPorts(OptionalInt.empty(), OptionalInt.empty());

    static AttributeList ofPorts(OptionalInt tailPort, OptionalInt headPort) {
        return new AttributeList(Map.of(), tailPort, headPort, "");
    }

    AttributeList with(Setting<?> setting, Optional<Setting.Value<?>> value) {
        return with(new AttributeList(Map.of(setting, value), tailPort, headPort, key));
    }

    AttributeList with(AttributeList later) {
        Map<Setting<?>, Optional<Setting.Value<?>>> merged = values.isEmpty() ? later.values : values;
        if (!values.isEmpty() && !later.values.isEmpty()) {
            merged = new LinkedHashMap<>(values);
            merged.keySet().removeAll(later.values.keySet());
            merged.putAll(later.values);
        }
        OptionalInt tail = later.tailPort.isPresent() ? later.tailPort : tailPort;
        return new AttributeList(merged, tail, later.headPort.isPresent() ? later.headPort : headPort, later.key);
    }

    AttributeList reversed() {
        return new AttributeList(values, headPort, tailPort, key);
    }

    boolean gives(Setting<?> setting) {
        return values.getOrDefault(setting, Optional.empty()).isPresent();
    }

    <T extends SettingHolder<T>> T applyTo(T holder) {
        T changed = holder;
        for (Optional<Setting.Value<?>> value : values.values()) {
            if (value.isPresent()) changed = changed.with(value.get());
        }
        return changed;
    }
}
