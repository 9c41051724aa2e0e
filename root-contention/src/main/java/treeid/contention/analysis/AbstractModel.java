package treeid.contention.analysis;

/** Two coins and one clock. A state's words are the clock and each coin's probability index, 0 while it is unthrown. */
record AbstractModel(Timing timing) implements ContentionModel {
    private static final int UNTHROWN = 0;
    private static final int ELECTED = -1;

    @Override
    public long[] initial() {
        return new long[] {0, UNTHROWN, UNTHROWN};
    }

    @Override
    public boolean isElected(long[] state) {
        return state[0] == ELECTED;
    }

    @Override
    public void expand(long[] state, Moves moves) {
        if (isElected(state)) certain(moves, TIME_STEP, state);
        else if (state[1] == UNTHROWN || state[2] == UNTHROWN) throwing(state[0], state[1], state[2], moves);
        else waiting(state[0], state[1], state[2], moves);
    }

    private void throwing(long clock, long one, long other, Moves moves) {
        if (clock < timing.delaySteps()) certain(moves, TIME_STEP, new long[] {clock + 1, one, other});
        boolean first = one == other;
        for (int coin = 1; coin <= 2; coin++) {
            long[] next = {first ? clock : 0, one, other};
            if (next[coin] != UNTHROWN) continue;
            moves.choice(first ? NEW_ROUND : INSTANT);
            for (int side = FAST_COIN; side <= SLOW_COIN; side++) {
                next[coin] = side;
                moves.branch(side, next);
            }
        }
    }

    private void waiting(long clock, long one, long other, Moves moves) {
        boolean fast = one == FAST_COIN && other == FAST_COIN;
        int min = fast ? timing.fastMin() : timing.slowMin();
        int max = fast ? timing.fastMax() : timing.slowMax();
        if (clock < max) certain(moves, TIME_STEP, new long[] {clock + 1, one, other});
        if (clock >= min - timing.delaySteps()) certain(moves, INSTANT, new long[] {ELECTED, UNTHROWN, UNTHROWN});
        if (clock >= min && one == other) certain(moves, INSTANT, initial());
    }
}
