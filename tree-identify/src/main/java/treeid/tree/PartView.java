package treeid.tree;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import treeid.phy.Time;
import treeid.phy.bus.Bus;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Cable;
import treeid.phy.bus.Link;
import treeid.phy.bus.Node;
import treeid.phy.bus.Setting;
import treeid.phy.bus.Topology;
import treeid.phy.engine.BusView;
import treeid.phy.engine.Engine;
import treeid.phy.engine.NodeHistory;
import treeid.phy.engine.Stop;

/** The nodes of one connected part of an engine's bus, numbered afresh as a bus of their own. */
final class PartView implements BusView {
    private final Engine engine;
    private final List<Integer> nodes;
    private final Bus bus;

    /** The part's nodes, in rising order, and all cables of the whole bus that are plugged in. */
    PartView(Engine engine, List<Integer> nodes, List<Link> cables) {
        this.engine = engine;
        this.nodes = nodes;
        Bus whole = engine.bus();
        List<Node> members = new ArrayList<>();
        for (int node : nodes) {
            boolean forced = ((StandardPhy) engine.phy(node)).wasForcedRoot();
            members.add(whole.nodes().get(node).node().with(Setting.FORCE_ROOT, forced));
        }
        List<Cable> joined = new ArrayList<>();
        for (Link link : cables) {
            Link own = new Link(local(link.node()), link.port(), local(link.peer()), link.peerPort(), link.delays());
            if (own.node() != NodeHistory.NONE) joined.add(own.asCable());
        }
        BusSettings settings = whole.settings().without(Setting.FORCE_ROOTS).without(Setting.INITIATORS);
        bus = Bus.of(Topology.of(members, joined), settings);
    }

    private int local(int node) {
        return Math.max(NodeHistory.NONE, Collections.binarySearch(nodes, node));
    }

    @Override
    public Bus bus() {
        return bus;
    }

    @Override
    public NodeHistory node(int index) {
        return engine.node(nodes.get(index));
    }

    @Override
    public int parent(int index) {
        return local(node(index).parent());
    }

    @Override
    public Stop stop() {
        if (nodes.stream().allMatch(node -> engine.node(node).pastTreeIdentify())) return Stop.GOAL;
        return nodes.stream().allMatch(engine::atRest) ? Stop.REST : Stop.TIME_LIMIT;
    }

    @Override
    public Time now() {
        return engine.now();
    }
}
