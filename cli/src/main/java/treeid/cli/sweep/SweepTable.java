package treeid.cli.sweep;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import treeid.cli.shell.Table;
import treeid.cli.shell.Terminal;
import treeid.contention.sweep.Chance;
import treeid.contention.sweep.Estimate;
import treeid.contention.sweep.PointResult;
import treeid.contention.sweep.Sweep;
import treeid.contention.sweep.internal.Axis;
import treeid.contention.sweep.internal.Failures;
import treeid.contention.sweep.internal.Measure;
import treeid.contention.sweep.internal.Study;
import treeid.phy.Time;
import treeid.phy.internal.Numbers;
import treeid.phy.internal.Words;

/** A sweep's results for people. */
final class SweepTable {
    private static final int BAR = 20;
    private static final String NONE = "-";

    private final SweepOutcome outcome;
    private final Study study;
    private final Sweep sweep;
    private final List<PointResult> results;

    SweepTable(SweepOutcome outcome, Study study) {
        this.study = study;
        this.outcome = outcome;
        sweep = outcome.sweep();
        results = outcome.points();
    }

    /** A failing point has no bar, since its mean says nothing good about it. */
    void print(Terminal terminal) {
        String buses = Words.list(results.stream()
                .map(result -> result.point().label())
                .distinct()
                .toList());
        String effort = sweep.precision().isPresent()
                ? "to within " + Numbers.digits(100 * sweep.precision().getAsDouble(), 6) + "%"
                : Words.count(sweep.trials(), "trial") + " a point";
        terminal.line(buses + ": " + effort + ", seed " + sweep.seed() + "; election times in ns"
                + sweep.deadline().map(time -> "; late is after " + time).orElse(""));
        terminal.line("");
        double longest = results.stream()
                .filter(result -> !Failures.any(result))
                .mapToDouble(SweepTable::meanNs)
                .max()
                .orElse(0);
        table().text("", result -> Failures.any(result) ? "FAILS" : bar(meanNs(result) / longest))
                .print(results, terminal);
    }

    /** Failures come before the times, which leave them out. */
    Table<PointResult> table() {
        Table<PointResult> table = new Table<>();

        for (Axis axis : outcome.grid().axes()) {
            if (axis.equals(Axis.P_FAST) || study.varying().contains(axis))
                table.text(axis.title(), result -> axis.text(result.point()));
        }
        if (sweep.precision().isPresent()) table.number("trials", result -> String.valueOf(result.trials()));
        if (Failures.any(results))
            table.number("failed", result -> Failures.any(result) ? Numbers.percent(Failures.share(result)) : "0");
        for (Failures.Cause cause : Failures.causes(results))
            table.number(FailureText.heading(cause), result -> String.valueOf(cause.count(result)));
        table.number(
                        "mean",
                        result -> result.electionNs()
                                .map(time -> Numbers.fixed(time.mean(), 1))
                                .map(mean -> Failures.any(result) ? "(" + mean + ")" : mean)
                                .orElse(NONE))
                .number(
                        "±95%",
                        result -> result.electionNs()
                                .map(time -> fixed(time.ci95(), 1))
                                .orElse(NONE))
                .number("median", result -> whole(result.p50()))
                .number("p99", result -> whole(result.p99()))
                .number("max", result -> whole(result.max()))
                .number("contended", result -> Numbers.percent((double) result.contended() / result.trials()))
                .number("rounds", result -> fixed(result.meanRounds(), 2));
        if (sweep.deadline().isPresent()) {
            table.number("late", result -> late(result.late().orElseThrow()))
                    .text(
                            "95% interval",
                            result -> result.late()
                                    .map(late ->
                                            Numbers.digits(late.low(), 3) + " to " + Numbers.digits(late.high(), 3))
                                    .orElseThrow());
        }
        if (results.stream().anyMatch(Measure::tailOnlyCounted))
            table.text("tail", result -> result.lateIsTilted() ? "tilted" : "counted");
        return table;
    }

    private static String late(Chance late) {
        return late.value() == 0 ? "<" + Numbers.digits(late.high(), 2) : Numbers.digits(late.value(), 3);
    }

    private static double meanNs(PointResult result) {
        return result.electionNs().map(Estimate::mean).orElse(0.0);
    }

    private static String bar(double share) {
        int eighths = (int) Math.round(8 * BAR * share);
        return "█".repeat(eighths / 8) + " ▏▎▍▌▋▊▉".charAt(eighths % 8);
    }

    private static String fixed(OptionalDouble value, int decimals) {
        return value.isPresent() ? Numbers.fixed(value.getAsDouble(), decimals) : NONE;
    }

    private static String whole(Optional<Time> time) {
        return time.map(known -> Numbers.fixed(known.nanos(), 0)).orElse(NONE);
    }
}
