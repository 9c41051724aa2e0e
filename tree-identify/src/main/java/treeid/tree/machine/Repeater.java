package treeid.tree.machine;

import treeid.phy.Ports;
import treeid.phy.Rx;
import treeid.phy.Tx;
import treeid.tree.selfid.ConfigPacket;
import treeid.tree.selfid.SelfId;

/** Passes the packets that come in on one port on to all the others, as S2 and RX do. */
final class Repeater {
    /** RX_DATA_END shares its code with RX_PARENT_HANDSHAKE. */
    private static final Rx DATA_END = Rx.PARENT_HANDSHAKE;

    private Repeater() {}

    static void start(PhyRegisters registers, int receiveMask, Ports ports) {
        registers.receiveMask = receiveMask;
        registers.repeatedPacket = Ports.NO_PACKET;
        registers.dataEndSensed = false;
        ports.drive(registers.active(ports) & ~receiveMask, Tx.DATA_PREFIX);
    }

    /** A prefix that follows DATA_END belongs to another node's packet. */
    static boolean receiving(PhyRegisters registers, Ports ports) {
        return ports.senses(registers.receiveMask, DATA_END)
                || (ports.senses(registers.receiveMask, Rx.DATA_PREFIX) && !registers.dataEndSensed);
    }

    /** One edge, while {@link #receiving} holds. */
    static void repeat(PhyRegisters registers, Ports ports) {
        int others = registers.active(ports) & ~registers.receiveMask;
        registers.dataEndSensed = ports.senses(registers.receiveMask, DATA_END);
        long packet = registers.dataEndSensed
                ? Ports.NO_PACKET
                : ports.received(Integer.numberOfTrailingZeros(registers.receiveMask));
        if (packet != Ports.NO_PACKET && packet != registers.repeatedPacket) take(registers, quadletOf(packet));
        registers.repeatedPacket = packet;
        ports.transmit(others, packet);
        if (registers.dataEndSensed) ports.drive(others, Tx.DATA_END);
    }

    private static void take(PhyRegisters registers, int quadlet) {
        if (SelfId.isSelfId(quadlet)) registers.addSelfId(quadlet);
        else ConfigPacket.decode(quadlet).ifPresent(registers::obey);
    }

    /** Takes any packet off the ports. */
    static void stop(PhyRegisters registers, Ports ports) {
        registers.repeatedPacket = Ports.NO_PACKET;
        ports.transmit(ports.connected(), Ports.NO_PACKET);
    }

    static long packetOf(int quadlet) {
        return ((long) quadlet << Integer.SIZE) | Integer.toUnsignedLong(~quadlet);
    }

    static int quadletOf(long packet) {
        return (int) (packet >>> Integer.SIZE);
    }
}
