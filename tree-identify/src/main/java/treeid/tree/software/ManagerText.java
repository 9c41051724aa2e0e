package treeid.tree.software;

import java.util.List;
import java.util.function.IntFunction;
import treeid.support.Words;
import treeid.tree.selfid.GapCount;
import treeid.tree.selfid.SelfId;

/** Says what a bus manager decided, and why. */
final class ManagerText {
    private ManagerText() {}

    /** @param nameOf the node with a phy ID */
    static String of(String manager, LinuxManager.Decision decision, List<SelfId> nodes, IntFunction<String> nameOf) {
        String root = nameOf.apply(nodes.get(nodes.size() - 1).phyId());
        int present = nodes.get(0).chip().gapCount();
        String wanted = "gap count " + decision.gapCount()
                + (decision.gapCount() == GapCount.best(decision.hops())
                        ? " for " + Words.count(decision.hops(), "hop")
                        : ", as its table does not fit this bus");
        if (decision.step() == LinuxManager.Step.NOTHING)
            return manager + ", the manager, is content with " + root + " as root and " + wanted;
        String finding = switch (decision.reason()) {
            case IRM_LINK_OFF -> "the resource manager's link is off";
            case GAP_COUNTS_DIFFER -> "the gap counts differ";
            case GAP_COUNTS_ZERO -> "the gap count is 0";
            case ROOT_LINK_OFF -> "the link of the root, " + root + ", is off";
            case NO_CYCLE_MASTER -> "the root, " + root + ", cannot be cycle master";
            case STAYS -> "the gap count is " + present;
        };
        String opening = manager + ", the manager, finds that " + finding;
        if (decision.step() == LinuxManager.Step.GIVE_UP)
            return opening + ", and gives up after " + LinuxManager.MOST_RETRIES + " tries";
        return opening + ", so it configures " + (decision.reason() == LinuxManager.RootReason.STAYS ? root : "itself")
                + " as root and " + wanted;
    }
}
