package treeid.phy.engine;

/** A priority queue of each node's next clock edge, ordered by time and then by node index. */
sealed interface EdgeQueue permits TwoNodeQueue, TournamentQueue {
    static EdgeQueue of(int nodes) {
        return nodes <= 2 ? new TwoNodeQueue() : new TournamentQueue(nodes);
    }

    /** Queues every node at its next tick. */
    void restart(NodeRuntime[] nodes);

    int firstNode();

    long momentFs(int node);

    /** A lower bound on every other node's next edge. It is capped, so that adding a delay cannot overflow. */
    long firstFsWithout(int node);

    /** Gives a node a new moment, no earlier than the latest that was first. */
    void move(int node, long fs);

    /** Like {@link #move}, to a moment before the node's present one. */
    void bringForward(int node, long fs);
}
