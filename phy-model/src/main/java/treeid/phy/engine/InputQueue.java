package treeid.phy.engine;

import java.util.Arrays;
import treeid.phy.Phy;

/**
 * The changes on their way to one node, in the order in which it will see them. There is seldom more than one, so the
 * first is kept in fields, which saves the engine a chain of dependent loads at every step.
 */
final class InputQueue {
    /** An entry of {@link #later} is a tick, a port, a signal and a packet. */
    private static final int WIDTH = 4;

    private static final long[] NONE = {};

    private long tick = Phy.NEVER;
    private int port;
    private long signal;
    private long packet;

    /** The other changes, the last to be seen first. */
    private long[] later = NONE;

    private int end;

    void clear() {
        tick = Phy.NEVER;
        end = 0;
    }

    long nextTick() {
        return tick;
    }

    /** The tick of the first change that the node must be run for. */
    long nextWakingTick(NodeRuntime node) {
        if (tick == Phy.NEVER || node.isWokenBy(signal)) return tick;
        for (int at = end - WIDTH; at >= 0; at -= WIDTH) {
            if (node.isWokenBy(later[at + 2])) return later[at];
        }
        return Phy.NEVER;
    }

    /** Queues a change after all others of its tick, so that the later of two on one port prevails. */
    void add(long newTick, int newPort, long newSignal, long newPacket) {
        if (newTick >= tick) {
            int at = end;
            while (at > 0 && later[at - WIDTH] <= newTick) at -= WIDTH;
            insert(at, newTick, newPort, newSignal, newPacket);
            return;
        }
        if (tick != Phy.NEVER) insert(end, tick, port, signal, packet);
        tick = newTick;
        port = newPort;
        signal = newSignal;
        packet = newPacket;
    }

    void deliverFirst(NodeRuntime node) {
        node.deliver(port, signal, packet);
        if (end == 0) {
            tick = Phy.NEVER;
            return;
        }
        end -= WIDTH;
        tick = later[end];
        port = (int) later[end + 1];
        signal = later[end + 2];
        packet = later[end + 3];
    }

    /** Removes one port's changes, and says how many there were. */
    int drop(int droppedPort) {
        if (tick != Phy.NEVER) insert(end, tick, port, signal, packet);
        long[] all = Arrays.copyOf(later, end);
        clear();
        int dropped = 0;
        for (int at = all.length - WIDTH; at >= 0; at -= WIDTH) {
            if (all[at + 1] == droppedPort) dropped++;
            else add(all[at], (int) all[at + 1], all[at + 2], all[at + 3]);
        }
        return dropped;
    }

    private void insert(int at, long newTick, int newPort, long newSignal, long newPacket) {
        if (end == later.length) later = Arrays.copyOf(later, 2 * end + WIDTH);
        if (at < end) System.arraycopy(later, at, later, at + WIDTH, end - at);
        later[at] = newTick;
        later[at + 1] = newPort;
        later[at + 2] = newSignal;
        later[at + 3] = newPacket;
        end += WIDTH;
    }

    /** The queue never shrinks, so it has room for what it once held. */
    void transfer(WordBuffer words) {
        tick = words.transfer(tick);
        if (tick == Phy.NEVER) {
            clear();
            return;
        }
        port = (int) words.transfer(port);
        signal = words.transfer(signal);
        packet = words.transfer(packet);
        end = (int) words.transfer(end);
        for (int at = 0; at < end; at++) later[at] = words.transfer(later[at]);
    }
}
