package treeid.tree;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import treeid.phy.PhyState;
import treeid.phy.bus.Bus;
import treeid.phy.engine.BusView;
import treeid.support.Words;
import treeid.tree.diagnosis.BusGraph;
import treeid.tree.selfid.SelfId;

/** What self-identify gave a bus that completed it. */
public final class Identities {
    private final Bus bus;
    private final int[] phyIds;
    private final List<Integer> quadlets;
    private final int root;

    private Identities(BusView view, int root) {
        bus = view.bus();
        phyIds = IntStream.range(0, bus.size())
                .map(node -> view.node(node).phyId().orElseThrow())
                .toArray();
        quadlets = view.node(root).selfIds();
        this.root = root;
    }

    static Optional<Identities> of(BusView view, int root) {
        boolean complete = IntStream.range(0, view.bus().size())
                        .allMatch(node -> view.node(node).phyId().isPresent())
                && view.node(root).state().phase() == PhyState.Phase.ARBITRATION;
        return complete ? Optional.of(new Identities(view, root)) : Optional.empty();
    }

    /** As the node counted it for itself. */
    public int phyId(int node) {
        return phyIds[node];
    }

    /** The self-ID packets in bus order, without their inverses, as the root heard and sent them. */
    public List<Integer> quadlets() {
        return quadlets;
    }

    /** What a node said of itself. Where the IDs ran out, the first node with the last ID speaks for all that have it. */
    public SelfId selfId(int node) {
        List<SelfId> all = SelfId.decodeAll(quadlets);
        return all.get(Math.min(phyIds[node], all.size() - 1));
    }

    /** What would hamper the bus, though it has a root. */
    List<String> remarks() {
        List<String> remarks = new ArrayList<>();
        if (!bus.nodes().get(root).chip().link())
            remarks.add("the link of the root, " + bus.name(root)
                    + ", is off, so the bus has no cycle master and carries no video or audio");
        SortedSet<Integer> counts = SelfId.decodeAll(quadlets).stream()
                .map(id -> id.chip().gapCount())
                .collect(Collectors.toCollection(TreeSet::new));
        if (counts.contains(0))
            remarks.add("a gap count of 0 leaves no time for an acknowledge, so a real bus would not work");
        if (counts.size() > 1)
            remarks.add("the gap counts differ ("
                    + Words.list(counts.stream().map(String::valueOf).toList())
                    + "), so some nodes may never get the bus");
        return remarks;
    }

    /** The isochronous resource manager: of the contenders whose link is on, the one with the highest ID. */
    public OptionalInt resourceManager() {
        return IntStream.range(0, phyIds.length)
                .filter(node -> bus.nodes().get(node).chip().contender()
                        && bus.nodes().get(node).chip().link())
                .reduce((one, other) -> phyIds[other] > phyIds[one] ? other : one);
    }

    /** The most cables between two nodes. */
    public int maxHops() {
        return new BusGraph(bus).maxHops();
    }

    List<String> warnings() {
        List<String> surplus = IntStream.range(0, phyIds.length)
                .filter(node -> phyIds[node] == SelfId.BROADCAST_ID)
                .mapToObj(bus::name)
                .toList();
        if (surplus.isEmpty()) return List.of();
        return List.of("the phy IDs ran out: " + Words.list(surplus)
                + " took 63, which is the broadcast address, so a driver would reject this bus");
    }
}
