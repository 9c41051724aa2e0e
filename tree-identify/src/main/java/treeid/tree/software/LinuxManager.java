package treeid.tree.software;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import treeid.phy.bus.Chip;
import treeid.phy.bus.Manager;
import treeid.tree.selfid.SelfId;
import treeid.tree.selfid.SelfIdSet;

/**
 * The choice of root and gap count that Linux's bus manager makes after each set of self-IDs. What needs a link layer is
 * left out: the race for BUS_MANAGER_ID with its 125 ms, and the reading of configuration ROMs.
 */
final class LinuxManager {
    static final int MOST_RETRIES = 5;

    /** Linux's table ends here. */
    private static final int MOST_HOPS = 15;

    /** Why the root is to be the manager itself, or stay. */
    enum RootReason {
        IRM_LINK_OFF,
        GAP_COUNTS_DIFFER,
        GAP_COUNTS_ZERO,
        ROOT_LINK_OFF,
        NO_CYCLE_MASTER,
        STAYS
    }

    enum Step {
        /** Root and gap count are as it wants them. */
        NOTHING,
        SHORT_RESET,
        LONG_RESET,
        GIVE_UP
    }

    /** The root is a phy ID. A reset follows a configuration packet with both. */
    record Decision(Step step, int root, RootReason reason, int gapCount, int hops, int retries) {}

    private final Manager.Repair repair;
    private int retries;
    private int generation;
    private Set<String> nodePaths = Set.of();

    LinuxManager(Manager.Repair repair) {
        this.repair = repair;
    }

    /** @param cycleMaster stands in for what the root's configuration ROM says */
    Decision decide(List<SelfId> nodes, int ownId, int reportedGeneration, BooleanSupplier cycleMaster) {
        // Linux knows a node by the ports that lead to it, and tries anew when any is lost or found.
        SelfIdSet set = new SelfIdSet(nodes);
        Set<String> paths = set.pathsFrom(ownId);
        if (!paths.equals(nodePaths) || reportedGeneration != generation + 1) retries = 0;
        nodePaths = paths;
        generation = reportedGeneration;

        Set<Integer> counts = nodes.stream().map(node -> node.chip().gapCount()).collect(Collectors.toSet());
        int present = counts.size() == 1 ? counts.iterator().next() : 0;
        RootReason reason = reason(nodes, counts, cycleMaster);
        if (reason == RootReason.GAP_COUNTS_DIFFER || reason == RootReason.GAP_COUNTS_ZERO) retries = 0;
        int rootId = nodes.get(nodes.size() - 1).phyId();
        int root = reason == RootReason.STAYS ? rootId : ownId;
        int hops = set.maxHops();
        int gapCount = hops > MOST_HOPS ? Chip.MAX_GAP_COUNT : set.bestGapCount();

        Step step = present == 0 && repair == Manager.Repair.LONG ? Step.LONG_RESET : Step.SHORT_RESET;
        if (root == rootId && gapCount == present) step = Step.NOTHING;
        else if (retries >= MOST_RETRIES) step = Step.GIVE_UP;
        return new Decision(step, root, reason, gapCount, hops, retries++);
    }

    /** Linux takes the highest contender for the resource manager, whatever its link. */
    private static RootReason reason(List<SelfId> nodes, Set<Integer> gapCounts, BooleanSupplier cycleMaster) {
        Optional<SelfId> irm =
                nodes.stream().filter(node -> node.chip().contender()).reduce((lower, higher) -> higher);
        if (irm.isPresent() && !irm.get().chip().link()) return RootReason.IRM_LINK_OFF;
        if (gapCounts.size() > 1) return RootReason.GAP_COUNTS_DIFFER;
        if (gapCounts.contains(0)) return RootReason.GAP_COUNTS_ZERO;
        if (!nodes.get(nodes.size() - 1).chip().link()) return RootReason.ROOT_LINK_OFF;
        return cycleMaster.getAsBoolean() ? RootReason.STAYS : RootReason.NO_CYCLE_MASTER;
    }
}
