package treeid.phy.bus;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import treeid.phy.Edition;
import treeid.support.RandomStream;
import treeid.support.SplitMix;

/** Draws a labelled tree, with the same chance for each one that the nodes have the ports for. */
final class UniformTree {
    private static final int MOST_DRAWS = 10_000;

    private UniformTree() {}

    /** Trees match Prüfer sequences one to one, and a node has one cable more than it has mentions. */
    static Topology draw(List<Node> nodes, Edition edition, long trialKey) {
        int size = nodes.size();
        if (size == 1) return Topology.of(nodes, List.of());
        RandomStream random = new RandomStream().seed(SplitMix.key(trialKey, 0, SplitMix.Purpose.ANY_TREE));
        int[] sequence = new int[size - 2];
        int[] degrees = new int[size];
        for (int draw = 0; draw < MOST_DRAWS; draw++) {
            Arrays.fill(degrees, 1);
            for (int i = 0; i < sequence.length; i++) {
                sequence[i] = random.nextBelow(size);
                degrees[sequence[i]]++;
            }
            if (fits(nodes, edition, degrees))
                return Topology.of(nodes, decode(sequence, degrees, nodes.get(0).location()));
        }
        throw nodes.get(0).location().error("hardly any tree fits so few ports; give the nodes more");
    }

    private static boolean fits(List<Node> nodes, Edition edition, int[] degrees) {
        for (int index = 0; index < degrees.length; index++) {
            Node node = nodes.get(index);
            int ports = node.find(Setting.EDITION).orElse(edition).maxPorts();
            if (node.get(Setting.PORTS) > 0) ports = Math.min(ports, node.get(Setting.PORTS));
            if (degrees[index] > Integer.bitCount(((1 << ports) - 1) & ~node.get(Setting.ABSENT_PORTS))) return false;
        }
        return true;
    }

    /** Each entry of the sequence takes the lowest leaf that is left. */
    private static List<Cable> decode(int[] sequence, int[] degrees, Location at) {
        BitSet leaves = new BitSet();
        for (int node = 0; node < degrees.length; node++) leaves.set(node, degrees[node] == 1);
        List<Cable> cables = new ArrayList<>();
        for (int node : sequence) {
            int leaf = leaves.nextSetBit(0);
            leaves.clear(leaf);
            cables.add(Cable.between(node, leaf).at(at));
            if (--degrees[node] == 1) leaves.set(node);
        }
        cables.add(Cable.between(leaves.nextSetBit(0), degrees.length - 1).at(at));
        return cables;
    }
}
