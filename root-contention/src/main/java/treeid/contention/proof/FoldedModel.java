package treeid.contention.proof;

import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.LongStream;
import treeid.check.Model;

/**
 * A model with all before some of its states folded up. No chance acts there, so only the shortest and the longest way to each
 * matter. A state with one more word is such a state with ticks still to pass before it.
 *
 * @param inner lists the moves of the states that are not folded
 * @param wordCount of every state of the inner model
 */
record FoldedModel(BiConsumer<long[], Model.Moves> inner, int wordCount, List<Entry> entries) implements Model {
    /** A state, and how long after the bus's first entry to T0 a run can be there. */
    @SuppressWarnings("ArrayRecordComponent") // Entries are never compared.
    record Entry(long[] state, long leastTicks, long greatestTicks) {}

    long longestEntryTicks() {
        return entries.stream().mapToLong(Entry::greatestTicks).max().orElse(0);
    }

    boolean isInner(long[] state) {
        return state.length == wordCount;
    }

    @Override
    public long[] initial() {
        return new long[0];
    }

    @Override
    public void expand(long[] state, Moves moves) {
        if (isInner(state)) inner.accept(state, moves);
        else if (state.length > 0) approach(Arrays.copyOf(state, wordCount), state[wordCount], moves);
        else
            entries.forEach(entry -> LongStream.of(entry.leastTicks(), entry.greatestTicks())
                    .distinct()
                    .forEach(ticks -> approach(entry.state(), ticks, moves)));
    }

    private void approach(long[] state, long ticks, Moves moves) {
        int piece = MoveLabels.piece(ticks);
        long[] next = Arrays.copyOf(state, piece == ticks ? wordCount : wordCount + 1);
        if (piece < ticks) next[wordCount] = ticks - piece;
        moves.choice(MoveLabels.of(piece, true));
        moves.branch(Chances.CERTAIN, next);
    }
}
