package treeid.lab.search;

import java.util.Iterator;
import java.util.List;
import java.util.SplittableRandom;
import treeid.lab.UnsuitableException;

/** The source of a step's random values: a seed, a trace, or an enumeration of every possibility. */
public interface RandomSource {
    /** From 1 to {@code range}. */
    int draw(int range);

    /** True with the given chance. It is stored as the draw 1, and false as 2. */
    boolean toss(double chance);

    /** Fixed values first, then those of another source. */
    static RandomSource scripted(List<Integer> values, RandomSource then) {
        Iterator<Integer> script = values.iterator();
        return new RandomSource() {
            @Override
            public int draw(int range) {
                if (!script.hasNext()) return then.draw(range);
                int value = script.next();
                if (value < 1 || value > range)
                    throw new UnsuitableException("the draw " + value + " is not from 1 to " + range);
                return value;
            }

            @Override
            public boolean toss(double chance) {
                return script.hasNext() ? draw(2) == 1 : then.toss(chance);
            }
        };
    }

    static RandomSource of(SplittableRandom random) {
        return new RandomSource() {
            @Override
            public int draw(int range) {
                return 1 + below(random, range);
            }

            @Override
            public boolean toss(double chance) {
                return (random.nextLong() >>> 11) * 0x1p-53 < chance;
            }
        };
    }

    /** Made of {@code nextLong} alone, whose sequence is the same in every Java. */
    static int below(SplittableRandom random, int bound) {
        return (int) Math.multiplyHigh(random.nextLong() >>> 1, 2L * bound);
    }
}
