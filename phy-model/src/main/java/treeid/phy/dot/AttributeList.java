package treeid.phy.dot;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import treeid.phy.bus.Setting;
import treeid.phy.bus.SettingHolder;
import treeid.support.InputException;

/** The attributes that hold for a node or cable, the most specific last. Immutable, so that defaults are shared. */
record AttributeList(List<Attribute> attributes) {
    static final AttributeList NONE = new AttributeList(List.of());

    /** An attribute that was written with an empty value has none, but hides its default. */
    record Attribute(Setting<?> setting, Optional<Setting.Value<?>> value) {
        static Attribute read(Setting<?> setting, Token value) {
            String text = value.intactText();
            try {
                return new Attribute(setting, text.isEmpty() ? Optional.empty() : Optional.of(setting.read(text)));
            } catch (InputException e) {
                throw value.at().error(setting + ": " + e.getMessage());
            }
        }
    }

    AttributeList with(Attribute attribute) {
        return new AttributeList(Stream.concat(
                        attributes.stream().filter(old -> old.setting() != attribute.setting()), Stream.of(attribute))
                .toList());
    }

    AttributeList with(AttributeList later) {
        if (attributes.isEmpty()) return later;
        AttributeList merged = this;
        for (Attribute attribute : later.attributes) merged = merged.with(attribute);
        return merged;
    }

    boolean gives(Setting<?> setting) {
        return attributes.stream()
                .anyMatch(one -> one.setting() == setting && one.value().isPresent());
    }

    <T extends SettingHolder<T>> T applyTo(T holder) {
        T changed = holder;
        for (Attribute attribute : attributes) {
            if (attribute.value().isPresent())
                changed = changed.with(attribute.value().get());
        }
        return changed;
    }
}
