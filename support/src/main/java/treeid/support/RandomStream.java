package treeid.support;

/** One {@link SplitMix} stream, such as a node's coins. It is seeded again for each trial, so that trials allocate nothing. */
public final class RandomStream {
    private long state;

    public RandomStream seed(long seed) {
        state = seed;
        return this;
    }

    /** From 0 to 2^32 - 1. It is below {@link SplitMix#threshold} with that chance. */
    public long next32() {
        return next() >>> 32;
    }

    /** From 0 to {@code bound - 1}. */
    public int nextBelow(int bound) {
        return SplitMix.below((int) next32(), bound);
    }

    /** From 0 up to 1, with 53 bits. */
    public double nextDouble() {
        return (next() >>> 11) * 0x1p-53;
    }

    private long next() {
        state += SplitMix.GAMMA;
        return SplitMix.mix(state);
    }
}
