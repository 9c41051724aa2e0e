package treeid.cli.lab;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import treeid.cli.report.LinePlot;
import treeid.cli.report.LinePlot.Curve;
import treeid.cli.report.LinePlot.Point;
import treeid.cli.report.LinePlot.Scale;
import treeid.cli.shell.Table;
import treeid.cli.shell.Terminal;
import treeid.lab.Run;
import treeid.lab.Run.Ending;
import treeid.lab.experiment.LabCase;
import treeid.lab.experiment.TrialStatistics;
import treeid.support.Numbers;
import treeid.support.Words;

/** Statistics side by side, as a table or a plot. */
record Comparison(List<TrialStatistics> rows, boolean byIdRange, boolean withBounds) {
    private static final String MESSAGE_BOUND = "|E| + N log2 N";

    void print(Terminal terminal) {
        Table<TrialStatistics> table = new Table<>();
        table.text("algorithm", row -> row.labCase().profile().title());
        table.text("network", row -> row.labCase().network().label());
        if (byIdRange) column(table, "id range", 0, row -> row.labCase().setup().idRange());
        column(table, "links", 0, row -> row.labCase().network().graph().edges());
        column(table, "diameter", 0, TrialStatistics::diameter);
        column(table, "messages", 2, row -> row.messages().value());
        column(table, "± 95%", 2, row -> row.messages().halfWidth95());
        column(table, "min", 0, row -> row.messages().min());
        column(table, "max", 0, row -> row.messages().max());
        column(table, "theory", 2, TrialStatistics::theory);
        if (withBounds) column(table, MESSAGE_BOUND, 0, TrialStatistics::messageBound);
        column(table, "rounds", 2, row -> row.rounds().value());
        column(table, "± 95%", 2, row -> row.rounds().halfWidth95());
        column(table, "p wrong", 5, row -> row.pWrong().value());
        column(table, "from", 5, row -> row.pWrong().low());
        column(table, "to", 5, row -> row.pWrong().high());
        if (any(Ending.FAILURE) || any(Ending.UNFINISHED)) {
            table.number("failed", row -> String.valueOf(row.count(Ending.FAILURE)));
            table.number("unfinished", row -> String.valueOf(row.count(Ending.UNFINISHED)));
        }
        table.print(rows, terminal);
        rows.stream()
                .filter(row -> Double.isFinite(row.theory()))
                .map(row -> "Theory for " + row.labCase().profile().title() + ": " + formula(row))
                .distinct()
                .forEach(terminal::line);
        for (TrialStatistics row : rows) {
            Run failed = row.firsts().get(Ending.FAILURE);
            if (failed != null)
                terminal.line("First failure of " + row.labCase().title() + ": " + failed.words());
        }
        if (any(Ending.UNFINISHED))
            terminal.line("Unfinished runs met the limit of --max-steps; the means leave them out.");
    }

    /** A column without any value is left out. */
    private void column(
            Table<TrialStatistics> table, String title, int decimals, ToDoubleFunction<TrialStatistics> value) {
        if (span(value).getCount() == 0) return;
        table.number(title, row -> {
            double cell = value.applyAsDouble(row);
            return Double.isFinite(cell) ? Numbers.fixed(cell, decimals) : "-";
        });
    }

    boolean any(Ending ending) {
        return rows.stream().anyMatch(row -> row.count(ending) > 0);
    }

    private static String formula(TrialStatistics row) {
        return row.labCase().profile().theory().orElseThrow().formula();
    }

