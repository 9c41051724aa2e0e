package treeid.phy.engine;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import treeid.phy.bus.Bus;
import treeid.phy.bus.Link;

/** Gives an engine's nodes and wires the initiators and the delays of a trial, as {@link Bus#drawn} has them. */
final class BusDraws {
    /** A cable whose length is drawn, with its two directions. */
    private record DrawnCable(int index, NodeRuntime.Wire out, NodeRuntime.Wire back) {}

    private final Bus bus;
    private final NodeRuntime[] nodes;
    private final DrawnCable[] cables;

    /** The last trial's initiator in each part that draws one. */
    private final @Nullable NodeRuntime[] initiators;

    BusDraws(Bus bus, NodeRuntime[] nodes) {
        this.bus = bus;
        this.nodes = nodes;
        initiators = new NodeRuntime[bus.drawnInitiators()];
        List<DrawnCable> drawn = new ArrayList<>();
        for (int index = 0; index < bus.cables().size(); index++) {
            Link cable = bus.cables().get(index);
            if (cable.delays().isExact()) continue;
            NodeRuntime.Wire out = nodes[cable.node()].firstWire(1 << cable.port());
            drawn.add(new DrawnCable(index, out, nodes[cable.peer()].firstWire(1 << cable.peerPort())));
        }
        cables = drawn.toArray(new DrawnCable[0]);
    }

    void draw(long trialKey) {
        for (DrawnCable cable : cables) cable.out.delayFs = cable.back.delayFs = bus.drawDelayFs(trialKey, cable.index);
        for (int part = 0; part < initiators.length; part++) {
            NodeRuntime last = initiators[part];
            if (last != null) last.initiator = false;
            NodeRuntime next = nodes[bus.drawInitiator(trialKey, part)];
            next.initiator = true;
            initiators[part] = next;
        }
    }
}
