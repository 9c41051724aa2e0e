package treeid.phy.engine;

import java.util.Arrays;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;
import java.util.function.LongUnaryOperator;

/**
 * Words that are saved and later restored in the same order. Its array is reused. One method that hands each of its
 * fields to {@link #transfer} serves both ways, so that the two cannot fall out of step.
 */
final class WordBuffer implements LongConsumer, LongSupplier, LongUnaryOperator {
    private long[] words = new long[32];
    private int position;
    private boolean restoring;

    WordBuffer forSaving() {
        position = 0;
        restoring = false;
        return this;
    }

    WordBuffer forRestoring() {
        position = 0;
        restoring = true;
        return this;
    }

    boolean restoring() {
        return restoring;
    }

    /** Saves a value and returns it, or else returns the value that was saved in its place. */
    long transfer(long value) {
        if (restoring) return getAsLong();
        accept(value);
        return value;
    }

    @Override
    public long applyAsLong(long value) {
        return transfer(value);
    }

    @Override
    public void accept(long word) {
        if (position == words.length) words = Arrays.copyOf(words, 2 * position);
        words[position++] = word;
    }

    @Override
    public long getAsLong() {
        return words[position++];
    }
}
