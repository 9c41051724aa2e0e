package treeid.phy.engine;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.PriorityQueue;
import treeid.phy.bus.Bus;

/** Runs every edge of every clock, with no optimisation. The skipping engine is tested against it. */
final class EveryTickEngine extends Engine {
    /** A change in a cable, until a moment, or in a synchroniser, until a tick. */
    private record Change(long until, long signal, long packet) {}

    /** The way into one port. */
    private record Input(int port, Deque<Change> cable, Deque<Change> synchroniser) {}

    private final Input[][] inputs;
    private final PriorityQueue<NodeRuntime> clocks =
            new PriorityQueue<>(Comparator.comparingLong((NodeRuntime node) -> node.edgeFs(node.nextTick))
                    .thenComparingInt(node -> node.index));

    EveryTickEngine(Bus bus, PhyFactory phys) {
        super(bus, phys);
        inputs = new Input[nodes.length][];
        for (NodeRuntime node : nodes) {
            inputs[node.index] = new Input[node.portCount()];
            Arrays.setAll(inputs[node.index], port -> new Input(port, new ArrayDeque<>(2), new ArrayDeque<>(2)));
        }
    }

    @Override
    void restart() {
        for (Input[] ports : inputs) {
            for (Input input : ports) {
                input.cable().clear();
                input.synchroniser().clear();
            }
        }

        clocks.clear();
        Collections.addAll(clocks, nodes);
    }

    @Override
    void advance(long limitFs) {
        while (!conditionMet()) {
            NodeRuntime node = clocks.element();
            long timeFs = node.edgeFs(node.nextTick);
            if (timeFs > limitFs) return;
            clocks.remove();
            for (Input input : inputs[node.index]) sample(node, input, timeFs);
            for (int changed = step(node, timeFs); changed != 0; changed &= changed - 1) {
                drive(node, node.firstWire(changed), timeFs);
            }
            node.nextTick++;
            clocks.add(node);
        }
    }

    private void sample(NodeRuntime node, Input input, long timeFs) {
        while (!input.cable().isEmpty() && input.cable().element().until() < timeFs) {
            Change arrived = input.cable().remove();
            input.synchroniser().add(new Change(node.nextTick + node.syncTicks, arrived.signal(), arrived.packet()));
        }
        while (!input.synchroniser().isEmpty() && input.synchroniser().element().until() == node.nextTick) {
            Change seen = input.synchroniser().remove();
            node.deliver(input.port(), seen.signal(), seen.packet());
            underWay--;
        }
    }

    private void drive(NodeRuntime node, NodeRuntime.Wire wire, long timeFs) {
        Change change = new Change(timeFs + wire.delayFs, node.signalOn(wire.port), node.transmitted(wire.port));
        inputs[wire.peer.index][wire.peerPort].cable().add(change);
        underWay++;
    }

    @Override
    void dropSignals(NodeRuntime node, int port) {
        Input input = inputs[node.index][port];
        underWay -= input.cable().size() + input.synchroniser().size();
        input.cable().clear();
        input.synchroniser().clear();
    }

    @Override
    void runAtEdgeAfter(NodeRuntime node, long momentFs) {}

    @Override
    boolean signalsUnderWayTo(NodeRuntime node) {
        return Arrays.stream(inputs[node.index])
                .anyMatch(input ->
                        !input.cable().isEmpty() || !input.synchroniser().isEmpty());
    }

    @Override
    long horizonTick(NodeRuntime node) {
        return node.nextTick;
    }
}
