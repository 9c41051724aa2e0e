package treeid.phy.engine;

/** The agenda of one or two nodes. Most sweeps are of a pair, where a tournament's upkeep would show. */
final class TwoNodeQueue implements EdgeQueue {
    private long zeroFs;
    private long oneFs;

    @Override
    public void restart(NodeRuntime[] stations) {
        zeroFs = stations[0].edgeFs(stations[0].nextTick);
        oneFs = stations.length == 1 ? Long.MAX_VALUE : stations[1].edgeFs(stations[1].nextTick);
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
