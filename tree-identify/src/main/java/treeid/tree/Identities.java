package treeid.tree;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.IntStream;
import treeid.phy.PhyState;
import treeid.phy.bus.Bus;
import treeid.phy.bus.Chip;
import treeid.phy.engine.BusView;
import treeid.support.Words;
import treeid.tree.diagnosis.BusGraph;
import treeid.tree.selfid.SelfId;

/**
 * What self-identify gave a bus that completed it.
 *
 * @param phyIds as each node counted it for itself
 * @param quadlets the self-ID packets in bus order, without their inverses, as the root heard and sent them
 */
public record Identities(Bus bus, int root, List<Integer> phyIds, List<Integer> quadlets) {
    static Optional<Identities> of(BusView view, int root) {
        List<Integer> ids = new ArrayList<>();
        for (int node = 0; node < view.bus().size(); node++)
            view.node(node).phyId().ifPresent(ids::add);
        if (ids.size() < view.bus().size() || view.node(root).state().phase() != PhyState.Phase.ARBITRATION)
            return Optional.empty();
        return Optional.of(new Identities(
                view.bus(), root, List.copyOf(ids), view.node(root).selfIds()));
    }

    public int phyId(int node) {
        return phyIds.get(node);
    }

    public List<SelfId> selfIds() {
        return SelfId.decodeAll(quadlets);
    }

    /** What a node said of itself. Where the IDs ran out, the first node with the last ID speaks for all that have it. */
    public SelfId selfId(int node) {
        List<SelfId> all = selfIds();
        return all.get(Math.min(phyId(node), all.size() - 1));
    }

    /** What would hamper the bus, though it has a root. */
    List<String> remarks() {
        List<String> remarks = new ArrayList<>();
        if (!chip(root).link())
            remarks.add("the link of the root, " + bus.name(root)
                    + ", is off, so the bus has no cycle master and carries no video or audio");
        SortedSet<Integer> counts = new TreeSet<>();
        selfIds().forEach(id -> counts.add(id.chip().gapCount()));
        if (counts.contains(0))
            remarks.add("a gap count of 0 leaves no time for an acknowledge, so a real bus would not work");
        if (counts.size() > 1)
            remarks.add("the gap counts differ (" + Words.list(counts, String::valueOf)
                    + "), so some nodes may never get the bus");
        return remarks;
    }

    /** The isochronous resource manager: of the contenders whose link is on, the one with the highest ID. */
    public OptionalInt resourceManager() {
        return IntStream.range(0, bus.size())
                .filter(node -> chip(node).contender() && chip(node).link())
                .reduce((one, other) -> phyId(other) > phyId(one) ? other : one);
    }

    private Chip chip(int node) {
        return bus.nodes().get(node).chip();
    }

    /** The most cables between two nodes. */
    public int maxHops() {
        return new BusGraph(bus).maxHops();
    }

    List<String> warnings() {
        List<String> surplus = bus.names(node -> phyId(node) == SelfId.BROADCAST_ID);
        if (surplus.isEmpty()) return List.of();
        return List.of("the phy IDs ran out: " + Words.list(surplus)
                + " took 63, which is the broadcast address, so a driver would reject this bus");
    }
}
