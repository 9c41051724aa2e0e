package treeid.support;

/**
 * SplitMix64 (Steele, Lea and Flood, 2014) held in a bare {@code long}, and the keys that give every node of every
 * trial streams of its own.
 */
public final class SplitMix {
    /** What a stream's state grows by before each output. */
    public static final long GAMMA = 0x9E37_79B9_7F4A_7C15L;

    /** What a stream is for. Changing a number would change every seeded result. */
    public enum Purpose {
        CLOCK(1),
        WAITS(2),
        COINS(3),
        SHAPE(4),
        ANY_TREE(5),
        START(6),
        CABLE(7);

        private final int number;

        Purpose(int number) {
            this.number = number;
        }
    }

    private SplitMix() {}

    /** The output for a state. */
    public static long mix(long state) {
        long z = (state ^ (state >>> 30)) * 0xBF58_476D_1CE4_E5B9L;
        z = (z ^ (z >>> 27)) * 0x94D0_49BB_1331_11EBL;
        return z ^ (z >>> 31);
    }

    public static long trialKey(long seed, long trial) {
        return mix(mix(seed + GAMMA) + trial * GAMMA);
    }

    public static long key(long trialKey, int node, Purpose purpose) {
        return mix(trialKey + (8L * node + purpose.number) * GAMMA);
    }

    /** Scales 32 random bits to a number from 0 to {@code bound - 1}. */
    public static int below(int bits, int bound) {
        return (int) ((Integer.toUnsignedLong(bits) * bound) >>> 32);
    }

    /** The bound below which {@link RandomStream#next32} lies with a given chance. */
    public static long threshold(double chance) {
        return (long) Math.ceil(Math.scalb(chance, 32));
    }
}
