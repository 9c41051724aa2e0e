package treeid.contention.sweep;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A point's cost, summed over each of some batches of its trials. Trial <i>i</i> is in the same batch at every point, and
 * batches are independent, so two points can be compared batch by batch, and the noise that they share drops out.
 */
final class Batches {
    static final int COUNT = 64;

    private final double[] sums = new double[COUNT];

    void add(long trial, double cost) {
        sums[(int) trial & (COUNT - 1)] += cost;
    }

    void merge(Batches other) {
        for (int batch = 0; batch < COUNT; batch++) sums[batch] += other.sums[batch];
    }

    void write(DataOutput out) throws IOException {
        for (double sum : sums) out.writeDouble(sum);
    }

    void read(DataInput in) throws IOException {
        for (int batch = 0; batch < COUNT; batch++) sums[batch] += in.readDouble();
    }

    /** Of trials 0 up to a count. Empty if there was no cost at all. */
    List<Float> errors(long trials) {
        double total = Arrays.stream(sums).sum();
        if (total == 0) return List.of();
        return IntStream.range(0, (int) Math.min(COUNT, trials))
                .mapToObj(batch -> {
                    long inBatch = (trials - batch + COUNT - 1) / COUNT;
                    return (float) (sums[batch] / total - (double) inBatch / (double) trials);
                })
                .toList();
    }
}
