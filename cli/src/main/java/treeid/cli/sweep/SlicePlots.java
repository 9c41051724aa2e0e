package treeid.cli.sweep;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import treeid.cli.report.DotPlot;
import treeid.cli.report.HeatMap;
import treeid.cli.report.LinePlot;
import treeid.cli.report.LinePlot.Curve;
import treeid.cli.report.LinePlot.Mark;
import treeid.cli.report.LinePlot.Point;
import treeid.cli.report.LinePlot.Scale;
import treeid.cli.report.Plot;
import treeid.cli.shell.Text;
import treeid.contention.sweep.Optimum;
import treeid.contention.sweep.PointResult;
import treeid.contention.sweep.Sweep;
import treeid.contention.sweep.SweepPoint;
import treeid.contention.sweep.internal.Axis;
import treeid.contention.sweep.internal.Failures;
import treeid.contention.sweep.internal.Measure;
import treeid.contention.sweep.internal.Measure.Value;
import treeid.contention.sweep.internal.Slice;
import treeid.contention.sweep.internal.Study;
import treeid.phy.internal.Numbers;

/** Slices of a sweep as points side by side, curves or heat maps of one measure. A failing point shows no other measure than its failures.
 *
 * @param bySetting whether a point stands for a setting at every p_fast
 */
record SlicePlots(Sweep sweep, Study study, Measure measure, boolean bySetting) {
    /** A bus whose curves span less of the axis than this would look flat beside the others. */
    private static final double READABLE_SHARE = 0.2;

    String heading() {
        String sentence = Text.sentence(MeasureText.name(measure, sweep));
        return sentence.substring(0, sentence.length() - 1);
    }

    List<Plot> of(List<Slice> slices) {
        return switch (slices.get(0).along().size()) {
            case 0 -> List.of(sideBySide(slices));
            case 1 -> curves(slices);
            default -> slices.stream().<Plot>map(this::heatMap).toList();
        };
    }

    private Plot sideBySide(List<Slice> slices) {
        return new DotPlot(
                heading() + ", with its 95% interval",
                MeasureText.scale(measure),
                slices.stream()
                        .map(slice -> new DotPlot.Row(
                                slice.label(), point(0, slice.results().get(0))))
                        .toList(),
                notes(slices));
    }

    private List<Plot> curves(List<Slice> slices) {
        Map<String, List<Slice>> buses = slices.stream()
                .collect(
                        Collectors.groupingBy(slice -> slice.first().label(), LinkedHashMap::new, Collectors.toList()));
        double whole = span(slices);
        if (!measure.isCost()
                || slices.get(0).along().contains(Axis.NODES)
                || buses.values().stream().noneMatch(bus -> span(bus) < READABLE_SHARE * whole))
            return List.of(together(slices));
        return buses.entrySet().stream()
                .<Plot>map(bus -> lines(
                        bus.getKey() + " (its own scale)",
                        bus.getValue(),
                        bus.getValue().size() > 1))
                .toList();
    }

    LinePlot together(List<Slice> slices) {
        return lines(heading() + ", with its 95% interval", slices, true);
    }

    private double span(List<Slice> slices) {
        DoubleSummaryStatistics values = slices.stream()
                .flatMap(slice -> slice.clean().stream())
                .mapToDouble(result -> study.value(measure, result).value())
                .map(value -> measure.isRisk() ? Math.log10(value) : value)
                .filter(Double::isFinite)
                .summaryStatistics();
        return values.getCount() == 0 ? 0 : values.getMax() - values.getMin();
    }

    private LinePlot lines(String title, List<Slice> slices, boolean named) {
        Axis x = slices.get(0).along().get(0);
        List<Curve> curves = new ArrayList<>();
        List<Mark> marks = new ArrayList<>();
        for (Slice slice : slices) {
            curves.add(Curve.of(
                    named ? slice.label() : "",
                    slice.results().stream()
                            .map(result -> point(x.number(result.point()), result))
                            .toList()));
            mark(slice, x, slices.size() == 1).filter(mark -> mark.y() > 0).ifPresent(marks::add);
        }
        return new LinePlot(
                title, Scale.linear(MeasureText.title(x)), MeasureText.scale(measure), curves, marks, notes(slices));
    }

    private Point point(double x, PointResult result) {
        Value value = study.value(measure, result);
        return new Point(x, value.value(), value.low(), value.high(), hiddenBy(result));
    }

    /** The share of failures that stands in place of a point's value. */
    private double hiddenBy(PointResult result) {
        return measure.equals(Measure.FAILED) ? 0 : Failures.share(result);
    }

