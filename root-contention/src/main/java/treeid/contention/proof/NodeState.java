package treeid.contention.proof;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import treeid.phy.Lines;
import treeid.phy.Tx;

/**
 * One node's part of the model's state: its PHY, what that hears, and the changes on their way to it.
 *
 * @param inbound by port, and the oldest first
 * @param freeTicks how much longer the adversary may put off what {@code pending} names
 */
record NodeState(PhyImage phy, Lines heard, List<Change> inbound, Pending pending, int freeTicks) {
    /** Stands for a start or a reset's end that nothing hurries yet. */
    static final int UNBOUNDED = Integer.MAX_VALUE;

    /**
     * A line state that reaches a port no sooner than some ticks from now, and no later than some others.
     *
     * @param timed whether the tick of its arrival is noted, so that it must be free to arrive while it has no effect
     */
    record Change(int port, Tx state, int earliestTicks, int latestTicks, boolean timed) {
        Change later(int ticks) {
            return new Change(port, state, Math.max(0, earliestTicks - ticks), latestTicks - ticks, timed);
        }

        Change at(int otherPort) {
            return new Change(otherPort, state, earliestTicks, latestTicks, timed);
        }
    }

    enum Pending {
        NOTHING,

        /** The node may start a reset, until one can no longer fail to have reached it. */
        START,

        /** Its reset may end now, and must in time. */
        RESET_END,

        /** Its edge needs a throw. The PHY is as it was before the edge, and all else as after. */
        THROW
    }

    static NodeState of(PhyImage phy, Lines heard, Pending pending) {
        return new NodeState(phy, heard, List.of(), pending, pending == Pending.NOTHING ? 0 : UNBOUNDED);
    }

    boolean choosesItsMoment() {
        return pending == Pending.START || pending == Pending.RESET_END;
    }

    /** With nothing left for the adversary to time. */
    NodeState settled(PhyImage next, Lines nowHeard, List<Change> left) {
        return new NodeState(next, nowHeard, left, Pending.NOTHING, 0);
    }

    /** With so many ticks left for the adversary to time something. */
    NodeState awaiting(Pending what, int ticks) {
        return new NodeState(phy, heard, inbound, what, ticks);
    }

    NodeState withInbound(List<Change> changes) {
        List<Change> sorted = new ArrayList<>(changes);
        sorted.sort(Comparator.comparingInt(Change::port));
        return new NodeState(phy, heard, sorted, pending, freeTicks);
    }

    List<Change> inbound(int port) {
        return inbound.stream().filter(change -> change.port() == port).toList();
    }

    /** Whether it keeps the bus from rest. A frozen timer does not. */
    boolean active() {
        return !inbound.isEmpty() || pending != Pending.NOTHING || (phy.busy() && !phy.frozen());
    }

    /** Ticks later, with the PHY as it then is. */
    NodeState later(int ticks, PhyImage aged) {
        List<Change> older = inbound.stream().map(change -> change.later(ticks)).toList();
        int ticksLeft = choosesItsMoment() && freeTicks != UNBOUNDED ? freeTicks - ticks : freeTicks;
        return new NodeState(aged, heard, older, pending, ticksLeft);
    }
}
