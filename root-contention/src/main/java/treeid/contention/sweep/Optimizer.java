package treeid.contention.sweep;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import treeid.phy.bus.Setting;
import treeid.support.Interval;
import treeid.support.SplitMix;

/**
 * Scans p_fast coarsely, then fits a curve near the least point, since a sampled mean is a step function of p. Both
 * work on the log odds, in which the steep rise towards 0 and 1 is smooth.
 */
final class Optimizer {
    private static final double EDGE = logOdds(Optimum.GREATEST_P_FAST);
    private static final int COARSE_STEPS = 20;
    private static final double WINDOW = 1.2;
    private static final int WINDOW_STEPS = 8;
    private static final int BATCHES = 10;
    private static final long LEAST_TRIALS = 500;

    /** With fewer trials the gain over a fair coin would be noise. */
    private static final long LEAST_COMPARED = 4000;

    private final Sweep sweep;
    private final List<Sweep> inFull;
    private final SweepPoint point;
    private final BiFunction<String, List<Task>, List<PointResult>> sampler;
    private final Set<Double> failing = new TreeSet<>();

    Optimizer(Sweep sweep, SweepPoint point, BiFunction<String, List<Task>, List<PointResult>> sampler) {
        this.sweep = sweep;
        inFull = List.of(sweep.variant(sweep.seed(), Math.max(LEAST_COMPARED, sweep.trials()), sweep.precision()));
        this.point = point;
        this.sampler = sampler;
    }

    Optimum run() {
        PointResult fair = sample("a fair coin", inFull, List.of(0.5)).get(0);
        long trials = Math.max(LEAST_TRIALS, fair.trials() / 10);
        List<Sweep> scan = List.of(sweep.variant(sweep.seed(), trials, OptionalDouble.empty()));
        List<PointResult> coarse = clean(sample("the scan", scan, chances(-EDGE, 2 * EDGE, COARSE_STEPS)));
        if (coarse.isEmpty()) return optimum(fair, null, Interval.UNDEFINED);
        if (coarse.size() > 1 && coarse.stream().map(Optimizer::cost).distinct().count() == 1) {
            return optimum(fair, null, spanning(Double.NaN, coarse));
        }
        Interval range = refine(notRuledOut(coarse), 2 * trials);
        PointResult best =
                sample("the best coin", inFull, List.of(range.value())).get(0);
        return failing.contains(pFast(best)) ? bestThatNeverFails(fair, coarse) : optimum(fair, best, range);
    }

    /** Failures too rare for the scan showed in the full sample. So the scan is repeated in full, and the best of it stands. */
    private Optimum bestThatNeverFails(PointResult fair, List<PointResult> coarse) {
        List<Double> chances = coarse.stream().map(Optimizer::pFast).toList();
        List<PointResult> clean = clean(sample("the scan in full", inFull, chances));
        if (clean.isEmpty()) return optimum(fair, null, Interval.UNDEFINED);
        return optimum(fair, least(clean), unfitted(notRuledOut(clean)));
    }

    private Optimum optimum(PointResult fair, @Nullable PointResult best, Interval pFast) {
        return new Optimum(fair, Optional.ofNullable(best), pFast, List.copyOf(failing));
    }

    private List<PointResult> clean(List<PointResult> results) {
        return results.stream().filter(one -> !failing.contains(pFast(one))).toList();
    }

    /** Where no trial was late at several values, the mean time decides. */
    private static PointResult least(List<PointResult> results) {
        Comparator<PointResult> byMean = Comparator.comparingDouble(
                result -> result.electionNs().orElseThrow().mean());
        return Collections.min(
                results, Comparator.comparingDouble(Optimizer::cost).thenComparing(byMean));
    }

    private static Interval notRuledOut(List<PointResult> rising) {
        PointResult least = least(rising);
        Predicate<PointResult> open =
                result -> result.cost().low() <= least.cost().high();
        return spanning(pFast(least), rising.stream().filter(open).toList());
    }

