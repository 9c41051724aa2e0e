package treeid.phy.engine;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import treeid.phy.Phy;
import treeid.phy.Time;
import treeid.phy.bus.Bus;

/** Runs a node only at edges where an input changed or it asked to be run. It allocates nothing per step. */
final class SkippingEngine extends Engine {
    private final EdgeQueue edges;
    private final @Nullable WindowedRunner windowed;

    /** False once a node's next tick has changed without {@link #edges} being told. */
    private boolean edgesCurrent;

    SkippingEngine(Bus bus, PhyFactory phys) {
        super(bus, phys);
        edges = EdgeQueue.of(nodes.length);
        // Keeping two nodes in order costs less than the windows would.
        windowed = nodes.length > 2 && Arrays.stream(nodes).allMatch(node -> node.phy.selfContained())
                ? new WindowedRunner(this)
                : null;
    }

    @Override
    void restart() {
        edgesCurrent = false;
        if (windowed != null) windowed.restart();
    }

    @Override
    void transfer(WordBuffer words) {
        super.transfer(words);
        if (windowed != null) windowed.transfer(words);
    }

    /** Runs one node's next edge, out of turn. */
    void repeatEdge(int index) {
        edgesCurrent = false;
        NodeRuntime node = nodes[index];
        long timeFs = node.edgeFs(node.nextTick);
        for (int changed = runEdge(node, timeFs); changed != 0; changed &= changed - 1)
            send(node, node.firstWire(changed), timeFs);
    }

    @Override
    void fastForward(long limitFs) {
        if (steps() == 0 && limitFs > 2 * Time.TICK_FS) skipIdleNodes();
        if (windowed == null) return;
        edgesCurrent = false;
        if (windowed.run(limitFs)) runInOrder(windowed.lastFs(), windowed.lastNode(), false);
        setNow(windowed.lastFs());
    }

    @Override
    void advance(long limitFs) {
        runInOrder(limitFs, nodes.length, true);
    }

    /** Runs the edges before a moment, and those at it of the nodes below an index. */
    private void runInOrder(long limitFs, int limitNode, boolean mayStopEarly) {
        if (!edgesCurrent) edges.restart(nodes);
        edgesCurrent = true;
        do {
            int index = edges.firstNode();
            long timeFs = edges.momentFs(index);
            if (timeFs >= limitFs && (timeFs > limitFs || index >= limitNode)) return;
            NodeRuntime node = nodes[index];
            int changed = runEdge(node, timeFs);
            edges.move(index, node.edgeFs(node.nextTick));
            for (; changed != 0; changed &= changed - 1) {
                NodeRuntime.Wire wire = node.firstWire(changed);
                NodeRuntime peer = wire.peer;
                if (send(node, wire, timeFs)) edges.bringForward(peer.index, peer.edgeFs(peer.nextTick));
            }
        } while (!(mayStopEarly && conditionMet()));
    }

    /** Hands a node its inputs, runs it, finds its next tick, and returns the ports whose output changed. */
    int runEdge(NodeRuntime node, long timeFs) {
        for (; node.inputs.nextTick() <= node.nextTick; underWay--) node.inputs.deliverFirst(node);
        int changed = step(node, timeFs);
        node.touch();
        node.sensitivity = node.busy && !observed() ? node.phy.sensitivity() : Phy.Sensitivity.ANY_CHANGE;
        node.nextTick = Math.min(node.wakeTick, node.inputs.nextWakingTick(node));
        return changed;
    }

    /**
     * The peer's clock is known, so the tick at which it will see a change is worked out as the change is made. Returns
     * whether that brings the peer's next tick forward.
     */
    boolean send(NodeRuntime from, NodeRuntime.Wire wire, long timeFs) {
        NodeRuntime peer = wire.peer;
        long seenTick = peer.seenTick(timeFs + wire.delayFs);
        underWay++;
        peer.touch();
        long signal = from.signalOn(wire.port);
        peer.inputs.add(seenTick, wire.peerPort, signal, from.transmitted(wire.port));
        if (seenTick >= peer.nextTick || !peer.isWokenBy(signal)) return false;
        peer.nextTick = seenTick;
        return true;
    }

    @Override
    void dropSignals(NodeRuntime node, int port) {
        underWay -= node.inputs.drop(port);
    }

    @Override
    void runAtEdgeAfter(NodeRuntime node, long momentFs) {
        node.nextTick = Math.min(node.nextTick, node.tickAfter(momentFs));
        edgesCurrent = false;
    }

    @Override
    boolean signalsUnderWayTo(NodeRuntime node) {
        return node.inputs.nextTick() != Phy.NEVER;
    }

    @Override
    long horizonTick(NodeRuntime node) {
        if (!edgesCurrent) return node.nextTick;
        long inputTick = node.inputs.nextTick();
        long othersFs = edges.firstFsWithout(node.index);
        for (int rest = node.connected(); rest != 0; rest &= rest - 1)
            inputTick = Math.min(inputTick, node.seenTick(othersFs + node.firstWire(rest).delayFs));
        return inputTick - 1;
    }
}
