package treeid.lab.search;

import java.util.Arrays;

/** Goes through every way that a step's draws can fall: run the step, read {@link #chance}, and repeat while {@link #next}. */
public final class DrawEnumerator implements RandomSource {
    private int[] values = new int[8];
    private int[] ranges = new int[8];
    private int fixed;
    private int at;
    private double chance = 1;

    @Override
    public int draw(int range) {
        chance /= range;
        return digit(range);
    }

    @Override
    public boolean toss(double chanceOfTrue) {
        if (chanceOfTrue == 0 || chanceOfTrue == 1) return chanceOfTrue == 1;
        boolean outcome = digit(2) == 1;
        chance *= outcome ? chanceOfTrue : 1 - chanceOfTrue;
        return outcome;
    }

    private int digit(int range) {
        if (at == values.length) {
            values = Arrays.copyOf(values, 2 * at);
            ranges = Arrays.copyOf(ranges, 2 * at);
        }
        if (at >= fixed) values[at] = 1;
        ranges[at] = range;
        return values[at++];
    }

    /** Of the draws just made. */
    public double chance() {
        return chance;
    }

    /** How many ways there are if each has draws of the same ranges as those just made. */
    public double ways() {
        return Arrays.stream(ranges, 0, at).asDoubleStream().reduce(1, (a, b) -> a * b);
    }

    public boolean next() {
        while (at > 0 && values[at - 1] == ranges[at - 1]) at--;
        fixed = at;
        at = 0;
        chance = 1;
        if (fixed > 0) values[fixed - 1]++;
        return fixed > 0;
    }
}
