package treeid.phy.engine;

import java.util.Arrays;

/**
 * The queue for any number of nodes, as a tournament tree.
 *
 * <p>A key holds a moment above a node's index, so that a match is one comparison. That leaves too few bits for every
 * moment (70 ms' worth on the largest bus), so keys count from an origin, and saturate until the origin catches up.
 */
final class TournamentQueue implements EdgeQueue {
    private final int leaves;
    private final int indexBits;
    private final long saturated;
    private final long[] momentsFs;
    private final long[] keys;
    private long originFs;

    TournamentQueue(int nodes) {
        leaves = Integer.highestOneBit(2 * nodes - 1);
        indexBits = Integer.numberOfTrailingZeros(leaves);
        saturated = Long.MAX_VALUE >>> indexBits;
        momentsFs = new long[nodes];
        keys = new long[2 * leaves];
        Arrays.fill(keys, Long.MAX_VALUE);
    }

    @Override
    public void restart(NodeRuntime[] nodes) {
        for (NodeRuntime node : nodes) momentsFs[node.index] = node.edgeFs(node.nextTick);
        playFrom(0);
    }

    @Override
    public int firstNode() {
        if (keys[1] >>> indexBits == saturated) advanceOrigin();
        return (int) keys[1] & (leaves - 1);
    }

    @Override
    public long momentFs(int node) {
        return momentsFs[node];
    }

    @Override
    public long firstFsWithout(int node) {
        long first = Long.MAX_VALUE;
        for (int at = leaves + node; at > 1; at >>= 1) first = Math.min(first, keys[at ^ 1]);
        return originFs + (first >>> indexBits);
    }

    private void advanceOrigin() {
        long firstFs = Long.MAX_VALUE;
        for (long fs : momentsFs) firstFs = earlier(firstFs, fs);
        playFrom(firstFs);
    }

    private void playFrom(long fs) {
        originFs = fs;
        for (int node = 0; node < momentsFs.length; node++) keys[leaves + node] = key(node, momentsFs[node]);
        for (int at = leaves - 1; at >= 1; at--) keys[at] = earlier(keys[2 * at], keys[2 * at + 1]);
    }

    @Override
    public void move(int node, long fs) {
        momentsFs[node] = fs;
        long best = key(node, fs);
        int at = leaves + node;
        keys[at] = best;
        do {
            best = earlier(best, keys[at ^ 1]);
            at >>= 1;
            keys[at] = best;
        } while (at > 1);
    }

    /** Stops at the first match that the node loses. */
    @Override
    public void bringForward(int node, long fs) {
        momentsFs[node] = fs;
        long key = key(node, fs);
        for (int at = leaves + node; at >= 1 && key < keys[at]; at >>= 1) keys[at] = key;
    }

    private long key(int node, long fs) {
        return (earlier(fs - originFs, saturated) << indexBits) | node;
    }

    /** The minimum without a branch, which the processor would often mispredict. */
    static long earlier(long a, long b) {
        long lead = a - b;
        return b + (lead & (lead >> 63));
    }
}
