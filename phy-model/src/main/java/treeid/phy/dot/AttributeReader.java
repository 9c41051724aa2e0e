package treeid.phy.dot;

import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Pattern;
import treeid.phy.bus.Cable;
import treeid.phy.bus.Setting;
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

    private final Warnings warnings;

    AttributeReader(Warnings warnings) {
        this.warnings = warnings;
    }

    AttributeList ofNode(AttributeList list, Token name, Token value) {
        return add(Setting.Scope.NODE, list, name, value);
    }

    CableAttributes ofCable(CableAttributes list, Token name, Token value) {
        if (name.text().equals("tailport"))
            return new CableAttributes(portOrAny(value), list.headPort(), list.key(), list.others());
        if (name.text().equals("headport"))
            return new CableAttributes(list.tailPort(), portOrAny(value), list.key(), list.others());
        if (name.text().equals("key"))
            return new CableAttributes(list.tailPort(), list.headPort(), value.text(), list.others());
        AttributeList others = add(Setting.Scope.CABLE, list.others(), name, value);
        if (others.gives(Setting.LENGTH) && others.gives(Setting.DELAY)) {
            throw name.at().error("a cable has both length and delay; one follows from the other, so give only one");
        }
        return new CableAttributes(list.tailPort(), list.headPort(), list.key(), others);
    }

    /** An attribute that has no effect where it stands. */
    void ignore(Token name, Token value) {
        if (value.text().isEmpty()) return;
        String word = name.text();
        if (NODE_NAMES.contains(word)) {
            warnings.add(name.at(), word + " is ignored here; it belongs to a node, as in a [" + word + "=...]");
        } else if (CABLE_NAMES.contains(word)) {
            warnings.add(name.at(), word + " is ignored here; it belongs to a cable, as in a -- b [" + word + "=...]");
        } else if (!GraphvizAttributes.has(word)) {
            String suggestion = Words.suggestion(word, Lists.concat(NODE_NAMES, CABLE_NAMES));
            warnings.add(
                    name.at(),
                    "attribute " + name.quoted() + " is ignored"
                            + (suggestion.isEmpty() ? "; neither treeid nor Graphviz knows it" : suggestion));
        }
    }

    /** The number in a port such as {@code 2} or {@code 2:sw}, if it has one. */
    OptionalInt port(Token value) {
        String port = value.text().split(":", 2)[0].strip();
        if (PORT.matcher(port).matches()) return OptionalInt.of(Integer.parseInt(port));
        if (NUMERAL.matcher(port).matches()) {
            throw value.at().error("port " + value.quoted() + " does not exist; ports are numbered 0, 1, 2 and so on");
        }
        if (!COMPASS.contains(port)) {
            warnings.add(
                    value.at(),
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
            if (setting.name().equals(name.text())) return list.with(AttributeList.Attribute.read(setting, value));
        }
        ignore(name, value);
        return list;
    }
}
