package treeid.diagnostics.audit;

import java.util.Arrays;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.commons.numbers.core.ArithmeticUtils;

/** Finds the sample period of a recording that lists only changes, from the grid that their times lie on. */
final class SampleGrid {
    private static final int MOST_DIVISIONS = 1000;

    /** A grid that is only a few rounding steps wide fits almost any times. */
    private static final int LEAST_STEPS = 6;

    private static final double MOST_COINCIDENCE = 1e-3;

    /** A period up to this is believed even if it may fit by chance, since to overrate it costs little. */
    private static final double FINE_PS = 13_000;

    private SampleGrid() {}

    /** The coarsest period that fits, with the rounding of the times. */
    static long periodPs(long[] timesPs) {
        LongStream steps = IntStream.range(1, timesPs.length).mapToLong(i -> timesPs[i] - timesPs[i - 1]);
        long[] gaps = steps.filter(gap -> gap > 0).distinct().sorted().toArray();
        // Two or three changes lie on many grids.
        if (gaps.length < 3) return 1;
        long stepPs = Arrays.stream(gaps).reduce(0, ArithmeticUtils::gcd);
        for (int parts = 1; parts <= MOST_DIVISIONS && gaps[0] / parts >= LEAST_STEPS * stepPs; parts++) {
            OptionalDouble period = fit(gaps, parts, (double) stepPs);
            if (period.isPresent()) return (long) Math.ceil(period.getAsDouble() / (double) stepPs) * stepPs;
        }
        return stepPs;
    }

    /** Takes the shortest gap for so many periods, and narrows the period down by each longer gap. */
    private static OptionalDouble fit(long[] gaps, int parts, double stepPs) {
        double low = ((double) gaps[0] - stepPs) / parts;
        double high = ((double) gaps[0] + stepPs) / parts;
        double coincidence = parts;
        for (int i = 1; i < gaps.length; i++) {
            double fewest = ((double) gaps[i] - stepPs) / high;
            double most = ((double) gaps[i] + stepPs) / low;
            if (most - fewest >= 1) continue;
            double periods = Math.ceil(fewest);
            if (periods > most) return OptionalDouble.empty();
            coincidence *= most - fewest;
            low = Math.max(low, ((double) gaps[i] - stepPs) / periods);
            high = Math.min(high, ((double) gaps[i] + stepPs) / periods);
        }
        return coincidence <= MOST_COINCIDENCE || low <= FINE_PS ? OptionalDouble.of(low) : OptionalDouble.empty();
    }
}
