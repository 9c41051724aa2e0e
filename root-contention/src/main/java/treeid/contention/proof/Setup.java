package treeid.contention.proof;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import treeid.phy.bus.Bus;
import treeid.phy.bus.Link;
import treeid.phy.bus.NodeSettings;

/** What is explored. */
record Setup(Bus bus, Start start, PhySource phys, TickGrid grid) {
    Setup(Bus bus, Start start, PhySource phys) {
        this(bus, start, phys, new TickGrid(bus));
    }

    /** A node's settings, as an initiator or not. A lone node is always one. */
    NodeSettings node(int index, boolean initiator) {
        if (bus.nodes().get(index).initiator() == initiator) return bus.nodes().get(index);
        return startedBy(List.of(bus.name(initiator ? index : (index + 1) % bus.size())))
                .nodes()
                .get(index);
    }

    Bus startedBy(List<String> initiators) {
        return Bus.of(
                bus.topology(),
                bus.settings().toBuilder().initiators(initiators).build());
    }

    /** The nodes on a loop or between two, which are left when leaves are taken away again and again. */
    BitSet loopNodes() {
        BitSet left = new BitSet();
        left.set(0, bus.size());
        for (int before = -1; before != left.cardinality(); ) {
            before = left.cardinality();
            for (int node = 0; node < bus.size(); node++) {
                if (bus.links(node).stream()
                                .filter(link -> left.get(link.peer()))
                                .count()
                        < 2) left.clear(node);
            }
        }
        return left;
    }

    /** For each pair of nodes, the most ticks that a reset takes from the first to the second. */
    int[][] resetSpreadTicks() {
        int size = bus.size();
        int[][] ticks = new int[size][size];
        for (int node = 0; node < size; node++) {
            Arrays.fill(ticks[node], Integer.MAX_VALUE / 2);
            ticks[node][node] = 0;
            for (Link link : bus.links(node))
                ticks[node][link.peer()] =
                        Math.min(ticks[node][link.peer()], grid.latency(link).max());
        }
        for (int via = 0; via < size; via++) {
            for (int[] from : ticks) {
                for (int to = 0; to < size; to++) from[to] = Math.min(from[to], from[via] + ticks[via][to]);
            }
        }
        return ticks;
    }
}
