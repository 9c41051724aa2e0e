package treeid.tree;

import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import treeid.phy.PhyState;
import treeid.phy.bus.Bus;
import treeid.phy.engine.BusView;
import treeid.phy.internal.Words;
import treeid.tree.internal.BusGraph;

/** What self-identify gave a bus that completed it. */
public final class Identities {
    private final Bus bus;
    private final int[] phyIds;
    private final List<Integer> quadlets;

    private Identities(BusView view, int root) {
        bus = view.bus();
        phyIds = IntStream.range(0, bus.size())
                .map(node -> view.node(node).phyId().orElseThrow())
                .toArray();
        quadlets = view.node(root).selfIds();
    }

    static @Nullable Identities of(BusView view, int root) {
        boolean complete = IntStream.range(0, view.bus().size())
                        .allMatch(node -> view.node(node).phyId().isPresent())
                && view.node(root).state() == PhyState.A0_IDLE;
        return complete ? new Identities(view, root) : null;
    }

    /** As the node counted it for itself. */
    public int phyId(int node) {
        return phyIds[node];
    }

    /** The self-ID packets in bus order, without their inverses, as the root heard and sent them. */
    public List<Integer> quadlets() {
        return quadlets;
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
