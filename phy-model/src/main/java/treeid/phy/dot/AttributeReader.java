package treeid.phy.dot;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import treeid.phy.bus.Cable;
import treeid.phy.bus.Setting;
import treeid.support.InputException;
import treeid.support.Lists;
import treeid.support.Words;

/** Gives attributes and ports their meaning, and warns of those that mean nothing to treeid or to Graphviz. */
final class AttributeReader {
    private static final Set<String> COMPASS = Set.of("", "n", "ne", "e", "se", "s", "sw", "w", "nw", "c", "_");
    private static final Pattern NUMERAL = Pattern.compile("-?[\\d.]++");
    private static final Pattern PORT = Pattern.compile("\\d{1,9}");

    private static final List<String> NODE_NAMES =
            Setting.all(Setting.Scope.NODE).stream().map(Setting::name).toList();
    private static final List<String> CABLE_NAMES =
            Setting.all(Setting.Scope.CABLE).stream().map(Setting::name).toList();

    private static final int MOST_WARNINGS = 20;

    private final Consumer<String> warnings;
    private final Set<String> warned = new HashSet<>();

    AttributeReader(Consumer<String> warnings) {
        this.warnings = warnings;
    }

    AttributeList ofNode(AttributeList list, Token name, Token value) {
        return add(Setting.Scope.NODE, list, name, value);
    }

    AttributeList ofCable(AttributeList list, Token name, Token value) {
        OptionalInt tail = name.text().equals("tailport") ? portOrAny(value) : list.tailPort();
        OptionalInt head = name.text().equals("headport") ? portOrAny(value) : list.headPort();
        String key = name.text().equals("key") ? value.text() : list.key();
        // Graphviz knows those three, so they draw no warning.
        AttributeList added = add(Setting.Scope.CABLE, new AttributeList(list.values(), tail, head, key), name, value);
        if (added.gives(Setting.LENGTH) && added.gives(Setting.DELAY))
            throw name.at().error("a cable has both length and delay; one follows from the other, so give only one");
        return added;
    }

    /** An attribute that has no effect where it stands. */
    AttributeList ignore(AttributeList list, Token name, Token value) {
        if (value.text().isEmpty()) return list;
        String word = name.text();
        if (NODE_NAMES.contains(word)) {
            warn(name, word + " is ignored here; it belongs to a node, as in a [" + word + "=...]");
        } else if (CABLE_NAMES.contains(word)) {
            warn(name, word + " is ignored here; it belongs to a cable, as in a -- b [" + word + "=...]");
        } else if (!GraphvizAttributes.has(word)) {
            String suggestion = Words.suggestion(word, Lists.concat(NODE_NAMES, CABLE_NAMES));
            if (suggestion.isEmpty()) suggestion = "; neither treeid nor Graphviz knows it";
            warn(name, "attribute " + name.quoted() + " is ignored" + suggestion);
        }
        return list;
    }

    /** The number in a port such as {@code 2} or {@code 2:sw}, if it has one. */
    OptionalInt port(Token value) {
        String port = value.text().split(":", 2)[0].strip();
        if (PORT.matcher(port).matches()) return OptionalInt.of(Integer.parseInt(port));
        if (NUMERAL.matcher(port).matches()) {
            throw value.at().error("port " + value.quoted() + " does not exist; ports are numbered 0, 1, 2 and so on");
        }
        if (!COMPASS.contains(port)) {
            warn(
                    value,
                    "port " + value.quoted()
                            + " is not a number, so the lowest free port is used; to choose one, write it as in a:0");
        }
        return OptionalInt.empty();
    }

    private OptionalInt portOrAny(Token value) {
        return value.text().isEmpty() ? OptionalInt.of(Cable.End.ANY_PORT) : port(value);
    }

    private AttributeList add(Setting.Scope scope, AttributeList list, Token name, Token value) {
        for (Setting<?> setting : Setting.all(scope)) {
            if (!setting.name().equals(name.text())) continue;
            String text = value.intactText();
            if (text.isEmpty()) return list.with(setting, Optional.empty());
            return list.with(
                    setting, Optional.of(InputException.at(value.at() + ": " + setting, () -> setting.read(text))));
        }
        return ignore(list, name, value);
    }

    /** Drops repeated warnings and limits their number, since a generated file repeats a mistake on every line. */
    private void warn(Token at, String message) {
        if (warned.size() > MOST_WARNINGS || !warned.add(message)) return;
        warnings.accept(at.at() + ": " + (warned.size() > MOST_WARNINGS ? "further warnings are left out" : message));
    }
}
