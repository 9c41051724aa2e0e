package treeid.contention.proof;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import treeid.phy.PhyState;
import treeid.phy.Tx;

/**
 * Asks the PHYs whether all ways to start come down to when each reset ends. They do if a node answers a reset just as it
 * starts one, and then ignores its lines for as long as every other node does.
 */
final class ResetEnds {
    private static final int MOST_PORTS = 12;

    private ResetEnds() {}

    /** The ticks that every node's reset counts; empty if the reduction does not apply. */
    static OptionalInt commonTicks(List<NodeRules> nodes, int longestSpreadTicks) {
        int ticks = nodes.get(0).runner.poweredUp(true).wakeTicks();
        boolean applies = ticks > 2 * longestSpreadTicks + 2 && nodes.stream().allMatch(node -> isPlain(node, ticks));
        return applies ? OptionalInt.of(ticks) : OptionalInt.empty();
    }

    private static boolean isPlain(NodeRules node, int ticks) {
        PhyRunner runner = node.runner;
        PhyImage idle = runner.poweredUp(false);
        PhyImage resetting = runner.poweredUp(true);
        Levels quiet = runner.idle();
        return Integer.bitCount(runner.connected()) <= MOST_PORTS
                && idle.wakeTicks() == 0
                && idle.drives().equals(quiet)
                && resetting.state() == PhyState.R0_RESET_START
                && resetting.wakeTicks() == ticks
                && resetting.counting()
                && resetting.drives().equals(allResetting(node))
                && runner.ignoresItsLines(resetting)
                && node.mixesOf(List.of(Tx.IDLE, Tx.BUS_RESET))
                        .allMatch(heard -> heard.equals(quiet)
                                || (node.stepped(idle, heard).equals(Optional.of(resetting))
                                        && node.stepped(resetting, heard)
                                                .equals(Optional.of(runner.aged(resetting, 1)))));
    }

    static Levels allResetting(NodeRules node) {
        return node.mixesOf(List.of(Tx.BUS_RESET)).findFirst().orElseThrow();
    }
}
