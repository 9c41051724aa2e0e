package treeid.diagnostics.log;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import treeid.support.Words;
import treeid.tree.diagnosis.BusGraph;
import treeid.tree.selfid.GapCount;
import treeid.tree.selfid.SelfId;

/** Names what is wrong with a set. */
final class SelfIdChecks {
    private static final int MOST_FAULTS = 10;

    private SelfIdChecks() {}

    /** The builder has read the set, and the tree is absent if the set is broken. */
    static List<Problem> problems(OpenSet set, TreeBuilder builder, @Nullable LoggedTree tree) {
        Optional<Problem> swapped = builder.tree().isPresent() ? Optional.empty() : swapped(set.quadlets);
        List<Problem> faults = new ArrayList<>(set.damage);
        faults.addAll(swapped.map(List::of).orElseGet(builder::faults));
        List<Problem> problems =
                new ArrayList<>(faults.stream().distinct().limit(MOST_FAULTS).toList());
        if (swapped.isPresent()) return problems;

        SortedMap<Integer, List<String>> byGap = new TreeMap<>();
        for (SelfId node : builder.nodes())
            byGap.computeIfAbsent(node.chip().gapCount(), gap -> new ArrayList<>())
                    .add("phy " + node.phyId());
        StringJoiner gaps = new StringJoiner("; ");
        byGap.forEach((gap, names) -> gaps.add(gap + " in " + Words.list(names)));
        if (byGap.size() > 1)
            problems.add(Problem.other("gap counts differ (" + gaps + "): a node missed a PHY configuration packet"
                    + " or saw an extra reset, so the nodes disagree on when the bus is idle"));

        int hops = tree == null ? 0 : tree.maxHops();
        if (hops > BusGraph.MAX_HOPS)
            problems.add(new Problem(
                    Problem.Kind.BEYOND_LIMITS,
                    "its longest path has " + hops + " hops, where " + BusGraph.MAX_HOPS + " are allowed"));
        if (hops > 0 && byGap.firstKey() < GapCount.best(hops)) {
            problems.add(Problem.other("gap count " + byGap.firstKey() + " is too small for " + Words.count(hops, "hop")
                    + ": with 4.5 m cables the least is " + GapCount.best(hops)));
        } else if (byGap.containsKey(0)) {
            problems.add(Problem.other("gap count 0 in " + Words.list(byGap.get(0))
                    + " is too small for any bus, and can cause a storm of resets"));
        }
        if (tree != null && !tree.chip(tree.root()).link())
            problems.add(Problem.other("the root, phy " + tree.root()
                    + ", has its link off, so it cannot be cycle master and no audio or video can stream"));
        return problems;
    }

    private static Optional<Problem> swapped(List<Integer> quadlets) {
        List<Integer> swapped = Quadlets.swapped(quadlets);
        boolean whole = TreeBuilder.makesTree(swapped);
        boolean sound = quadlets.stream().allMatch(SelfId::isSelfId);
        if (!whole && (sound || !swapped.stream().allMatch(SelfId::isSelfId))) return Optional.empty();
        return Optional.of(new Problem(
                Problem.Kind.SWAPPED_BYTES,
                "the bytes are swapped: in the other byte order the set reads "
                        + String.join(" ", Quadlets.hex(swapped)) + (whole ? ", a valid tree" : "")
                        + "; the fault is in the driver or the dump, not on the bus"));
    }

    static String badInverse(int quadlet, int inverse) {
        return "bad inverse: " + Quadlets.hex(quadlet) + " is followed by " + Quadlets.hex(inverse) + ", not "
                + Quadlets.hex(~quadlet) + " (" + Words.count(Integer.bitCount(inverse ^ ~quadlet), "wrong bit")
                + "), so the packet was damaged on its way";
    }
}
