package treeid.diagnostics.log;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalInt;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import treeid.phy.bus.Cable;
import treeid.phy.bus.Chip;
import treeid.phy.bus.Node;
import treeid.phy.bus.Topology;
import treeid.tree.selfid.SelfId;
import treeid.tree.selfid.SelfIdSet;

/**
 * The tree that a whole set of self-IDs describes. Nodes are indexed by phy ID.
 *
 * @param peers by phy ID and port: the node at the other end, or -1
 */
public record LoggedTree(List<SelfId> nodes, List<List<Integer>> peers) {
    /** A node's name in {@link #topology}. */
    public static String name(int phyId) {
        return "phy" + phyId;
    }

    public int root() {
        return nodes.size() - 1;
    }

    /** The parent's phy ID, or -1 for the root. */
    public int parent(int phyId) {
        return phyId == root() ? -1 : Collections.max(peers.get(phyId));
    }

    /** In the order of their ports. */
    public List<Integer> children(int phyId) {
        List<Integer> all = peers.get(phyId);
        return all.stream().filter(peer -> peer >= 0 && peer < phyId).toList();
    }

    int peer(int phyId, int port) {
        return peers.get(phyId).get(port);
    }

    /** The port of a node that leads to its neighbour. */
    int portTo(int phyId, int neighbour) {
        return peers.get(phyId).indexOf(neighbour);
    }

    Chip chip(int phyId) {
        return nodes.get(phyId).chip();
    }

    /** "S400", or "1394b" for a PHY whose packet names no speed. */
    public String speed(int phyId) {
        Chip.Speed speed = chip(phyId).speed();
        return speed == Chip.Speed.BETA ? "1394b" : speed.name();
    }

    SortedSet<Integer> gapCounts() {
        return new TreeSet<>(nodes.stream().map(node -> node.chip().gapCount()).toList());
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
        Predicate<SelfId> contends = node -> node.chip().link() && node.chip().contender();
        return nodes.stream().filter(contends).mapToInt(SelfId::phyId).max();
    }

    /** The names of the nodes that say they began the reset. */
    public List<String> initiators() {
        Stream<SelfId> initiators = nodes.stream().filter(SelfId::initiatedReset);
        return initiators.map(node -> name(node.phyId())).toList();
    }

    /** The bus with its ports and chips. No node has force_root, since a packet does not tell it. */
    public Topology topology() {
        List<Cable> cables = new ArrayList<>();
        for (int child = 0; child < root(); child++)
            cables.add(Cable.between(end(parent(child), child), end(child, parent(child))));
        Function<SelfId, Node> described = node -> node.chip().inNode(name(node.phyId()));
        return Topology.of(nodes.stream().map(described).toList(), cables);
    }

    private Cable.End end(int phyId, int neighbour) {
        return new Cable.End(phyId, portTo(phyId, neighbour));
    }
}
