package treeid.phy.engine;

import java.util.Arrays;

/**
 * Runs an unobserved trial without keeping different nodes' edges in order, which costs more than the edges do.
 *
 * <p>No change reaches a peer sooner than the shortest cable and the synchroniser allow. Within a window of that length
 * nodes cannot affect each other, so each runs all its edges there in one go, in order of index. Only the end of a run
 * depends on the order: a state time-out must not overtake the bus coming to rest, nor may a node leave the goal after the
 * last has arrived. This class leaves those edges, and all that follows, to the engine's ordered loop.
 */
final class WindowedRunner {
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
        long shortestFs = engine.bus().cables().stream()
                .mapToLong(cable -> cable.delay().femtos())
                .min()
                .orElse(0);
        windowFs = shortestFs
                + Arrays.stream(nodes)
                        .mapToLong(node -> node.syncTicks * node.shortestPeriodFs())
                        .min()
                        .orElseThrow();
        blockBits = Math.max(3, (Integer.SIZE - Integer.numberOfLeadingZeros(nodes.length)) / 2);
        dueFs = new long[nodes.length];
        blockFs = new long[1 + ((nodes.length - 1) >> blockBits)];
        atGoal = new int[nodes.length];
    }

    /** Says which edge comes last of those that the trial has run; at power-up, one before time 0. */
    void startAfter(long timeFs, int index) {
        lastFs = timeFs;
        lastNode = index;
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
            for (int block = 0; block < blockFs.length; block++) {
                if (blockFs[block] <= endFs) runBlock(block, endFs);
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

    private void runBlock(int block, long endFs) {
        blockFs[block] = Long.MAX_VALUE;
        long earliest = Long.MAX_VALUE;
        for (int index = block << blockBits, end = Math.min(dueFs.length, (block + 1) << blockBits);
                index < end;
                index++) {
            if (dueFs[index] <= endFs && !runNode(index, endFs, false)) atGoal[atGoalCount++] = index;
            else earliest = TournamentQueue.earlier(earliest, dueFs[index]);
        }
        blockFs[block] = TournamentQueue.earlier(earliest, blockFs[block]);
    }

    /** False if the node has edges left in the window. */
    private boolean runNode(int index, long endFs, boolean evenAtGoal) {
        NodeRuntime node = nodes[index];
        long timeFs = dueFs[index];
        while (timeFs <= endFs && (evenAtGoal || !node.history.atGoal())) {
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
                if (engine.send(node, wire, timeFs))
                    wake(wire.peer().index, wire.peer().edgeFs(wire.peer().nextTick));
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
