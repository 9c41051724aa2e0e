package treeid.contention.proof;

import java.util.ArrayList;
import java.util.List;
import treeid.phy.Coin;
import treeid.phy.Lines;
import treeid.phy.PhyState;
import treeid.phy.PortRole;
import treeid.phy.PortSets;
import treeid.phy.Time;
import treeid.phy.bus.NodeSettings;
import treeid.phy.engine.Snapshot;

/** One node just after an edge of a run, whether the model's or the emulator's. */
record NodeEdge(Time time, long tick, int node, PhyImage.Shown shown, Lines drives) {
    static NodeEdge of(Snapshot snapshot) {
        int ports = (1 << snapshot.portCount()) - 1;
        Lines drives = Lines.of(ports, port -> snapshot.port(port).driven());
        int children = PortSets.where(ports, port -> snapshot.port(port).role() == PortRole.CHILD);
        int parents = PortSets.where(ports, port -> snapshot.port(port).role() == PortRole.PARENT);
        Coin coin = snapshot.lastCoin().orElse(null);
        PhyImage.Shown shown = new PhyImage.Shown(snapshot.state(), children, parents, snapshot.loop(), coin, false);
        return new NodeEdge(snapshot.time(), snapshot.tick(), snapshot.node(), shown, drives);
    }

    static NodeEdge atPowerUp(NodeSettings node) {
        return of(Snapshot.atPowerUp(node, PhyState.A0_IDLE));
    }

    /** The same at a tick of the nominal clock. */
    NodeEdge at(long other) {
        return new NodeEdge(Time.ofTicks(other), other, node, shown, drives);
    }

    /** How the bus stands after some moments. */
    static Ending ending(ProofSetup setup, List<NodeEdge> moments) {
        List<PhyImage.Shown> nodes = new ArrayList<>(setup.bus().nodes().stream()
                .map(node -> atPowerUp(node).shown())
                .toList());
        moments.forEach(moment -> nodes.set(moment.node(), moment.shown()));
        return new Ending(setup, nodes);
    }
}
