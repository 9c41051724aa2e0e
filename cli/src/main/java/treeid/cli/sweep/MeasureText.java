package treeid.cli.sweep;

import java.util.List;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.stream.Collectors;
import treeid.cli.report.LinePlot.Scale;
import treeid.contention.grid.Axis;
import treeid.contention.grid.Measure;
import treeid.contention.sweep.PointResult;
import treeid.contention.sweep.SweepPoint;
import treeid.support.Interval;
import treeid.support.Numbers;
import treeid.support.Words;

/** Measures, their figures and their axes in words. */
final class MeasureText {
    private MeasureText() {}

    /** The point says what the deadline is. */
    static String name(Measure measure, SweepPoint point) {
        return switch (measure.kind()) {
            case MEAN -> "mean election time";
            case P99 -> "99th percentile of the election time";
            case LATE -> "chance of missing " + point.deadline().orElseThrow();
            case FAILED -> "chance that a trial fails";
            case FALSE_ALARMS -> "chance of a false loop alarm";
            case BEST_P -> "best p_fast for the " + name(Measure.costOf(point), point);
            case ROOT -> "chance that " + measure.node() + " becomes root";
        };
    }

    static Scale scale(Measure measure) {
        return switch (measure.kind()) {
            case MEAN -> Scale.linear("mean election time (ns)");
            case P99 -> Scale.linear("99th percentile (ns)");
            case LATE -> Scale.log("chance of being late");
            case FAILED -> Scale.log("share of trials that failed");
            case FALSE_ALARMS -> Scale.log("share of trials with a false alarm");
            case BEST_P -> Scale.linear("best p_fast");
            case ROOT -> Scale.linear("share of roots that are " + measure.node());
        };
    }

    /** A point's mean time or risk with its interval. */
    static String figure(Measure measure, PointResult result) {
        Interval value = measure.at(result);
        if (measure.isOnlyBounded(value)) return "below " + Numbers.digits(value.high(), 2) + " (95% bound)";
        DoubleFunction<String> text = measure.isRisk()
                ? chance -> Numbers.digits(chance, 3)
                : ns -> Numbers.fixed(ns, value.high() > value.low() && value.high() - value.low() < 2 ? 2 : 0);
        String figure = text.apply(value.value()) + (measure.isRisk() ? " " : " ns ");
        if (Double.isNaN(value.high())) return figure + "(one trial, so no interval)";
        return figure + interval(Math.max(0, value.low()), value.high(), text);
    }

    static String percent(Interval share) {
        DoubleFunction<String> text = value -> Numbers.percent(value, (share.high() - share.low()) / 4);
        return text.apply(share.value()) + " " + interval(share.low(), share.high(), text);
    }

    static String interval(double low, double high, DoubleFunction<String> text) {
        return "(95% interval " + text.apply(low) + " to " + text.apply(high) + ")";
    }

    /** A point's place along some axes. */
    static String place(PointResult result, List<Axis> axes) {
        return axes.stream().map(axis -> axis.phrase(result.point())).collect(Collectors.joining(" with "));
    }

    /** Says where a small chance of being late has no tilted trials behind it. */
    static Optional<String> countedTails(List<PointResult> results) {
        long counted = results.stream().filter(PointResult::tailOnlyCounted).count();
        if (counted == 0) return Optional.empty();
        return Optional.of("At " + Words.count(counted, "point")
                + " the tail was only counted, since tilting does not apply there or found too few late trials."
                + " A count cannot see a chance much below one in the number of trials.");
    }
}
