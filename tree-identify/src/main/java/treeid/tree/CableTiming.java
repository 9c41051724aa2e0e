package treeid.tree;

import java.util.List;
import java.util.Optional;
import treeid.phy.Length;
import treeid.phy.Time;
import treeid.phy.bus.BackoffRule;
import treeid.phy.bus.Bus;
import treeid.phy.bus.Link;
import treeid.phy.bus.NodeSettings;

/** How a cable's delay compares with the waits of the two chips on it. */
record CableTiming(Link cable, NodeSettings near, NodeSettings far) {
    private static final long DECIMETRE = 100_000;

    /** A little under the 49 ticks of a prefix and a packet. */
    private static final int SELF_ID_ROUND_TRIP_TICKS = 40;

    static List<CableTiming> of(Bus bus) {
        return bus.cables().stream()
                .map(cable -> new CableTiming(
                        cable, bus.nodes().get(cable.node()), bus.nodes().get(cable.peer())))
                .toList();
    }

    /** From a change at one end until that end sees the answer, with both synchronisers. */
    long roundTripFs() {
        return 2 * cable.delay().femtos() + synchronisersFs();
    }

    /** Whether a wait can end before the rival's old parent notify has left the cable. */
    boolean unsafe() {
        return roundTripFs() >= shortestWaitFs();
    }

    /** Whether a user's code chooses a wait at either end, so that {@link #unsafe} cannot vouch for the cable. */
    boolean hasUnknownWaits() {
        return isCode(near) || isCode(far);
    }

    /** Rounded down to a decimetre; empty if the synchronisers alone are too slow, or if no wait is known. */
    Optional<Length> longestSafeLength() {
        long boundFs = (shortestWaitFs() - synchronisersFs()) / 2;
        if (boundFs <= 0 || (isCode(near) && isCode(far))) return Optional.empty();
        return Optional.of(new Length(Length.of(new Time(boundFs)).micrometres() / DECIMETRE * DECIMETRE));
    }

    /** Whether even the most unlike waits of the two ends can finish before either sees that the other has. */
    boolean waitsTooClose() {
        int widestTicks = Math.max(spanTicks(near, far), spanTicks(far, near));
        return !hasUnknownWaits() && widestTicks * Time.TICK_FS <= roundTripFs();
    }

    /** Whether a parent's DATA_END can still be in the cable when its child drives IDENT_DONE, which reads as a reset. */
    boolean selfIdCanCollide() {
        return roundTripFs() >= SELF_ID_ROUND_TRIP_TICKS * Time.TICK_FS;
    }

    /** The chance that both ends throw the same coin; 0 unless each has two waits. */
    double tieChance() {
        if (!near.hasTwoWaitBackoff() || !far.hasTwoWaitBackoff()) return 0;
        return near.pFast() * far.pFast() + (1 - near.pFast()) * (1 - far.pFast());
    }

    private long synchronisersFs() {
        return near.syncTicks() * near.period().femtos()
                + far.syncTicks() * far.period().femtos();
    }

    private long shortestWaitFs() {
        return Math.min(shortestWaitFs(near), shortestWaitFs(far));
    }

    private static long shortestWaitFs(NodeSettings node) {
        return isCode(node)
                ? Long.MAX_VALUE
                : Math.min(node.fastRange().min(), node.slowRange().min())
                        * node.period().femtos();
    }

    private static int spanTicks(NodeSettings one, NodeSettings other) {
        return Math.abs(one.slowRange().max() - other.fastRange().min());
    }

    private static boolean isCode(NodeSettings node) {
        return node.backoff() instanceof BackoffRule.JavaFile;
    }
}
