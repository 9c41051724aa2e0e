package treeid.cli.sweep;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import treeid.cli.shell.Table;
import treeid.cli.shell.Terminal;
import treeid.contention.grid.Axis;
import treeid.contention.grid.Measure;
import treeid.contention.sweep.PointResult;
import treeid.contention.sweep.Sweep;
import treeid.contention.sweep.TimeSpread;
import treeid.phy.Time;
import treeid.support.Interval;
import treeid.support.Numbers;
import treeid.support.Words;
import treeid.tree.diagnosis.ElectionFigures.Failure;

/** A sweep's results for people. */
record SweepTable(SweepOutcome outcome) {
    private static final int BAR = 20;
    private static final String NONE = "-";

    /** A failing point has no bar, since its mean says nothing good about it. */
    void print(Terminal terminal) {
        Sweep sweep = outcome.sweep();
        String effort = sweep.precision().isPresent()
                ? "to within " + Numbers.digits(100 * sweep.precision().getAsDouble(), 6) + "%"
                : Words.count(sweep.trials(), "trial") + " a point";
        String late =
                outcome.onlyDeadline().map(time -> "; late is after " + time).orElse("");
        terminal.line(outcome.buses() + ": " + effort + ", seed " + sweep.seed() + "; election times in ns" + late);
        outcome.grid().conditions().forEach(terminal::line);
        terminal.line("");
        Stream<PointResult> clean = outcome.points().stream().filter(result -> !result.fails());
        double longest = clean.mapToDouble(result -> mean(result).value()).max().orElse(0);
        table().text("", result -> result.fails() ? "FAILS" : bar(mean(result).value() / longest))
                .print(outcome.points(), terminal);
    }

    /** Failures come before the times, which leave them out. */
    Table<PointResult> table() {
        List<PointResult> results = outcome.points();
        Table<PointResult> table = new Table<>();
        for (Axis axis : outcome.grid().axes()) {
            if (axis.equals(Axis.P_FAST) || outcome.study().varying().contains(axis))
                table.text(axis.title(), result -> axis.text(result.point()));
        }
        if (outcome.sweep().precision().isPresent()) table.number("trials", result -> String.valueOf(result.trials()));
        if (Measure.FAILED.seenIn(results))
            table.number("failed", result -> result.fails() ? Numbers.percent(result.unelectedShare()) : "0");
        for (Failure cause : PointResult.causes(results))
            table.number(FailureText.heading(cause), result -> String.valueOf(result.count(cause)));
        if (Measure.FALSE_ALARMS.seenIn(results)) table.number("false alarms", SweepTable::falseAlarms);
        table.number("mean", SweepTable::meanText);
        table.number(
                "±95%",
                row -> row.electionNs().map(time -> fixed(time.ci95(), 1)).orElse(NONE));
        table.number("median", result -> whole(result.spread().map(TimeSpread::p50)))
                .number("p99", result -> whole(result.spread().map(TimeSpread::p99)))
                .number("max", result -> whole(result.spread().map(TimeSpread::max)))
                .number("contended", result -> Numbers.percent((double) result.contended() / result.trials()))
                .number("rounds", result -> fixed(result.meanRounds(), 2));
        if (outcome.study().cost().equals(Measure.LATE))
            table.number("late", result -> late(result.cost())).text("95% interval", result -> ends(result.cost()));
        if (results.stream().anyMatch(PointResult::tailOnlyCounted))
            table.text("tail", result -> result.lateIsTilted() ? "tilted" : "counted");
        return table;
    }

    private static String falseAlarms(PointResult result) {
        return result.falseAlarms().isPresent()
                ? String.valueOf(result.falseAlarms().getAsLong())
                : NONE;
    }

    private static String late(Interval late) {
        return late.value() == 0 ? "<" + Numbers.digits(late.high(), 2) : Numbers.digits(late.value(), 3);
    }

    private static String ends(Interval late) {
        return Numbers.digits(late.low(), 3) + " to " + Numbers.digits(late.high(), 3);
    }

    private static Interval mean(PointResult result) {
        return Measure.MEAN.at(result);
    }

    private static String meanText(PointResult result) {
        if (result.elected() == 0) return NONE;
        String text = Numbers.fixed(mean(result).value(), 1);
        return result.fails() ? "(" + text + ")" : text;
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
