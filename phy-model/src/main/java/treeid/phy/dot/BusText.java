package treeid.phy.dot;

import static java.util.stream.Collectors.joining;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Cable;
import treeid.phy.bus.Node;
import treeid.phy.bus.Setting;
import treeid.phy.bus.SettingHolder;
import treeid.phy.bus.Topology;

/**
 * A bus as data: its topology as plain DOT, and its settings as texts by name. Both read back as they were. Captures store
 * this form, clusters are sent it, and checkpoints hold its digest.
 */
public final class BusText {
    private static final String ANY_TREE = "graph any_tree {";

    private BusText() {}

    public static String of(Topology topology) {
        return of(topology, Setting.Value::text);
    }

    /** With each value of a node spelled in the caller's way. */
    public static String of(Topology topology, Function<Setting.Value<?>, String> spelling) {
        StringJoiner dot = new StringJoiner("\n", topology.isAnyTree() ? ANY_TREE + "\n" : "graph bus {\n", "\n}");
        for (Node node : topology.nodes()) dot.add(DotWriter.id(node.name()) + attributes(node, spelling));
        for (Cable cable : topology.cables())
            dot.add(end(cable.from(), topology) + " -- " + end(cable.to(), topology) + attributes(cable, spelling));
        return dot.toString();
    }

    private static String end(Cable.End end, Topology topology) {
        return DotWriter.id(topology.nodes().get(end.node()).name())
                + (end.port() == Cable.End.ANY_PORT ? "" : ":" + end.port());
    }

    private static String attributes(SettingHolder<?> holder, Function<Setting.Value<?>, String> spelling) {
        return holder.stated().stream()
                .map(value -> DotWriter.attribute(value.setting(), spelling.apply(value)))
                .collect(joining(", ", " [", "]"));
    }

    /** {@code source} names the text in messages. */
    public static Topology topology(String dot, String source) {
        Topology topology = DotReader.parse(dot, source, warning -> {});
        return dot.startsWith(ANY_TREE) ? Topology.anyTree(topology.nodes()) : topology;
    }

    /** Leaves out what the base has too. */
    public static Map<String, List<String>> of(BusSettings settings, BusSettings base) {
        Map<String, List<String>> texts = new LinkedHashMap<>();
        settings.changesFrom(base).forEach(value -> texts.put(value.setting().name(), value.texts()));
        return texts;
    }

    public static BusSettings settings(Map<String, List<String>> texts, BusSettings base) {
        BusSettings settings = base;
        for (Map.Entry<String, List<String>> given : texts.entrySet())
            settings = settings.with(
                    Setting.named(given.getKey(), Setting.Scope.BUS).read(given.getValue()));
        return settings;
    }
}
