package treeid.lab.search;

import java.util.Iterator;
import java.util.List;
import java.util.SplittableRandom;
import treeid.lab.UnsuitableException;

/** Fixed values first, and then those of a seed. */
public final class SeededDraws implements RandomSource {
    private final Iterator<Integer> fixed;
    private final SplittableRandom random;

    public SeededDraws(List<Integer> fixed, long seed) {
        this.fixed = fixed.iterator();
        random = new SplittableRandom(seed);
    }

    @Override
    public int draw(int range) {
        if (!fixed.hasNext()) return 1 + below(range);
        int value = fixed.next();
        if (value < 1 || value > range)
            throw new UnsuitableException("the draw " + value + " is not from 1 to " + range);
        return value;
    }

    @Override
    public boolean toss(double chance) {
        return fixed.hasNext() ? draw(2) == 1 : (random.nextLong() >>> 11) * 0x1p-53 < chance;
    }

    /** Never a fixed value. It is made of {@code nextLong} alone, whose sequence is the same in every Java. */
    public int below(int bound) {
        return (int) Math.multiplyHigh(random.nextLong() >>> 1, 2L * bound);
    }
}
