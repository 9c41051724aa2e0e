package treeid.phy.dot;

import java.util.Arrays;
import java.util.function.IntConsumer;

/** Every mention of a node, in the order of the text. A subgraph's members are a range of this list. */
final class NodeMentions {
    private int[] nodes = new int[16];

    /** For each mention, one more than the index of the same node's previous one; 0 for its first. */
    private int[] afterPrevious = new int[16];

    private int[] afterLatestByNode = new int[16];
    private int size;

    int size() {
        return size;
    }

    void add(int node) {
        if (size == nodes.length) {
            nodes = Arrays.copyOf(nodes, 2 * size);
            afterPrevious = Arrays.copyOf(afterPrevious, 2 * size);
        }
        if (node >= afterLatestByNode.length) afterLatestByNode = Arrays.copyOf(afterLatestByNode, 2 * node);
        nodes[size] = node;
        afterPrevious[size] = afterLatestByNode[node];
        afterLatestByNode[node] = ++size;
    }

    /** Gives each node of a span once. A repeat costs one comparison, since every level of nesting scans it again. */
    void forEachNode(int from, int to, IntConsumer action) {
        for (int i = from; i < to; i++) {
            if (afterPrevious[i] <= from) action.accept(nodes[i]);
        }
    }
}
