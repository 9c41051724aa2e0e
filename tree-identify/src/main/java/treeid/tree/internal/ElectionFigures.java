package treeid.tree.internal;

import treeid.phy.PhyState;
import treeid.phy.engine.BusView;
import treeid.phy.engine.NodeHistory;
import treeid.phy.engine.Stop;

/** Reads a finished trial's figures off an engine without allocating, so that a sweep can reuse one. */
public final class ElectionFigures {
    /** Why a trial that found no loop elected no root. */
    public enum Failure {
        TWO_ROOTS,
        STUCK,
        UNSETTLED
    }

    private boolean elected;
    private Failure failure = Failure.UNSETTLED;
    private boolean loop;
    private int root;
    private int rounds;
    private int resets;
    private long electionFs;
    private long contentionFs;

    public void read(BusView engine) {
        int size = engine.bus().size();
        int roots = 0;
        boolean acknowledged = true;
        boolean loopFlag = false;
        long firstT0Fs = NodeHistory.NOT_YET;
        long firstT3Fs = NodeHistory.NOT_YET;
        long lastS0Fs = 0;
        int mostResets = 1;
        rounds = 0;
        for (int i = 0; i < size; i++) {
            NodeHistory node = engine.node(i);
            if (claimsRoot(node)) {
                roots++;
                root = i;
            }
            acknowledged &= node.acknowledged();
            loopFlag |= node.loop();
            firstT0Fs = Math.min(firstT0Fs, node.firstT0Fs());
            firstT3Fs = Math.min(firstT3Fs, node.firstT3Fs());
            lastS0Fs = Math.max(lastS0Fs, node.lastS0Fs());
            rounds = Math.max(rounds, node.contentions());
            mostResets = Math.max(mostResets, node.resets());
        }
        resets = mostResets - 1;
        elected = engine.stop() == Stop.GOAL && roots == 1 && acknowledged;
        // Only a node's Loop flag reports a loop. The count of cables merely tells a true alarm from a false one.
        loop = !elected && loopFlag && engine.bus().cables().size() >= size;
        if (elected) {
            electionFs = lastS0Fs - firstT0Fs;
            contentionFs = rounds == 0 ? 0 : engine.node(root).lastT1Fs() - firstT3Fs;
        } else {
            failure = roots > 1
                    ? Failure.TWO_ROOTS
                    : engine.stop() == Stop.TIME_LIMIT ? Failure.UNSETTLED : Failure.STUCK;
        }
    }

    /** Whether a node has come through T1 with no parent. */
    public static boolean claimsRoot(NodeHistory node) {
        boolean throughT1 = node.pastTreeIdentify()
                || node.state() == PhyState.T1_CHILD_HANDSHAKE
                || node.state() == PhyState.T2_PARENT_HANDSHAKE;
        return throughT1 && node.parentPort() == NodeHistory.NONE;
    }

    public boolean elected() {
        return elected;
    }

    public boolean loop() {
        return loop;
    }

    /** Meaningful only with neither an election nor a loop. */
    public Failure failure() {
        return failure;
    }

    /** Meaningful only after an election. */
    public int root() {
        return root;
    }

    /** Meaningful only after an election. */
    public long electionFs() {
        return electionFs;
    }

    /** Meaningful only after an election with contention. */
    public long contentionFs() {
        return contentionFs;
    }

    public int rounds() {
        return rounds;
    }

    public int resets() {
        return resets;
    }
}