    private Interval refine(Interval rough, long trials) {
        double start = Math.max(-EDGE, Math.min(EDGE - WINDOW, logOdds(rough.value()) - WINDOW / 2));
        List<Double> window = chances(start, WINDOW, WINDOW_STEPS);
        List<Sweep> batches = LongStream.rangeClosed(1, BATCHES)
                .mapToObj(
                        batch -> sweep.variant(SplitMix.trialKey(sweep.seed(), -batch), trials, OptionalDouble.empty()))
                .toList();
        List<PointResult> results = sample("the fit", batches, window);

        // The fit may not reach across a value at which trials fail.
        double below = failing.stream().filter(p -> p <= rough.value()).reduce(0.0, Math::max);
        double above = failing.stream().filter(p -> p >= rough.value()).reduce(1.0, Math::min);
        int[] clean = IntStream.range(0, window.size())
                .filter(i -> window.get(i) > below && window.get(i) < above)
                .toArray();
        if (clean.length < CurveFit.LEAST_POINTS) return unfitted(rough);
        double[] xs =
                Arrays.stream(clean).mapToDouble(i -> logOdds(window.get(i))).toArray();
        double[][] costs = new double[BATCHES][clean.length];
        for (int batch = 0; batch < BATCHES; batch++)
            for (int i = 0; i < clean.length; i++)
                costs[batch][i] = cost(results.get(batch * window.size() + clean[i]));
        if (Arrays.stream(costs).flatMapToDouble(Arrays::stream).allMatch(cost -> cost == 0)) return unfitted(rough);

        Interval least = CurveFit.least(xs, costs).interval();
        // Beyond the window only the scan can rule a value out.
        double margin = WINDOW / 1000;
        double low = Math.min(rough.low(), chance(xs[0], RoundingMode.HALF_UP));
        double high = Math.max(rough.high(), chance(xs[xs.length - 1], RoundingMode.HALF_UP));
        if (least.low() > xs[0] + margin) low = chance(least.low(), RoundingMode.FLOOR);
        if (least.high() < xs[xs.length - 1] - margin) high = chance(least.high(), RoundingMode.CEILING);
        return new Interval(chance(least.value(), RoundingMode.HALF_UP), low, high);
    }

    /** A scan cannot place the best value more finely than its own step. */
    private static Interval unfitted(Interval scanned) {
        double step = 2 * EDGE / COARSE_STEPS;
        double best = logOdds(scanned.value());
        return new Interval(
                scanned.value(),
                Math.min(scanned.low(), chance(Math.max(-EDGE, best - step), RoundingMode.HALF_UP)),
                Math.max(scanned.high(), chance(Math.min(EDGE, best + step), RoundingMode.HALF_UP)));
    }

    private List<PointResult> sample(String step, List<Sweep> batches, List<Double> chances) {
        List<Task> tasks = new ArrayList<>();
        for (Sweep batch : batches) chances.forEach(p -> tasks.add(new Task(batch, point.withPFast(p), false)));
        List<PointResult> results = sampler.apply(step, tasks);
        results.stream().filter(PointResult::fails).forEach(result -> failing.add(pFast(result)));
        return results;
    }

    private static Interval spanning(double value, List<PointResult> rising) {
        return new Interval(value, pFast(rising.get(0)), pFast(rising.get(rising.size() - 1)));
    }

    private static double cost(PointResult result) {
        return result.cost().value();
    }

    private static double pFast(PointResult result) {
        return result.point().settings().get(Setting.P_FAST);
    }

    private static List<Double> chances(double start, double span, int steps) {
        return IntStream.rangeClosed(0, steps)
                .mapToObj(step -> chance(start + span * step / steps, RoundingMode.HALF_UP))
                .toList();
    }

    private static double logOdds(double chance) {
        return StrictMath.log(chance / (1 - chance));
    }

    private static double chance(double logOdds, RoundingMode rounding) {
        BigDecimal exact = new BigDecimal(1 / (1 + StrictMath.exp(-logOdds)), new MathContext(10));
        return exact.setScale(3, rounding).doubleValue();
    }
}
