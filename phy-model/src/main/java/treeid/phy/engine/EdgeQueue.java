package treeid.phy.engine;

/** Each node's next moment. The earliest is first, and of equals the one with the lowest index. */
sealed interface EdgeQueue permits TwoNodeQueue, TournamentQueue {
    static EdgeQueue of(int nodes) {
        return nodes <= 2 ? new TwoNodeQueue() : new TournamentQueue(nodes);
    }

    /** Puts every node down for its next tick. */
    void restart(NodeRuntime[] stations);

    int firstNode();

    long momentFs(int node);

    /** No other node has a moment before this one, which is small enough to add a delay to. */
    long firstFsWithout(int node);

    /** Gives a node a new moment, no earlier than the latest that was first. */
    void move(int node, long fs);

    /** Like {@link #move}, to a moment before the node's present one. */
    void bringForward(int node, long fs);
}
