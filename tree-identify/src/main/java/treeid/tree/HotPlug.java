package treeid.tree;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import treeid.phy.Time;
import treeid.phy.bus.Bus;
import treeid.phy.bus.Cable;
import treeid.phy.bus.Link;
import treeid.phy.bus.Topology;
import treeid.phy.engine.Engine;
import treeid.phy.internal.DisjointSets;

/** Runs a bus whose cables are plugged and unplugged on the way. {@link BringUp} does so by itself for such a bus. */
public final class HotPlug {
    private final Engine engine;
    private final Bus bus;
    private final RoundRecorder rounds;
    private final BitSet unplugged = new BitSet();
    private final List<Generation> generations = new ArrayList<>();
    private Time start = new Time(0);
    private String cause = "power-up";

    /** The recorder gives rounds only if it listens to the engine. */
    HotPlug(Engine engine, RoundRecorder rounds) {
        this.engine = engine;
        this.rounds = rounds;
        bus = engine.bus();
    }

    public static boolean hasEvents(Topology topology) {
        return topology.cables().stream()
                .anyMatch(
                        cable -> cable.plugAt().isPresent() || cable.unplugAt().isPresent());
    }

    /**
     * Runs through every event, and on until the bus is at rest. The time limit counts from the last event. Standard PHYs
     * go through self-ID whatever their {@link Goal}, since a node that waited in S0 would time out and reset the bus.
     */
    public static List<Generation> run(Engine engine, long seed, long trial) {
        return new HotPlug(engine, new RoundRecorder(engine)).run(seed, trial, null);
    }

    /** As {@link #run}, but exactly until a moment. Later events do not happen. */
    public static List<Generation> runUntil(Engine engine, long seed, long trial, Time until) {
        return new HotPlug(engine, new RoundRecorder(engine)).run(seed, trial, until);
    }

    List<Generation> run(long seed, long trial, @Nullable Time until) {
        engine.powerUp(seed, trial);
        StandardPhy.enableSelfId(engine);
        SortedMap<Time, List<Integer>> events = new TreeMap<>();
        for (int index = 0; index < bus.cables().size(); index++) {
            Cable cable = bus.topology().cables().get(index);
            List<Time> moments = Stream.concat(cable.plugAt().stream(), cable.unplugAt().stream())
                    .sorted()
                    .toList();
            for (Time moment : moments)
                events.computeIfAbsent(moment, key -> new ArrayList<>()).add(index);
            boolean startsUnplugged = !moments.isEmpty() && cable.plugAt().equals(Optional.of(moments.get(0)));
            if (startsUnplugged) toggle(index);
        }
        if (until != null) events = events.headMap(until);
        Time lastEvent = events.isEmpty() ? start : events.lastKey();
        events.forEach((moment, cables) -> {
            if (moment.femtos() == 0) cables.forEach(this::toggle);
            else engine.schedule(moment, () -> nextGeneration(moment, cables));
        });
        parts().forEach(rounds::restart);
        if (until == null) engine.runToRest(lastEvent.plus(bus.settings().timeLimit()));
        else engine.runUntil(until);
        endGeneration(until == null ? Cutoff.TIME_LIMIT : Cutoff.UNTIL);
        return generations;
    }

    private void nextGeneration(Time moment, List<Integer> cables) {
        endGeneration(Cutoff.NEXT_EVENT);
        start = moment;
        cause = cables.stream()
                .map(cable -> (unplugged.get(cable) ? "plug " : "unplug ")
                        + bus.describe(bus.cables().get(cable)))
                .collect(joining("; "));
        cables.forEach(this::toggle);
        Set<Integer> ends = cables.stream()
                .map(bus.cables()::get)
                .flatMap(link -> Stream.of(link.node(), link.peer()))
                .collect(Collectors.toSet());
        // The parts that the event touches are measured afresh.
        for (List<Integer> part : parts()) {
            if (Collections.disjoint(ends, part)) continue;
            part.forEach(engine::forgetHistory);
            rounds.restart(part);
        }
    }

    private void endGeneration(Cutoff cutoff) {
        List<Link> plugged = plugged();
        List<Election> elections = parts().stream()
                .map(part -> new Election(new PartView(engine, part, plugged), cutoff, rounds.roundsAt(part.get(0))))
                .toList();
        generations.add(new Generation(start, cause, elections));
    }

    private void toggle(int cable) {
        engine.plug(bus.cables().get(cable), unplugged.get(cable));
        unplugged.flip(cable);
    }

    private List<Link> plugged() {
        return IntStream.range(0, bus.cables().size())
                .filter(cable -> !unplugged.get(cable))
                .mapToObj(bus.cables()::get)
                .toList();
    }

    /** The rising nodes of each connected part, the largest part first. */
    private List<List<Integer>> parts() {
        DisjointSets parts = new DisjointSets(bus.size());
        plugged().forEach(link -> parts.join(link.node(), link.peer()));
        return IntStream.range(0, bus.size())
                .boxed()
                .collect(Collectors.groupingBy(parts::find, TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .sorted(Comparator.comparingInt(nodes -> -nodes.size()))
                .toList();
    }
}
