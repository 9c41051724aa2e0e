package treeid.tree;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import treeid.phy.Time;
import treeid.phy.bus.Bus;
import treeid.phy.bus.Cable;
import treeid.phy.bus.Link;
import treeid.phy.engine.Engine;
import treeid.support.DisjointSets;
import treeid.support.Lists;

/** Which cables of an engine's bus are plugged in. */
final class Cabling {
    private final Engine engine;
    private final Bus bus;
    private final BitSet unplugged = new BitSet();

    Cabling(Engine engine) {
        this.engine = engine;
        bus = engine.bus();
    }

    /** Unplugs the cables that start out, and returns the cables that change at each later moment. */
    SortedMap<Time, List<Integer>> powerUp() {
        SortedMap<Time, List<Integer>> events = new TreeMap<>();
        for (int index = 0; index < bus.cables().size(); index++) {
            Cable cable = bus.topology().cables().get(index);
            for (Time moment : cable.plugEvents()) {
                if (moment.femtos() > 0)
                    events.computeIfAbsent(moment, key -> new ArrayList<>()).add(index);
            }
            if (!cable.startsPlugged()) toggle(index);
        }
        return events;
    }

    void toggle(int cable) {
        Link link = bus.cables().get(cable);
        engine.plug(link, unplugged.get(cable));
        if (unplugged.get(cable)) skipResetDetect(link);
        unplugged.flip(cable);
    }

    /** The debounce and the waits after it take up to a second, so a run goes on from the end of the shorter wait. Of equal ones, that is the first end's. */
    private void skipResetDetect(Link cable) {
        StandardPhy near = (StandardPhy) engine.phy(cable.node());
        StandardPhy far = (StandardPhy) engine.phy(cable.peer());
        if (near.resetDetects() > far.resetDetects()) near.awaitPeer(cable.port());
        else far.awaitPeer(cable.peerPort());
    }

    /** What toggling them would do. */
    String describe(List<Integer> cables) {
        return cables.stream()
                .map(cable -> (unplugged.get(cable) ? "plug " : "unplug ")
                        + bus.describe(bus.cables().get(cable)))
                .collect(joining("; "));
    }

    List<Link> plugged() {
        IntStream plugged = IntStream.range(0, bus.cables().size()).filter(cable -> !unplugged.get(cable));
        return plugged.mapToObj(bus.cables()::get).toList();
    }

    /** The rising nodes of each connected part, the largest part first. */
    List<List<Integer>> parts() {
        DisjointSets parts = new DisjointSets(bus.size());
        plugged().forEach(link -> parts.join(link.node(), link.peer()));
        List<Integer> nodes = IntStream.range(0, bus.size()).boxed().toList();
        return Lists.grouped(nodes, parts::find).values().stream()
                .sorted(Comparator.comparingInt(part -> -part.size()))
                .toList();
    }
}
