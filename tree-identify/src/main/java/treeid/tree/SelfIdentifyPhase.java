package treeid.tree;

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

    static void enter(PhyState next, PhyRegisters phy, long tick, Ports ports) {
        ports.drive(ports.connected(), Tx.IDLE);
        phy.startMaxArbStateTime(tick);
        if (!phy.selfIdEnabled) return;
        Repeater.stop(phy, ports);
        switch (next) {
            case S0_SELF_ID_START -> enterS0(phy, ports);
            case S1_SELF_ID_GRANT -> enterS1(phy, ports);
            case S2_SELF_ID_RECEIVE -> enterS2(phy, ports);
            case S3_SEND_SPEED -> enterS3(phy, tick);
            case S4_SELF_ID_TRANSMIT -> enterS4(phy, tick, ports);
            default -> throw new AssertionError(next);
        }
    }

    static @Nullable PhyState exit(PhyRegisters phy, long tick, Ports ports) {
        if (!phy.selfIdEnabled) return null;
        return switch (phy.state) {
            case S0_SELF_ID_START -> exitS0(phy, ports);
            case S1_SELF_ID_GRANT -> exitS1(phy, ports);
            case S2_SELF_ID_RECEIVE -> exitS2(phy, ports);
            case S3_SEND_SPEED -> exitS3(phy, tick);
            case S4_SELF_ID_TRANSMIT -> exitS4(phy, tick, ports);
            default -> throw new AssertionError(phy.state);
        };
    }

    static void stay(PhyRegisters phy, long tick, Ports ports) {
        if (phy.state == S2_SELF_ID_RECEIVE) stayInS2(phy, ports);
        else if (phy.state == S4_SELF_ID_TRANSMIT) stayInS4(phy, tick, ports);
    }

    // S0: self-ID start

    private static void enterS0(PhyRegisters phy, Ports ports) {
        ports.drive(phy.identifiedMask, Tx.DATA_PREFIX);
    }

    private static @Nullable PhyState exitS0(PhyRegisters phy, Ports ports) {
        if (phy.parentMask == 0 || ports.senses(phy.parentMask, Rx.SELF_ID_GRANT)) return S1_SELF_ID_GRANT;
        return ports.senses(phy.parentMask, Rx.DATA_PREFIX) ? S2_SELF_ID_RECEIVE : null;
    }

    // S1: self-ID grant

    private static void enterS1(PhyRegisters phy, Ports ports) {
        ports.drive(ports.connected(), Tx.DATA_PREFIX);
        ports.drive(lowestUnidentifiedChild(phy), Tx.GRANT);
    }

    private static @Nullable PhyState exitS1(PhyRegisters phy, Ports ports) {
        if (lowestUnidentifiedChild(phy) == 0) return S4_SELF_ID_TRANSMIT;
        return ports.senses(lowestUnidentifiedChild(phy), Rx.DATA_PREFIX) ? S2_SELF_ID_RECEIVE : null;
    }

    private static int lowestUnidentifiedChild(PhyRegisters phy) {
        return Integer.lowestOneBit(phy.childMask & ~phy.identifiedMask);
    }

    // S2: self-ID receive

    private static void enterS2(PhyRegisters phy, Ports ports) {
        phy.senderCounted = false;
        Repeater.start(phy, phy.state == S1_SELF_ID_GRANT ? lowestUnidentifiedChild(phy) : phy.parentMask, ports);
    }

    private static @Nullable PhyState exitS2(PhyRegisters phy, Ports ports) {
        if (Repeater.receiving(phy, ports)) return null;
        boolean childDone = phy.receiveMask != phy.parentMask && ports.senses(phy.receiveMask, Rx.IDENT_DONE);
        return childDone ? S3_SEND_SPEED : S0_SELF_ID_START;
    }

    /** A node's ID is the number of nodes that it hears before its turn. */
    private static void stayInS2(PhyRegisters phy, Ports ports) {
        Repeater.repeat(phy, ports);
        if (phy.senderCounted || phy.repeatedPacket == Ports.NO_PACKET) return;
        phy.senderCounted = SelfId.packetNumberOf(Repeater.quadletOf(phy.repeatedPacket)) == 0;
        if (phy.senderCounted) phy.phyId = Math.min(phy.phyId + 1, SelfId.BROADCAST_ID);
    }

    // S3: send speed

    private static void enterS3(PhyRegisters phy, long tick) {
        phy.identifiedMask |= phy.receiveMask;
        phy.timerTick = tick + SPEED_SIGNAL_TICKS;
    }

    private static @Nullable PhyState exitS3(PhyRegisters phy, long tick) {
        return phy.timerEnded(tick) ? S0_SELF_ID_START : null;
    }

    // S4: self-ID transmit. Its steps are a prefix and a packet for each quadlet, then DATA_END, then IDENT_DONE.

    private static void enterS4(PhyRegisters phy, long tick, Ports ports) {
        Chip chip = phy.node.chip();
        if (phy.arbitration != null) {
            chip = chip.withGapCount(phy.arbitration.gapCount);
            phy.arbitration.initialising = false;
        }
        List<Integer> own = new SelfId(phy.phyId, chip, phy.initiatedReset, portStatus(phy)).quadlets();
        own.forEach(phy::addSelfId);
        phy.ownPackets = own.size();
        phy.transmitStep = 0;
        phy.timerTick = tick;
        beginTransmitStep(phy, ports);
    }

    private static @Nullable PhyState exitS4(PhyRegisters phy, long tick, Ports ports) {
        if (phy.transmitStep + (phy.timerEnded(tick) ? 1 : 0) <= dataEndStep(phy)) return null;
        if (phy.parentMask == 0) return A0_IDLE;
        // IDENT_DONE may begin only at this edge, and the DATA_END before it senses itself as a prefix.
        Tx parent = ports.heard(Integer.numberOfTrailingZeros(phy.parentMask));
        return IDENT_DONE.against(parent) == Rx.DATA_PREFIX ? A0_IDLE : null;
    }

    private static void stayInS4(PhyRegisters phy, long tick, Ports ports) {
        if (!phy.timerEnded(tick)) return;
        phy.transmitStep++;
        beginTransmitStep(phy, ports);
    }

    private static void beginTransmitStep(PhyRegisters phy, Ports ports) {
        int step = phy.transmitStep;
        if (step > dataEndStep(phy)) {
            ports.drive(phy.childMask, Tx.IDLE);
            ports.drive(phy.parentMask, IDENT_DONE);
            phy.timerTick = Phy.NEVER;
        } else if (step % 2 == 0) {
            boolean last = step == dataEndStep(phy);
            ports.transmit(ports.connected(), Ports.NO_PACKET);
            ports.drive(ports.connected(), last ? Tx.DATA_END : Tx.DATA_PREFIX);
            phy.timerTick += last ? DATA_END_TICKS : PREFIX_TICKS;
        } else {
            int quadlet = phy.selfIds.get(phy.selfIds.size() - phy.ownPackets + step / 2);
            ports.transmit(ports.connected(), Repeater.packetOf(quadlet));
            phy.timerTick += PACKET_TICKS;
        }
    }

    private static int dataEndStep(PhyRegisters phy) {
        return 2 * phy.ownPackets;
    }

    private static List<SelfId.Port> portStatus(PhyRegisters phy) {
        Chip chip = phy.node.chip();
        return IntStream.range(0, Math.max(1, Math.max(phy.node.portCount(), chip.ports())))
                .map(port -> 1 << port)
                .mapToObj(mask -> {
                    if ((phy.childMask & mask) != 0) return SelfId.Port.CHILD;
                    if (phy.parentMask == mask) return SelfId.Port.PARENT;
                    return (chip.absentPorts() & mask) != 0 ? SelfId.Port.ABSENT : SelfId.Port.UNCONNECTED;
                })
                .toList();
    }
}
