package treeid.tree.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.function.Consumer;

/** The last few lines that were passed over. They may hold the start of a wrapped entry, or the log's last time. */
final class SkippedLines {
    private static final int KEPT = 4;

    private final byte[][] lines = new byte[KEPT][LineSplitter.LONGEST_BYTES];
    private final int[] lengths = new int[KEPT];
    private long count;

    void add(byte[] line, int length) {
        int slot = (int) (count++ % KEPT);
        System.arraycopy(line, 0, lines[slot], 0, length);
        lengths[slot] = length;
    }

    /** Whether older lines were dropped. */
    boolean hasGap() {
        return count > KEPT;
    }

    void drain(Consumer<String> sink) {
        for (long next = Math.max(0, count - KEPT); next < count; next++) {
            int slot = (int) (next % KEPT);
            sink.accept(new String(lines[slot], 0, lengths[slot], UTF_8));
        }
        count = 0;
    }
}
