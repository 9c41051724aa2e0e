package treeid.tree.selfid;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import treeid.phy.PortSets;
import treeid.phy.bus.Chip;

/** What one node's self-ID packets say. This is the one place that knows their bits. The list of ports, and not the chip's own count, decides how many packets there are. */
@SuppressWarnings("EnumOrdinal") // Speeds and ports are declared in the order of their codes.
public record SelfId(int phyId, Chip chip, boolean initiatedReset, List<Port> ports) {
    /** No node may keep this ID: it addresses them all. */
    public static final int BROADCAST_ID = 63;

    private static final int FIRST_PORTS = 3;
    private static final int EXTENDED_PORTS = 8;

    private record Field(int shift, int bits) {
        int of(int quadlet) {
            return (quadlet >>> shift) & ((1 << bits) - 1);
        }

        int holding(int value) {
            return value << shift;
        }

        int holding(boolean value) {
            return holding(value ? 1 : 0);
        }
    }

    private static final int SELF_ID = 2;
    private static final Field KIND = new Field(30, 2);
    private static final Field PHY_ID = new Field(24, 6);
    private static final Field EXTENDED = new Field(23, 1);
    private static final Field LINK = new Field(22, 1);
    private static final Field SEQUENCE = new Field(20, 3);
    private static final Field GAP_COUNT = new Field(16, 6);
    private static final Field SPEED = new Field(14, 2);
    private static final Field DELAY = new Field(12, 2);
    private static final Field CONTENDER = new Field(11, 1);
    private static final Field POWER = new Field(8, 3);
    private static final Field INITIATED = new Field(1, 1);
    private static final Field MORE = new Field(0, 1);

    /** In the order of the packet's codes. */
    public enum Port {
        ABSENT,
        UNCONNECTED,
        PARENT,
        CHILD
    }

    public SelfId {
        Objects.checkIndex(phyId, BROADCAST_ID + 1);
        ports = List.copyOf(ports);
    }

    /** Reads a node's first packet and up to three extended ones, which the caller has found to belong together. */
    public static SelfId decode(List<Integer> quadlets) {
        int first = quadlets.get(0);
        List<Port> ports = new ArrayList<>();
        for (int port = 0; port < Chip.MAX_PORTS && packetOf(port) < quadlets.size(); port++) {
            ports.add(Port.values()[fieldOf(port).of(quadlets.get(packetOf(port)))]);
        }
        // Trailing absent ports are dropped, but each packet keeps one, so that encoding gives as many packets.
        while (ports.size() > 1
                && ports.get(ports.size() - 1) == Port.ABSENT
                && packetOf(ports.size() - 2) == packetOf(ports.size() - 1)) ports.remove(ports.size() - 1);
        int absentPorts = PortSets.where((1 << ports.size()) - 1, port -> ports.get(port) == Port.ABSENT);
        Chip chip = new Chip(
                Chip.Speed.values()[SPEED.of(first)],
                LINK.of(first) == 1,
                CONTENDER.of(first) == 1,
                POWER.of(first),
                GAP_COUNT.of(first),
                DELAY.of(first),
                ports.size(),
                absentPorts);
        return new SelfId(phyIdOf(first), chip, INITIATED.of(first) == 1, ports);
    }

    /** Each node's, from the packets of a bus that a PHY has heard in order. */
    public static List<SelfId> decodeAll(List<Integer> quadlets) {
        List<SelfId> nodes = new ArrayList<>();
        for (int from = 0, to = 1; to <= quadlets.size(); to++) {
            if (continues(quadlets.get(to - 1))) continue;
            nodes.add(decode(quadlets.subList(from, to)));
            from = to;
        }
        return nodes;
    }

    public List<Integer> quadlets() {
        int[] packets = new int[1 + packetOf(Math.max(0, ports.size() - 1))];
        for (int i = 0; i < packets.length; i++) {
            packets[i] = KIND.holding(SELF_ID) | PHY_ID.holding(phyId) | MORE.holding(i < packets.length - 1);
            if (i > 0) packets[i] |= EXTENDED.holding(true) | SEQUENCE.holding(i - 1);
        }
        packets[0] |= LINK.holding(chip.link())
                | GAP_COUNT.holding(chip.gapCount())
                | SPEED.holding(chip.speed().ordinal())
                | DELAY.holding(chip.delayCode())
                | CONTENDER.holding(chip.contender())
                | POWER.holding(chip.powerClass())
                | INITIATED.holding(initiatedReset);
        for (int port = 0; port < ports.size(); port++)
            packets[packetOf(port)] |= fieldOf(port).holding(ports.get(port).ordinal());
        return Arrays.stream(packets).boxed().toList();
    }

    private static int packetOf(int port) {
        return (port + EXTENDED_PORTS - FIRST_PORTS) / EXTENDED_PORTS;
    }

    private static Field fieldOf(int port) {
        return new Field(port < FIRST_PORTS ? 6 - 2 * port : 16 - 2 * ((port - FIRST_PORTS) % EXTENDED_PORTS), 2);
    }

    public static boolean isSelfId(int quadlet) {
        return KIND.of(quadlet) == SELF_ID;
    }

    public static int phyIdOf(int quadlet) {
        return PHY_ID.of(quadlet);
    }

    /** 0 for a node's first packet, and from 1 for its extended ones. */
    public static int packetNumberOf(int quadlet) {
        return EXTENDED.of(quadlet) == 0 ? 0 : 1 + SEQUENCE.of(quadlet);
    }

    /** Whether another packet of the same node follows. */
    public static boolean continues(int quadlet) {
        return MORE.of(quadlet) == 1;
    }
}
