package treeid.cli.viewer;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import treeid.phy.bus.Bus;
import treeid.phy.bus.Link;
import treeid.tree.diagnosis.BusGraph;

/** How a cable is drawn during one generation. */
enum CableMark {
    PLUGGED,
    UNPLUGGED,
    LOOP,
    /** On a loop, and the one that the diagnosis says to unplug. */
    SPARE;

    private record End(String node, int port) {}

    /** One for each cable of the whole bus, which numbers its nodes otherwise than its parts do. */
    static List<CableMark> of(Bus bus, List<Bus> parts) {
        Map<End, CableMark> marks = new HashMap<>();
        for (Bus part : parts) {
            BusGraph graph = new BusGraph(part);
            PLUGGED.put(part, part.cables(), marks);
            graph.spareCables().forEach(spare -> LOOP.put(part, graph.loopClosedBy(spare), marks));
            SPARE.put(part, graph.spareCables(), marks);
        }
        return bus.cables().stream()
                .map(cable -> marks.getOrDefault(new End(bus.name(cable.node()), cable.port()), UNPLUGGED))
                .toList();
    }

    private void put(Bus part, List<Link> cables, Map<End, CableMark> marks) {
        for (Link cable : cables) {
            marks.put(new End(part.name(cable.node()), cable.port()), this);
            marks.put(new End(part.name(cable.peer()), cable.peerPort()), this);
        }
    }
}
