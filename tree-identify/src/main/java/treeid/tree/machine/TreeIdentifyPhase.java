package treeid.tree.machine;

import static treeid.phy.PhyState.S0_SELF_ID_START;
import static treeid.phy.PhyState.T0_TREE_ID_START;
import static treeid.phy.PhyState.T1_CHILD_HANDSHAKE;
import static treeid.phy.PhyState.T2_PARENT_HANDSHAKE;
import static treeid.phy.PhyState.T3_ROOT_CONTENTION;

import org.jspecify.annotations.Nullable;
import treeid.phy.Phy;
import treeid.phy.PhyState;
import treeid.phy.Ports;
import treeid.phy.Rx;
import treeid.phy.Tx;

/** Ref: IEEE 1394, the tree identify state machine. Root contention is its state T3. */
final class TreeIdentifyPhase {
    private TreeIdentifyPhase() {}

    static void enter(PhyState next, PhyRegisters registers, long tick, Ports ports) {
        if (next == T0_TREE_ID_START) enterT0(registers, tick);
        else if (next == T1_CHILD_HANDSHAKE) enterT1(registers, tick, ports);
        else if (next == T2_PARENT_HANDSHAKE) enterT2(registers, tick, ports);
        else enterT3(registers, tick, ports);
    }

    static @Nullable PhyState exit(PhyRegisters registers, long tick, Ports ports) {
        if (registers.state == T0_TREE_ID_START) return exitT0(registers, tick, ports);
        if (registers.state == T1_CHILD_HANDSHAKE) return exitT1(registers, ports);
        return registers.state == T2_PARENT_HANDSHAKE ? exitT2(registers, ports) : exitT3(registers, tick, ports);
    }

    static void stay(PhyRegisters registers, long tick, Ports ports) {
        if (registers.state == T0_TREE_ID_START) stayInT0(registers, tick, ports);
    }

    /** Whether {@link #stay} has something to do in a state that was just entered. */
    static boolean hasWork(PhyRegisters registers, Ports ports) {
        return registers.state == T0_TREE_ID_START && children(registers, ports) != registers.childMask;
    }

    // T0: tree-ID start

    /** With the root hold-off bit, which force_root sets at power-up, the last port's parent notify waits for FORCE_ROOT_TIMEOUT. */
    private static void enterT0(PhyRegisters registers, long tick) {
        registers.rootHoldOffAtT0 = registers.rootHoldOff;
        registers.timerTick = tick + (registers.rootHoldOff ? registers.forceRootTimeoutTicks : 0);
        registers.configTimeoutTick = tick + registers.configTimeoutTicks;
    }

    private static @Nullable PhyState exitT0(PhyRegisters registers, long tick, Ports ports) {
        int undecided = Integer.bitCount(ports.connected() & ~children(registers, ports));
        return undecided == 0 || (undecided == 1 && registers.timerEnded(tick)) ? T1_CHILD_HANDSHAKE : null; // T0:T1
    }

    /** CONFIG_TIMEOUT sets the Loop flag, once, and the way on to T1 stays open. */
    private static void stayInT0(PhyRegisters registers, long tick, Ports ports) {
        registers.childMask = children(registers, ports);
        if (tick >= registers.configTimeoutTick) {
            registers.loop = true; // T0:T0
            registers.configTimeoutTick = Phy.NEVER;
        }
    }

    // T1: child handshake

    /** After T3 the rival's notify makes it a child too. No port is then left for a parent, so this node is root. */
    private static void enterT1(PhyRegisters registers, long tick, Ports ports) {
        registers.childMask = children(registers, ports);
        registers.parentMask = ports.connected() & ~registers.childMask;
        ports.drive(registers.childMask, Tx.CHILD_NOTIFY);
        ports.drive(registers.parentMask, Tx.PARENT_NOTIFY);
        registers.startMaxArbStateTime(tick);
    }

    private static @Nullable PhyState exitT1(PhyRegisters registers, Ports ports) {
        return (registers.childMask & ~ports.sensing(Rx.CHILD_HANDSHAKE)) == 0 ? T2_PARENT_HANDSHAKE : null; // T1:T2
    }

    // T2: parent handshake

    private static void enterT2(PhyRegisters registers, long tick, Ports ports) {
        ports.drive(registers.parentMask, Tx.PARENT_NOTIFY);
        registers.startMaxArbStateTime(tick);
    }

    /** Root contention shows that each end of the cable chose the other as parent. */
    private static @Nullable PhyState exitT2(PhyRegisters registers, Ports ports) {
        if (registers.parentMask == 0 || ports.senses(registers.parentMask, Rx.PARENT_HANDSHAKE))
            return S0_SELF_ID_START; // T2:S0
        return ports.senses(registers.parentMask, Rx.ROOT_CONTENTION) ? T3_ROOT_CONTENTION : null; // T2:T3
    }

    // T3: root contention

    /** The coin has just been thrown. */
    private static void enterT3(PhyRegisters registers, long tick, Ports ports) {
        ports.drive(registers.parentMask, Tx.IDLE);
        registers.timerTick = tick + registers.thrownWaitTicks;
    }

    /** The line counts only once the wait is over, so the node that waits longer finds its rival asking, and wins. */
    private static @Nullable PhyState exitT3(PhyRegisters registers, long tick, Ports ports) {
        if (!registers.timerEnded(tick)) return null;
        if (ports.senses(registers.parentMask, Rx.IDLE)) return T2_PARENT_HANDSHAKE; // T3:T2
        return ports.senses(registers.parentMask, Rx.PARENT_NOTIFY) ? T1_CHILD_HANDSHAKE : null; // T3:T1
    }

    /** The child ports, with those whose peers are asking to be children at this edge. */
    private static int children(PhyRegisters registers, Ports ports) {
        return registers.childMask | ports.sensing(Rx.PARENT_NOTIFY);
    }
}
