package treeid.cli.sweep;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import treeid.cli.report.Html;
import treeid.cli.report.Panels;
import treeid.cli.report.Picture;
import treeid.cli.shell.Help;
import treeid.cli.shell.Table;
import treeid.cli.shell.Text;
import treeid.contention.grid.GridResults;
import treeid.contention.grid.Measure;
import treeid.contention.grid.Slice;
import treeid.contention.sweep.PointResult;
import treeid.support.Words;

/** A sweep as one page that needs nothing else: no script, and its pictures inside it. */
final class SweepReport {
    private static final int MOST_SETTINGS = 12;

    private final SweepOutcome outcome;
    private final SweepPictures asked;
    private final GridResults study;

    private final List<Slice> comparisons;

    SweepReport(SweepOutcome outcome, SweepPictures asked) {
        this.outcome = outcome;
        this.asked = asked;
        study = outcome.study();
        comparisons = study.withoutDeadlines().comparisons();
    }

    String page() {
        Table<PointResult> table = new SweepTable(outcome, study).table();
        List<Slice> shown = shown();
        String omitted = shown.size() == comparisons.size()
                ? ""
                : " Of " + comparisons.size() + " buses and settings, " + shown.size() + " are shown.";
        Map<String, Html> slots = new LinkedHashMap<>();
        slots.put(
                "title",
                Html.text(asked.title()
                        .orElse("A treeid sweep of "
                                + Words.list(outcome.points().stream()
                                        .map(result -> result.point().label())
                                        .distinct()
                                        .toList()))));
        slots.put(
                "style",
                Html.fill(
                        Text.resource(SweepReport.class, "report.css"),
                        Map.of("tableWidth", Html.text(Html.tableWidth(table, outcome.points()) + "ch"))));
        slots.put("figureStyle", new Html(Picture.figureStyle()));
        slots.put(
                "conditions",
                Html.join(outcome.conditions().stream()
                        .map(line -> Html.text(line).in("p", "note"))
                        .toList()));
        FailureText failures = new FailureText(outcome);
        slots.put(
                "total",
                Html.join(failures.total().stream()
                        .map(total -> Html.text(total).in("p", "warning"))
                        .toList()));
        slots.put("failures", failures(failures));
        slots.put(
                "warnings",
                Html.join(outcome.warnings().stream()
                        .map(warning -> Html.text("Warning: " + warning).in("p", "warning"))
                        .toList()));
        slots.put("verdict", verdict());
        slots.put("pictures", pictures());
        slots.put("costs", costs());
        slots.put("omitted", Html.text(omitted));
        slots.put(
                "times",
                Picture.figure(Panels.of(
                        "Distribution of the election time",
                        shown.stream().map(slice -> TrialSpread.times(slice)).toList())));
        slots.put("roots", Html.join(shown.stream().map(TrialSpread::roots).toList()));
        slots.put("table", Html.table(table, outcome.points(), result -> result.fails() ? "failing" : ""));
        slots.put("command", Html.text(outcome.command()));
        slots.put("seed", Html.text(String.valueOf(outcome.sweep().seed())));
        slots.put("version", Html.text(Help.versionNumber()));
        return Html.fill(Text.resource(SweepReport.class, "report.html"), slots).markup();
    }

    private static Html failures(FailureText text) {
        List<FailureText.Finding> findings = text.findings();
        List<Html> parts = new ArrayList<>();
        if (!findings.isEmpty()) parts.add(Html.text("Where trouble begins").in("h2"));
        for (FailureText.Finding finding : findings) {
            parts.add(Html.text(finding.text() + (finding.replay().isPresent() ? " To see one:" : ""))
                    .in("p"));
            finding.replay().ifPresent(command -> parts.add(Html.text(command).in("pre")));
        }

        text.clean().ifPresent(clean -> parts.add(Html.text(clean).in("p")));
        return Html.join(parts).in("section", findings.isEmpty() ? "verdict" : "failures");
    }

    private Html verdict() {
        boolean optimised = !outcome.optima().isEmpty();
        List<Html> parts = new ArrayList<>();
        for (ComparisonText verdict : ComparisonText.all(study, outcome.pair()))
            parts.add(Html.text(verdict.withLabel()).in("p", verdict.hasFailures() ? "warning" : "verdict"));
        MeasureText.countedTails(outcome.points())
                .ifPresent(text -> parts.add(Html.text(text).in("p", "warning")));
        if (!optimised && outcome.grid().settings().stream().anyMatch(GridResults::usesPFast))
            parts.add(Html.text(
                            "This covers only the points tried. With --optimize, treeid searches for the best p_fast.")
                    .in("p", "note"));
        return Html.join(parts);
    }

    /** The measure that was asked for, and any failures and false alarms. */
    private Html pictures() {
        SweepPlot plot = new SweepPlot(outcome, asked.measure());
        return plot.layout().fits()
                ? Html.join(plot.apart().stream().map(Picture::figure).toList())
                : Html.text(Text.sentence(plot.layout().advice())).in("p", "warning");
    }

    /** What the verdict and the table rest on, unless that was the measure asked for. */
    private Html costs() {
        return Html.join(Stream.of(study.cost(), Measure.MEAN)
                .distinct()
                .filter(measure -> !measure.equals(asked.measure()))
                .map(measure -> new SweepPlot(outcome, measure))
                .filter(plot -> plot.layout().fits())
                .map(plot -> Picture.figure(plot.alone()))
                .toList());
    }

    /** The first settings, but with half of the places kept for failing ones. */
    private List<Slice> shown() {
        Set<String> labels = Stream.concat(
                        comparisons.stream().filter(study::fails).limit(MOST_SETTINGS / 2), comparisons.stream())
                .map(Slice::label)
                .distinct()
                .limit(MOST_SETTINGS)
                .collect(Collectors.toSet());
        return comparisons.stream()
                .filter(slice -> labels.contains(slice.label()))
                .toList();
    }
}
