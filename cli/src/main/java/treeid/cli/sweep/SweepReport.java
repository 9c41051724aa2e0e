package treeid.cli.sweep;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import treeid.cli.report.Figure;
import treeid.cli.report.Html;
import treeid.cli.report.LinePlot;
import treeid.cli.report.Panels;
import treeid.cli.shell.Help;
import treeid.cli.shell.Table;
import treeid.cli.shell.Text;
import treeid.contention.grid.GridResults;
import treeid.contention.grid.Measure;
import treeid.contention.grid.Slice;
import treeid.contention.sweep.PointResult;

/** A sweep as one page that needs nothing else: no script, and its pictures inside it. */
record SweepReport(SweepOutcome outcome, SweepPictures asked) {
    private static final int MOST_SETTINGS = 12;

    String page() {
        Table<PointResult> table = new SweepTable(outcome).table();
        FailureText failures = new FailureText(outcome);
        List<Slice> comparisons = outcome.study().withoutDeadlines().comparisons();
        List<Slice> shown = shown(comparisons);
        String omitted = " Of " + comparisons.size() + " buses and settings, " + shown.size() + " are shown.";
        Html tableWidth = Html.text(Html.tableWidth(table, outcome.points()) + "ch");
        List<LinePlot> times = shown.stream().map(TrialSpread::times).toList();
        Map<String, Html> slots = new HashMap<>();
        slots.put("title", Html.text(asked.title().orElse("A treeid sweep of " + outcome.buses())));
        slots.put("style", fill("report.css", Map.of("tableWidth", tableWidth)));
        slots.put("figureStyle", new Html(Figure.style()));
        slots.put("conditions", Html.paragraphs(outcome.grid().conditions(), "note"));
        slots.put("total", Html.paragraphs(failures.total().stream().toList(), "warning"));
        slots.put("failures", failures(failures));
        slots.put("warnings", Html.each(outcome.warnings(), text -> caution("Warning: " + text)));
        slots.put("verdict", verdict());
        slots.put("pictures", pictures());
        slots.put("costs", costs());
        slots.put("omitted", Html.text(shown.size() == comparisons.size() ? "" : omitted));
        slots.put("times", Figure.of(Panels.of("Distribution of the election time", times)));
        slots.put("roots", Html.each(shown, TrialSpread::roots));
        slots.put("table", Html.table(table, outcome.points(), result -> result.fails() ? "failing" : ""));
        slots.put("command", Html.text(outcome.command()));
        slots.put("seed", Html.text(String.valueOf(outcome.sweep().seed())));
        slots.put("version", Html.text(Help.versionNumber()));
        return fill("report.html", slots).markup();
    }

    private static Html caution(String text) {
        return Html.text(text).in("p", "warning");
    }

    private static Html fill(String resource, Map<String, Html> slots) {
        return Html.fill(Text.resource(SweepReport.class, resource), slots);
    }

    private static Html failures(FailureText text) {
        List<FailureText.Finding> findings = text.findings();
        List<Html> parts = new ArrayList<>();
        if (!findings.isEmpty()) parts.add(Html.text("Where trouble begins").in("h2"));
        for (FailureText.Finding finding : findings) {
            parts.add(Html.text(finding.lead()).in("p"));
            finding.replay().ifPresent(command -> parts.add(Html.text(command).in("pre")));
        }

        text.clean().ifPresent(clean -> parts.add(Html.text(clean).in("p")));
        return Html.join(parts).in("section", findings.isEmpty() ? "verdict" : "failures");
    }

    private Html verdict() {
        List<Html> parts = new ArrayList<>();
        for (ComparisonText verdict : ComparisonText.all(outcome.study(), outcome.pair()))
            parts.add(Html.text(verdict.withLabel()).in("p", verdict.hasFailures() ? "warning" : "verdict"));
        MeasureText.countedTails(outcome.points()).ifPresent(text -> parts.add(caution(text)));
        String hint = "This covers only the points tried. With --optimize, treeid searches for the best p_fast.";
        if (outcome.optima().isEmpty() && outcome.grid().settings().stream().anyMatch(GridResults::usesPFast))
            parts.add(Html.text(hint).in("p", "note"));
        return Html.join(parts);
    }

    /** The measure that was asked for, and any failures and false alarms. */
    private Html pictures() {
        SweepPlot plot = new SweepPlot(outcome, asked.measure());
        if (!plot.layout().fits()) return caution(Text.sentence(plot.layout().advice()));
        return Html.each(plot.apart(), Figure::of);
    }

    /** What the verdict and the table rest on, unless that was the measure asked for. */
    private Html costs() {
        return Html.join(Stream.of(outcome.study().cost(), Measure.MEAN)
                .distinct()
                .filter(measure -> !measure.equals(asked.measure()))
                .map(measure -> new SweepPlot(outcome, measure))
                .filter(plot -> plot.layout().fits())
                .map(plot -> Figure.of(plot.alone()))
                .toList());
    }

    /** The first settings, but with half of the places kept for failing ones. */
    private List<Slice> shown(List<Slice> comparisons) {
        Stream<Slice> failing =
                comparisons.stream().filter(outcome.study()::fails).limit(MOST_SETTINGS / 2);
        Stream<String> byNeed = Stream.concat(failing, comparisons.stream()).map(Slice::label);
        Set<String> labels = byNeed.distinct().limit(MOST_SETTINGS).collect(Collectors.toSet());
        return comparisons.stream()
                .filter(slice -> labels.contains(slice.label()))
                .toList();
    }
}
