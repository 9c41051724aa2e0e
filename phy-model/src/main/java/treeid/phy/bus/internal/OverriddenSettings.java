package treeid.phy.bus.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import treeid.phy.bus.BackoffRule;
import treeid.phy.bus.Bus;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Cable;
import treeid.phy.bus.Node;
import treeid.phy.bus.NodeSettings;
import treeid.phy.internal.Words;

/** Finds the settings that were given but have no effect, because more specific ones take their place. */
public final class OverriddenSettings {
    /** These add to what the nodes say, and are not overridden by it. */
    private static final Set<String> NODE_LISTS = Set.of("force_root", "initiator");

    private OverriddenSettings() {}

    /** A warning for each. */
    public static List<String> of(Bus bus) {
        List<String> warnings = new ArrayList<>();
        for (Attribute<BusSettings, BusSettings.Builder> option : Attributes.OF_BUS) {
            if (!NODE_LISTS.contains(option.name())
                    && !option.stated(bus.settings()).isEmpty())
                whyOverridden(option.name(), bus)
                        .ifPresent(why -> warnings.add(why + ", so " + option.option() + " changes nothing"));
        }
        for (Attribute<Node, Node.Builder> attribute : Attributes.OF_NODES) {
            List<String> nodes = bus.nodes().stream()
                    .filter(node -> ruleReplaces(attribute.name(), node) && states(attribute, node, bus))
                    .map(NodeSettings::name)
                    .toList();
            if (!nodes.isEmpty())
                warnings.add("a back-off rule takes the place of the " + attribute.name() + " of " + Words.list(nodes));
        }
        return warnings;
    }

    /** Why a bus-wide setting reaches no node or cable, if that is so. */
    public static Optional<String> whyOverridden(String name, Bus bus) {
        if (name.equals("cable")) {
            List<Cable> cables = bus.topology().cables();
            boolean all = !cables.isEmpty()
                    && cables.stream().allMatch(cable -> cable.delay().isPresent());
            return all ? Optional.of("every cable states its length") : Optional.empty();
        }
        for (Attribute<Node, Node.Builder> own : Attributes.OF_NODES) {
            if (!own.name().equals(name)) continue;
            if (bus.nodes().stream().allMatch(node -> states(own, node, bus)))
                return Optional.of("every node has its own " + name);
            if (bus.nodes().stream().allMatch(node -> states(own, node, bus) || ruleReplaces(name, node)))
                return Optional.of("every node has a back-off rule or its own " + name);
        }
        return Optional.empty();
    }

    private static boolean states(Attribute<Node, Node.Builder> attribute, NodeSettings node, Bus bus) {
        return !attribute.stated(bus.topology().nodes().get(node.index())).isEmpty();
    }

    /** A rule from a file is handed the node's two waits, and may use them. */
    private static boolean ruleReplaces(String name, NodeSettings node) {
        if (name.equals("p_fast")) return !(node.backoff() instanceof BackoffRule.Standard);
        return (name.equals("fast") || name.equals("slow")) && node.backoff() instanceof BackoffRule.Waits;
    }
}
