package treeid.tree.machine;

import static treeid.phy.PhyState.A0_IDLE;
import static treeid.phy.PhyState.A1_REQUEST;
import static treeid.phy.PhyState.A2_GRANT;
import static treeid.phy.PhyState.R0_RESET_START;
import static treeid.phy.PhyState.RX_RECEIVE;
import static treeid.phy.PhyState.TX_TRANSMIT;

import org.jspecify.annotations.Nullable;
import treeid.phy.ArbitrationStatus.Gap;
import treeid.phy.Phy;
import treeid.phy.PhyState;
import treeid.phy.Ports;
import treeid.phy.Rx;
import treeid.phy.Tx;
import treeid.tree.selfid.ConfigPacket;

/**
 * Ref: IEEE 1394, normal arbitration, as far as a PHY packet or a short reset needs it. A node asks its parent, the root
 * grants, and a prefix holds all other branches off.
 */
final class ArbitrationPhase {
    // These codes have other names in tree identify and self-ID.
    private static final Tx REQUEST = Tx.GRANT;
    private static final Rx RX_REQUEST = Rx.SELF_ID_GRANT;
    private static final Rx RX_GRANT = Rx.ROOT_CONTENTION;
    private static final Rx RX_REQUEST_CANCEL = Rx.PARENT_NOTIFY;

    // The steps of TX.
    private static final int PREFIX = 0;
    private static final int PACKET = 1;
    private static final int DATA_END = 2;

    private ArbitrationPhase() {}

    static void enter(PhyState next, PhyRegisters registers, long tick, Ports ports) {
        registers.gap = Gap.NONE;
        if (next != A0_IDLE) registers.startMaxArbStateTime(tick);
        switch (next) {
            case A0_IDLE -> enterA0(registers, tick, ports);
            case A1_REQUEST -> enterA1(registers, tick, ports);
            case A2_GRANT -> enterA2(registers, ports);
            case RX_RECEIVE -> enterRx(registers, ports);
            case TX_TRANSMIT -> enterTx(registers, tick, ports);
            default -> throw new AssertionError(next);
        }
    }

    static @Nullable PhyState exit(PhyRegisters registers, long tick, Ports ports) {
        return switch (registers.state) {
            case A0_IDLE -> exitA0(registers, tick, ports);
            case A1_REQUEST -> exitA1(registers, ports);
            case A2_GRANT -> exitA2(registers, ports);
            case RX_RECEIVE -> exitRx(registers, ports);
            case TX_TRANSMIT -> exitTx(registers, tick);
            default -> throw new AssertionError(registers.state);
        };
    }

    static void stay(PhyRegisters registers, long tick, Ports ports) {
        if (registers.state == RX_RECEIVE) Repeater.repeat(registers, ports);
        else if (registers.state == TX_TRANSMIT) stayInTx(registers, tick, ports);
        else if (registers.state == A0_IDLE && registers.arbitrates()) stayInA0(registers, tick);
    }

    // The gaps, in ticks of idleness. A request waits a little longer than its gap, so that all nodes have seen that.

    private static int subactionGap(PhyRegisters registers) {
        return 14 + 8 * registers.gapCount;
    }

    private static int arbitrationResetGap(PhyRegisters registers) {
        return 26 + 16 * registers.gapCount;
    }

    private static int arbDelay(PhyRegisters registers) {
        return 2 * registers.gapCount;
    }

    // A0: idle

    private static void enterA0(PhyRegisters registers, long tick, Ports ports) {
        Repeater.stop(registers, ports);
        ports.drive(ports.connected(), Tx.IDLE);

        registers.idleSinceTick = tick;
        stayInA0(registers, tick);
    }

    private static @Nullable PhyState exitA0(PhyRegisters registers, long tick, Ports ports) {
        if (!registers.arbitrates()) return null;
        if (ports.sensing(Rx.DATA_PREFIX) != 0) return RX_RECEIVE;
        boolean root = registers.parentMask == 0;
        if (mayAsk(registers, tick)) return root ? TX_TRANSMIT : A1_REQUEST;
        if (ports.senses(registers.childMask, RX_REQUEST)) return root ? A2_GRANT : A1_REQUEST;
        return null;
    }

    /** At one instant after the subaction gap, or at any time after the arbitration reset gap. ISBR needs no fair turn. */
    private static boolean mayAsk(PhyRegisters registers, long tick) {
        long idleTicks = tick - registers.idleSinceTick;
        return registers.wantsBus()
                && (idleTicks >= arbitrationResetGap(registers) + arbDelay(registers)
                        || (idleTicks == subactionGap(registers) + arbDelay(registers)
                                && (registers.isbr || registers.fairTurn)));
    }

