package treeid.tree.machine;

import static treeid.phy.PhyState.A0_IDLE;
import static treeid.phy.PhyState.S0_SELF_ID_START;
import static treeid.phy.PhyState.S1_SELF_ID_GRANT;
import static treeid.phy.PhyState.S2_SELF_ID_RECEIVE;
import static treeid.phy.PhyState.S3_SEND_SPEED;
import static treeid.phy.PhyState.S4_SELF_ID_TRANSMIT;

import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import treeid.phy.Phy;
import treeid.phy.PhyState;
import treeid.phy.Ports;
import treeid.phy.Rx;
import treeid.phy.Tx;
import treeid.phy.bus.Chip;
import treeid.tree.selfid.SelfId;

/** Ref: IEEE 1394, the self-identify state machine. */
final class SelfIdentifyPhase {
    /** MIN_PACKET_SEPARATION. It is also more than MIN_DATA_PREFIX, so it serves before the first packet too. */
    static final int PREFIX_TICKS = 17;

    /** 64 bits at S100. */
    static final int PACKET_TICKS = 32;

    static final int DATA_END_TICKS = 12;
    private static final int SPEED_SIGNAL_TICKS = 5;

    /** TX_IDENT_DONE shares its code with TX_CHILD_NOTIFY. */
    private static final Tx IDENT_DONE = Tx.CHILD_NOTIFY;

    private SelfIdentifyPhase() {}

    static void enter(PhyState next, PhyRegisters registers, long tick, Ports ports) {
        ports.drive(ports.connected(), Tx.IDLE);
        registers.startMaxArbStateTime(tick);
        if (!registers.selfIdEnabled) return;
        Repeater.stop(registers, ports);
        switch (next) {
            case S0_SELF_ID_START -> enterS0(registers, ports);
            case S1_SELF_ID_GRANT -> enterS1(registers, ports);
            case S2_SELF_ID_RECEIVE -> enterS2(registers, ports);
            case S3_SEND_SPEED -> enterS3(registers, tick);
            case S4_SELF_ID_TRANSMIT -> enterS4(registers, tick, ports);
            default -> throw new AssertionError(next);
        }
    }

    static @Nullable PhyState exit(PhyRegisters registers, long tick, Ports ports) {
        if (!registers.selfIdEnabled) return null;
        return switch (registers.state) {
            case S0_SELF_ID_START -> exitS0(registers, ports);
            case S1_SELF_ID_GRANT -> exitS1(registers, ports);
            case S2_SELF_ID_RECEIVE -> exitS2(registers, ports);
            case S3_SEND_SPEED -> exitS3(registers, tick);
            case S4_SELF_ID_TRANSMIT -> exitS4(registers, tick, ports);
            default -> throw new AssertionError(registers.state);
        };
    }

    static void stay(PhyRegisters registers, long tick, Ports ports) {
        if (registers.state == S2_SELF_ID_RECEIVE) stayInS2(registers, ports);
        else if (registers.state == S4_SELF_ID_TRANSMIT) stayInS4(registers, tick, ports);
    }

    // S0: self-ID start

    private static void enterS0(PhyRegisters registers, Ports ports) {
        ports.drive(registers.identifiedMask, Tx.DATA_PREFIX);
    }

    private static @Nullable PhyState exitS0(PhyRegisters registers, Ports ports) {
        if (registers.parentMask == 0 || ports.senses(registers.parentMask, Rx.SELF_ID_GRANT)) return S1_SELF_ID_GRANT;
        return ports.senses(registers.parentMask, Rx.DATA_PREFIX) ? S2_SELF_ID_RECEIVE : null;
    }

    // S1: self-ID grant

    private static void enterS1(PhyRegisters registers, Ports ports) {
        ports.drive(ports.connected(), Tx.DATA_PREFIX);
        ports.drive(lowestUnidentifiedChild(registers), Tx.GRANT);
    }

    private static @Nullable PhyState exitS1(PhyRegisters registers, Ports ports) {
        if (lowestUnidentifiedChild(registers) == 0) return S4_SELF_ID_TRANSMIT;
        return ports.senses(lowestUnidentifiedChild(registers), Rx.DATA_PREFIX) ? S2_SELF_ID_RECEIVE : null;
    }

    private static int lowestUnidentifiedChild(PhyRegisters registers) {
        return Integer.lowestOneBit(registers.childMask & ~registers.identifiedMask);
    }

    // S2: self-ID receive

