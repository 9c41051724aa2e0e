package treeid.tree;

import static treeid.phy.PhyState.A0_IDLE;
import static treeid.phy.PhyState.R0_RESET_START;
import static treeid.phy.PhyState.RX_RECEIVE;

import org.jspecify.annotations.Nullable;
import treeid.phy.PhyState;
import treeid.phy.Ports;
import treeid.phy.Rx;
import treeid.phy.Tx;

/** Ref: IEEE 1394, normal arbitration. Only idling and repeating are modelled: the later nodes' self-IDs need them. */
final class ArbitrationPhase {
    private ArbitrationPhase() {}

    static void enter(PhyState next, PhyRegisters phy, long tick, Ports ports) {
        if (next == A0_IDLE) enterA0(phy, ports);
        else enterRx(phy, tick, ports);
    }

    static @Nullable PhyState exit(PhyRegisters phy, long tick, Ports ports) {
        return phy.state == A0_IDLE ? exitA0(phy, tick, ports) : exitRx(phy, ports);
    }

    static void stay(PhyRegisters phy, Ports ports) {
        if (phy.state == RX_RECEIVE) Repeater.repeat(phy, ports);
    }

    // A0: idle

    private static void enterA0(PhyRegisters phy, Ports ports) {
        Repeater.stop(phy, ports);
        ports.drive(ports.connected(), Tx.IDLE);
    }

    /** The timer runs only at power-up, in a node that starts the reset. */
    private static @Nullable PhyState exitA0(PhyRegisters phy, long tick, Ports ports) {
        if (phy.timerEnded(tick)) return R0_RESET_START;
        return ports.senses(phy.parentMask, Rx.DATA_PREFIX) ? RX_RECEIVE : null;
    }

    // RX: receive

    private static void enterRx(PhyRegisters phy, long tick, Ports ports) {
        Repeater.start(phy, phy.parentMask, ports);
        phy.startMaxArbStateTime(tick);
    }

    private static @Nullable PhyState exitRx(PhyRegisters phy, Ports ports) {
        return Repeater.receiving(phy, ports) ? null : A0_IDLE;
    }
}
