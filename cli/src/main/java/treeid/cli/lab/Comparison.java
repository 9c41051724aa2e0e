package treeid.cli.lab;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import treeid.cli.report.LinePlot;
import treeid.cli.shell.Table;
import treeid.cli.shell.Terminal;
import treeid.lab.Profile;
import treeid.lab.internal.experiment.AlgorithmNames;
import treeid.lab.internal.experiment.TrialStatistics;
import treeid.phy.internal.Numbers;

/** Statistics side by side, as a table or a plot. */
record Comparison(List<TrialStatistics> rows, boolean byIdRange, boolean withBounds) {
    private static final String MESSAGE_BOUND = "|E| + N log2 N";

    void print(Terminal terminal) {
        Table<TrialStatistics> table = new Table<TrialStatistics>()
                .text(
                        "algorithm",
                        statistics -> AlgorithmNames.title(statistics.labCase().profile()))
                .text("network", statistics -> statistics.labCase().network().label());
        if (byIdRange)
            table.number(
                    "id range",
                    statistics -> String.valueOf(statistics.labCase().setup().idRange()));
        table.number(
                        "links",
                        statistics -> String.valueOf(
                                statistics.labCase().network().graph().edges()))
                .number("diameter", statistics -> String.valueOf(statistics.diameter()));
        column(table, "messages", 2, statistics -> statistics.messages().value());
        column(table, "± 95%", 2, statistics -> statistics.messages().halfWidth95());
        column(table, "min", 0, statistics -> statistics.messages().min());
        column(table, "max", 0, statistics -> statistics.messages().max());
        column(table, "theory", 2, TrialStatistics::theory);
        if (withBounds) column(table, MESSAGE_BOUND, 0, TrialStatistics::messageBound);
        column(table, "rounds", 2, statistics -> statistics.rounds().value());
        column(table, "± 95%", 2, statistics -> statistics.rounds().halfWidth95());
        column(table, "p wrong", 5, TrialStatistics::pWrong);
        column(table, "from", 5, statistics -> statistics.pWrongBound(-1));
        column(table, "to", 5, statistics -> statistics.pWrongBound(1));
        if (rows.stream().anyMatch(statistics -> statistics.failed() + statistics.unfinished() > 0)) {
            table.number("failed", statistics -> String.valueOf(statistics.failed()))
                    .number("unfinished", statistics -> String.valueOf(statistics.unfinished()));
        }
        table.print(rows, terminal);
        rows.stream()
                .filter(statistics -> Double.isFinite(statistics.theory()))
                .map(statistics -> statistics.labCase().profile())
                .distinct()
                .forEach(profile -> profile.theory()
                        .ifPresent(theory -> terminal.line(
                                "Theory for " + AlgorithmNames.title(profile) + ": " + theory.formula())));
        for (TrialStatistics statistics : rows) {
            if (statistics.failed() > 0)
                terminal.line("First failure of " + statistics.labCase().title() + ": " + statistics.firstFault());
        }
        if (rows.stream().anyMatch(statistics -> statistics.unfinished() > 0))
            terminal.line("Unfinished runs met the limit of --max-steps; the means leave them out.");
    }

    /** A column without any value is left out. */
    private void column(
            Table<TrialStatistics> table, String title, int decimals, ToDoubleFunction<TrialStatistics> value) {
        if (rows.stream().mapToDouble(value).noneMatch(Double::isFinite)) return;
        table.number(
                title,
                statistics -> Double.isFinite(value.applyAsDouble(statistics))
                        ? Numbers.fixed(value.applyAsDouble(statistics), decimals)
                        : "-");
    }

    /** Against the size, or against the range of identities if only that varies. */
    LinePlot plot(Measure measure) {
        boolean againstRange = byIdRange
                && rows.stream()
                                .map(statistics ->
                                        statistics.labCase().network().size())
                                .distinct()
                                .count()
                        == 1;
        ToDoubleFunction<TrialStatistics> x = statistics -> againstRange
                ? statistics.labCase().setup().idRange()
                : statistics.labCase().network().size();
        Map<String, List<TrialStatistics>> series = new LinkedHashMap<>();
        for (TrialStatistics statistics : rows) {
            String label = AlgorithmNames.title(statistics.labCase().profile())
                    + (byIdRange && !againstRange
                            ? ", K = " + statistics.labCase().setup().idRange()
                            : "");
            series.computeIfAbsent(label, key -> new ArrayList<>()).add(statistics);
        }
        List<LinePlot.Curve> curves = new ArrayList<>();
        series.forEach((label, points) -> {
            curves.add(LinePlot.Curve.of(
                    label,
                    points.stream()
                            .map(statistics -> measure.point(x.applyAsDouble(statistics), statistics))
                            .toList()));
            Optional<Profile.Theory> theory = points.get(0).labCase().profile().theory();
            if (measure != Measure.MESSAGES
                    || theory.isEmpty()
                    || points.stream().noneMatch(statistics -> Double.isFinite(statistics.theory()))) return;
            curves.add(LinePlot.Curve.theory(
                    label + " in theory: " + theory.get().formula(),
                    points.stream()
                            .map(statistics -> LinePlot.Point.of(x.applyAsDouble(statistics), statistics.theory()))
                            .toList()));
        });
        List<String> notes = notes(measure);
        if (withBounds && measure != Measure.P_WRONG) {
            boolean time = measure == Measure.ROUNDS;
            curves.add(LinePlot.Curve.reference(
                    "lower bound: " + (time ? "the diameter" : MESSAGE_BOUND),
                    rows.stream()
                            .map(statistics -> LinePlot.Point.of(
                                    x.applyAsDouble(statistics),
                                    time ? statistics.diameter() : statistics.messageBound()))
                            .distinct()
                            .toList()));
            notes.add("The bound is an order of growth, for algorithms that work on every network.");
        }
        return new LinePlot(
                measure.title,
                scale(againstRange ? "Identities to draw from" : "Nodes", x),
                scale(
                        measure.axis,
                        statistics -> statistics.failed() + statistics.unfinished() > 0
                                ? Double.NaN
                                : measure.point(0, statistics).y()),
                curves,
                List.of(),
                notes);
    }

    private List<String> notes(Measure measure) {
        List<String> notes = new ArrayList<>();
        notes.add(rows.get(0).trials() > 1 ? "Bands are 95% intervals." : "Each point is a single run.");
        if (rows.stream().anyMatch(statistics -> statistics.unfinished() > 0))
            notes.add("Runs that met the limit of --max-steps count as failed.");
        Map<String, Double> wrong = new LinkedHashMap<>();
        for (TrialStatistics statistics : rows) {
            if (statistics.wrong() > 0 && measure != Measure.P_WRONG)
                wrong.merge(AlgorithmNames.title(statistics.labCase().profile()), statistics.pWrong(), Math::max);
        }
        wrong.forEach((name, share) -> notes.add(name + " gave a wrong answer in up to "
                + Numbers.digits(100 * share, 3) + "% of the runs at one point; the means include them."));
        return notes;
    }

    private LinePlot.Scale scale(String title, ToDoubleFunction<TrialStatistics> value) {
        DoubleSummaryStatistics span =
                rows.stream().mapToDouble(value).filter(Double::isFinite).summaryStatistics();
        return new LinePlot.Scale(title, span.getMin() > 0 && span.getMax() > 20 * span.getMin());
    }
}
