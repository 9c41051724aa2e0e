package treeid.contention.sweep;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.math.BigInteger;
import java.util.Optional;
import treeid.phy.Time;
import treeid.support.Estimate;

/** The count, sum and sum of squares of some times. They are exact, so no way of splitting the work can alter them. */
final class Moments {
    private long count;
    private final WideSum sumFs = new WideSum();
    private final WideSum squaresFs = new WideSum();

    void add(long timeFs) {
        count++;
        sumFs.addProduct(timeFs, 1);
        squaresFs.addProduct(timeFs, timeFs);
    }

    void merge(Moments other) {
        count += other.count;
        sumFs.add(other.sumFs.value());
        squaresFs.add(other.squaresFs.value());
    }

    void write(DataOutput out) throws IOException {
        out.writeLong(count);
        out.writeUTF(sumFs.value().toString());
        out.writeUTF(squaresFs.value().toString());
    }

    void read(DataInput in) throws IOException {
        count += in.readLong();
        sumFs.add(new BigInteger(in.readUTF()));
        squaresFs.add(new BigInteger(in.readUTF()));
    }

    long count() {
        return count;
    }

    Optional<Estimate> estimateNs() {
        if (count == 0) return Optional.empty();
        BigInteger sum = sumFs.value();
        double meanNs = sum.doubleValue() / count / Time.NANOSECOND_FS;

        BigInteger scatter =
                squaresFs.value().multiply(BigInteger.valueOf(count)).subtract(sum.pow(2));
        double errorNs = Math.sqrt(scatter.doubleValue() / (count - 1)) / count / Time.NANOSECOND_FS;
        return Optional.of(Estimate.of(meanNs, errorNs, count));
    }
}