    private Optional<Mark> mark(Slice slice, Axis x, boolean alone) {
        if (!measure.isCost() || !x.isCoin()) return Optional.empty();
        Optional<Optimum> optimum = study.optimum(slice.first())
                .filter(found -> x.equals(Axis.P_FAST) && measure.equals(Measure.costOf(sweep)));
        String caveat = study.fails(slice) ? " without a failure" : "";
        if (optimum.isPresent()) {
            return optimum.get()
                    .best()
                    .map(best -> new Mark(
                            "best p_fast" + caveat + (alone ? ": " + x.text(best.point()) : ""),
                            x.number(best.point()),
                            measure.at(best).value()));
        }
        if (span(List.of(slice)) == 0) return Optional.empty();
        return slice.least(measure)
                .map(least -> new Mark(
                        "least measured" + caveat,
                        x.number(least.point()),
                        measure.at(least).value()));
    }

    private HeatMap heatMap(Slice slice) {
        Axis x = slice.along().get(0);
        Axis y = slice.along().get(1);
        List<String> columns = labels(x, slice);
        List<String> rows = labels(y, slice);
        // Among failures, the bound of a clean cell would look worse than one failed trial.
        boolean amongFailures = measure.equals(Measure.FAILED) && Failures.any(slice.results());
        List<HeatMap.Cell> cells = new ArrayList<>();
        for (PointResult result : slice.results()) {
            Value value = study.value(measure, result);
            boolean bound = measure.isOnlyBounded(value) && !amongFailures;
            cells.add(new HeatMap.Cell(
                    columns.indexOf(x.text(result.point())),
                    rows.indexOf(y.text(result.point())),
                    bound ? value.high() : value.value(),
                    bound,
                    hiddenBy(result)));
        }
        List<String> notes = new ArrayList<>(notes(List.of(slice)));
        if (amongFailures && !slice.clean().isEmpty())
            notes.add("Where no trial failed, the chance is below " + Numbers.digits(Failures.bound(slice.clean()), 2)
                    + ".");
        return new HeatMap(
                heading() + ": " + slice.label(),
                new HeatMap.Side(MeasureText.title(x), columns),
                new HeatMap.Side(MeasureText.title(y), rows),
                MeasureText.scale(measure),
                cells,
                notes);
    }

    private static List<String> labels(Axis axis, Slice slice) {
        return slice.results().stream()
                .map(PointResult::point)
                .sorted(Comparator.comparingDouble(axis::number))
                .map(axis::text)
                .distinct()
                .toList();
    }

    private List<String> notes(List<Slice> slices) {
        List<PointResult> results =
                slices.stream().flatMap(slice -> slice.results().stream()).toList();
        List<String> notes = new ArrayList<>();
        SweepPoint first = results.get(0).point();
        if (bySetting && Failures.any(results)) notes.add("A setting's failures are those of its worst p_fast.");
        if (!bySetting
                && !study.varying().contains(Axis.P_FAST)
                && results.stream().map(PointResult::point).anyMatch(Study::usesPFast))
            notes.add("The standard rule has " + Axis.P_FAST.phrase(first) + ".");
        if (measure.equals(Measure.FAILED) && Failures.any(results))
            notes.add("Failed trials at these points: " + FailureText.causes(results) + ".");
        if (measure.equals(Measure.LATE)) MeasureText.countedTails(results).ifPresent(notes::add);
        if (measure.kind() == Measure.Kind.P99
                && results.stream()
                        .anyMatch(result ->
                                !Failures.any(result) && result.p99High().isEmpty()))
            notes.add("Some points have too few trials to bound the 99th percentile from above.");
        Set<String> settings = results.stream()
                .filter(result -> !Failures.any(result))
                .map(result -> study.setting(result.point()))
                .collect(Collectors.toSet());
        note(
                        "The search for the best p_fast met failures, which these points did not, in ",
                        study.failingOnlyInSearch().stream(),
                        settings)
                .ifPresent(notes::add);
        if (measure.kind() == Measure.Kind.BEST_P) {
            Stream<Optimum> none = results.stream()
                    .flatMap(result -> study.optimum(result.point()).stream())
                    .filter(Optimum::indifferent);
            note("No p_fast did better than another in ", none, settings).ifPresent(notes::add);
        }
        return notes;
    }

    private Optional<String> note(String lead, Stream<Optimum> optima, Set<String> shown) {
        List<String> names = optima.map(optimum -> study.setting(optimum.fair().point()))
                .filter(shown::contains)
                .toList();
        return names.isEmpty() ? Optional.empty() : Optional.of(lead + FailureText.list(names) + ".");
    }
}
