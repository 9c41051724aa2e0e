package treeid.cli.sweep;

import java.util.List;
import treeid.contention.sweep.Optimum;
import treeid.contention.sweep.PointResult;
import treeid.contention.sweep.internal.Axis;
import treeid.contention.sweep.internal.Failures;
import treeid.contention.sweep.internal.Measure;
import treeid.contention.sweep.internal.Measure.Value;
import treeid.contention.sweep.internal.Slice;
import treeid.contention.sweep.internal.Study;
import treeid.phy.internal.Numbers;
import treeid.phy.internal.Words;

/** An optimum in words. */
final class OptimumText {
    private OptimumText() {}

    static String of(Optimum optimum) {
        PointResult fair = optimum.fair();
        if (!Study.usesPFast(fair.point()))
            return "No node uses p_fast, since each has a back-off rule or a coin of its own, so there is no best one."
                    + (optimum.passedOver().isEmpty() ? "" : " Trials failed.");
        if (optimum.indifferent()) return indifference(fair) + passedOver(optimum);
        if (optimum.best().isEmpty()) return "No p_fast is best: trials fail at every value tried.";
        PointResult best = optimum.best().get();
        String where = optimum.atEdge() ? ", at the edge of the search" : "";
        String figure = MeasureText.figure(cost(best), best);
        return (optimum.passedOver().isEmpty() ? "The best p_fast is " : "The best p_fast at which no trial failed is ")
                + Numbers.number(optimum.pFast().orElseThrow()) + where + " "
                + MeasureText.interval(
                        optimum.low().orElseThrow(), optimum.high().orElseThrow(), Numbers::number) + ". "
                + (best.late().isPresent() ? "The chance of being late is then " : "The mean election time is then ")
                + figure + ". " + gain(optimum, best)
                + (Measure.tailOnlyCounted(best) || Measure.tailOnlyCounted(fair)
                        ? " The tail was only counted, not tilted."
                        : "")
                + passedOver(optimum);
    }

    /** With its setting's name, and with a word on the table's row for a fair coin if that has other trials. */
    static String beside(Slice table, Optimum optimum) {
        boolean compared = optimum.best().isPresent() && optimum.gainVsFair().isPresent();
        return table.label() + ": " + of(optimum)
                + (Failures.any(table.results()) && optimum.passedOver().isEmpty()
                        ? " Trials failed in the table, at p_fast "
                                + Words.list(table.failing().stream()
                                        .map(result -> Axis.P_FAST.text(result.point()))
                                        .toList())
                                + "."
                        : "")
                + table.usual()
                        .filter(row ->
                                compared && row.trials() != optimum.fair().trials())
                        .map(row -> " The table's row for a fair coin has " + Words.count(row.trials(), "trial")
                                + ", so its figure differs.")
                        .orElse("");
    }

    private static String gain(Optimum optimum, PointResult best) {
        PointResult fair = optimum.fair();
        if (optimum.gainVsFair().isEmpty())
            return "With a fair coin, trials fail (" + FailureText.causes(List.of(fair)) + ").";
        String against = "that of a fair coin, " + MeasureText.figure(cost(fair), fair) + " in "
                + Words.count(fair.trials(), "trial");
        Value gain = new Value(
                optimum.gainVsFair().orElseThrow(),
                optimum.gainLow().orElse(Double.NaN),
                optimum.gainHigh().orElse(Double.NaN));
        if (gain.low() > 0) {
            boolean bounded = cost(best).isOnlyBounded(cost(best).at(best));
            return "That is " + (bounded ? "at least " + Numbers.percent(gain.low()) : MeasureText.percent(gain))
                    + " less than " + against + ".";
        }
        if (gain.high() < 0) return "Yet that is more than " + against + ", so the search needs more trials.";
        return "These trials cannot tell it from " + against
                + (Double.isNaN(gain.low() + gain.high()) ? "" : ": the gain is " + MeasureText.percent(gain)) + ".";
    }

    private static Measure cost(PointResult result) {
        return result.late().isPresent() ? Measure.LATE : Measure.MEAN;
    }

    private static String indifference(PointResult fair) {
        if (fair.contended() == 0) return "p_fast makes no difference: no coin is ever thrown.";
        if (fair.late().isEmpty()) return "p_fast makes no difference: every value gave the same times.";
        return "These trials cannot tell the coins apart: every value gave the same chance of being late. With a fair coin it is "
                + MeasureText.figure(Measure.LATE, fair) + ".";
    }

    private static String passedOver(Optimum optimum) {
        List<String> failing =
                optimum.passedOver().stream().map(Numbers::number).toList();
        return failing.isEmpty()
                ? ""
                : " The search passed over " + Words.list(failing) + ", where trials failed." + FailureText.RARER_ONES;
    }
}
