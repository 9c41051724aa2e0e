package treeid.tree;

import static treeid.phy.PhyState.S0_SELF_ID_START;
import static treeid.phy.PhyState.T0_TREE_ID_START;
import static treeid.phy.PhyState.T1_CHILD_HANDSHAKE;
import static treeid.phy.PhyState.T2_PARENT_HANDSHAKE;
import static treeid.phy.PhyState.T3_ROOT_CONTENTION;

import org.jspecify.annotations.Nullable;
import treeid.phy.Coin;
import treeid.phy.Phy;
import treeid.phy.PhyState;
import treeid.phy.Ports;
import treeid.phy.Rx;
import treeid.phy.Tx;

/** Ref: IEEE 1394, the tree identify state machine. Root contention is its state T3. */
final class TreeIdentifyPhase {
    private TreeIdentifyPhase() {}

    /** Enters T0, T1 or T2. T3 takes an input, so it has {@link #enterT3}. */
    static void enter(PhyState next, PhyRegisters phy, long tick, Ports ports) {
        if (next == T0_TREE_ID_START) enterT0(phy, tick);
        else if (next == T1_CHILD_HANDSHAKE) enterT1(phy, tick, ports);
        else enterT2(phy, tick, ports);
    }

    static @Nullable PhyState exit(PhyRegisters phy, long tick, Ports ports) {
        if (phy.state == T0_TREE_ID_START) return exitT0(phy, tick, ports);
        if (phy.state == T1_CHILD_HANDSHAKE) return exitT1(phy, ports);
        return phy.state == T2_PARENT_HANDSHAKE ? exitT2(phy, ports) : exitT3(phy, tick, ports);
    }

    static void stay(PhyRegisters phy, long tick, Ports ports) {
        if (phy.state == T0_TREE_ID_START) stayInT0(phy, tick, ports);
    }

    /** Whether {@link #stay} has something to do in a state that was just entered. */
    static boolean hasWork(PhyRegisters phy, Ports ports) {
        return phy.state == T0_TREE_ID_START && children(phy, ports) != phy.childMask;
    }

    // T0: tree-ID start

    private static void enterT0(PhyRegisters phy, long tick) {
        phy.timerTick = tick + phy.startHoldOff();
        phy.configTimeoutTick = tick + phy.configTimeoutTicks;
    }

    private static @Nullable PhyState exitT0(PhyRegisters phy, long tick, Ports ports) {
        int undecided = Integer.bitCount(ports.connected() & ~children(phy, ports));
        return undecided == 0 || (undecided == 1 && phy.timerEnded(tick)) ? T1_CHILD_HANDSHAKE : null;
    }

    /** CONFIG_TIMEOUT sets the Loop flag, once, and the way on to T1 stays open. */
    private static void stayInT0(PhyRegisters phy, long tick, Ports ports) {
        phy.childMask = children(phy, ports);
        if (tick >= phy.configTimeoutTick) {
            phy.loop = true;
            phy.configTimeoutTick = Phy.NEVER;
        }
    }

    // T1: child handshake

    /** After T3 the rival's notify makes it a child too. No port is then left for a parent, so this node is root. */
    private static void enterT1(PhyRegisters phy, long tick, Ports ports) {
        phy.childMask = children(phy, ports);
        phy.parentMask = ports.connected() & ~phy.childMask;
        ports.drive(phy.childMask, Tx.CHILD_NOTIFY);
        ports.drive(phy.parentMask, Tx.PARENT_NOTIFY);
        phy.startMaxArbStateTime(tick);
    }

    private static @Nullable PhyState exitT1(PhyRegisters phy, Ports ports) {
        return (phy.childMask & ~ports.sensing(Rx.CHILD_HANDSHAKE)) == 0 ? T2_PARENT_HANDSHAKE : null;
    }

    // T2: parent handshake

    private static void enterT2(PhyRegisters phy, long tick, Ports ports) {
        ports.drive(phy.parentMask, Tx.PARENT_NOTIFY);
        phy.startMaxArbStateTime(tick);
    }

    private static @Nullable PhyState exitT2(PhyRegisters phy, Ports ports) {
        if (phy.parentMask == 0 || ports.senses(phy.parentMask, Rx.PARENT_HANDSHAKE)) return S0_SELF_ID_START;
        return ports.senses(phy.parentMask, Rx.ROOT_CONTENTION) ? T3_ROOT_CONTENTION : null; // Each chose the other.
    }

    // T3: root contention

    /** The coin and its wait are the back-off rule's choice. */
    static void enterT3(PhyRegisters phy, long tick, Ports ports, Coin coin, int waitTicks) {
        ports.drive(phy.parentMask, Tx.IDLE);
        phy.coin = coin;
        phy.timerTick = tick + waitTicks;
    }

    /** The line counts only once the wait is over, so the node that waits longer finds its rival asking, and wins. */
    private static @Nullable PhyState exitT3(PhyRegisters phy, long tick, Ports ports) {
        if (!phy.timerEnded(tick)) return null;
        if (ports.senses(phy.parentMask, Rx.IDLE)) return T2_PARENT_HANDSHAKE;
        return ports.senses(phy.parentMask, Rx.PARENT_NOTIFY) ? T1_CHILD_HANDSHAKE : null;
    }

    /** The child ports, with those whose peers are asking to be children at this edge. */
    private static int children(PhyRegisters phy, Ports ports) {
        return phy.childMask | ports.sensing(Rx.PARENT_NOTIFY);
    }
}
