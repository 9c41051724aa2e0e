package treeid.contention.proof;

import java.util.List;
import org.jspecify.annotations.Nullable;
import treeid.phy.Coin;
import treeid.phy.Lines;
import treeid.phy.PhyState;

/**
 * A PHY after one of its edges: its packed state, and what it shows of that.
 *
 * @param memory its back-off rule's
 * @param wakeTicks until it acts by itself; 0 for never
 * @param slackTicks how much longer its clock may yet make that
 * @param frozen whether that timer stands still
 */
record PhyImage(
        List<Long> words, int memory, Lines drives, int wakeTicks, int slackTicks, boolean frozen, Shown shown) {

    /** Roles are sets of ports. */
    record Shown(
            PhyState state,
            int children,
            int parents,
            boolean loop,
            @Nullable Coin coin,
            boolean awaitsOnlyStateTimeout) {
        /** As the emulator has it: through T1 with no parent. */
        boolean claimsRoot() {
            boolean inHandshake = state == PhyState.T1_CHILD_HANDSHAKE || state == PhyState.T2_PARENT_HANDSHAKE;
            return parents == 0 && (inHandshake || state.followsTreeIdentify());
        }
    }

    PhyState state() {
        return shown.state();
    }

    /** Whether a timer runs that the model counts down. */
    boolean counting() {
        return wakeTicks > 0 && !frozen;
    }

    /** Whether it will act without a new input, other than by MAX_ARB_STATE_TIME. */
    boolean busy() {
        return wakeTicks > 0 && !shown.awaitsOnlyStateTimeout();
    }

    PhyImage withSlack(int ticks) {
        return new PhyImage(words, memory, drives, wakeTicks, ticks, frozen, shown);
    }
}
