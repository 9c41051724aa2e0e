package treeid.phy.dot;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import treeid.phy.bus.Cable;
import treeid.phy.bus.Location;
import treeid.phy.bus.Node;
import treeid.phy.bus.Topology;
import treeid.support.InputException;
import treeid.support.Words;

/** Collects the nodes and cables as they are read. Later statements may still add to their attributes. */
final class GraphBuilder {
    private record PendingNode(Token name, AttributeList settings) {}

    private record PendingCable(int tail, int head, Location at, AttributeList settings) {}

    /** Two statements with the same identity describe one cable. */
    private record CableIdentity(int tail, int head, String key) {}

    private final boolean strict;
    private final boolean directed;
    private final List<PendingNode> nodes = new ArrayList<>();
    private final List<PendingCable> cables = new ArrayList<>();
    private final Map<String, Integer> nodeByName = new HashMap<>();
    private final Map<CableIdentity, Integer> cableByIdentity = new HashMap<>();
    private long cablesWritten;

    /** Every mention of a node, in the order of the text. A subgraph's members are a span of this list. */
    private final List<Integer> mentions = new ArrayList<>();

    /** For each node, the number of the latest scan of a span that met it. */
    private final int[] metInScan = new int[Topology.MAX_NODES];

    private int scans;

    GraphBuilder(boolean strict, boolean directed) {
        this.strict = strict;
        this.directed = directed;
    }

    /** The index of a node. As in Graphviz, only the defaults at its first mention apply. */
    int mention(Token name, Scope scope) {
        Integer index = nodeByName.get(name.intactText());
        if (index == null) {
            if (nodes.size() == Topology.MAX_NODES) throw tooMany(name.at(), Topology.MAX_NODES, "node");
            index = nodes.size();
            nodeByName.put(name.text(), index);
            nodes.add(new PendingNode(name, scope.nodeDefaults()));
        }
        mentions.add(index);
        return index;
    }

    int mentionCount() {
        return mentions.size();
    }

    /** Gives each node of a span of mentions once. A repeat costs one comparison, since every level of nesting scans it again. */
    void forEachMentioned(int from, int to, IntConsumer action) {
        scans++;
        for (int node : mentions.subList(from, to)) {
            if (metInScan[node] != scans) action.accept(node);
            metInScan[node] = scans;
        }
    }

    void set(int node, AttributeList list) {
        PendingNode old = nodes.get(node);
        nodes.set(node, new PendingNode(old.name(), old.settings().with(list)));
    }

    /** Joins every tail to every head. */
    void connect(Collection<Endpoint> tails, Collection<Endpoint> heads, Location at, Scope scope, AttributeList list) {
        if (heads.isEmpty()) return;
        cablesWritten += (long) tails.size() * heads.size();
        if (cablesWritten > Topology.MAX_CABLES) throw tooMany(at, Topology.MAX_CABLES, "cable");
        for (Endpoint tail : tails) {
            for (Endpoint head : heads) {
                AttributeList own =
                        AttributeList.ofPorts(tail.port(), head.port()).with(list);
                Integer twin = strict || !own.key().isEmpty()
                        ? cableByIdentity.putIfAbsent(identity(tail.node(), head.node(), own.key()), cables.size())
                        : null;
                if (twin == null)
                    cables.add(new PendingCable(
                            tail.node(), head.node(), at, scope.cableDefaults().with(own)));
                else merge(twin, tail.node(), own);
            }
        }
    }

    private CableIdentity identity(int tail, int head, String key) {
        boolean swap = !directed && tail > head;
        return new CableIdentity(swap ? head : tail, swap ? tail : head, strict ? "" : key);
    }

    private void merge(int cable, int tail, AttributeList later) {
        PendingCable old = cables.get(cable);
        AttributeList merged = old.settings().with(old.tail() == tail ? later : later.reversed());
        cables.set(cable, new PendingCable(old.tail(), old.head(), old.at(), merged));
    }

    Topology finish(Location start) {
        if (nodes.isEmpty()) throw start.error("the graph is empty; a bus needs a node, so add a cable such as a -- b");
        return Topology.of(
                nodes.stream().map(GraphBuilder::node).toList(),
                cables.stream().map(GraphBuilder::cable).toList());
    }

    private static Node node(PendingNode node) {
        return node.settings()
                .applyTo(Node.named(node.name().text()).at(node.name().at()));
    }

    private static Cable cable(PendingCable cable) {
        AttributeList settings = cable.settings();
        Cable.End from = new Cable.End(cable.tail(), settings.tailPort().orElse(Cable.End.ANY_PORT));
        Cable.End to = new Cable.End(cable.head(), settings.headPort().orElse(Cable.End.ANY_PORT));
        return settings.applyTo(Cable.between(from, to).at(cable.at()));
    }

    static InputException tooMany(Location at, int limit, String noun) {
        return at.error("more than " + Words.count(limit, noun) + "; that is the limit, so use a smaller graph");
    }
}
