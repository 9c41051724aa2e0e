package treeid.contention.sweep;

import java.math.BigInteger;
import java.nio.ByteBuffer;

/** An exact sum of products of non-negative longs. Adding allocates only once 126 bits are full. */
final class WideSum {
    private long high;
    private long low;
    private BigInteger spilled = BigInteger.ZERO;

    void addProduct(long a, long b) {
        long sum = low + a * b;
        high += Math.multiplyHigh(a, b) + (Long.compareUnsigned(sum, low) < 0 ? 1 : 0);
        low = sum;
        if (high >= 1L << 62) {
            spilled = value();
            high = low = 0;
        }
    }

    void add(BigInteger value) {
        spilled = spilled.add(value);
    }

    BigInteger value() {
        byte[] bytes = ByteBuffer.allocate(16).putLong(high).putLong(low).array();
        return new BigInteger(1, bytes).add(spilled);
    }
}
