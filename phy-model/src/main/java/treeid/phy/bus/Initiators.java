package treeid.phy.bus;

import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import treeid.support.DisjointSets;
import treeid.support.SplitMix;

/**
 * Who starts the first reset of a bus.
 *
 * @param fixed the nodes that do in every trial
 * @param drawnAmong the separate parts that have no such node, and in each of which a trial draws one
 */
record Initiators(BitSet fixed, List<int[]> drawnAmong) {
    static Initiators of(Topology topology, BusSettings settings) {
        int size = topology.nodes().size();
        BitSet fixed = named(topology, settings);
        if (settings.get(Setting.START) == BusSettings.Start.TOGETHER) {
            if (fixed.isEmpty()) fixed.set(0, size);
            return new Initiators(fixed, List.of());
        }
        DisjointSets parts = new DisjointSets(size);
        for (Cable cable : topology.cables()) {
            if (cable.startsPlugged())
                parts.join(cable.from().node(), cable.to().node());
        }
        Map<Integer, IntStream.Builder> members = new TreeMap<>();
        for (int node = 0; node < size; node++)
            members.computeIfAbsent(parts.find(node), part -> IntStream.builder())
                    .add(node);
        fixed.stream().forEach(node -> members.remove(parts.find(node)));
        return new Initiators(
                fixed,
                members.values().stream().map(part -> part.build().toArray()).toList());
    }

    /** Those that the settings name, or else those that say so themselves. */
    static BitSet named(Topology topology, BusSettings settings) {
        BitSet named = new BitSet();
        settings.get(Setting.INITIATORS).forEach(name -> named.set(topology.indexOf(name)));
        if (!named.isEmpty()) return named;
        for (int node = 0; node < topology.nodes().size(); node++) {
            if (topology.nodes().get(node).get(Setting.INITIATOR)) named.set(node);
        }
        return named;
    }

    int draw(long trialKey, int part) {
        int[] nodes = drawnAmong.get(part);
        return nodes[SplitMix.below((int) SplitMix.key(trialKey, nodes[0], SplitMix.Purpose.START), nodes.length)];
    }
}
