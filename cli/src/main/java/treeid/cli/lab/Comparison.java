package treeid.cli.lab;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import treeid.cli.report.LinePlot;
import treeid.cli.shell.Table;
import treeid.cli.shell.Terminal;
import treeid.lab.Profile;
import treeid.lab.experiment.AlgorithmNames;
import treeid.lab.experiment.LabCase;
import treeid.lab.experiment.TrialStatistics;
import treeid.support.Numbers;
import treeid.support.Words;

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
        column(table, "p wrong", 5, row -> row.pWrong().value());
        column(table, "from", 5, statistics -> statistics.pWrong().low());
        column(table, "to", 5, statistics -> statistics.pWrong().high());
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
    LinePlot plot(LabMeasure measure) {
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
                    + conditions(statistics, true)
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
            if (measure != LabMeasure.MESSAGES
                    || theory.isEmpty()
                    || points.stream().noneMatch(statistics -> Double.isFinite(statistics.theory()))) return;
            curves.add(LinePlot.Curve.theory(
                    label + " in theory: " + theory.get().formula(),
                    points.stream()
                            .map(statistics -> LinePlot.Point.of(x.applyAsDouble(statistics), statistics.theory()))
                            .toList()));
        });
        List<String> notes = notes(measure);
        if (withBounds && measure != LabMeasure.P_WRONG) {
            boolean time = measure == LabMeasure.ROUNDS;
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
        DoubleSummaryStatistics across = span(x);
        DoubleSummaryStatistics up = span(statistics -> statistics.failed() + statistics.unfinished() > 0
                ? Double.NaN
                : measure.point(0, statistics).y());
        // One logarithmic axis alone would bend every power of N.
        boolean logs = across.getMin() > 0
                && up.getMin() > 0
                && (across.getMax() > 20 * across.getMin() || up.getMax() > 20 * up.getMin());
        String scale = logs ? ", log scale" : "";
        return new LinePlot(
                measure.title + conditions(rows.get(0), false),
                new LinePlot.Scale((againstRange ? "Identities to draw from" : "Nodes") + scale, logs),
                new LinePlot.Scale(measure.axis + scale, logs),
                curves,
                List.of(),
                notes);
    }

    private List<String> notes(LabMeasure measure) {
        List<String> notes = new ArrayList<>();
        notes.add(rows.get(0).trials() > 1 ? "Bands are 95% intervals." : "Each point is a single run.");
        if (rows.stream().anyMatch(statistics -> statistics.unfinished() > 0))
            notes.add("Runs that met the limit of --max-steps count as failed.");
        Map<String, Double> wrong = new LinkedHashMap<>();
        for (TrialStatistics statistics : rows) {
            if (statistics.wrong() > 0 && measure != LabMeasure.P_WRONG)
                wrong.merge(
                        AlgorithmNames.title(statistics.labCase().profile()),
                        statistics.pWrong().value(),
                        Math::max);
        }
        wrong.forEach((name, share) -> notes.add(name + " gave a wrong answer in up to "
                + Numbers.digits(100 * share, 3) + "% of the runs at one point; the means include them."));
        return notes;
    }

    private DoubleSummaryStatistics span(ToDoubleFunction<TrialStatistics> value) {
        return rows.stream().mapToDouble(value).filter(Double::isFinite).summaryStatistics();
    }

    /** Those of a row's network, channels and identities that differ between rows, or those that all share. */
    private String conditions(TrialStatistics row, boolean differing) {
        List<Function<LabCase, String>> conditions = List.of(
                one -> one.network().label().replaceFirst("^([a-z]+):[\\dx]+(@-?\\d+)?$", "$1"),
                one -> Words.word(one.channels()) + " channels",
                one -> one.setup().identityOrder() + " identities");
        return conditions.stream()
                .filter(words -> differing
                        == (rows.stream()
                                        .map(TrialStatistics::labCase)
                                        .map(words)
                                        .distinct()
                                        .count()
                                > 1))
                .map(words -> ", " + words.apply(row.labCase()))
                .collect(Collectors.joining());
    }
}
