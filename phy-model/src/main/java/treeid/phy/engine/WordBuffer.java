package treeid.phy.engine;

import java.util.Arrays;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;

/** Words that are written and then read back in order. Its array is reused. */
final class WordBuffer implements LongConsumer, LongSupplier {
    private long[] words = new long[32];
    private int position;

    void rewind() {
        position = 0;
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
