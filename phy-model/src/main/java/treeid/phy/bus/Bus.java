package treeid.phy.bus;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import treeid.phy.Time;
import treeid.support.InputException;
import treeid.support.SplitMix;

/** A topology that passed the 1394 checks, with its settings applied: ready for an engine. Immutable. */
public final class Bus {
    private static final Comparator<Link> BY_PORT = Comparator.comparingInt(Link::port);

    private final Topology topology;
    private final BusSettings settings;
    private final List<Link> cables;

    /** Each node's cables, by rising port. */
    private final List<List<Link>> links = new ArrayList<>();

    private final List<NodeSettings> nodes;

    private final Initiators initiators;

    private Bus(Topology topology, BusSettings settings) {
        this(topology, settings, PortAssignment.plug(topology, settings), Initiators.of(topology, settings));
    }

    private Bus(Topology topology, BusSettings settings, List<Link> cables, Initiators initiators) {
        this.topology = topology;
        this.settings = settings;
        this.cables = cables;
        this.initiators = initiators;
        for (int node = 0; node < topology.nodes().size(); node++) links.add(new ArrayList<>(2));
        for (Link cable : cables) {
            links.get(cable.node()).add(cable);
            links.get(cable.peer()).add(cable.reversed());
        }
        BitSet forced = new BitSet();
        settings.get(Setting.FORCE_ROOTS).forEach(name -> forced.set(topology.indexOf(name)));
        List<NodeSettings> all = new ArrayList<>();
        for (Node node : topology.nodes()) {
            int i = all.size();
            List<Link> own = links.get(i);
            own.sort(BY_PORT);
            int portCount = own.isEmpty() ? 0 : own.get(own.size() - 1).port() + 1;
            boolean forceRoot = node.get(Setting.FORCE_ROOT) || forced.get(i);
            boolean initiator = initiators.fixed().get(i);
            all.add(new NodeSettings(i, node, settings, portCount, forceRoot, initiator));
        }
        nodes = List.copyOf(all);
    }

    /**
     * Checks a topology and applies settings to it.
     *
     * @throws InputException if a port is used twice or beyond the edition's, the parts are not connected, or the
     *     settings name a node that is not there
     */
    public static Bus of(Topology topology, BusSettings settings) {
        return ofTrial(topology, settings, 0, 0);
    }

    /** As {@link #of}. If the topology is {@linkplain Topology#anyTree any tree}, the seed and the trial's number say which; {@link #of} takes 0 for both. */
    public static Bus ofTrial(Topology topology, BusSettings settings, long seed, long trial) {
        if (!topology.isAnyTree()) return new Bus(topology, settings);
        long key = SplitMix.trialKey(seed, trial);
        return new Bus(UniformTree.draw(topology.nodes(), settings.get(Setting.EDITION), key), settings);
    }

    /** This bus with the initiators and the cables' delays that one trial draws. An engine runs that trial alike on both. */
    public Bus drawn(long seed, long trial) {
        long key = SplitMix.trialKey(seed, trial);
        BitSet starting = (BitSet) initiators.fixed().clone();
        for (int part = 0; part < drawnInitiators(); part++) starting.set(drawInitiator(key, part));
        List<Link> measured = new ArrayList<>();
        for (Link cable : cables) {
            Time delay = new Time(drawDelayFs(key, measured.size()));
            measured.add(new Link(cable.node(), cable.port(), cable.peer(), cable.peerPort(), delay));
        }
        return new Bus(topology, settings, List.copyOf(measured), new Initiators(starting, List.of()));
    }

    /** How many initiators a trial draws: one for each separate part in which none is fixed. */
    public int drawnInitiators() {
        return initiators.drawnAmong().size();
    }

    /** One of the {@link #drawnInitiators} of the trial with this {@link SplitMix#trialKey}. */
    public int drawInitiator(long trialKey, int part) {
        return initiators.draw(trialKey, part);
    }

    /** The delay of one of the {@link #cables} in the trial with this {@link SplitMix#trialKey}. */
    public long drawDelayFs(long trialKey, int cable) {
        return cables.get(cable).drawDelayFs(SplitMix.key(trialKey, cable, SplitMix.Purpose.CABLE));
    }

    /** Whether its settings or its nodes say who starts the reset. */
    public boolean namesInitiators() {
        return !Initiators.named(topology, settings).isEmpty();
    }

    /** The names of the nodes that start the first reset in every trial. */
    public List<String> initiators() {
        return initiators.fixed().stream().mapToObj(this::name).toList();
    }

    public Topology topology() {
        return topology;
    }

    public BusSettings settings() {
        return settings;
    }

    /** The same topology under other settings, with nothing drawn yet. */
    public Bus with(BusSettings other) {
        return new Bus(topology, other);
    }

    public int size() {
        return nodes.size();
    }

    public List<NodeSettings> nodes() {
        return nodes;
    }

    public String name(int node) {
        return nodes.get(node).name();
    }

    /** The names of the nodes that pass a test. */
    public List<String> names(IntPredicate test) {
        return IntStream.range(0, size()).filter(test).mapToObj(this::name).toList();
    }

    /** Each cable once, in the topology's order and direction. */
    public List<Link> cables() {
        return cables;
    }

    /** The cables of one node, by rising port. */
    public List<Link> links(int node) {
        return Collections.unmodifiableList(links.get(node));
    }

    /** A cable in the notation of bus files, such as {@code mac:0 -- hub:2}. */
    public String describe(Link cable) {
        return name(cable.node()) + ":" + cable.port() + " -- " + name(cable.peer()) + ":" + cable.peerPort();
    }

    /** The least delay that any of its cables can have; 0 if it has none. */
    public long leastDelayFs() {
        LongStream delaysFs =
                cables().stream().mapToLong(cable -> cable.delays().least().femtos());
        return delaysFs.min().orElse(0);
    }
}
