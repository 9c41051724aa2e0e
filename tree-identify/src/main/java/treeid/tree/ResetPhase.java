package treeid.tree;

import static treeid.phy.PhyState.R0_RESET_START;
import static treeid.phy.PhyState.R1_RESET_WAIT;
import static treeid.phy.PhyState.T0_TREE_ID_START;

import org.jspecify.annotations.Nullable;
import treeid.phy.ArbitrationStatus;
import treeid.phy.Edition;
import treeid.phy.PhyState;
import treeid.phy.Ports;
import treeid.phy.Rx;
import treeid.phy.Timers;
import treeid.phy.Tx;

/** Ref: IEEE 1394, the bus reset state machine. */
final class ResetPhase {
    private ResetPhase() {}

    static void enter(PhyState next, PhyRegisters phy, long tick, Ports ports) {
        if (next == R0_RESET_START) enterR0(phy, tick, ports);
        else enterR1(phy, tick, ports);
    }

    static @Nullable PhyState exit(PhyRegisters phy, long tick, Ports ports) {
        return phy.state == R0_RESET_START ? exitR0(phy, tick) : exitR1(phy, tick, ports);
    }

    // R0: reset start

    private static void enterR0(PhyRegisters phy, long tick, Ports ports) {
        if (phy.state != R1_RESET_WAIT) phy.initiatedReset = ports.sensing(Rx.BUS_RESET) == 0;
        int ticks = phy.arbitration == null ? Timers.RESET_TIME : beginReset(phy, phy.arbitration);
        if (phy.selfIdEnabled) ports.transmit(ports.connected(), Ports.NO_PACKET);
        phy.forgetTopology();
        ports.drive(ports.connected(), Tx.BUS_RESET);
        phy.timerTick = tick + ticks;
    }

    /**
     * Returns the reset's length. It is short for the node that won the bus for it, and for a 1394a node that senses it
     * while receiving, since all such nodes are then known to be quiet.
     */
    private static int beginReset(PhyRegisters phy, ArbitrationRegisters bus) {
        boolean won = phy.state == PhyState.TX_TRANSMIT && bus.isbr && phy.initiatedReset;
        boolean receiving =
                phy.state == PhyState.RX_RECEIVE && !phy.initiatedReset && phy.node.edition() == Edition.IEEE_1394A;
        bus.resetTicks = won || receiving ? Timers.SHORT_RESET_TIME : Timers.RESET_TIME;
        if (phy.state != R1_RESET_WAIT) {
            bus.resets++;
            if (!bus.initialising || phy.node.countsDoubledReset()) bus.countReset();
        }
        bus.initialising = true;
        bus.ibr = bus.isbr = bus.selfIdComplete = false;
        bus.quadletToSend = ArbitrationRegisters.NO_QUADLET;
        bus.gap = ArbitrationStatus.Gap.NONE;
        return bus.resetTicks;
    }

    private static @Nullable PhyState exitR0(PhyRegisters phy, long tick) {
        return phy.timerEnded(tick) ? R1_RESET_WAIT : null;
    }

    // R1: reset wait

    private static void enterR1(PhyRegisters phy, long tick, Ports ports) {
        ports.drive(ports.connected(), Tx.IDLE);
        int resetTicks = phy.arbitration == null ? Timers.RESET_TIME : phy.arbitration.resetTicks;
        phy.timerTick = tick + resetTicks + (Timers.RESET_WAIT - Timers.RESET_TIME);
    }

    private static @Nullable PhyState exitR1(PhyRegisters phy, long tick, Ports ports) {
        if ((ports.sensing(Rx.IDLE) | ports.sensing(Rx.PARENT_NOTIFY)) == ports.connected()) return T0_TREE_ID_START;
        return phy.timerEnded(tick) ? R0_RESET_START : null;
    }
}
