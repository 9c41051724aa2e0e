package treeid.cli.sweep;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import treeid.cli.shell.Table;
import treeid.cli.shell.Terminal;
import treeid.contention.grid.Axis;
import treeid.contention.grid.GridResults;
import treeid.contention.grid.Measure;
import treeid.contention.sweep.PointResult;
import treeid.contention.sweep.Sweep;
import treeid.contention.sweep.TimeSpread;
import treeid.phy.Time;
import treeid.support.Estimate;
import treeid.support.Interval;
import treeid.support.Numbers;
import treeid.support.Words;
import treeid.tree.diagnosis.ElectionFigures.Failure;

/** A sweep's results for people. */
final class SweepTable {
    private static final int BAR = 20;
    private static final String NONE = "-";

    private final SweepOutcome outcome;
    private final GridResults study;
    private final Sweep sweep;
    private final List<PointResult> results;

    SweepTable(SweepOutcome outcome, GridResults study) {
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
                + results.get(0)
                        .point()
                        .deadline()
                        .filter(time -> !study.varying().contains(Axis.DEADLINE))
                        .map(time -> "; late is after " + time)
                        .orElse(""));
        outcome.conditions().forEach(terminal::line);
        terminal.line("");
        double longest = results.stream()
                .filter(result -> !result.fails())
                .mapToDouble(SweepTable::meanNs)
                .max()
                .orElse(0);
        table().text("", result -> result.fails() ? "FAILS" : bar(meanNs(result) / longest))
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
        if (Measure.FAILED.seenIn(results))
            table.number("failed", result -> result.fails() ? Numbers.percent(result.unelectedShare()) : "0");
        for (Failure cause : PointResult.causes(results))
            table.number(FailureText.heading(cause), result -> String.valueOf(result.count(cause)));
        if (Measure.FALSE_ALARMS.seenIn(results))
            table.number(
                    "false alarms",
                    result -> result.falseAlarms().isPresent()
                            ? String.valueOf(result.falseAlarms().getAsLong())
                            : NONE);
        table.number(
                        "mean",
                        result -> result.electionNs()
                                .map(time -> Numbers.fixed(time.mean(), 1))
                                .map(mean -> result.fails() ? "(" + mean + ")" : mean)
                                .orElse(NONE))
                .number(
                        "±95%",
                        result -> result.electionNs()
                                .map(time -> fixed(time.ci95(), 1))
                                .orElse(NONE))
                .number("median", result -> whole(result.spread().map(TimeSpread::p50)))
                .number("p99", result -> whole(result.spread().map(TimeSpread::p99)))
                .number("max", result -> whole(result.spread().map(TimeSpread::max)))
                .number("contended", result -> Numbers.percent((double) result.contended() / result.trials()))
                .number("rounds", result -> fixed(result.meanRounds(), 2));
        if (study.cost().equals(Measure.LATE)) {
            table.number("late", result -> late(result.late().orElseThrow()))
                    .text(
                            "95% interval",
                            result -> result.late()
                                    .map(late ->
                                            Numbers.digits(late.low(), 3) + " to " + Numbers.digits(late.high(), 3))
                                    .orElseThrow());
        }
        if (results.stream().anyMatch(PointResult::tailOnlyCounted))
            table.text("tail", result -> result.lateIsTilted() ? "tilted" : "counted");
        return table;
    }

    private static String late(Interval late) {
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
