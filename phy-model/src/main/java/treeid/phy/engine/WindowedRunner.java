package treeid.phy.engine;

import java.util.Arrays;
import treeid.phy.Time;

/**
 * Runs an unobserved trial without keeping different nodes' edges in order, which costs more than the edges do.
 *
 * <p>No change reaches a peer sooner than the shortest cable and the synchroniser allow. Within a window of that length
 * nodes cannot affect each other, so each runs all its edges there in one go, in order of index. Only the end of a run
 * depends on the order: a state time-out must not overtake the bus coming to rest, nor may a node leave S0 after the
 * last has arrived. The sprint leaves those edges, and all that follows, to the engine's ordered loop.
 */
final class WindowedRunner {
    private final SkippingEngine engine;
    private final NodeRuntime[] stations;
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
        stations = engine.stations;
        long shortestFs = engine.bus().cables().stream()
                .mapToLong(cable -> cable.delay().femtos())
                .min()
                .orElse(0);
        windowFs = shortestFs + engine.syncTicks * (Time.TICK_FS - NodeRuntime.PERIOD_TOLERANCE_FS);
        blockBits = Math.max(3, (Integer.SIZE - Integer.numberOfLeadingZeros(stations.length)) / 2);
        dueFs = new long[stations.length];
        blockFs = new long[1 + ((stations.length - 1) >> blockBits)];
        atGoal = new int[stations.length];
    }

    /** From power-up. Returns whether edges before the last one run were left out, for the engine to make up. */
    boolean run(long limitFs) {
        for (int node = 0; node < stations.length; node++) dueFs[node] = stations[node].edgeFs(0);
        Arrays.fill(blockFs, 0);
        metTimeout = false;
        lastFs = -1;
        for (long startFs = 0; startFs <= limitFs; startFs = earliestFs()) {
            long endFs = Math.min(limitFs, startFs + windowFs);
            atGoalCount = 0;
            for (int block = 0; block < blockFs.length; block++) {
                if (blockFs[block] <= endFs) runBlock(block, endFs);
            }
            // Nodes in S0 go last, once it is certain that the run does not end in this window.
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
        for (int node = block << blockBits, end = Math.min(dueFs.length, (block + 1) << blockBits);
                node < end;
                node++) {
            if (dueFs[node] <= endFs && !runNode(node, endFs, false)) atGoal[atGoalCount++] = node;
            else earliest = TournamentQueue.earlier(earliest, dueFs[node]);
        }
        blockFs[block] = TournamentQueue.earlier(earliest, blockFs[block]);
    }

    /** False if the node has edges left in the window. */
    private boolean runNode(int node, long endFs, boolean evenAtGoal) {
        NodeRuntime station = stations[node];
        long timeFs = dueFs[node];
        while (timeFs <= endFs && (evenAtGoal || !station.pastTreeIdentify())) {
            if (!station.busy && station.inbox.nextTick() != station.nextTick) {
                metTimeout = true;
                break;
            }
            if (!passed(timeFs, node)) {
                lastFs = timeFs;
                lastNode = node;
            }
            for (int changed = engine.runEdge(station, timeFs); changed != 0; changed &= changed - 1) {
                NodeRuntime.Wire wire = station.firstWire(changed);
                if (engine.send(station, wire, timeFs))
                    wake(wire.peer().index, wire.peer().edgeFs(wire.peer().nextTick));
            }
            timeFs = station.edgeFs(station.nextTick);
        }
        dueFs[node] = timeFs;
        return timeFs > endFs;
    }

    private void wake(int node, long fs) {
        dueFs[node] = fs;
        blockFs[node >> blockBits] = TournamentQueue.earlier(blockFs[node >> blockBits], fs);
    }

    /** Whether an edge comes before the last that was run. */
    private boolean passed(long timeFs, int node) {
        return timeFs < lastFs || (timeFs == lastFs && node < lastNode);
    }

    int lastNode() {
        return lastNode;
    }

    long lastFs() {
        return Math.max(0, lastFs);
    }
}
