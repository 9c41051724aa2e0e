package treeid.diagnostics.audit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.function.LongToDoubleFunction;
import java.util.stream.IntStream;
import treeid.diagnostics.waveform.Waveform;

/** Reads a pair's volts as levels, a block at a time, by the swing, the noise and the edges that the blocks have shown so far. */
final class VoltsDecoder {
    /** The least swing that a receiver must take. */
    private static final double LEAST_SWING_VOLTS = 0.132;

    private static final double USUAL_SWING_VOLTS = 0.2;

    /** A level is entered above one share of the swing and left below the other, so that both edges are equally late. */
    private static final double ENTER = 0.6;

    private static final double LEAVE = 0.4;

    /** An edge is timed between these shares of the swing. */
    private static final double FOOT = 0.2;

    private static final double TOP = 0.8;

    /** A level that lasts this long has settled by half of it. */
    private static final long STEADY_PS = 200_000;

    /** Noise is averaged over less than the shortest notify. */
    private static final long AVERAGED_PS = 12_000;

    private static final double NOISY_SWINGS = 1 / 12.0;
    private static final double LEAST_MARGIN_DEVIATIONS = 4;

    /** Slower edges can swallow both contenders' notifies, and with them a round. */
    private static final long SLOWEST_RISE_PS = 25_000;

    private static final int NOISE_PROBES = 4000;
    private static final int MOST_EDGES = 1000;

    private static final class TimeMean {
        double voltPs;
        double ps;

        double orElse(double usual) {
            return ps == 0 ? usual : voltPs / ps;
        }
    }

    private final Optional<Double> thresholdVolts;

    private final DoubleSummaryStatistics noiseVolts = new DoubleSummaryStatistics();
    private final DoubleSummaryStatistics overshootVolts = new DoubleSummaryStatistics();
    private final List<Long> risesPs = new ArrayList<>();
    private final TimeMean drivenVolts = new TimeMean();
    private final TimeMean idleVolts = new TimeMean();
    private Reading level = Reading.Z;

    VoltsDecoder(Optional<Double> thresholdVolts) {
        this.thresholdVolts = thresholdVolts;
    }

    /** Fills {@code readings}, and takes offset and noise out of {@code volts}. */
    void decode(long[] timesPs, double[] volts, int count, Reading[] readings) {
        measureSteady(timesPs, volts, count, false);
        double offset = idleVolts.orElse(0);
        for (int i = 0; i < count; i++) volts[i] -= offset;
        measureSteady(timesPs, volts, count, true);
        double limit = 2 * Math.max(swing(), enterVolts());
        for (int i = 0; i < count; i++)
            volts[i] = Math.abs(volts[i]) > limit ? Math.copySign(limit, volts[i]) : volts[i];
        double noise = deviation(timesPs, volts, count);
        if (noise > NOISY_SWINGS * swing()) {
            smooth(timesPs, volts, count);
            noise = deviation(timesPs, volts, count);
        }
        if (!Double.isNaN(noise)) noiseVolts.accept(noise);

        double enter = enterVolts();
        double leave = enter * LEAVE / ENTER;
        for (int i = 0; i < count; i++) {
            if (Double.isNaN(volts[i])) level = Reading.UNKNOWN;
            else if (volts[i] > (level == Reading.ONE ? leave : enter)) level = Reading.ONE;
            else level = volts[i] < -(level == Reading.ZERO ? leave : enter) ? Reading.ZERO : Reading.Z;
            readings[i] = level;
        }
        measureEdges(timesPs, volts, count, readings);
    }

    /** The time of an edge, beyond one sample period. It is the first tercile, since a blurred packet has edges of any length. */
    long risePs() {
        return risesPs.stream().sorted().skip(risesPs.size() / 3).findFirst().orElse(0L);
    }

    /** Why the levels cannot be trusted, as a clause about the pair. */
    Optional<String> flaw() {
        // Slow edges of a short notify ring together.
        if ((risePs() > AVERAGED_PS / 2 ? 2 : 1) * overshootVolts.getAverage()
                        + LEAST_MARGIN_DEVIATIONS / 2 * noiseVolts.getAverage()
                > enterVolts())
            return Optional.of("has " + Math.round(1000 * (overshootVolts.getAverage() + noiseVolts.getAverage()))
                    + " mV of ringing and noise" + against());
        if (LEAST_MARGIN_DEVIATIONS * noiseVolts.getAverage() > enterVolts())
            return Optional.of("has " + Math.round(1000 * noiseVolts.getAverage()) + " mV of noise" + against());
        return risePs() > SLOWEST_RISE_PS
                ? Optional.of("has edges of " + Durations.length(risePs())
                        + ", which can hide a notify; record with a bandwidth of 50 MHz or more")
                : Optional.empty();
    }

    private String against() {
        return " against a threshold of " + Math.round(1000 * enterVolts())
                + " mV; use a differential probe with short leads";
    }

