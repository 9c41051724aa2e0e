package treeid.lab.protocol;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import treeid.lab.Move;

/**
 * The simulator's messages under way, in pooled slots of a primitive array so that a million nodes stay cheap. An own
 * step that a node may take waits here too, as a slot without a message.
 */
final class MessagePool<M> {
    static final int NONE = -1;
    private static final int NODE = 0;
    private static final int PORT = 1;
    private static final int DEPTH = 2;

    /** The slot behind this one in a FIFO channel, or the next free slot. */
    private static final int BEHIND = 3;

    private static final int WIDTH = 4;

    private int[] slots = new int[16 * WIDTH];
    private final List<@Nullable M> messages = new ArrayList<>();
    private int free = NONE;

    /** The slots that can be tried next, as a ring buffer. */
    private int[] ready = new int[16];

    private int first;
    private int count;

    int open(int node, int port, int depth, @Nullable M message) {
        int slot = free;
        if (slot == NONE) {
            slot = messages.size();
            messages.add(message);
            if (slot * WIDTH == slots.length) slots = Arrays.copyOf(slots, 2 * slots.length);
        } else {
            free = behind(slot);
            // A forwarded message gets the slot that it left, and not storing it again spares the collector.
            if (!sameObject(messages.get(slot), message)) messages.set(slot, message);
        }
        slots[slot * WIDTH + NODE] = node;
        slots[slot * WIDTH + PORT] = port;
        slots[slot * WIDTH + DEPTH] = depth;
        slots[slot * WIDTH + BEHIND] = NONE;
        return slot;
    }

    static boolean sameObject(@Nullable Object one, @Nullable Object other) {
        return one == other;
    }

    void close(int slot) {
        queueBehind(slot, free);
        free = slot;
    }

    int node(int slot) {
        return slots[slot * WIDTH + NODE];
    }

    int port(int slot) {
        return slots[slot * WIDTH + PORT];
    }

    int depth(int slot) {
        return slots[slot * WIDTH + DEPTH];
    }

    int behind(int slot) {
        return slots[slot * WIDTH + BEHIND];
    }

    void queueBehind(int slot, int next) {
        slots[slot * WIDTH + BEHIND] = next;
    }

    M message(int slot) {
        return requireNonNull(messages.get(slot));
    }

    int readyCount() {
        return count;
    }

    /** A slot that has been waiting goes first, so that in a synchronous run it keeps its round. */
    void offer(int slot, boolean atFront) {
        if (count == ready.length) {
            int[] larger = new int[2 * count];
            Arrays.setAll(larger, i -> ready[(first + i) & (count - 1)]);
            ready = larger;
            first = 0;
        }
        if (atFront) first = (first - 1) & (ready.length - 1);
        ready[(atFront ? first : first + count) & (ready.length - 1)] = slot;
        count++;
    }

    int peek(int place) {
        return ready[(first + place) & (ready.length - 1)];
    }

    /** Takes the slot at a place among the ready ones; the first moves into the gap. */
    int take(int place) {
        int at = (first + place) & (ready.length - 1);
        int slot = ready[at];
        ready[at] = ready[first];
        first = (first + 1) & (ready.length - 1);
        count--;
        return slot;
    }

    /** Takes the ready slot that a move names, or gives {@link #NONE}. The others keep their order, so positions count from the oldest. */
    int take(Move move) {
        int found = NONE;
        int position = 0;
        for (int left = count; left > 0; left--) {
            int slot = take(0);
            if (node(slot) == move.node() && port(slot) == move.port() && position++ == move.position()) found = slot;
            else offer(slot, false);
        }
        return found;
    }
}
