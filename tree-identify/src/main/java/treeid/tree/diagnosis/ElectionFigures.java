package treeid.tree.diagnosis;

import java.util.BitSet;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import treeid.phy.PhyState;
import treeid.phy.Time;
import treeid.phy.engine.BusView;
import treeid.phy.engine.NodeHistory;
import treeid.phy.engine.Stop;

/**
 * The figures of a finished trial. The root and the two times mean something only if there is no failure.
 *
 * @param falseAlarm whether a node set its Loop flag though it is neither on a loop nor between two
 * @param rounds the most entries to T3 of any one node
 * @param resets how often the bus reset itself after the first reset
 * @param electionFs from the first entry to T0 until the last entry to S0
 * @param contentionFs from the first entry to T3 until the winner declared itself root
 */
public record ElectionFigures(
        @Nullable Failure failure,
        boolean falseAlarm,
        int rootIndex,
        int rounds,
        int resets,
        long electionFs,
        long contentionFs) {
    /** Why a trial elected no root. */
    public enum Failure {
        TWO_ROOTS,
        /** The bus came to rest. */
        STUCK,
        /** The bus was still busy at the time limit. */
        UNSETTLED,
        LOOPS
    }

    public static ElectionFigures of(BusView engine) {
        int size = engine.bus().size();
        int roots = 0;
        int root = 0;
        boolean acknowledged = true;
        boolean loopFlag = false;
        long firstT0Fs = NodeHistory.NOT_YET;
        long firstT3Fs = NodeHistory.NOT_YET;
        long lastS0Fs = 0;
        int mostResets = 1;
        int rounds = 0;
        for (int i = 0; i < size; i++) {
            NodeHistory node = engine.node(i);
            int parentPort = node.parentPort();
            if (parentPort != NodeHistory.NONE) {
                acknowledged &= node.isChildAt(parentPort);
            } else if (claimsRoot(node)) {
                roots++;
                root = i;
            }
            loopFlag |= node.loop();
            firstT0Fs = Math.min(firstT0Fs, node.firstT0Fs());
            firstT3Fs = Math.min(firstT3Fs, node.firstT3Fs());
            lastS0Fs = Math.max(lastS0Fs, node.lastS0Fs());
            rounds = Math.max(rounds, node.contentions());
            mostResets = Math.max(mostResets, node.resets());
        }

        boolean falseAlarm = loopFlag && hasFalseAlarm(engine);
        if (engine.stop() == Stop.GOAL && roots == 1 && acknowledged) {
            long contentionFs = rounds == 0 ? 0 : engine.node(root).lastT1Fs() - firstT3Fs;
            return new ElectionFigures(
                    null, falseAlarm, root, rounds, mostResets - 1, lastS0Fs - firstT0Fs, contentionFs);
        }
        // Only a node's Loop flag reports a loop. The count of cables merely tells a true alarm from a false one.
        Failure failure = loopFlag && engine.bus().cables().size() >= size
                ? Failure.LOOPS
                : roots > 1 ? Failure.TWO_ROOTS : engine.stop() == Stop.TIME_LIMIT ? Failure.UNSETTLED : Failure.STUCK;
        return new ElectionFigures(failure, falseAlarm, root, rounds, mostResets - 1, 0, 0);
    }

    private static boolean hasFalseAlarm(BusView engine) {
        BitSet looped = BusGraph.loopNodes(engine.bus());
        return IntStream.range(0, engine.bus().size())
                .anyMatch(node -> engine.node(node).loop() && !looped.get(node));
    }

    /** Whether a node has come through T1 with no parent. */
    static boolean claimsRoot(NodeHistory node) {
        boolean throughT1 = node.pastTreeIdentify()
                || node.state() == PhyState.T1_CHILD_HANDSHAKE
                || node.state() == PhyState.T2_PARENT_HANDSHAKE;
        return throughT1 && node.parentPort() == NodeHistory.NONE;
    }

    public boolean elected() {
        return failure == null;
    }

    public boolean loop() {
        return failure == Failure.LOOPS;
    }

    public OptionalInt root() {
        return elected() ? OptionalInt.of(rootIndex) : OptionalInt.empty();
    }

    public Optional<Time> electionTime() {
        return elected() ? Optional.of(new Time(electionFs)) : Optional.empty();
    }

    public Optional<Time> contentionTime() {
        return elected() && rounds > 0 ? Optional.of(new Time(contentionFs)) : Optional.empty();
    }
}
