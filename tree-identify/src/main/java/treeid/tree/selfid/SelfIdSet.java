package treeid.tree.selfid;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import treeid.phy.bus.Chip;

/** What follows from the self-IDs of a whole bus, which are in the order of their phy IDs. */
public record SelfIdSet(List<SelfId> nodes) {
    /** The most cables between two nodes. Self-IDs come children first, so a stack of the subtrees' depths rebuilds the tree. */
    public int maxHops() {
        Deque<Integer> depths = new ArrayDeque<>();
        int hops = 0;
        for (SelfId node : nodes) {
            int deepest = 0;
            for (int child = Collections.frequency(node.ports(), SelfId.Port.CHILD);
                    child > 0 && !depths.isEmpty();
                    child--) {
                int depth = depths.pop() + 1;
                hops = Math.max(hops, deepest + depth);
                deepest = Math.max(deepest, depth);
            }
            depths.push(deepest);
        }
        return hops;
    }

    /** The gap count to choose. A 1394b PHY between two cables has a delay that the table does not allow for, so 63 then stays. */
    public int bestGapCount() {
        for (SelfId node : nodes) {
            int cables = Collections.frequency(node.ports(), SelfId.Port.PARENT)
                    + Collections.frequency(node.ports(), SelfId.Port.CHILD);
            if (node.chip().speed() == Chip.Speed.BETA && cables > 1) return Chip.MAX_GAP_COUNT;
        }
        return GapCount.best(maxHops());
    }

    /** For each node, the ports by which one node reaches it, such as "/2/0". They stay the same under another root. */
    public Set<String> pathsFrom(int phyId) {
        List<Map<Integer, Integer>> peers = new ArrayList<>();
        Deque<Integer> orphans = new ArrayDeque<>();
        for (int node = 0; node < nodes.size(); node++) {
            peers.add(new HashMap<>());
            List<SelfId.Port> ports = nodes.get(node).ports();
            for (int port = ports.size() - 1; port >= 0; port--) {
                if (ports.get(port) != SelfId.Port.CHILD || orphans.isEmpty()) continue;
                int child = orphans.pop();
                peers.get(node).put(port, child);
                peers.get(child).put(nodes.get(child).ports().indexOf(SelfId.Port.PARENT), node);
            }
            orphans.push(node);
        }
        Map<Integer, String> paths = new HashMap<>(Map.of(phyId, ""));
        for (Deque<Integer> open = new ArrayDeque<>(List.of(Math.min(phyId, nodes.size() - 1))); !open.isEmpty(); ) {
            int from = open.remove();
            peers.get(from).forEach((port, peer) -> {
                if (paths.putIfAbsent(peer, paths.get(from) + "/" + port) == null) open.add(peer);
            });
        }
        return Set.copyOf(paths.values());
    }
}