    private double swing() {
        return drivenVolts.orElse(USUAL_SWING_VOLTS);
    }

    /** In a reset both ends drive a pair, which can double the swing that was measured. */
    private double enterVolts() {
        return thresholdVolts.orElse(ENTER
                * Math.max(LEAST_SWING_VOLTS, Math.min(swing(), Math.max(USUAL_SWING_VOLTS, swing() / 2))));
    }

    /** Adds the steady levels that are driven, or else those that are idle and so show the probe's offset. */
    private void measureSteady(long[] timesPs, double[] volts, int count, boolean driven) {
        double floor = thresholdVolts.orElse(LEAST_SWING_VOLTS) / 2;
        IntToDoubleFunction sign = at -> Math.abs(volts[at]) <= floor ? 0 : Math.signum(volts[at]);
        TimeMean mean = driven ? drivenVolts : idleVolts;
        int start = 0;
        for (int i = 1; i <= count; i++) {
            if (i < count && sign.applyAsDouble(i) == sign.applyAsDouble(start)) continue;
            int end = Math.min(i, count - 1);
            boolean counts = driven == (sign.applyAsDouble(start) != 0) && timesPs[end] - timesPs[start] >= STEADY_PS;
            for (int at = start; counts && at < end; at++) {
                double heldPs = (double) (timesPs[at + 1] - Math.max(timesPs[at], timesPs[start] + STEADY_PS / 2));
                if (heldPs <= 0 || !(Math.abs(volts[at]) < Waveform.OVER_RANGE)) continue;
                mean.voltPs += (driven ? Math.abs(volts[at]) : volts[at]) * heldPs;
                mean.ps += heldPs;
            }
            start = i;
        }
    }

    /**
     * The noise's standard deviation, from pairs of moments that are 40 to 200 ns apart. Most pairs lie on one level, so a low quantile of their
     * differences is noise alone.
     */
    private static double deviation(long[] timesPs, double[] volts, int count) {
        long spanPs = timesPs[count - 1] - timesPs[0] - STEADY_PS;
        if (spanPs < 5 * STEADY_PS) return Double.NaN;
        LongToDoubleFunction at = timePs -> {
            int found = Arrays.binarySearch(timesPs, 0, count, timePs);
            return volts[found >= 0 ? found : -found - 2];
        };
        double[] differences = IntStream.range(0, NOISE_PROBES)
                .mapToDouble(probe -> {
                    long timePs = timesPs[0] + spanPs / NOISE_PROBES * probe;
                    return Math.abs(at.applyAsDouble(timePs + STEADY_PS / 5 + STEADY_PS / 125 * (probe % 101))
                            - at.applyAsDouble(timePs));
                })
                .filter(Double::isFinite)
                .sorted()
                .toArray();
        // Two fifths of the differences of normal noise are under 0.741 deviations.
        return differences.length == 0 ? Double.NaN : differences[2 * differences.length / 5] / 0.741;
    }

    private static void smooth(long[] timesPs, double[] volts, int count) {
        for (int i = count - 1; i > 0; i--) {
            double sum = volts[i];
            int first = i;
            while (first > 0 && timesPs[i] - timesPs[first - 1] < AVERAGED_PS) sum += volts[--first];
            volts[i] = sum / (i - first + 1);
        }
    }

    /** Times each edge that ends a steady level, from the last sample near that level to the first near the next, and sees how far it overshoots. */
    private void measureEdges(long[] timesPs, double[] volts, int count, Reading[] readings) {
        int since = 0;
        double foot = FOOT * enterVolts() / ENTER;
        double top = TOP * enterVolts() / ENTER;
        for (int i = 1; i < count; i++) {
            if (readings[i] == readings[i - 1]) continue;
            boolean rising = readings[i - 1] == Reading.Z;
            int before = i - 1;
            while (before > since && (rising ? Math.abs(volts[before]) > foot : Math.abs(volts[before]) < top))
                before--;
            int after = i;
            while (after < count
                    && readings[after] == readings[i]
                    && (rising ? Math.abs(volts[after]) < top : Math.abs(volts[after]) > foot)) after++;
            boolean clean = timesPs[i] - timesPs[since] >= STEADY_PS && (rising || readings[i] == Reading.Z);
            if (clean && risesPs.size() < MOST_EDGES && after < count && readings[after] == readings[i])
                risesPs.add(timesPs[after] - timesPs[before + 1]);
            if (clean && !rising) {
                // The other level may come soon, so only the first swing past zero counts.
                int peak = after;
                double sign = Math.signum(volts[i - 1]);
                while (peak + 1 < count
                        && timesPs[peak + 1] - timesPs[i] < STEADY_PS / 4
                        && sign * volts[peak + 1] < sign * volts[peak]) peak++;
                if (peak < count && Math.abs(volts[peak]) < top)
                    overshootVolts.accept(Math.max(0, -sign * volts[peak]));
            }
            since = i;
        }
    }
}
