package treeid.phy.engine;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.PriorityQueue;
import treeid.phy.bus.Bus;

/** Runs every edge of every clock, as plainly as can be. The skipping engine is tested against it. */
final class EveryTickEngine extends Engine {
    /** A change in a cable, until a moment, or in a synchroniser, until a tick. */
    private record Change(long until, long signal, long packet) {}

    /** The way into one port. */
    private record Input(int port, Deque<Change> cable, Deque<Change> synchroniser) {}

    private final Input[][] inputs;
    private final PriorityQueue<NodeRuntime> clocks =
            new PriorityQueue<>(Comparator.comparingLong((NodeRuntime station) -> station.edgeFs(station.nextTick))
                    .thenComparingInt(station -> station.index));
    private int underWay;

    EveryTickEngine(Bus bus, PhyFactory phys) {
        super(bus, phys);
        inputs = new Input[stations.length][];
        for (NodeRuntime station : stations) {
            inputs[station.index] = new Input[station.portCount()];
            Arrays.setAll(inputs[station.index], port -> new Input(port, new ArrayDeque<>(2), new ArrayDeque<>(2)));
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
        underWay = 0;
        clocks.clear();
        Collections.addAll(clocks, stations);
    }

    @Override
    void advance(long limitFs, boolean untilSettled) {
        while (!(untilSettled && settled())) {
            NodeRuntime station = clocks.element();
            long timeFs = station.edgeFs(station.nextTick);
            if (timeFs > limitFs) return;
            clocks.remove();
            for (Input input : inputs[station.index]) sample(station, input, timeFs);
            for (int changed = step(station, timeFs); changed != 0; changed &= changed - 1) {
                drive(station, station.firstWire(changed), timeFs);
            }
            station.nextTick++;
            clocks.add(station);
        }
    }

    private void sample(NodeRuntime station, Input input, long timeFs) {
        while (!input.cable().isEmpty() && input.cable().element().until() < timeFs) {
            Change arrived = input.cable().remove();
            input.synchroniser().add(new Change(station.nextTick + syncTicks, arrived.signal(), arrived.packet()));
        }
        while (!input.synchroniser().isEmpty() && input.synchroniser().element().until() == station.nextTick) {
            Change seen = input.synchroniser().remove();
            station.deliver(input.port(), seen.signal(), seen.packet());
            underWay--;
        }
    }

    private void drive(NodeRuntime station, NodeRuntime.Wire wire, long timeFs) {
        Change change =
                new Change(timeFs + wire.delayFs(), station.signalOn(wire.port()), station.transmitted(wire.port()));
        inputs[wire.peer().index][wire.peerPort()].cable().add(change);
        underWay++;
    }

    @Override
    void replugged(NodeRuntime station, int port, long momentFs) {
        Input input = inputs[station.index][port];
        underWay -= input.cable().size() + input.synchroniser().size();
        input.cable().clear();
        input.synchroniser().clear();
    }

    @Override
    boolean signalsUnderWay() {
        return underWay > 0;
    }

    @Override
    long horizonTick(NodeRuntime station) {
        return station.nextTick;
    }
}
