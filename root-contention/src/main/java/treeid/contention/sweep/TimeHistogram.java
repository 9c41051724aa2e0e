package treeid.contention.sweep;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** Counts times to three digits. The first are only listed, since a histogram costs more to make and merge than a short chunk takes to run. */
final class TimeHistogram {
    private static final int MOST_LISTED = 1024;

    private long[] listedNs = new long[16];
    private int listed;
    private @Nullable Histogram counts;

    void add(long timeNs) {
        if (counts != null || listed == MOST_LISTED) {
            counts().recordValue(timeNs);
            return;
        }
        if (listed == listedNs.length) listedNs = Arrays.copyOf(listedNs, 4 * listed);
        listedNs[listed++] = timeNs;
    }

    void merge(TimeHistogram other) {
        if (other.counts != null) counts().add(other.counts);
        for (int i = 0; i < other.listed; i++) add(other.listedNs[i]);
    }

    Histogram counts() {
        if (counts == null) counts = new Histogram(3);
        while (listed > 0) counts.recordValue(listedNs[--listed]);
        return counts;
    }

    byte[] encode() {
        ByteBuffer bytes = ByteBuffer.allocate(counts().getNeededByteBufferCapacity());
        return Arrays.copyOf(bytes.array(), counts().encodeIntoByteBuffer(bytes));
    }

    void read(byte[] encoded) {
        counts().add(Histogram.decodeFromByteBuffer(ByteBuffer.wrap(encoded), 0));
    }
}
