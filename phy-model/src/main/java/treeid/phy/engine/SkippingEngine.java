package treeid.phy.engine;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import treeid.phy.bus.Bus;

/** Runs a node only at edges where an input changed or it asked to be run. It allocates nothing per step. */
final class SkippingEngine extends Engine {
    private final EdgeQueue agenda;
    private final @Nullable WindowedRunner sprint;
    private boolean agendaCurrent;
    private int underWay;

    SkippingEngine(Bus bus, PhyFactory phys) {
        super(bus, phys);
        agenda = EdgeQueue.of(stations.length);
        // Two nodes are kept in order for less than the windows would cost.
        sprint = stations.length > 2 && Arrays.stream(stations).allMatch(station -> station.phy.selfContained())
                ? new WindowedRunner(this)
                : null;
    }

    @Override
    void restart() {
        underWay = 0;
        for (NodeRuntime station : stations) station.inbox.clear();
        agendaCurrent = false;
    }

    @Override
    void hurry(long limitFs) {
        if (sprint == null) return;
        if (sprint.run(limitFs)) runInOrder(sprint.lastFs(), sprint.lastNode(), false);
        setNow(sprint.lastFs());
    }

    @Override
    void advance(long limitFs, boolean untilSettled) {
        if (!(untilSettled && settled())) runInOrder(limitFs, stations.length, untilSettled);
    }

    /** Runs the edges before a moment, and those at it of the nodes below an index. */
    private void runInOrder(long limitFs, int limitNode, boolean untilSettled) {
        if (!agendaCurrent) agenda.restart(stations);
        agendaCurrent = true;
        do {
            int node = agenda.firstNode();
            long timeFs = agenda.momentFs(node);
            if (timeFs >= limitFs && (timeFs > limitFs || node >= limitNode)) return;
            NodeRuntime station = stations[node];
            int changed = runEdge(station, timeFs);
            agenda.move(node, station.edgeFs(station.nextTick));
            for (; changed != 0; changed &= changed - 1) {
                NodeRuntime.Wire wire = station.firstWire(changed);
                NodeRuntime peer = wire.peer();
                if (send(station, wire, timeFs)) agenda.bringForward(peer.index, peer.edgeFs(peer.nextTick));
            }
        } while (!(untilSettled && settled()));
    }

    /** Hands a node its inputs, runs it, finds its next tick, and returns the ports whose output changed. */
    int runEdge(NodeRuntime station, long timeFs) {
        for (; station.inbox.nextTick() == station.nextTick; underWay--) station.inbox.deliverFirst(station);
        int changed = step(station, timeFs);
        station.nextTick = Math.min(station.wakeTick, station.inbox.nextTick());
        return changed;
    }

    /**
     * The peer's clock is known, so the tick at which it will see a change is worked out as the change is made. Returns
     * whether that brings the peer's next tick forward.
     */
    boolean send(NodeRuntime from, NodeRuntime.Wire wire, long timeFs) {
        NodeRuntime peer = wire.peer();
        long seenTick = seenTick(peer, timeFs + wire.delayFs());
        underWay++;
        peer.inbox.post(seenTick, wire.peerPort(), from.signalOn(wire.port()), from.transmitted(wire.port()));
        if (seenTick >= peer.nextTick) return false;
        peer.nextTick = seenTick;
        return true;
    }

    private long seenTick(NodeRuntime station, long arrivalFs) {
        return station.tickAfter(arrivalFs) + syncTicks;
    }

    @Override
    void replugged(NodeRuntime station, int port, long momentFs) {
        underWay -= station.inbox.drop(port);
        station.nextTick = Math.min(station.nextTick, station.tickAfter(momentFs));
        agendaCurrent = false;
    }

    @Override
    boolean signalsUnderWay() {
        return underWay > 0;
    }

    @Override
    long horizonTick(NodeRuntime station) {
        if (!agendaCurrent) return station.nextTick;
        long inputTick = station.inbox.nextTick();
        long othersFs = agenda.firstFsWithout(station.index);
        for (int rest = station.connected(); rest != 0; rest &= rest - 1) {
            inputTick = Math.min(
                    inputTick,
                    seenTick(station, othersFs + station.firstWire(rest).delayFs()));
        }
        return inputTick - 1;
    }
}
