package treeid.phy.engine;

/** The queue for one or two nodes. Most sweeps are of a pair, for which a tournament tree is slower. */
final class TwoNodeQueue implements EdgeQueue {
    private long zeroFs;
    private long oneFs;

    @Override
    public void restart(NodeRuntime[] nodes) {
        zeroFs = nodes[0].edgeFs(nodes[0].nextTick);
        oneFs = nodes.length == 1 ? Long.MAX_VALUE : nodes[1].edgeFs(nodes[1].nextTick);
    }

    @Override
    public int firstNode() {
        return zeroFs <= oneFs ? 0 : 1;
    }

    @Override
    public long momentFs(int node) {
        return node == 0 ? zeroFs : oneFs;
    }

    @Override
    public long firstFsWithout(int node) {
        return Math.min(momentFs(1 - node), Long.MAX_VALUE / 2);
    }

    @Override
    public void move(int node, long fs) {
        if (node == 0) zeroFs = fs;
        else oneFs = fs;
    }

    @Override
    public void bringForward(int node, long fs) {
        move(node, fs);
    }
}
