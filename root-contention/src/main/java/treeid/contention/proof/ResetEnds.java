package treeid.contention.proof;

import java.util.List;
import java.util.OptionalInt;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import treeid.phy.Lines;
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

        if (Integer.bitCount(runner.connected()) > MOST_PORTS && !runner.treatsPortsAlike()) return false;
        boolean waits = idle.wakeTicks() == 0 && idle.drives().equals(Lines.IDLE);
        boolean counts =
                resetting.state() == PhyState.R0_RESET_START && resetting.wakeTicks() == ticks && resetting.counting();
        boolean deaf = resetting.drives().equals(allResetting(node)) && runner.ignoresItsLines(resetting);
        Predicate<Lines> joins = heard ->
                runner.leadsTo(idle, heard, resetting) && runner.leadsTo(resetting, heard, runner.aged(resetting, 1));
        return waits && counts && deaf && resetsHeard(node).allMatch(joins.or(Lines.IDLE::equals));
    }

    /** Every set of ports that may hear a reset; of ports that are treated alike, only how many do matters. */
    private static Stream<Lines> resetsHeard(NodeRules node) {
        if (!node.runner.treatsPortsAlike()) return node.mixesOf(List.of(Tx.IDLE, Tx.BUS_RESET));
        return IntStream.rangeClosed(1, node.portCount())
                .mapToObj(ports -> Lines.IDLE.with(node.runner.connected() & ((1 << ports) - 1), Tx.BUS_RESET));
    }

    /** Whether a reset on any port starts the node afresh, from all that it has been in since tree identify began. */
    static boolean startsAfresh(NodeRules node) {
        PhyImage resetting = node.runner.poweredUp(true);
        for (PhyImage image : node.runner.images().toList()) {
            if (image.state().phase() == PhyState.Phase.RESET) continue;
            for (int rest = node.runner.connected(); rest != 0; rest &= rest - 1) {
                Lines heard = Lines.IDLE.with(Integer.lowestOneBit(rest), Tx.BUS_RESET);
                if (!node.runner.leadsTo(image, heard, resetting)) return false;
            }
        }
        return true;
    }

    /** As it stands some ticks before its reset's count ends. Its clock may yet stretch that. */
    static NodeState endingIn(NodeRules node, int ticks) {
        PhyImage resetting = node.runner.poweredUp(true);
        PhyImage ending = node.runner.aged(resetting, resetting.wakeTicks() - ticks);
        return NodeState.of(ending, allResetting(node), NodeState.Pending.NOTHING);
    }

    static Lines allResetting(NodeRules node) {
        return Lines.IDLE.with(node.runner.connected(), Tx.BUS_RESET);
    }
}
