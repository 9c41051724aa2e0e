package treeid.phy.bus;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import treeid.phy.InputException;
import treeid.phy.internal.SplitMix;

/** A topology that passed the 1394 checks, with its settings applied: ready for an engine. Immutable. */
public final class Bus {
    private final Topology topology;
    private final BusSettings settings;
    private final List<Link> cables;
    private final @Nullable Link[][] links;
    private final List<NodeSettings> nodes;

    private Bus(Topology topology, BusSettings settings) {
        this.topology = topology;
        this.settings = settings;
        cables = PortAssignment.plug(topology, settings);
        int size = topology.nodes().size();
        int[] portCounts = new int[size];
        for (Link cable : cables) {
            portCounts[cable.node()] = Math.max(portCounts[cable.node()], cable.port() + 1);
            portCounts[cable.peer()] = Math.max(portCounts[cable.peer()], cable.peerPort() + 1);
        }
        links = new Link[size][];
        Arrays.setAll(links, node -> new Link[portCounts[node]]);
        for (Link cable : cables) {
            links[cable.node()][cable.port()] = cable;
            links[cable.peer()][cable.peerPort()] = cable.reversed();
        }
        BitSet forced = named(topology, settings.forceRoots());
        BitSet initiators = named(topology, settings.initiators());
        if (initiators.isEmpty())
            IntStream.range(0, size)
                    .filter(i -> topology.nodes().get(i).initiator())
                    .forEach(initiators::set);
        nodes = IntStream.range(0, size)
                .mapToObj(i -> {
                    Node node = topology.nodes().get(i);
                    boolean initiator = initiators.isEmpty() || initiators.get(i);
                    return new NodeSettings(
                            i, node, settings, portCounts[i], node.forceRoot() || forced.get(i), initiator);
                })
                .toList();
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
        return new Bus(
                topology.isAnyTree()
                        ? UniformTree.draw(topology.nodes(), settings.edition(), SplitMix.trialKey(seed, trial))
                        : topology,
                settings);
    }

    private static BitSet named(Topology topology, List<String> names) {
        BitSet set = new BitSet();
        names.forEach(name -> set.set(topology.indexOf(name)));
        return set;
    }

    public Topology topology() {
        return topology;
    }

    public BusSettings settings() {
        return settings;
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

    /** Each cable once, in the topology's order and direction. */
    public List<Link> cables() {
        return cables;
    }

    /** The cables of one node, by rising port. */
    public List<Link> links(int node) {
        List<Link> present = new ArrayList<>(links[node].length);
        for (Link link : links[node]) {
            if (link != null) present.add(link);
        }
        return present;
    }

    /** A cable in the notation of bus files, such as {@code mac:0 -- hub:2}. */
    public String describe(Link cable) {
        return name(cable.node()) + ":" + cable.port() + " -- " + name(cable.peer()) + ":" + cable.peerPort();
    }
}
