package treeid.phy.bus;

import static treeid.support.InputException.quote;

import java.util.ArrayList;
import java.util.List;
import treeid.phy.Edition;
import treeid.phy.Time;
import treeid.phy.ValueRange;
import treeid.support.DisjointSets;

/** Gives every cable end a port, and applies the 1394 rules on ports and connectivity. */
final class PortAssignment {
    private final Topology topology;
    private final Edition busEdition;
    private final int[] taken;

    private PortAssignment(Topology topology, Edition busEdition) {
        this.topology = topology;
        this.busEdition = busEdition;
        taken = new int[topology.nodes().size()];
    }

    static List<Link> plug(Topology topology, BusSettings settings) {
        PortAssignment assignment = new PortAssignment(topology, settings.get(Setting.EDITION));
        // Numbered ends go first, so that an unnumbered one never takes a port that a later line asks for.
        for (Cable cable : topology.cables()) {
            assignment.reserve(cable, cable.from());
            assignment.reserve(cable, cable.to());
        }
        ValueRange<Time> usual = Cable.delayOf(settings.get(Setting.CABLE));
        List<Link> links = new ArrayList<>();
        for (Cable cable : topology.cables()) {
            int port = assignment.port(cable, cable.from());
            int peerPort = assignment.port(cable, cable.to());
            ValueRange<Time> delays = cable.delay().orElse(usual);
            links.add(new Link(cable.from().node(), port, cable.to().node(), peerPort, delays));
        }
        assignment.requireConnected();
        return List.copyOf(links);
    }

    private void reserve(Cable cable, Cable.End end) {
        if (end.port() == Cable.End.ANY_PORT) return;
        Location at = cable.location();
        String port = "port " + end.port() + " of " + name(end.node());
        if (end.port() < 0 || end.port() >= edition(end).maxPorts())
            throw at.error(port + " does not exist; " + portRule(end, "pick a lower one"));
        if ((node(end).get(Setting.ABSENT_PORTS) & (1 << end.port())) != 0)
            throw at.error(port + " is among its absent_ports; pick another");
        if (take(cable, end, end.port())) return;
        Cable first = topology.cables().stream()
                .filter(other -> other.from().equals(end) || other.to().equals(end))
                .findFirst()
                .orElseThrow();
        String line = first.location().line() > 0 ? " (line " + first.location().line() + ")" : "";
        throw at.error(port + " already has a cable" + line + "; a port takes one, so pick a free port");
    }

    private int port(Cable cable, Cable.End end) {
        if (end.port() != Cable.End.ANY_PORT) return end.port();
        int most = edition(end).maxPorts();
        int port = Integer.numberOfTrailingZeros(~(taken[end.node()] | node(end).get(Setting.ABSENT_PORTS)));
        if (port < most && take(cable, end, port)) return port;
        String rule = portRule(end, "move some to another node");
        throw cable.location().error(name(end.node()) + " has more than " + most + " cables; " + rule);
    }

    private Edition edition(Cable.End end) {
        return node(end).find(Setting.EDITION).orElse(busEdition);
    }

    private Node node(Cable.End end) {
        return topology.nodes().get(end.node());
    }

    /** False if the port has a cable already. */
    private boolean take(Cable cable, Cable.End end, int port) {
        int stated = node(end).get(Setting.PORTS);
        if (stated > 0 && port >= stated)
            throw cable.location()
                    .error("this cable takes port " + port + " of " + name(end.node()) + ", which has ports=" + stated
                            + "; they are numbered from 0, so raise that or move the cable");
        boolean free = (taken[end.node()] & (1 << port)) == 0;
        taken[end.node()] |= 1 << port;
        return free;
    }

    private String portRule(Cable.End end, String wayOut) {
        Edition edition = edition(end);
        String rule = "a " + edition.label() + " node has at most " + edition.maxPorts() + " ports, numbered from 0";
        String more = " (edition 1995 allows " + Edition.IEEE_1394_1995.maxPorts() + ")";
        return rule + ", so " + wayOut + (edition == Edition.IEEE_1394A ? more : "");
    }

    private void requireConnected() {
        DisjointSets parts = new DisjointSets(taken.length);
        int count = taken.length;
        for (Cable cable : topology.cables()) {
            if (parts.join(cable.from().node(), cable.to().node())) count--;
        }
        for (int node = 1; count > 1 && node < taken.length; node++) {
            if (parts.find(node) == 0) continue;
            Location at = topology.nodes().get(node).location();
            throw at.error(name(node) + " is not connected to " + name(0) + " (the graph has " + count
                    + " parts); a bus is one piece, so add a cable, check the names' spelling or run each part alone");
        }
    }

    private String name(int node) {
        return quote(topology.nodes().get(node).name());
    }
}
