package treeid.contention.analysis;

import treeid.contention.analysis.ContenderState.Phase;
import treeid.contention.analysis.ContenderState.Signal;

/** Two nodes and two wires. A state has one word for each {@link ContenderState}. */
record FullModel(Timing timing) implements ContentionModel {
    @Override
    public long[] initial() {
        return new long[] {ContenderState.START.pack(), ContenderState.START.pack()};
    }

    @Override
    public boolean isElected(long[] state) {
        return are(state, Phase.ROOT, Phase.CHILD) || are(state, Phase.CHILD, Phase.ROOT);
    }

    static boolean hasTwoRoots(long[] state) {
        return are(state, Phase.ROOT, Phase.ROOT);
    }

    private static boolean are(long[] state, Phase one, Phase other) {
        return ContenderState.unpack(state[0]).phase() == one
                && ContenderState.unpack(state[1]).phase() == other;
    }

    @Override
    public void expand(long[] state, Moves moves) {
        ContenderState one = ContenderState.unpack(state[0]);
        ContenderState other = ContenderState.unpack(state[1]);
        if (one.letsTimePass(timing) && other.letsTimePass(timing))
            certain(moves, TIME_STEP, pair(0, one.later(timing), other.later(timing)));
        act(0, one, other, moves);
        act(1, other, one, moves);
    }

    private void act(int node, ContenderState own, ContenderState peer, Moves moves) {
        if (own.phase() == Phase.FLIP && own.canSend(Signal.IDLE)) {
            moves.choice(node == 0 ? NEW_ROUND : INSTANT);
            moves.branch(FAST_COIN, pair(node, own.send(Signal.IDLE, Phase.FAST, own.sawRequest()), peer));
            moves.branch(SLOW_COIN, pair(node, own.send(Signal.IDLE, Phase.SLOW, own.sawRequest()), peer));
        }
        Signal answer = own.sawRequest() ? Signal.ACK : Signal.REQUEST;
        Phase next = own.sawRequest() ? Phase.ROOT : Phase.ASKED;
        if (own.waitMayEnd(timing) && own.canSend(answer))
            certain(moves, INSTANT, pair(node, own.send(answer, next, false), peer));
        if (own.accepts(peer.oldest()))
            certain(moves, INSTANT, pair(node, own.receive(peer.oldest()), peer.delivered()));
    }

    private static long[] pair(int node, ContenderState own, ContenderState peer) {
        return node == 0 ? new long[] {own.pack(), peer.pack()} : new long[] {peer.pack(), own.pack()};
    }
}
