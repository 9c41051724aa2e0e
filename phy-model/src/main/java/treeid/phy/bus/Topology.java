package treeid.phy.bus;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import treeid.phy.Time;
import treeid.support.InputException;
import treeid.support.Words;

/** A plain graph of named nodes and cables. It need not be a legal 1394 bus; {@link Bus} checks that. */
public final class Topology {
    public static final int MAX_NODES = 100_000;
    public static final int MAX_CABLES = 1_000_000;

    private final List<Node> nodes;
    private final List<Cable> cables;
    private final Map<String, Integer> indexByName = new HashMap<>();

    private final boolean anyTree;

    private Topology(List<Node> nodes, List<Cable> cables, boolean anyTree) {
        this.anyTree = anyTree;
        this.nodes = List.copyOf(nodes);
        this.cables = List.copyOf(cables);
        if (nodes.isEmpty()) throw new InputException("a topology needs at least one node");
        for (Node node : nodes) {
            if (indexByName.putIfAbsent(node.name(), indexByName.size()) != null) {
                throw node.location().error("two nodes are named " + InputException.quote(node.name()));
            }
        }
        for (Cable cable : cables) {
            Objects.checkIndex(cable.from().node(), nodes.size());
            Objects.checkIndex(cable.to().node(), nodes.size());
            Optional<Time> plugAt = cable.find(Setting.PLUG_AT);
            if (plugAt.isPresent() && plugAt.equals(cable.find(Setting.UNPLUG_AT)))
                throw cable.location()
                        .error("plug_at and unplug_at are both " + plugAt.get() + "; a cable does one thing at a time");
        }
    }

    public static Topology of(List<Node> nodes, List<Cable> cables) {
        return new Topology(nodes, cables, false);
    }

    /** Nodes that each trial joins into a tree of its own; see {@link Bus#ofTrial}. */
    public static Topology anyTree(List<Node> nodes) {
        return new Topology(nodes, List.of(), true);
    }

    /** Whether each trial draws the cables, so that it has none itself. */
    public boolean isAnyTree() {
        return anyTree;
    }

    public List<Node> nodes() {
        return nodes;
    }

    public List<Cable> cables() {
        return cables;
    }

    /** A copy in which the named node has other settings. */
    public Topology with(String node, UnaryOperator<Node> change) {
        List<Node> changed = new ArrayList<>(nodes);
        int index = indexOf(node);
        changed.set(index, change.apply(nodes.get(index)));
        return new Topology(changed, cables, anyTree);
    }

    public boolean has(String node) {
        return indexByName.containsKey(node);
    }

    /** The index of the named node; an {@link InputException} if there is none. */
    public int indexOf(String name) {
        Integer index = indexByName.get(name);
        if (index != null) return index;
        List<String> names = nodes.stream().map(Node::name).toList();
        throw new InputException("the bus has no node " + InputException.quote(name) + "; it has " + Words.list(names)
                + Words.suggestion(name, names));
    }

    /** Whether any node has actions or is a bus manager. */
    public boolean hasSoftware() {
        return nodes.stream().anyMatch(Node::hasSoftware);
    }

    /** Whether any cable is plugged or unplugged in a run. */
    public boolean hasPlugEvents() {
        return cables.stream().anyMatch(cable -> !cable.plugEvents().isEmpty());
    }

    /** Whether a run can have more than one generation. */
    public boolean hasLaterEvents() {
        return hasPlugEvents() || hasSoftware();
    }

    /** The source files of the nodes' back-off rules, under these settings. */
    public List<Path> ruleFiles(BusSettings settings) {
        Set<Path> files = new LinkedHashSet<>();
        for (Node node : nodes) {
            if (node.find(Setting.BACKOFF).orElse(settings.get(Setting.BACKOFF)) instanceof BackoffRule.JavaFile rule)
                files.add(rule.path());
        }
        return List.copyOf(files);
    }
}
