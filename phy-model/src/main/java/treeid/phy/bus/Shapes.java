package treeid.phy.bus;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import treeid.phy.Edition;
import treeid.support.InputException;
import treeid.support.Quantities;
import treeid.support.RandomStream;
import treeid.support.SplitMix;
import treeid.support.Words;

/** Topologies made by rule. Their nodes are n0, n1 and so on. */
public final class Shapes {
    private static final List<String> NAMES = List.of("pair", "chain", "star", "tree", "random", "ring", "any-tree");
    private static final Pattern SPEC = Pattern.compile("([a-z-]+)(?::([^@]*)(?:@(.*))?)?");

    private Shapes() {}

    public static List<String> names() {
        return NAMES;
    }

    /** Whether the text starts with a shape's name, and so is meant as one. */
    public static boolean isShape(String spec) {
        Matcher parts = SPEC.matcher(spec);
        return parts.matches() && NAMES.contains(parts.group(1));
    }

    /**
     * Makes {@code pair}, {@code chain:8}, {@code star:5}, {@code tree:63}, {@code ring:4}, {@code random:20} or
     * {@linkplain Topology#anyTree any-tree:12}.
     *
     * @param seed picks the tree of {@code random}, unless it names its own as in {@code random:20@7}
     */
    public static Topology parse(String spec, long seed) {
        Location at = new Location(spec, 0, 0);
        Matcher parts = SPEC.matcher(spec);
        if (!parts.matches() || !isShape(spec)) throw at.error("not a shape; the shapes are " + Words.list(NAMES));
        String name = parts.group(1);
        if (name.equals("pair")) {
            if (parts.group(2) != null) throw at.error("a pair has no size; write pair, or chain:N for N nodes");
            return tree(at, 2, i -> 0);
        }
        if (parts.group(2) == null) throw at.error("give the number of nodes, as in " + name + ":8");
        String own = parts.group(3);
        if (own != null && !name.equals("random")) throw at.error("only random takes a seed after @");
        int size = (int) number(at, parts.group(2), 1, Topology.MAX_NODES);
        return switch (name) {
            case "chain" -> tree(at, size, i -> i - 1);
            case "star" -> tree(at, size, i -> 0);
            case "tree" -> tree(at, size, i -> (i - 1) / 2);
            case "ring" -> ring(at, size);
            case "any-tree" -> Topology.anyTree(tree(at, size, i -> 0).nodes());
            default -> random(at, size, own == null ? seed : number(at, own, Long.MIN_VALUE, Long.MAX_VALUE));
        };
    }

    private static long number(Location at, String text, long min, long max) {
        return InputException.at(at, () -> Quantities.count(text, min, max));
    }

    /** Each node joins a random earlier one that still has a port free under either edition. */
    private static Topology random(Location at, int size, long seed) {
        long key = SplitMix.trialKey(seed, 0);
        int[] cables = new int[size];
        return tree(at, size, node -> {
            RandomStream random = new RandomStream().seed(SplitMix.key(key, node, SplitMix.Purpose.SHAPE));
            int parent;
            do {
                parent = random.nextBelow(node);
            } while (cables[parent] == Edition.IEEE_1394A.maxPorts());
            cables[parent]++;
            cables[node]++;
            return parent;
        });
    }

    private static Topology ring(Location at, int size) {
        Topology chain = tree(at, size, i -> i - 1);
        List<Cable> cables = new ArrayList<>(chain.cables());
        cables.add(Cable.between(size - 1, 0).at(at));
        return Topology.of(chain.nodes(), cables);
    }

    private static Topology tree(Location at, int size, IntUnaryOperator parentOf) {
        List<Node> nodes = new ArrayList<>();
        List<Cable> cables = new ArrayList<>();
        for (int i = 0; i < size; i++) {
            nodes.add(Node.named("n" + i).at(at));
            if (i > 0) cables.add(Cable.between(parentOf.applyAsInt(i), i).at(at));
        }
        return Topology.of(nodes, cables);
    }
}