    /** Against the size, or against the range of identities if only that varies. */
    LinePlot plot(LabMeasure measure) {
        boolean againstRange = byIdRange && !varies(one -> one.setup().size());
        ToDoubleFunction<TrialStatistics> x = row -> againstRange
                ? row.labCase().setup().idRange()
                : row.labCase().setup().size();
        Map<String, List<TrialStatistics>> series = new LinkedHashMap<>();
        for (TrialStatistics row : rows) {
            String label = row.labCase().profile().title() + conditions(row, true);
            if (byIdRange && !againstRange)
                label += ", K = " + row.labCase().setup().idRange();
            series.computeIfAbsent(label, key -> new ArrayList<>()).add(row);
        }
        List<Curve> curves = new ArrayList<>();
        series.forEach((label, members) -> {
            Function<TrialStatistics, Point> measured = row -> measure.point(x.applyAsDouble(row), row);
            curves.add(Curve.of(label, members.stream().map(measured).toList()));
            if (measure != LabMeasure.MESSAGES || members.stream().noneMatch(row -> Double.isFinite(row.theory())))
                return;
            List<Point> theory = points(members, x, TrialStatistics::theory).toList();
            curves.add(Curve.theory(label + " in theory: " + formula(members.get(0)), theory));
        });
        List<String> notes = notes(measure);
        if (withBounds && measure != LabMeasure.P_WRONG) {
            boolean time = measure == LabMeasure.ROUNDS;
            Stream<Point> bound = points(rows, x, time ? TrialStatistics::diameter : TrialStatistics::messageBound);
            String label = "lower bound: " + (time ? "the diameter" : MESSAGE_BOUND);
            curves.add(Curve.reference(label, bound.distinct().toList()));
            notes.add("The bound is an order of growth, for algorithms that work on every network.");
        }
        DoubleSummaryStatistics across = span(x);
        DoubleSummaryStatistics up = span(
                row -> row.unanswered() > 0 ? Double.NaN : measure.point(0, row).y());
        // One logarithmic axis alone would bend every power of N.
        boolean logs = across.getMin() > 0
                && up.getMin() > 0
                && (across.getMax() > 20 * across.getMin() || up.getMax() > 20 * up.getMin());
        String scale = logs ? ", log scale" : "";
        Scale xScale = new Scale((againstRange ? "Identities to draw from" : "Nodes") + scale, logs);
        Scale yScale = new Scale(measure.axis + scale, logs);
        return new LinePlot(measure.title + conditions(rows.get(0), false), xScale, yScale, curves, List.of(), notes);
    }

    private static Stream<Point> points(
            List<TrialStatistics> rows, ToDoubleFunction<TrialStatistics> x, ToDoubleFunction<TrialStatistics> y) {
        return rows.stream().map(row -> Point.of(x.applyAsDouble(row), y.applyAsDouble(row)));
    }

    private List<String> notes(LabMeasure measure) {
        List<String> notes = new ArrayList<>();
        notes.add(rows.get(0).trials() > 1 ? "Bands are 95% intervals." : "Each point is a single run.");
        if (any(Ending.UNFINISHED)) notes.add("Runs that met the limit of --max-steps count as failed.");
        Map<String, Double> wrong = new LinkedHashMap<>();
        for (TrialStatistics row : rows) {
            if (row.count(Ending.WRONG) > 0 && measure != LabMeasure.P_WRONG)
                wrong.merge(row.labCase().profile().title(), row.pWrong().value(), Math::max);
        }
        wrong.forEach((name, share) -> notes.add(name + " gave a wrong answer in up to "
                + Numbers.digits(100 * share, 3) + "% of the runs at one point; the means include them."));
        return notes;
    }

    private DoubleSummaryStatistics span(ToDoubleFunction<TrialStatistics> value) {
        return rows.stream().mapToDouble(value).filter(Double::isFinite).summaryStatistics();
    }

    private boolean varies(Function<LabCase, ?> value) {
        return rows.stream().map(TrialStatistics::labCase).map(value).distinct().count() > 1;
    }

    /** Those of a row's network, channels and identities that differ between rows, or those that all share. */
    private String conditions(TrialStatistics row, boolean differing) {
        List<Function<LabCase, String>> conditions = List.of(
                one -> one.network().label().replaceFirst("^([a-z]+):[\\dx]+(@-?\\d+)?$", "$1"),
                one -> Words.word(one.channels()) + " channels",
                one -> one.setup().identityOrder() + " identities");
        Stream<Function<LabCase, String>> shown = conditions.stream().filter(words -> varies(words) == differing);
        return shown.map(words -> ", " + words.apply(row.labCase())).reduce("", String::concat);
    }
}
