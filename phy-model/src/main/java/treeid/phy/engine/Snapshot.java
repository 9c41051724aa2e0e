package treeid.phy.engine;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import treeid.phy.ArbitrationStatus;
import treeid.phy.Coin;
import treeid.phy.Phy;
import treeid.phy.PhyState;
import treeid.phy.PortRole;
import treeid.phy.Ports;
import treeid.phy.Rx;
import treeid.phy.Time;
import treeid.phy.Tx;
import treeid.phy.bus.NodeSettings;

/**
 * A trace sample: one node's visible state just after one of its clock edges.
 *
 * @param tick the edge's number on the node's own clock
 */
public record Snapshot(
        Time time,
        long tick,
        int node,
        PhyState state,
        boolean loop,
        Optional<Coin> lastCoin,
        OptionalInt phyId,
        Optional<ArbitrationStatus> arbitration,
        List<Port> ports) {
    /**
     * One port. A packet is a quadlet above its inverse, or {@link Ports#NO_PACKET}.
     *
     * @param heard the peer's drive, as far as it has come through cable and synchroniser
     */
    public record Port(boolean connected, PortRole role, Tx driven, Tx heard, long transmitted, long received) {
        public Rx sensed() {
            return driven.against(heard);
        }

        private boolean same(Port other) {
            boolean sameLines = connected == other.connected && driven == other.driven && heard == other.heard;
            return sameLines && role == other.role && transmitted == other.transmitted && received == other.received;
        }
    }

    /** A node that has not yet run, in the state that it begins in. */
    public static Snapshot atPowerUp(NodeSettings node, PhyState state) {
        Port quiet = new Port(true, PortRole.UNDECIDED, Tx.IDLE, Tx.IDLE, Ports.NO_PACKET, Ports.NO_PACKET);
        List<Port> ports = Collections.nCopies(node.portCount(), quiet);
        int index = node.index();
        return new Snapshot(
                new Time(0), 0, index, state, false, Optional.empty(), OptionalInt.empty(), Optional.empty(), ports);
    }

    static Snapshot of(NodeRuntime node, long tick, long timeFs) {
        Phy phy = node.phy;
        Port[] ports = new Port[node.portCount()];
        for (int i = 0; i < ports.length; i++) {
            boolean connected = (node.connected() & (1 << i)) != 0;
            ports[i] = new Port(
                    connected, phy.role(i), node.driven(i), node.heard(i), node.transmitted(i), node.received(i));
        }
        Time time = new Time(timeFs);
        Optional<Coin> coin = Optional.ofNullable(phy.lastCoin());
        return new Snapshot(
                time, tick, node.index, phy.state(), phy.loop(), coin, phy.phyId(), phy.arbitration(), List.of(ports));
    }

    public int portCount() {
        return ports.size();
    }

    public Port port(int number) {
        return ports.get(number);
    }

    /** That a PHY begins to report its arbitration is no change. Ports are compared by hand, since linking a record's equals slows a short run. */
    boolean showsSameAs(Snapshot earlier) {
        boolean same = state == earlier.state
                && loop == earlier.loop
                && lastCoin.equals(earlier.lastCoin)
                && phyId.equals(earlier.phyId)
                && (earlier.arbitration.isEmpty() || arbitration.equals(earlier.arbitration));
        for (int port = 0; same && port < portCount(); port++) same = port(port).same(earlier.port(port));
        return same;
    }
}
