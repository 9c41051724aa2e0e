package treeid.tree;

import treeid.phy.Ports;
import treeid.phy.Rx;
import treeid.phy.Tx;

/** Passes the packets that come in on one port on to all the others, as S2 and RX do. */
final class Repeater {
    /** RX_DATA_END shares its code with RX_PARENT_HANDSHAKE. */
    private static final Rx DATA_END = Rx.PARENT_HANDSHAKE;

    private Repeater() {}

    static void start(PhyRegisters phy, int receiveMask, Ports ports) {
        phy.receiveMask = receiveMask;
        phy.repeatedPacket = Ports.NO_PACKET;
        phy.dataEndSensed = false;
        ports.drive(ports.connected() & ~receiveMask, Tx.DATA_PREFIX);
    }

    /** A prefix that follows DATA_END belongs to another node's packet. */
    static boolean receiving(PhyRegisters phy, Ports ports) {
        return ports.senses(phy.receiveMask, DATA_END)
                || (ports.senses(phy.receiveMask, Rx.DATA_PREFIX) && !phy.dataEndSensed);
    }

    /** One edge, while {@link #receiving} holds. */
    static void repeat(PhyRegisters phy, Ports ports) {
        int others = ports.connected() & ~phy.receiveMask;
        phy.dataEndSensed = ports.senses(phy.receiveMask, DATA_END);
        long packet =
                phy.dataEndSensed ? Ports.NO_PACKET : ports.received(Integer.numberOfTrailingZeros(phy.receiveMask));
        if (packet != Ports.NO_PACKET && packet != phy.repeatedPacket) take(phy, quadletOf(packet));
        phy.repeatedPacket = packet;
        ports.transmit(others, packet);
        if (phy.dataEndSensed) ports.drive(others, Tx.DATA_END);
    }

    private static void take(PhyRegisters phy, int quadlet) {
        ArbitrationRegisters bus = phy.arbitration;
        if (SelfId.isSelfId(quadlet)) phy.addSelfId(quadlet);
        else if (bus != null) ConfigPacket.decode(quadlet).ifPresent(packet -> bus.obey(packet, phy.phyId));
    }

    /** Takes any packet off the ports. */
    static void stop(PhyRegisters phy, Ports ports) {
        phy.repeatedPacket = Ports.NO_PACKET;
        ports.transmit(ports.connected(), Ports.NO_PACKET);
    }

    static long packetOf(int quadlet) {
        return ((long) quadlet << Integer.SIZE) | Integer.toUnsignedLong(~quadlet);
    }

    static int quadletOf(long packet) {
        return (int) (packet >>> Integer.SIZE);
    }
}
