package treeid.phy.bus;

import static treeid.support.InputException.quote;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import treeid.support.InputException;

/** One node's own setting, written {@code NODE.ATTRIBUTE=VALUE}. The text is one value, or in a sweep a list or range of them. */
public record NodeAssignment(String node, Setting<?> setting, String text) {
    /** A node's name may itself hold points. */
    private static final Pattern FORM = Pattern.compile("(?s)(.+?)\\.([\\w-]+)\\h*=(.*)");

    public static NodeAssignment parse(String text) {
        Matcher parts = FORM.matcher(text);
        if (!parts.matches())
            throw new InputException(quote(text) + " is not NODE.ATTRIBUTE=VALUE, such as n0.edition=1995");
        return new NodeAssignment(parts.group(1), Setting.named(parts.group(2), Setting.Scope.NODE), parts.group(3));
    }

    /** Refuses a list that sets one attribute of one node twice. */
    public static List<NodeAssignment> distinct(List<NodeAssignment> assignments) {
        Set<String> names = new HashSet<>();
        for (NodeAssignment assignment : assignments) {
            if (!names.add(assignment.name()))
                throw new InputException(quote(assignment.name()) + " is set twice; set it once");
        }
        return assignments;
    }

    /** Such as {@code n0.p_fast}. */
    public String name() {
        return node + "." + setting.name();
    }

    public Topology applyTo(Topology topology) {
        return applyTo(topology, setting.read(text));
    }

    /** Sets one value of the list or range. */
    public Topology applyTo(Topology topology, Setting.Value<?> value) {
        return topology.with(node, own -> own.with(value));
    }

    /** The node that it sets. */
    public Node in(Topology topology) {
        return topology.nodes().get(topology.indexOf(node));
    }

    public Setting.Value<?> valueIn(Topology topology) {
        return in(topology).value(setting).orElseThrow();
    }

    /** The value that it left in a topology, as it could be typed again. */
    public String typed(Topology topology) {
        return name() + "=" + valueIn(topology).text();
    }
}
