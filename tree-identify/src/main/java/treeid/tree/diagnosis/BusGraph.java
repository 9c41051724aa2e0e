package treeid.tree.diagnosis;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import treeid.phy.bus.Bus;
import treeid.phy.bus.Link;
import treeid.support.DisjointSets;

/** Graph searches that explain a result. They never decide one. */
public final class BusGraph {
    /** The most that the standard allows between two nodes. */
    public static final int MAX_HOPS = 16;

    private final List<List<Link>> forest = new ArrayList<>();
    private final List<Link> spare = new ArrayList<>();

    public BusGraph(Bus bus) {
        for (int node = 0; node < bus.size(); node++) forest.add(new ArrayList<>(2));
        DisjointSets joined = new DisjointSets(bus.size());
        for (Link cable : bus.cables()) {
            if (joined.join(cable.node(), cable.peer())) {
                forest.get(cable.node()).add(cable);
                forest.get(cable.peer()).add(cable.reversed());
            } else {
                spare.add(cable);
            }
        }
    }

    /** The cables that close a loop when all are plugged in in order. Without them the bus is a tree. */
    public List<Link> spareCables() {
        return spare;
    }

    /** The cables of the loop that a spare cable closes, in order round it, ending with that one. */
    public List<Link> loopClosedBy(Link cable) {
        List<Link> loop = path(cable.peer(), cable.node());
        loop.add(cable);
        return loop;
    }

    /** The nodes on a loop or between two, which are left when leaves are taken away again and again. */
    public static BitSet loopNodes(Bus bus) {
        BitSet left = new BitSet();
        if (bus.cables().size() < bus.size()) return left;
        left.set(0, bus.size());
        int[] cables = IntStream.range(0, bus.size())
                .map(node -> bus.links(node).size())
                .toArray();
        Deque<Integer> leaves = new ArrayDeque<>(
                left.stream().filter(node -> cables[node] < 2).boxed().toList());
        while (!leaves.isEmpty()) {
            int leaf = leaves.remove();
            left.clear(leaf);
            for (Link link : bus.links(leaf)) {
                if (--cables[link.peer()] == 1) leaves.add(link.peer());
            }
        }
        return left;
    }

    /** The most cables between two nodes, spare ones aside. */
    public int maxHops() {
        return longestPath().size();
    }

    public List<Link> longestPath() {
        int end = farthestFrom(0);
        return path(end, farthestFrom(end));
    }

    private int farthestFrom(int start) {
        List<Link> reached = breadthFirst(start);
        return reached.isEmpty() ? start : reached.get(reached.size() - 1).peer();
    }

    private List<Link> path(int from, int to) {
        List<Link> path = new ArrayList<>();
        List<Link> reached = breadthFirst(from);
        int at = to;
        for (int i = reached.size() - 1; at != from; i--) {
            if (reached.get(i).peer() != at) continue;
            path.add(reached.get(i));
            at = reached.get(i).node();
        }
        Collections.reverse(path);
        return path;
    }

    /** The cable by which each other node is reached, nearest first. */
    private List<Link> breadthFirst(int start) {
        List<Link> reached = new ArrayList<>(forest.get(start));
        for (int i = 0; i < reached.size(); i++) {
            Link in = reached.get(i);
            for (Link out : forest.get(in.peer())) {
                if (out.peer() != in.node()) reached.add(out);
            }
        }
        return reached;
    }
}
