package treeid.phy.dot;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import treeid.phy.InputException;
import treeid.phy.bus.internal.Attribute;

/** The attributes that hold for a node or cable, the most specific last. Immutable, so that defaults are shared. */
final class AttributeList<B> {
    /** An attribute with its value. An empty value changes nothing, but hides the attribute's default. */
    record Setting<B>(String name, Token value, Consumer<B> change) {
        static <B> Setting<B> of(Attribute<?, B> attribute, Token value) {
            String text = value.intactText();
            try {
                Consumer<B> change =
                        text.isEmpty() ? builder -> {} : attribute.read(text).setter();
                return new Setting<>(attribute.name(), value, change);
            } catch (InputException e) {
                throw value.at().error(attribute.name() + ": " + e.getMessage());
            }
        }
    }

    private final List<Setting<B>> settings;

    private AttributeList(List<Setting<B>> settings) {
        this.settings = settings;
    }

    static <B> AttributeList<B> none() {
        return new AttributeList<>(List.of());
    }

    AttributeList<B> with(Setting<B> setting) {
        List<Setting<B>> merged = new ArrayList<>(settings);
        merged.removeIf(old -> old.name().equals(setting.name()));
        merged.add(setting);
        return new AttributeList<>(List.copyOf(merged));
    }

    AttributeList<B> with(AttributeList<B> later) {
        if (settings.isEmpty()) return later;
        AttributeList<B> merged = this;
        for (Setting<B> setting : later.settings) merged = merged.with(setting);
        return merged;
    }

    boolean gives(String name) {
        return settings.stream()
                .anyMatch(s -> s.name().equals(name) && !s.value().text().isEmpty());
    }

    B applyTo(B builder) {
        for (Setting<B> setting : settings) {
            try {
                setting.change().accept(builder);
            } catch (InputException e) {
                throw setting.value().at().error(setting.name() + ": " + e.getMessage());
            }
        }
        return builder;
    }
}
