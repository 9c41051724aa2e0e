package treeid.tree;

import static treeid.phy.PhyState.A0_IDLE;
import static treeid.phy.PhyState.A1_REQUEST;
import static treeid.phy.PhyState.A2_GRANT;
import static treeid.phy.PhyState.R0_RESET_START;
import static treeid.phy.PhyState.RX_RECEIVE;
import static treeid.phy.PhyState.TX_TRANSMIT;

import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import treeid.phy.ArbitrationStatus.Gap;
import treeid.phy.Phy;
import treeid.phy.PhyState;
import treeid.phy.Ports;
import treeid.phy.Rx;
import treeid.phy.Tx;

/**
 * Ref: IEEE 1394, normal arbitration, as far as a PHY packet or a short reset needs it. A node asks its parent, the root
 * grants, and a prefix holds all other branches off. Without {@link ArbitrationRegisters} a PHY only idles and repeats
 * the later nodes' self-IDs.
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

    static void enter(PhyState next, PhyRegisters phy, long tick, Ports ports) {
        if (phy.arbitration != null) phy.arbitration.gap = Gap.NONE;
        if (next != A0_IDLE) phy.startMaxArbStateTime(tick);
        switch (next) {
            case A0_IDLE -> enterA0(phy, tick, ports);
            case A1_REQUEST -> enterA1(phy, tick, ports);
            case A2_GRANT -> enterA2(phy, ports);
            case RX_RECEIVE -> enterRx(phy, ports);
            case TX_TRANSMIT -> enterTx(phy, tick, ports);
            default -> throw new AssertionError(next);
        }
    }

    static @Nullable PhyState exit(PhyRegisters phy, long tick, Ports ports) {
        return switch (phy.state) {
            case A0_IDLE -> exitA0(phy, tick, ports);
            case A1_REQUEST -> exitA1(phy, ports);
            case A2_GRANT -> exitA2(phy, ports);
            case RX_RECEIVE -> exitRx(phy, ports);
            case TX_TRANSMIT -> exitTx(phy, tick);
            default -> throw new AssertionError(phy.state);
        };
    }

    static void stay(PhyRegisters phy, long tick, Ports ports) {
        if (phy.state == RX_RECEIVE) Repeater.repeat(phy, ports);
        else if (phy.state == TX_TRANSMIT) stayInTx(phy, tick, ports);
        else if (phy.state == A0_IDLE && arbitrates(phy)) stayInA0(phy, tick);
    }

    /** Not before the first reset, when there is no tree. */
    private static boolean arbitrates(PhyRegisters phy) {
        return phy.arbitration != null && phy.arbitration.idleSinceTick != Phy.NEVER;
    }

    private static ArbitrationRegisters registers(PhyRegisters phy) {
        return Objects.requireNonNull(phy.arbitration);
    }

    // The gaps, in ticks of idleness. A request waits a little longer than its gap, so that all nodes have seen that.

    private static int subactionGap(ArbitrationRegisters bus) {
        return 14 + 8 * bus.gapCount;
    }

    private static int arbitrationResetGap(ArbitrationRegisters bus) {
        return 26 + 16 * bus.gapCount;
    }

    private static int arbDelay(ArbitrationRegisters bus) {
        return 2 * bus.gapCount;
    }

    // A0: idle

    private static void enterA0(PhyRegisters phy, long tick, Ports ports) {
        Repeater.stop(phy, ports);
        ports.drive(ports.connected(), Tx.IDLE);
        if (phy.arbitration == null) return;
        phy.arbitration.idleSinceTick = tick;
        stayInA0(phy, tick);
    }

    private static @Nullable PhyState exitA0(PhyRegisters phy, long tick, Ports ports) {
        if (!arbitrates(phy)) {
            // The timer then runs only at power-up, in a node that starts the reset.
            if (phy.timerEnded(tick)) return R0_RESET_START;
            return ports.senses(phy.parentMask, Rx.DATA_PREFIX) ? RX_RECEIVE : null;
        }
        if (ports.sensing(Rx.DATA_PREFIX) != 0) return RX_RECEIVE;
        boolean root = phy.parentMask == 0;
        if (mayAsk(registers(phy), tick)) return root ? TX_TRANSMIT : A1_REQUEST;
        if (ports.senses(phy.childMask, RX_REQUEST)) return root ? A2_GRANT : A1_REQUEST;
        return null;
    }

    /** At one instant after the subaction gap, or at any time after the arbitration reset gap. ISBR needs no fair turn. */
    private static boolean mayAsk(ArbitrationRegisters bus, long tick) {
        long idleTicks = tick - bus.idleSinceTick;
        return bus.wantsBus()
                && (idleTicks >= arbitrationResetGap(bus) + arbDelay(bus)
                        || (idleTicks == subactionGap(bus) + arbDelay(bus) && (bus.isbr || bus.fairTurn)));
    }

    /** Notes the gaps as they pass, and sets the timer to the next moment that matters. */
    private static void stayInA0(PhyRegisters phy, long tick) {
        ArbitrationRegisters bus = registers(phy);
        long idleTicks = tick - bus.idleSinceTick;
        if (idleTicks >= subactionGap(bus)) {
            bus.gap = idleTicks >= arbitrationResetGap(bus) ? Gap.ARBITRATION_RESET : Gap.SUBACTION;
            bus.selfIdComplete = true;
            bus.fairTurn |= bus.gap == Gap.ARBITRATION_RESET;
        }
        int delay = bus.wantsBus() ? arbDelay(bus) : 0;
        phy.timerTick = IntStream.of(
                        subactionGap(bus),
                        subactionGap(bus) + delay,
                        arbitrationResetGap(bus),
                        arbitrationResetGap(bus) + delay)
                .filter(ticks -> ticks > idleTicks)
                .mapToLong(ticks -> bus.idleSinceTick + ticks)
                .min()
                .orElse(Phy.NEVER);
    }

    // A1: request

    /** The node's own request comes first, and then that of its lowest port. */
    private static void enterA1(PhyRegisters phy, long tick, Ports ports) {
        ArbitrationRegisters bus = registers(phy);
        bus.requestMask = mayAsk(bus, tick) ? 0 : lowestRequest(phy, ports);
        ports.drive(phy.childMask & ~bus.requestMask, Tx.DATA_PREFIX);
        ports.drive(phy.parentMask, REQUEST);
    }

    private static int lowestRequest(PhyRegisters phy, Ports ports) {
        return Integer.lowestOneBit(phy.childMask & ports.sensing(RX_REQUEST));
    }

    private static @Nullable PhyState exitA1(PhyRegisters phy, Ports ports) {
        if (ports.senses(phy.parentMask, Rx.DATA_PREFIX)) return RX_RECEIVE;
        if (!ports.senses(phy.parentMask, RX_GRANT)) return null;
        int requestMask = registers(phy).requestMask;
        if (requestMask == 0) return TX_TRANSMIT;
        return ports.senses(requestMask, RX_REQUEST) ? A2_GRANT : A0_IDLE;
    }

    // A2: grant

    private static void enterA2(PhyRegisters phy, Ports ports) {
        ArbitrationRegisters bus = registers(phy);
        if (phy.state == A0_IDLE) bus.requestMask = lowestRequest(phy, ports);
        ports.drive(phy.childMask & ~bus.requestMask, Tx.DATA_PREFIX);
        ports.drive(bus.requestMask, Tx.GRANT);
    }

    private static @Nullable PhyState exitA2(PhyRegisters phy, Ports ports) {
        int granted = registers(phy).requestMask;
        if (ports.senses(granted, Rx.DATA_PREFIX)) return RX_RECEIVE;
        return ports.senses(granted, RX_REQUEST_CANCEL) ? A0_IDLE : null;
    }

    // RX: receive

    private static void enterRx(PhyRegisters phy, Ports ports) {
        int from = phy.parentMask;
        if (phy.state == A2_GRANT) from = registers(phy).requestMask;
        else if (!ports.senses(from, Rx.DATA_PREFIX)) from = Integer.lowestOneBit(ports.sensing(Rx.DATA_PREFIX));
        ports.drive(from, Tx.IDLE);
        Repeater.start(phy, from, ports);
    }

    private static @Nullable PhyState exitRx(PhyRegisters phy, Ports ports) {
        return Repeater.receiving(phy, ports) ? null : A0_IDLE;
    }

    // TX: transmit. The prefix puts every other node in RX. Then comes the packet, or else the short reset.

    private static void enterTx(PhyRegisters phy, long tick, Ports ports) {
        ports.drive(ports.connected(), Tx.DATA_PREFIX);
        phy.transmitStep = PREFIX;
        phy.timerTick = tick + SelfIdentifyPhase.PREFIX_TICKS;
    }

    private static @Nullable PhyState exitTx(PhyRegisters phy, long tick) {
        if (!phy.timerEnded(tick)) return null;
        if (phy.transmitStep == PREFIX && registers(phy).quadletToSend == ArbitrationRegisters.NO_QUADLET)
            return R0_RESET_START;
        return phy.transmitStep == DATA_END ? A0_IDLE : null;
    }

    /** A PHY obeys the configuration packet that it sends. */
    private static void stayInTx(PhyRegisters phy, long tick, Ports ports) {
        if (!phy.timerEnded(tick)) return;
        ArbitrationRegisters bus = registers(phy);
        if (++phy.transmitStep == PACKET) {
            ports.transmit(ports.connected(), Repeater.packetOf(bus.quadletToSend));
            ConfigPacket.decode(bus.quadletToSend).ifPresent(packet -> bus.obey(packet, phy.phyId));
            phy.timerTick += SelfIdentifyPhase.PACKET_TICKS;
        } else {
            ports.transmit(ports.connected(), Ports.NO_PACKET);
            ports.drive(ports.connected(), Tx.DATA_END);
            bus.quadletToSend = ArbitrationRegisters.NO_QUADLET;
            bus.fairTurn = false;
            phy.timerTick += SelfIdentifyPhase.DATA_END_TICKS;
        }
    }
}
