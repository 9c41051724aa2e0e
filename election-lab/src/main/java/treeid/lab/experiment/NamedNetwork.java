package treeid.lab.experiment;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Stream;
import treeid.lab.Network;
import treeid.phy.bus.Cable;
import treeid.phy.bus.Node;
import treeid.phy.bus.Shapes;
import treeid.phy.bus.Topology;
import treeid.support.InputException;

/**
 * A network as the user named it.
 *
 * @param wiring {@code ring}, {@code complete} or links such as {@code 0-1 1-2}: enough to rebuild it port for port
 * @param names by node; empty if the nodes have only numbers
 */
public record NamedNetwork(String label, Network graph, String wiring, List<String> names, List<Path> files) {
    public static final String RING = "ring";
    public static final String COMPLETE = "complete";
    private static final int MAX_NAMES_SHOWN = 64;

    public static NamedNetwork ring(int size) {
        return new NamedNetwork("ring:" + size, Network.ring(size), RING, List.of(), List.of());
    }

    public static NamedNetwork complete(int size) {
        return new NamedNetwork("complete:" + size, Network.complete(size), COMPLETE, List.of(), List.of());
    }

    public static NamedNetwork linked(String label, int size, int[] ends) {
        StringJoiner wiring = new StringJoiner(" ");
        for (int i = 0; i < ends.length; i += 2) wiring.add(ends[i] + "-" + ends[i + 1]);
        return new NamedNetwork(label, Network.of(size, ends), wiring.toString(), List.of(), List.of());
    }

    public static NamedNetwork of(String label, Topology bus, List<Path> files) {
        Stream<Cable.End> cableEnds = bus.cables().stream().flatMap(cable -> Stream.of(cable.from(), cable.to()));
        int[] ends = cableEnds.mapToInt(Cable.End::node).toArray();
        if (bus.isAnyTree())
            throw new InputException(
                    "any-tree is for run and sweep; random:" + bus.nodes().size() + " gives one random tree");
        NamedNetwork plain = linked(label, bus.nodes().size(), ends);
        List<String> names = Shapes.isShape(label)
                ? List.of()
                : bus.nodes().stream().map(Node::name).toList();
        return new NamedNetwork(label, plain.graph, plain.wiring, names, files);
    }

    public int size() {
        return graph.size();
    }

    /** Which number stands for which name, where that is worth saying. */
    public Optional<String> legend() {
        if (names.isEmpty() || size() > MAX_NAMES_SHOWN) return Optional.empty();
        StringJoiner legend = new StringJoiner(", ", "Nodes: ", "");
        for (int node = 0; node < size(); node++) legend.add(node + " is " + names.get(node));
        return Optional.of(legend.toString());
    }
}
