package treeid.tree;

import java.util.ArrayList;
import java.util.List;
import treeid.phy.PhyState;
import treeid.phy.PortRole;
import treeid.phy.Tx;
import treeid.phy.bus.Bus;
import treeid.phy.bus.Link;
import treeid.phy.engine.BusListener;
import treeid.phy.engine.Snapshot;

/** Tells a run a line an event: the tick, the node, the state that it entered and what it did. */
final class Transcript implements BusListener {
    private final Bus bus;
    private final long firstTick;
    private final StringBuilder text = new StringBuilder();

    Transcript(Bus bus, long firstTick) {
        this.bus = bus;
        this.firstTick = firstTick;
    }

    @Override
    public void changed(Snapshot before, Snapshot after) {
        if (after.tick() < firstTick) return;
        boolean moved = after.state() != before.state();
        List<Link> links = bus.links(after.node());
        List<String> deeds = new ArrayList<>();
        for (Link link : links) {
            if (isChild(after, link) && !isChild(before, link)) deeds.add("adopts " + bus.name(link.peer()));
        }
        if (moved
                && after.state() == PhyState.T1_CHILD_HANDSHAKE
                && links.stream().allMatch(link -> isChild(after, link))) {
            deeds.add("becomes root");
        }
        if (moved && after.state() == PhyState.T3_ROOT_CONTENTION)
            deeds.add("waits " + after.lastCoin().orElseThrow().word());
        for (Link link : links) {
            Tx drive = after.port(link.port()).driven();
            if (drive != before.port(link.port()).driven())
                deeds.add("sends " + drive + " to " + bus.name(link.peer()));
        }
        if (after.phyId().isPresent() && before.phyId().isEmpty())
            deeds.add("takes ID " + after.phyId().getAsInt());
        if (after.loop() && !before.loop()) deeds.add("reports a loop");
        if (moved) deeds.add(0, "enters " + after.state().code());
        if (!deeds.isEmpty())
            text.append(after.tick() + " " + bus.name(after.node()) + " " + String.join(", ", deeds) + "\n");
    }

    private static boolean isChild(Snapshot node, Link link) {
        return node.port(link.port()).role() == PortRole.CHILD;
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
