package treeid.phy;

import java.util.Arrays;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A node's ports, as its {@link Phy} sees them at one clock edge. A set of ports is an {@code int} with bit <i>n</i>
 * for port <i>n</i>. A drive holds until it is changed.
 */
public abstract class Ports {
    /** Stands for "no packet". No real packet is zero, since half of it is the inverse of the other half. */
    public static final long NO_PACKET = 0;

    // One pair's level on every port, as two bit masks: "driven" in the low word and "driven to 1" in the high one.
    // The cable crosses the pairs, so peerTpa is what the peer drives on its TPB.
    private long ownTpa;
    private long ownTpb;
    private long peerTpa;
    private long peerTpb;
    private int connected;
    private int changed;
    private int connectionChanges;
    private long @Nullable [] packetsOut;
    private long @Nullable [] packetsIn;

    /** For whatever drives a {@link Phy}: an engine, or the far end of a serial line. */
    protected Ports() {}

    /** The ports that have a cable plugged in. */
    public final int connected() {
        return connected;
    }

    /** How often a cable has been plugged or unplugged since power-up. It shows a change that was undone between two edges. */
    public final int connectionChanges() {
        return connectionChanges;
    }

    /** The connected ports that sense the given state. A port's own drive mixes in at once. */
    public final int sensing(Rx state) {
        long differs = ((ownTpa | peerTpa) ^ state.tpaPlanes) | ((ownTpb | peerTpb) ^ state.tpbPlanes);
        return connected & ~ports(differs);
    }

    /** Whether any of a set of ports senses the given state. */
    public final boolean senses(int ports, Rx state) {
        return (sensing(state) & ports) != 0;
    }

    public final Rx sensed(int port) {
        return driven(port).against(heard(port));
    }

    /** The peer's drive as it has come through cable and synchroniser, before it mixes with this port's own. */
    public final Tx heard(int port) {
        return Tx.of(level(peerTpb, port), level(peerTpa, port));
    }

    public final Tx driven(int port) {
        return Tx.of(level(ownTpa, port), level(ownTpb, port));
    }

    /** Drives a state on a set of ports. */
    public final void drive(int ports, Tx state) {
        long planes = planes(ports);
        long flipTpa = (ownTpa ^ state.tpaPlanes) & planes;
        long flipTpb = (ownTpb ^ state.tpbPlanes) & planes;
        ownTpa ^= flipTpa;
        ownTpb ^= flipTpb;
        changed |= ports(flipTpa | flipTpb);
    }

    /** Puts a PHY packet (a quadlet, then its inverse) on a set of ports, until {@link #NO_PACKET} takes it off. */
    public final void transmit(int ports, long packet) {
        for (int rest = ports; rest != 0; rest &= rest - 1) {
            int port = Integer.numberOfTrailingZeros(rest);
            if (transmitted(port) == packet) continue;
            packetsOut = with(packetsOut, port, packet);
            changed |= 1 << port;
        }
    }

    public final long transmitted(int port) {
        return packetsOut == null || port >= packetsOut.length ? NO_PACKET : packetsOut[port];
    }

    public final long received(int port) {
        return packetsIn == null || port >= packetsIn.length ? NO_PACKET : packetsIn[port];
    }

    /**
     * The last tick that no new input can reach, so long as this node drives what it drove before this edge. A PHY may
     * run ahead to it, but must stop at any change of drive or state, and ask to be run at that tick to show it.
     */
    public abstract long horizonTick();

    /** Sets every line to Z and says which ports have a cable. */
    protected final void clear(int connectedPorts) {
        ownTpa = ownTpb = peerTpa = peerTpb = 0;
        changed = 0;
        connectionChanges = 0;
        connected = connectedPorts;
        if (packetsOut != null) Arrays.fill(packetsOut, NO_PACKET);
        if (packetsIn != null) Arrays.fill(packetsIn, NO_PACKET);
    }

    /** Saves or restores what every port drives and hears: each value is handed over, and replaced by the answer. */
    protected final void transferLines(LongUnaryOperator words) {
        ownTpa = words.applyAsLong(ownTpa);
        ownTpb = words.applyAsLong(ownTpb);
        peerTpa = words.applyAsLong(peerTpa);
        peerTpb = words.applyAsLong(peerTpb);
        connected = (int) words.applyAsLong(connected);
        connectionChanges = (int) words.applyAsLong(connectionChanges);
        int packetPorts =
                Math.max(packetsOut == null ? 0 : packetsOut.length, packetsIn == null ? 0 : packetsIn.length);
        // The arrays never shrink. A port that they have gained since the save had no packet then.
        long savedPorts = words.applyAsLong(packetPorts);
        for (int port = 0; port < packetPorts; port++) {
            packetsOut = with(packetsOut, port, port < savedPorts ? words.applyAsLong(transmitted(port)) : NO_PACKET);
            packetsIn = with(packetsIn, port, port < savedPorts ? words.applyAsLong(received(port)) : NO_PACKET);
        }
    }

    /** Gives a port a cable or takes it away. Either way its lines start again from Z. */
    protected final void connect(int port, boolean plugged) {
        drive(1 << port, Tx.IDLE);
        transmit(1 << port, NO_PACKET);
        hear(port, Tx.IDLE);
        changed &= ~(1 << port);
        connectionChanges++;
        connected = plugged ? connected | (1 << port) : connected & ~(1 << port);
    }

    /** Whether a drive or packet may have changed at this edge. */
    public final boolean outputChanged() {
        return changed != 0;
    }

    /** The ports whose drive or packet was changed since the last call. */
    protected final int takeChanged() {
        int ports = changed;
        changed = 0;
        return ports;
    }

    /** A port's drive in the packed form that {@link #hear(int, long, long)} takes; IDLE is 0. */
    protected final long signal(int port) {
        long mask = planes(1);
        return ((ownTpa >>> port) & mask) | (((ownTpb >>> port) & mask) << 1);
    }

    /** Whether a packed drive has a 1 on either pair. */
    protected static boolean hasOne(long signal) {
        return signal >>> Integer.SIZE != 0;
    }

    protected final void hear(int port, long signal, long packet) {
        long mask = planes(1);
        peerTpb = (peerTpb & ~(mask << port)) | ((signal & mask) << port);
        peerTpa = (peerTpa & ~(mask << port)) | (((signal >>> 1) & mask) << port);
        if (packet != received(port)) packetsIn = with(packetsIn, port, packet);
    }

    /** Lets a port hear its peer drive a state. */
    protected final void hear(int port, Tx peer) {
        long mask = planes(1);
        hear(port, (peer.tpaPlanes & mask) | ((peer.tpbPlanes & mask) << 1), NO_PACKET);
    }

    private static long[] with(long @Nullable [] packets, int port, long packet) {
        long[] room = packets == null ? new long[port + 1] : packets;
        if (port >= room.length) room = Arrays.copyOf(room, port + 1);
        room[port] = packet;
        return room;
    }

    private static long planes(int ports) {
        return Integer.toUnsignedLong(ports) | ((long) ports << 32);
    }

    private static int ports(long planes) {
        return (int) (planes | (planes >>> 32));
    }

    private static Level level(long planes, int port) {
        if (((planes >>> (32 + port)) & 1) != 0) return Level.ONE;
        return ((planes >>> port) & 1) != 0 ? Level.ZERO : Level.Z;
    }
}
