package treeid.contention.proof;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import treeid.contention.proof.NodeTable.Cell;
import treeid.phy.TickRange;
import treeid.phy.bus.Bus;
import treeid.phy.bus.Link;
import treeid.phy.bus.NodeSettings;
import treeid.support.Lists;

/** Leaves of one node that nothing tells apart. A state stands for all that differ from it only in which leaf is which. */
record EqualLeaves(int hub, List<Link> links) {
    /** In the hub's order of ports. */
    static List<EqualLeaves> of(ProofSetup setup) {
        Bus bus = setup.bus();
        List<EqualLeaves> groups = new ArrayList<>();
        for (int hub = 0; hub < bus.size(); hub++) {
            List<Link> toLeaves = new ArrayList<>(bus.links(hub));
            toLeaves.removeIf(link -> bus.links(link.peer()).size() != 1);
            for (List<Link> links :
                    Lists.grouped(toLeaves, link -> traits(setup, link)).values()) {
                if (links.size() > 1) groups.add(new EqualLeaves(hub, links));
            }
        }
        return groups;
    }

    private static List<Object> traits(ProofSetup setup, Link link) {
        NodeSettings leaf = setup.bus().nodes().get(link.peer());
        List<TickRange> latencies =
                List.of(setup.grid().latency(link), setup.grid().latency(link.reversed()));
        return List.of(link.peerPort(), latencies, leaf.alwaysInitiates(), traits(leaf));
    }

    /** All of a node's settings that shape its PHY once its reset has begun. */
    static List<Object> traits(NodeSettings node) {
        List<?> coin = List.of(node.backoff(), node.takesBusPFast(), node.pFast(), node.fastRange(), node.slowRange());
        List<?> timeouts = List.of(node.configTimeoutTicks(), node.forceRootTimeoutTicks());
        return List.of(node.forceRoot(), node.edition(), coin, timeouts);
    }

    IntStream leaves() {
        return links.stream().mapToInt(Link::peer);
    }

    /** Sorts the leaves, and the hub's ports with them. */
    void sort(Cell[] cells) {
        for (int next = 1; next < links.size(); next++) {
            for (int at = next; at > 0 && rank(cells, links.get(at - 1)) > rank(cells, links.get(at)); at--) {
                Link one = links.get(at - 1);
                Link other = links.get(at);
                Cell leaf = cells[one.peer()];
                cells[one.peer()] = cells[other.peer()];
                cells[other.peer()] = leaf;
                cells[hub] = cells[hub].swapped(one.port(), other.port());
            }
        }
    }

    private long rank(Cell[] cells, Link link) {
        return (long) cells[link.peer()].number << Integer.SIZE | cells[hub].portView(link.port());
    }
}