    private static void enterS2(PhyRegisters registers, Ports ports) {
        registers.senderCounted = false;
        boolean granted = registers.state == S1_SELF_ID_GRANT;
        Repeater.start(registers, granted ? lowestUnidentifiedChild(registers) : registers.parentMask, ports);
    }

    private static @Nullable PhyState exitS2(PhyRegisters registers, Ports ports) {
        if (Repeater.receiving(registers, ports)) return null;
        boolean childDone =
                registers.receiveMask != registers.parentMask && ports.senses(registers.receiveMask, Rx.IDENT_DONE);
        return childDone ? S3_SEND_SPEED : S0_SELF_ID_START;
    }

    /** A node's ID is the number of nodes that it hears before its turn. */
    private static void stayInS2(PhyRegisters registers, Ports ports) {
        Repeater.repeat(registers, ports);
        if (registers.senderCounted || registers.repeatedPacket == Ports.NO_PACKET) return;
        registers.senderCounted = SelfId.packetNumberOf(Repeater.quadletOf(registers.repeatedPacket)) == 0;
        if (registers.senderCounted) registers.phyId = Math.min(registers.phyId + 1, SelfId.BROADCAST_ID);
    }

    // S3: send speed

    private static void enterS3(PhyRegisters registers, long tick) {
        registers.identifiedMask |= registers.receiveMask;
        registers.timerTick = tick + SPEED_SIGNAL_TICKS;
    }

    private static @Nullable PhyState exitS3(PhyRegisters registers, long tick) {
        return registers.timerEnded(tick) ? S0_SELF_ID_START : null;
    }

    // S4: self-ID transmit. Its steps are a prefix and a packet for each quadlet, then DATA_END, then IDENT_DONE.

    private static void enterS4(PhyRegisters registers, long tick, Ports ports) {
        Chip chip = registers.node.chip().withGapCount(registers.gapCount);
        registers.initialising = false;
        List<Integer> own =
                new SelfId(registers.phyId, chip, registers.initiatedReset, portStatus(registers)).quadlets();
        own.forEach(registers::addSelfId);
        registers.ownPackets = own.size();
        registers.transmitStep = 0;
        registers.timerTick = tick;
        beginTransmitStep(registers, ports);
    }

    private static @Nullable PhyState exitS4(PhyRegisters registers, long tick, Ports ports) {
        if (registers.transmitStep + (registers.timerEnded(tick) ? 1 : 0) <= dataEndStep(registers)) return null;
        if (registers.parentMask == 0) return A0_IDLE;
        // IDENT_DONE may begin only at this edge, and the DATA_END before it senses itself as a prefix.
        Tx parent = ports.heard(Integer.numberOfTrailingZeros(registers.parentMask));
        return IDENT_DONE.against(parent) == Rx.DATA_PREFIX ? A0_IDLE : null;
    }

    private static void stayInS4(PhyRegisters registers, long tick, Ports ports) {
        if (!registers.timerEnded(tick)) return;
        registers.transmitStep++;
        beginTransmitStep(registers, ports);
    }

    private static void beginTransmitStep(PhyRegisters registers, Ports ports) {
        int step = registers.transmitStep;
        if (step > dataEndStep(registers)) {
            ports.drive(registers.childMask, Tx.IDLE);
            ports.drive(registers.parentMask, IDENT_DONE);
            registers.timerTick = Phy.NEVER;
        } else if (step % 2 == 0) {
            boolean last = step == dataEndStep(registers);
            ports.transmit(ports.connected(), Ports.NO_PACKET);
            ports.drive(ports.connected(), last ? Tx.DATA_END : Tx.DATA_PREFIX);
            registers.timerTick += last ? DATA_END_TICKS : PREFIX_TICKS;
        } else {
            int quadlet = registers.selfIds.get(registers.selfIds.size() - registers.ownPackets + step / 2);
            ports.transmit(ports.connected(), Repeater.packetOf(quadlet));
            registers.timerTick += PACKET_TICKS;
        }
    }

    private static int dataEndStep(PhyRegisters registers) {
        return 2 * registers.ownPackets;
    }

    private static List<SelfId.Port> portStatus(PhyRegisters registers) {
        Chip chip = registers.node.chip();
        return IntStream.range(0, Math.max(1, Math.max(registers.node.portCount(), chip.ports())))
                .map(port -> 1 << port)
                .mapToObj(mask -> {
                    if ((registers.childMask & mask) != 0) return SelfId.Port.CHILD;
                    if (registers.parentMask == mask) return SelfId.Port.PARENT;
                    return (chip.absentPorts() & mask) != 0 ? SelfId.Port.ABSENT : SelfId.Port.UNCONNECTED;
                })
                .toList();
    }
}
