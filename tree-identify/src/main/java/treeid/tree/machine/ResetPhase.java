package treeid.tree.machine;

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

    static void enter(PhyState next, PhyRegisters registers, long tick, Ports ports) {
        if (next == R0_RESET_START) enterR0(registers, tick, ports);
        else enterR1(registers, tick, ports);
    }

    static @Nullable PhyState exit(PhyRegisters registers, long tick, Ports ports) {
        return registers.state == R0_RESET_START ? exitR0(registers, tick) : exitR1(registers, tick, ports);
    }

    /** Whether a node outside this phase must reset: it senses a reset, starts the first one, or has IBR set and no packet under way. */
    static boolean isDue(PhyRegisters registers, long tick, Ports ports) {
        if (ports.sensing(Rx.BUS_RESET) != 0) return true;
        if (registers.state == PhyState.A0_IDLE && !registers.arbitrates())
            return registers.timerEnded(tick) || registers.ibr;
        if (!registers.selfIdEnabled || !registers.ibr) return false;
        return registers.state != PhyState.RX_RECEIVE && registers.state != PhyState.TX_TRANSMIT;
    }

    // R0: reset start

    private static void enterR0(PhyRegisters registers, long tick, Ports ports) {
        if (registers.state != R1_RESET_WAIT) registers.initiatedReset = ports.sensing(Rx.BUS_RESET) == 0;
        beginReset(registers, ports);

        registers.forgetTopology();
        ports.drive(ports.connected(), Tx.BUS_RESET);
        registers.timerTick = tick + registers.resetTicks;
    }

    /**
     * Sets the reset's length. It is short for the node that won the bus for it, and for a 1394a node that senses it
     * while receiving, since all such nodes are then known to be quiet. On a new port, only a lone node knows that of its bus.
     */
    private static void beginReset(PhyRegisters registers, Ports ports) {
        boolean won = registers.state == PhyState.TX_TRANSMIT && registers.isbr && registers.initiatedReset;
        boolean receiving = registers.state == PhyState.RX_RECEIVE
                && !registers.initiatedReset
                && registers.node.edition() == Edition.IEEE_1394A;
        boolean quiet = ports.senses(registers.newMask, Rx.BUS_RESET) ? registers.active(ports) == 0 : receiving;
        registers.resetTicks = won || quiet ? Timers.SHORT_RESET_TIME : Timers.RESET_TIME;
        if (registers.state != R1_RESET_WAIT) {
            registers.resets++;
            if (!registers.initialising || registers.countsDoubledReset) registers.countReset();
        }
        registers.initialising = true;
        if (!registers.selfIdEnabled) return; // Nothing else has changed since power-up.
        registers.ibr = registers.isbr = registers.selfIdComplete = false;
        registers.quadletToSend = PhyRegisters.NO_QUADLET;
        registers.gap = ArbitrationStatus.Gap.NONE;
        ports.transmit(ports.connected(), Ports.NO_PACKET);
    }

    private static @Nullable PhyState exitR0(PhyRegisters registers, long tick) {
        return registers.timerEnded(tick) ? R1_RESET_WAIT : null; // R0:R1
    }

    // R1: reset wait

    private static void enterR1(PhyRegisters registers, long tick, Ports ports) {
        ports.drive(ports.connected(), Tx.IDLE);

        registers.timerTick = tick + registers.resetTicks + (Timers.RESET_WAIT - Timers.RESET_TIME);
    }

    private static @Nullable PhyState exitR1(PhyRegisters registers, long tick, Ports ports) {
        if ((ports.sensing(Rx.IDLE) | ports.sensing(Rx.PARENT_NOTIFY)) == ports.connected())
            return T0_TREE_ID_START; // R1:T0
        return registers.timerEnded(tick) ? R0_RESET_START : null; // R1:R0
    }
}
