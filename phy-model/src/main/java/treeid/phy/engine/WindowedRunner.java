package treeid.phy.engine;

import java.util.Arrays;
import java.util.stream.LongStream;

/**
 * Runs an unobserved trial without keeping different nodes' edges in order, which costs more than the edges do.
 *
 * <p>No change reaches a peer sooner than the shortest cable and the synchroniser allow. Within a window of that length
 * nodes cannot affect each other, so each runs all its edges there in one go, in order of index. Only the end of a run
 * depends on the order: a state time-out must not overtake the bus coming to rest, nor may a node leave the goal after the
 * last has arrived. This class leaves those edges, and all that follows, to the engine's ordered loop.
 */
final class WindowedRunner {
    /** A set of nodes or of blocks is the bits of a long, so a block has at most 2 to this power of nodes. */
    private static final int LONG_BITS = 6;

    private final SkippingEngine engine;
    private final NodeRuntime[] nodes;
    private final long windowFs;
    private final long[] dueFs;

    /** The earliest moment in each block of nodes, so that a window skips the quiet ones. */
    private final long[] blockFs;

    private final int blockBits;
    private final int[] atGoal;
    private int atGoalCount;
    private boolean metTimeout;

    /** The edge that comes last, by moment and then by index, of those that have been run. */
    private long lastFs;

    private int lastNode;

    WindowedRunner(SkippingEngine engine) {
        this.engine = engine;
        nodes = engine.nodes;

        LongStream syncsFs = Arrays.stream(nodes).mapToLong(node -> node.syncTicks * node.shortestPeriodFs());
        windowFs = engine.bus().leastDelayFs() + syncsFs.min().orElseThrow();
        blockBits = Math.min(LONG_BITS, Math.max(3, (Integer.SIZE - Integer.numberOfLeadingZeros(nodes.length)) / 2));
        dueFs = new long[nodes.length];
        blockFs = new long[1 + ((nodes.length - 1) >> blockBits)];
        atGoal = new int[nodes.length];
    }

    /** At power-up, the last edge that was run is taken to be one before time 0. */
    void restart() {
        lastFs = -1;
        lastNode = 0;
    }

    void transfer(WordBuffer words) {
        lastFs = words.transfer(lastFs);
        lastNode = (int) words.transfer(lastNode);
    }

    /** Returns whether it left out edges that precede the last one run; the engine must run those. */
    boolean run(long limitFs) {
        Arrays.fill(blockFs, Long.MAX_VALUE);
        for (NodeRuntime node : nodes) wake(node.index, node.edgeFs(node.nextTick));
        metTimeout = false;
        atGoalCount = 0;
        for (long startFs = earliestFs(); startFs <= limitFs; startFs = earliestFs()) {
            long endFs = Math.min(limitFs, startFs + windowFs);
            atGoalCount = 0;
            for (int first = 0; first < blockFs.length; first += Long.SIZE) {
                for (long due = due(blockFs, first, Long.SIZE, endFs); due != 0; due &= due - 1)
                    runBlock(first + Long.numberOfTrailingZeros(due), endFs);
            }
            // Nodes at the goal go last, once it is certain that the run does not end in this window.
            for (int i = 0; i < atGoalCount && !metTimeout && !engine.allAtGoal(); i++) {
                runNode(atGoal[i], endFs, true);
                wake(atGoal[i], dueFs[atGoal[i]]);
            }
            if (metTimeout || engine.allAtGoal()) break;
        }
        for (int i = 0; i < atGoalCount; i++) {
            if (passed(dueFs[atGoal[i]], atGoal[i])) return true;
        }
        return metTimeout;
    }

    private long earliestFs() {
        long earliest = Long.MAX_VALUE;
        for (long fs : blockFs) earliest = TournamentQueue.earlier(earliest, fs);
        return earliest;
    }

    /** Which of some moments lie in the window, with bit 0 for the first. It has no branch, since the processor would mispredict one. */
    private static long due(long[] momentsFs, int first, int count, long endFs) {
        long due = 0;
        for (int at = Math.min(momentsFs.length, first + count) - 1; at >= first; at--)
            due = (due << 1) | ((momentsFs[at] - endFs - 1) >>> 63);
        return due;
    }

    private void runBlock(int block, long endFs) {
        int first = block << blockBits;
        for (long due = due(dueFs, first, 1 << blockBits, endFs); due != 0; due &= due - 1) {
            int index = first + Long.numberOfTrailingZeros(due);
            if (!runNode(index, endFs, false)) atGoal[atGoalCount++] = index;
        }
        // A node that was put off is still due in this window, and gives its next moment once it has run.
        long earliest = Long.MAX_VALUE;
        for (int index = first, end = Math.min(dueFs.length, first + (1 << blockBits)); index < end; index++)
            earliest = TournamentQueue.earlier(earliest, dueFs[index] | ((dueFs[index] - endFs - 1) >> 63 >>> 1));
        blockFs[block] = earliest;
    }

    /** False if the node has edges left in the window. */
    private boolean runNode(int index, long endFs, boolean evenAtGoal) {
        NodeRuntime node = nodes[index];
        long timeFs = dueFs[index];
        while (timeFs <= endFs && (evenAtGoal || !node.history.pastTreeIdentify())) {
            if (!node.busy && node.inputs.nextTick() != node.nextTick) {
                metTimeout = true;
                break;
            }
            if (!passed(timeFs, index)) {
                lastFs = timeFs;
                lastNode = index;
            }
            for (int changed = engine.runEdge(node, timeFs); changed != 0; changed &= changed - 1) {
                NodeRuntime.Wire wire = node.firstWire(changed);
                if (engine.send(node, wire, timeFs)) wake(wire.peer.index, wire.peer.edgeFs(wire.peer.nextTick));
            }
            timeFs = node.edgeFs(node.nextTick);
        }
        dueFs[index] = timeFs;
        return timeFs > endFs;
    }

    private void wake(int index, long fs) {
        dueFs[index] = fs;
        blockFs[index >> blockBits] = TournamentQueue.earlier(blockFs[index >> blockBits], fs);
    }

    /** Whether an edge comes before the last that was run. */
    private boolean passed(long timeFs, int index) {
        return timeFs < lastFs || (timeFs == lastFs && index < lastNode);
    }

    int lastNode() {
        return lastNode;
    }

    long lastFs() {
        return Math.max(0, lastFs);
    }
}
