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
import treeid.contention.sweep.PointResult;
import treeid.contention.sweep.internal.Axis;
import treeid.contention.sweep.internal.Failures;
import treeid.contention.sweep.internal.Measure;
import treeid.contention.sweep.internal.Slice;
import treeid.contention.sweep.internal.Study;
import treeid.phy.internal.Words;

/** A sweep as one page that needs nothing else: no script, and its pictures inside it. */
final class SweepReport {
    private static final int MOST_SETTINGS = 12;

    private final SweepOutcome outcome;
    private final SweepPictures asked;
    private final Study study;
    private final Measure cost;
    private final List<Slice> comparisons;

    SweepReport(SweepOutcome outcome, SweepPictures asked) {
        this.outcome = outcome;
        this.asked = asked;
        study = outcome.study();
        cost = Measure.costOf(outcome.sweep());
        comparisons = study.comparisons();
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
        slots.put("failures", failures());
        slots.put(
                "warnings",
                Html.join(outcome.warnings().stream()
                        .map(warning -> Html.text("Warning: " + warning).in("p", "warning"))
                        .toList()));
        slots.put("verdict", verdict());
        slots.put("pictures", pictures());
        slots.put("omitted", Html.text(omitted));
        slots.put(
                "times",
                Picture.figure(Panels.of(
                        "Distribution of the election time",
                        shown.stream()
                                .map(slice -> TrialSpread.times(slice, cost))
                                .toList())));
        slots.put("roots", Html.join(shown.stream().map(TrialSpread::roots).toList()));
        slots.put("table", Html.table(table, outcome.points(), result -> Failures.any(result) ? "failing" : ""));
        slots.put("command", Html.text(outcome.command()));
        slots.put("seed", Html.text(String.valueOf(outcome.sweep().seed())));
        slots.put("version", Html.text(Help.versionNumber()));
        return Html.fill(Text.resource(SweepReport.class, "report.html"), slots).markup();
    }

    private Html failures() {
        FailureText text = new FailureText(outcome, study);
        List<FailureText.Finding> findings = text.findings();
        List<Html> parts = new ArrayList<>();
        if (!findings.isEmpty()) parts.add(Html.text("Where failures begin").in("h2"));
        for (FailureText.Finding finding : findings) {
            parts.add(Html.text(finding.text() + (finding.replay().isPresent() ? " To see one:" : ""))
                    .in("p"));
            finding.replay().ifPresent(command -> parts.add(Html.text(command).in("pre")));
        }
        text.total().ifPresent(total -> parts.add(Html.text("In all, " + total).in("p")));
        text.clean().ifPresent(clean -> parts.add(Html.text(clean).in("p")));
        return Html.join(parts).in("section", findings.isEmpty() ? "verdict" : "failures");
    }

    /** Only settings without a failure are ever folded away. */
    private Html verdict() {
        boolean optimised = !outcome.optima().isEmpty();
        List<Html> parts = new ArrayList<>();
        List<Html> folded = new ArrayList<>();
        int clean = 0;
        for (Slice slice : optimised ? study.slices(List.of(Axis.P_FAST)) : comparisons) {
            Html text = Html.text(study.optimum(slice.first())
                    .map(optimum -> OptimumText.beside(slice, optimum))
                    .orElseGet(() -> new SampledVerdict(outcome.sweep(), slice).sentences()));
            if (study.fails(slice)) parts.add(text.in("p", "warning"));
            else (clean++ < MOST_SETTINGS ? parts : folded).add(text.in("p", "verdict"));
        }
        if (!folded.isEmpty()) {
            folded.add(0, Html.text(folded.size() + " more without a failure").in("summary"));
            parts.add(Html.join(folded).in("details"));
        }
        MeasureText.countedTails(outcome.points())
                .ifPresent(text -> parts.add(Html.text(text).in("p", "warning")));
        if (!optimised && outcome.grid().settings().stream().anyMatch(Study::usesPFast))
            parts.add(Html.text(
                            "This covers only the points tried. With --optimize, treeid searches for the best p_fast.")
                    .in("p", "note"));
        return Html.join(parts);
    }

    /** The measure that was asked for, the failures, and then what the verdict and the table rest on. */
    private Html pictures() {
        List<Html> parts = new ArrayList<>();
        for (Measure measure :
                Stream.of(asked.measure(), cost, Measure.MEAN).distinct().toList()) {
            Layout layout = Layout.of(outcome.grid(), measure, !outcome.optima().isEmpty());
            boolean main = measure.equals(asked.measure());
            SweepPlot plot = new SweepPlot(outcome.sweep(), study, layout, measure);
            if (layout.fits()) {
                parts.add(Picture.figure(plot.alone()));
                if (main) plot.failures().map(Picture::figure).ifPresent(parts::add);
            } else if (main) {
                parts.add(Html.text(Text.sentence(layout.advice())).in("p", "warning"));
            }
        }
        return Html.join(parts);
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
