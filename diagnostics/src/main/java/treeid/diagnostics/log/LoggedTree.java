package treeid.diagnostics.log;

import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import treeid.phy.bus.Cable;
import treeid.phy.bus.Topology;
import treeid.tree.selfid.SelfId;
import treeid.tree.selfid.SelfIdSet;

/** The tree that a whole set of self-IDs describes. Nodes are indexed by phy ID. */
public final class LoggedTree {
    private final List<SelfId> nodes;
    private final List<Integer> parents;
    private final List<Cable> cables;

    /** By phy ID and port: the node at the other end, or -1. */
    private final int[][] peers;

    LoggedTree(List<SelfId> nodes, List<Integer> parents, List<Cable> cables) {
        this.nodes = List.copyOf(nodes);
        this.parents = List.copyOf(parents);
        this.cables = List.copyOf(cables);
        peers = new int[nodes.size()][];
        for (SelfId node : nodes) {
            peers[node.phyId()] = new int[node.ports().size()];
            Arrays.fill(peers[node.phyId()], -1);
        }
        for (Cable cable : cables) {
            peers[cable.from().node()][cable.from().port()] = cable.to().node();
            peers[cable.to().node()][cable.to().port()] = cable.from().node();
        }
    }

    /** A node's name in {@link #topology}. */
    public static String name(int phyId) {
        return "phy" + phyId;
    }

    public List<SelfId> nodes() {
        return nodes;
    }

    public int root() {
        return nodes.size() - 1;
    }

    /** The parent's phy ID, or -1 for the root. */
    public int parent(int phyId) {
        return parents.get(phyId);
    }

    /** In the order of their ports. */
    public List<Integer> children(int phyId) {
        return IntStream.range(0, phyId)
                .filter(child -> parent(child) == phyId)
                .boxed()
                .toList();
    }

    int peer(int phyId, int port) {
        return peers[phyId][port];
    }

    /** The port of a node that leads to its neighbour. */
    int portTo(int phyId, int neighbour) {
        int port = 0;
        while (peers[phyId][port] != neighbour) port++;
        return port;
    }

    int activeLinks() {
        return (int) nodes.stream().filter(node -> node.chip().link()).count();
    }

    public int bestGapCount() {
        return new SelfIdSet(nodes).bestGapCount();
    }

    public int maxHops() {
        return new SelfIdSet(nodes).maxHops();
    }

    /** The contender with an active link that has the highest phy ID. */
    public OptionalInt resourceManager() {
        return nodes.stream()
                .filter(node -> node.chip().link() && node.chip().contender())
                .mapToInt(SelfId::phyId)
                .max();
    }

    /** The names of the nodes that say they began the reset. */
    public List<String> initiators() {
        return nodes.stream()
                .filter(SelfId::initiatedReset)
                .map(node -> name(node.phyId()))
                .toList();
    }

    /** The bus with its ports and chips. No node has force_root, since a packet does not tell it. */
    public Topology topology() {
        return Topology.of(
                nodes.stream()
                        .map(node -> node.chip().inNode(name(node.phyId())))
                        .toList(),
                cables);
    }
}
