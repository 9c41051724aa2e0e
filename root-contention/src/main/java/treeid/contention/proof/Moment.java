package treeid.contention.proof;

import java.util.ArrayList;
import java.util.List;
import treeid.phy.PhyState;
import treeid.phy.PortRole;
import treeid.phy.Time;
import treeid.phy.bus.NodeSettings;
import treeid.phy.engine.Snapshot;

/** One node just after an edge of a run, whether the model's or the emulator's. */
record Moment(Time time, long tick, int node, PhyImage.Shown shown, Levels drives) {
    static Moment of(Snapshot snapshot) {
        Levels drives = Levels.idle(snapshot.portCount());
        int children = 0;
        int parents = 0;
        for (int port = 0; port < snapshot.portCount(); port++) {
            drives = drives.with(port, snapshot.driven(port));
            if (snapshot.role(port) == PortRole.CHILD) children |= 1 << port;
            if (snapshot.role(port) == PortRole.PARENT) parents |= 1 << port;
        }
        PhyImage.Shown shown = new PhyImage.Shown(
                snapshot.state(),
                children,
                parents,
                snapshot.loop(),
                snapshot.lastCoin().orElse(null),
                false);
        return new Moment(snapshot.time(), snapshot.tick(), snapshot.node(), shown, drives);
    }

    static Moment atPowerUp(NodeSettings node) {
        Levels idle = Levels.idle(node.portCount());
        return new Moment(
                new Time(0), 0, node.index(), new PhyImage.Shown(PhyState.A0_IDLE, 0, 0, false, null, false), idle);
    }

    /** How the bus stands after some moments. */
    static Ending ending(Setup setup, List<Moment> moments) {
        List<PhyImage.Shown> nodes = new ArrayList<>(setup.bus().nodes().stream()
                .map(node -> atPowerUp(node).shown())
                .toList());
        moments.forEach(moment -> nodes.set(moment.node(), moment.shown()));
        return new Ending(setup, nodes);
    }
}
