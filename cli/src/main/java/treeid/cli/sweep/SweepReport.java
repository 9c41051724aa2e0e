package treeid.cli.sweep;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import treeid.cli.report.Html;
import treeid.cli.report.LinePlot;
import treeid.cli.report.LinePlot.Curve;
import treeid.cli.report.LinePlot.Point;
import treeid.cli.report.LinePlot.Scale;
import treeid.cli.report.Panels;
import treeid.cli.report.Picture;
import treeid.cli.report.Plot;
import treeid.cli.shell.Help;
import treeid.cli.shell.Text;
import treeid.contention.sweep.PointResult;
import treeid.contention.sweep.internal.Axis;
import treeid.phy.internal.Numbers;
import treeid.phy.internal.Words;

/** A sweep as one page that needs nothing else: no script, and its pictures inside it. */
final class SweepReport {
    private static final int MOST_SETTINGS = 12;
    private static final int MOST_ROOTS = 12;

    private final SweepOutcome outcome;
    private final Layout layout;
    private final Function<Plot, Optional<byte[]>> painter;
    private final Measure measure;
    private final List<Slice> slices;

    /** The painter gives a plot's PNG, or nothing if it has no fonts. */
    SweepReport(SweepOutcome outcome, Layout layout, Function<Plot, Optional<byte[]>> painter) {
        this.outcome = outcome;
        this.layout = layout;
        this.painter = painter;
        measure = Measure.of(outcome.sweep());
        slices = Slice.along(List.of(Axis.P_FAST), outcome);
    }

    String page() {
        Map<String, Html> slots = new LinkedHashMap<>();
        slots.put("title", Html.text("Is a fair coin best? A treeid sweep"));
        slots.put("style", new Html(Text.resource(SweepReport.class, "report.css")));
        slots.put("verdict", verdict());
        slots.put(
                "warnings",
                Html.join(warnings()
                        .map(warning -> Html.text("Warning: " + warning).in("p", "warning"))
                        .toList()));
        slots.put("curves", curves());
        slots.put(
                "distribution",
                Html.join(List.of(
                        note(
                                "The share of elections that took longer than each time, up to the 99.9th percentile, nearest to a fair coin and at the least point measured."
                                        + omitted()),
                        picture(distribution()))));
        slots.put(
                "roots",
                Html.join(List.of(
                        note("At the chance nearest to a fair coin." + omitted()),
                        Html.join(shown().map(SweepReport::roots).toList()))));
        slots.put("table", Html.table(new SweepTable(outcome).table(), outcome.points()));
        slots.put("command", Html.text(outcome.command()));
        slots.put("seed", Html.text(String.valueOf(outcome.sweep().seed())));
        slots.put("version", Html.text(Help.versionNumber()));
        return Html.fill(Text.resource(SweepReport.class, "report.html"), slots).markup();
    }

    private Html verdict() {
        List<Axis> axes = outcome.varyingBut(List.of(Axis.P_FAST));
        boolean optimised = !outcome.optima().isEmpty();
        List<Html> sentences = (optimised
                        ? outcome.optima().stream()
                                .map(optimum ->
                                        Axis.describe(optimum.fair().point(), axes) + ": " + OptimumText.of(optimum))
                        : slices.stream().map(slice -> new SampledVerdict(measure, slice).sentence()))
                .map(sentence -> Html.text(sentence).in("p"))
                .toList();
        List<Html> parts = new ArrayList<>(sentences.subList(0, Math.min(MOST_SETTINGS, sentences.size())));
        if (sentences.size() > MOST_SETTINGS) {
            parts.add(Html.join(List.of(
                            Html.text((sentences.size() - MOST_SETTINGS) + " more")
                                    .in("summary"),
                            Html.join(sentences.subList(MOST_SETTINGS, sentences.size()))))
                    .in("details"));
        }
        if (!optimised)
            parts.add(note("This covers only the chances tried. With --optimize, treeid searches for the best one."));
        return Html.join(parts);
    }

    private Stream<String> warnings() {
        long unelected = outcome.points().stream()
                .mapToLong(result -> result.trials() - result.elected())
                .sum();
        return Stream.concat(
                outcome.warnings().stream(),
                unelected == 0
                        ? Stream.empty()
                        : Stream.of(
                                Words.count(unelected, "trial") + " elected no root; the times leave such trials out"));
    }

    private Html curves() {
        if (!layout.fits()) return Html.text(Text.sentence(layout.advice())).in("p", "warning");
        return Html.join(Stream.of(measure, Measure.MEAN)
                .distinct()
                .map(shown -> picture(new SweepPlot(outcome, layout, shown).plot()))
                .toList());
    }

    private Plot distribution() {
        return Panels.of(
                "Distribution of the election time",
                shown().map(slice -> new LinePlot(
                                "Election times: " + slice.label(),
                                Scale.linear("election time (ns)"),
                                Scale.log("share that took longer"),
                                Stream.concat(Stream.of(slice.nearest(0.5)), measure.least(slice.results()).stream())
                                        .distinct()
                                        .map(SweepReport::tail)
                                        .toList(),
                                List.of()))
                        .toList());
    }

    /** A tail, unlike a histogram, shows the rare long elections and does not depend on the width of a bin. */
    static Curve tail(PointResult result) {
        List<Point> steps = new ArrayList<>();
        double left = result.elected();
        for (PointResult.Bin bin : result.distribution()) {
            if (bin.count() == 0) continue;
            steps.add(Point.of(bin.from().nanos(), left / result.elected()));
            left -= bin.count();
            steps.add(Point.of(bin.to().nanos(), left / result.elected()));
        }
        return Curve.of("p_fast " + Axis.P_FAST.text(result.point()), steps);
    }

    private static Html roots(Slice slice) {
        PointResult result = slice.nearest(0.5);
        List<Map.Entry<String, Long>> roots = result.roots().entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .toList();
        List<Html> rows = new ArrayList<>();
        rows.add(Html.text(slice.label() + ", p_fast " + Axis.P_FAST.text(result.point()))
                .in("caption"));
        roots.stream().limit(MOST_ROOTS).forEach(root -> rows.add(share(root.getKey(), root.getValue(), result)));
        long others =
                roots.stream().skip(MOST_ROOTS).mapToLong(Map.Entry::getValue).sum();
        if (others > 0)
            rows.add(share("(" + Words.count(roots.size() - MOST_ROOTS, "other node") + ")", others, result));
        if (result.elected() < result.trials())
            rows.add(share("(no root)", result.trials() - result.elected(), result));
        return Html.join(rows).in("table", "roots");
    }

    private static Html share(String name, long count, PointResult result) {
        String percent = Numbers.percent((double) count / result.trials());
        return Html.join(List.of(
                        Html.text(name).in("td"),
                        Html.text(percent).in("td", "number"),
                        new Html("<div class=\"bar\" style=\"width: " + percent + "\"></div>").in("td")))
                .in("tr");
    }

    private Stream<Slice> shown() {
        return slices.stream().limit(MOST_SETTINGS);
    }

    private String omitted() {
        return slices.size() > MOST_SETTINGS
                ? " Only the first " + MOST_SETTINGS + " of " + slices.size() + " buses and settings are shown."
                : "";
    }

    private Html picture(Plot plot) {
        return painter.apply(plot)
                .map(png -> Html.image(png, plot.title()))
                .orElseGet(() -> Html.text("This picture is missing. " + Picture.FONT_ADVICE)
                        .in("p", "warning"));
    }

    private static Html note(String text) {
        return Html.text(text).in("p", "note");
    }
}