    /** Notes the gaps as they pass, and sets the timer to the next moment that matters. */
    private static void stayInA0(PhyRegisters registers, long tick) {
        long idleTicks = tick - registers.idleSinceTick;
        if (idleTicks >= subactionGap(registers)) {
            registers.gap = idleTicks >= arbitrationResetGap(registers) ? Gap.ARBITRATION_RESET : Gap.SUBACTION;
            registers.selfIdComplete = true;
            registers.fairTurn |= registers.gap == Gap.ARBITRATION_RESET;
        }
        int delay = registers.wantsBus() ? arbDelay(registers) : 0;
        registers.timerTick = Phy.NEVER;
        for (int gap : new int[] {subactionGap(registers), arbitrationResetGap(registers)}) {
            int ticks = gap > idleTicks ? gap : gap + delay;
            if (ticks > idleTicks) registers.timerTick = Math.min(registers.timerTick, registers.idleSinceTick + ticks);
        }
    }

    // A1: request

    /** The node's own request comes first, and then that of its lowest port. */
    private static void enterA1(PhyRegisters registers, long tick, Ports ports) {
        registers.requestMask = mayAsk(registers, tick) ? 0 : lowestRequest(registers, ports);
        ports.drive(registers.childMask & ~registers.requestMask, Tx.DATA_PREFIX);
        ports.drive(registers.parentMask, REQUEST);
    }

    private static int lowestRequest(PhyRegisters registers, Ports ports) {
        return Integer.lowestOneBit(registers.childMask & ports.sensing(RX_REQUEST));
    }

    private static @Nullable PhyState exitA1(PhyRegisters registers, Ports ports) {
        if (ports.senses(registers.parentMask, Rx.DATA_PREFIX)) return RX_RECEIVE;
        if (!ports.senses(registers.parentMask, RX_GRANT)) return null;
        int requestMask = registers.requestMask;
        if (requestMask == 0) return TX_TRANSMIT;
        return ports.senses(requestMask, RX_REQUEST) ? A2_GRANT : A0_IDLE;
    }

    // A2: grant

    private static void enterA2(PhyRegisters registers, Ports ports) {
        if (registers.state == A0_IDLE) registers.requestMask = lowestRequest(registers, ports);
        ports.drive(registers.childMask & ~registers.requestMask, Tx.DATA_PREFIX);
        ports.drive(registers.requestMask, Tx.GRANT);
    }

    private static @Nullable PhyState exitA2(PhyRegisters registers, Ports ports) {
        int granted = registers.requestMask;
        if (ports.senses(granted, Rx.DATA_PREFIX)) return RX_RECEIVE;
        return ports.senses(granted, RX_REQUEST_CANCEL) ? A0_IDLE : null;
    }

    // RX: receive

    private static void enterRx(PhyRegisters registers, Ports ports) {
        int from = registers.parentMask;
        if (registers.state == A2_GRANT) from = registers.requestMask;
        else if (!ports.senses(from, Rx.DATA_PREFIX)) from = Integer.lowestOneBit(ports.sensing(Rx.DATA_PREFIX));
        ports.drive(from, Tx.IDLE);
        Repeater.start(registers, from, ports);
    }

    private static @Nullable PhyState exitRx(PhyRegisters registers, Ports ports) {
        return Repeater.receiving(registers, ports) ? null : A0_IDLE;
    }

    // TX: transmit. The prefix puts every other node in RX. Then comes the packet, or else the short reset.

    private static void enterTx(PhyRegisters registers, long tick, Ports ports) {
        ports.drive(registers.active(ports), Tx.DATA_PREFIX);
        registers.transmitStep = PREFIX;
        registers.timerTick = tick + SelfIdentifyPhase.PREFIX_TICKS;
    }

    private static @Nullable PhyState exitTx(PhyRegisters registers, long tick) {
        if (!registers.timerEnded(tick)) return null;
        if (registers.transmitStep == PREFIX && registers.quadletToSend == PhyRegisters.NO_QUADLET)
            return R0_RESET_START;
        return registers.transmitStep == DATA_END ? A0_IDLE : null;
    }

    /** A PHY obeys the configuration packet that it sends. */
    private static void stayInTx(PhyRegisters registers, long tick, Ports ports) {
        if (!registers.timerEnded(tick)) return;
        if (++registers.transmitStep == PACKET) {
            ports.transmit(registers.active(ports), Repeater.packetOf(registers.quadletToSend));
            ConfigPacket.decode(registers.quadletToSend).ifPresent(registers::obey);
            registers.timerTick += SelfIdentifyPhase.PACKET_TICKS;
        } else {
            ports.transmit(ports.connected(), Ports.NO_PACKET);
            ports.drive(registers.active(ports), Tx.DATA_END);
            registers.quadletToSend = PhyRegisters.NO_QUADLET;
            registers.fairTurn = false;
            registers.timerTick += SelfIdentifyPhase.DATA_END_TICKS;
        }
    }
}
