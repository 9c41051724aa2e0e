package treeid.tree.diagnosis;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import treeid.phy.Coin;
import treeid.phy.Length;
import treeid.phy.Time;
import treeid.phy.bus.BackoffRule;
import treeid.phy.bus.Bus;
import treeid.phy.bus.Link;
import treeid.phy.bus.NodeSettings;

/** How a cable's delay compares with the waits of the two chips on it. */
public record CableTiming(Link cable, NodeSettings near, NodeSettings far) {
    private static final long DECIMETRE = 100_000;

    /** A little under the 49 ticks of a prefix and a packet. */
    private static final int SELF_ID_ROUND_TRIP_TICKS = 40;

    public static List<CableTiming> of(Bus bus) {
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
    public boolean unsafe() {
        return roundTripFs() >= shortestWaitFs();
    }

    /** Whether a user's code chooses a wait at either end, so that {@link #unsafe} cannot vouch for the cable. */
    boolean hasUnknownWaits() {
        return isCode(near) || isCode(far);
    }

    /** Rounded down to a decimetre; empty if the synchronisers alone are too slow, or if no wait is known. */
    public Optional<Length> longestSafeLength() {
        long boundFs = (shortestWaitFs() - synchronisersFs()) / 2;
        if (boundFs <= 0 || (isCode(near) && isCode(far))) return Optional.empty();
        return Optional.of(new Length(Length.of(new Time(boundFs)).micrometres() / DECIMETRE * DECIMETRE));
    }

    /** Whether even the most unlike waits of the two ends can finish before either sees that the other has. */
    boolean waitsTooClose() {
        int widestTicks = Math.max(spanTicks(near, far), spanTicks(far, near));
        return !hasUnknownWaits() && widestTicks * Time.TICK_FS <= roundTripFs();
    }

    /** Whether a child's IDENT_DONE can still be in the cable when its parent drives DATA_END, which reads as a reset. */
    public boolean selfIdCanCollide() {
        return roundTripFs() >= SELF_ID_ROUND_TRIP_TICKS * Time.TICK_FS;
    }

    /** The chance that the two ends choose waits too alike to settle a round; 0 if a user's code chooses either. */
    double tieChance() {
        if (hasUnknownWaits()) return 0;
        BackoffRule.Waits one = waits(near);
        BackoffRule.Waits other = waits(far);
        double[] otherChances = other.chances();
        double[] oneChances = one.chances();
        double chance = 0;
        for (int i = 0; i < oneChances.length; i++) {
            for (int j = 0; j < otherChances.length; j++) {
                int apartTicks = Math.abs(
                        one.waits().get(i).ticks() - other.waits().get(j).ticks());
                if (apartTicks * Time.TICK_FS <= roundTripFs()) chance += oneChances[i] * otherChances[j];
            }
        }
        return chance;
    }

    /** The end that is surer to choose its likeliest wait. */
    NodeSettings moreLopsidedEnd() {
        return likeliest(far) > likeliest(near) ? far : near;
    }

    /** Which wait sets the safe bound. It is the slow one only if the settings have the two the wrong way round. */
    Coin shortestWait() {
        NodeSettings node = shortestWaitFs(far) < shortestWaitFs(near) ? far : near;
        return node.slowRange().min() < node.fastRange().min() ? Coin.SLOW : Coin.FAST;
    }

    /** The standard coin is a rule of two waits. */
    private static BackoffRule.Waits waits(NodeSettings node) {
        if (node.backoff() instanceof BackoffRule.Waits rule) return rule;
        BackoffRule.Wait fast = new BackoffRule.Wait(node.fastRange().min(), BigDecimal.valueOf(node.pFast()));
        BackoffRule.Wait slow = new BackoffRule.Wait(node.slowRange().min(), BigDecimal.valueOf(1 - node.pFast()));
        return new BackoffRule.Waits(List.of(fast, slow));
    }

    private static double likeliest(NodeSettings node) {
        return node.backoff() instanceof BackoffRule.Waits rule
                ? Arrays.stream(rule.chances()).max().orElseThrow()
                : Math.max(node.pFast(), 1 - node.pFast());
    }

    private long synchronisersFs() {
        return near.syncTicks() * near.period().femtos()
                + far.syncTicks() * far.period().femtos();
    }

    private long shortestWaitFs() {
        return Math.min(shortestWaitFs(near), shortestWaitFs(far));
    }

    private static long shortestWaitFs(NodeSettings node) {
        if (isCode(node)) return Long.MAX_VALUE;
        int ticks = Math.min(node.fastRange().min(), node.slowRange().min());
        return ticks * node.period().femtos();
    }

    private static int spanTicks(NodeSettings one, NodeSettings other) {
        return Math.abs(one.slowRange().max() - other.fastRange().min());
    }

    private static boolean isCode(NodeSettings node) {
        return node.backoff() instanceof BackoffRule.JavaFile;
    }
}
