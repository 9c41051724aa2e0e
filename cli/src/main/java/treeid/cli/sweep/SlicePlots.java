package treeid.cli.sweep;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import treeid.cli.grid.GridLayout;
import treeid.cli.report.DotPlot;
import treeid.cli.report.HeatMap;
import treeid.cli.report.LinePlot;
import treeid.cli.report.LinePlot.Curve;
import treeid.cli.report.LinePlot.Mark;
import treeid.cli.report.LinePlot.Point;
import treeid.cli.report.LinePlot.Scale;
import treeid.cli.report.NoValue;
import treeid.cli.report.Plot;
import treeid.cli.shell.Text;
import treeid.contention.grid.Axis;
import treeid.contention.grid.GridResults;
import treeid.contention.grid.Measure;
import treeid.contention.grid.PairedComparison;
import treeid.contention.grid.Slice;
import treeid.contention.sweep.Optimum;
import treeid.contention.sweep.PointResult;
import treeid.contention.sweep.SweepPoint;
import treeid.support.Interval;
import treeid.support.Lists;
import treeid.support.Numbers;

/** Slices of a sweep as points side by side, curves or heat maps of one measure. A failing point shows no other measure than its failures. */
record SlicePlots(GridResults study, Measure measure) {
    /** A bus whose curves span less of the axis than this would look flat beside the others. */
    private static final double READABLE_SHARE = 0.2;

    String heading() {
        if (study.varying().contains(Axis.DEADLINE))
            return measure.equals(Measure.LATE) ? "Chance of missing the deadline" : "Best p_fast for each deadline";
        return Text.capitalised(MeasureText.name(measure, study.results().get(0).point()));
    }

    List<Plot> of(List<Slice> slices) {
        return switch (slices.get(0).along().size()) {
            case 0 -> List.of(sideBySide(withOptima(slices)));
            case 1 -> curves(withOptima(slices));
            default -> slices.stream().<Plot>map(this::heatMap).toList();
        };
    }

    /** Where p_fast is no axis of the picture, what the searches found stands beside the points that were asked for. */
    private List<Slice> withOptima(List<Slice> slices) {
        if (!measure.equals(study.cost()) || slices.get(0).along().contains(Axis.P_FAST)) return slices;
        Map<String, Slice> found = new LinkedHashMap<>();
        for (Slice slice : slices) {
            List<Optimum> optima = optima(slice.results())
                    .filter(optimum -> optimum.best().isPresent())
                    .toList();
            if (optima.isEmpty()) continue;
            List<PointResult> best =
                    optima.stream().flatMap(optimum -> optimum.best().stream()).toList();
            String only = optimumLabel(optima.get(0)) + " "
                    + Axis.P_FAST.text(best.get(0).point());
            String label =
                    Axis.describe(slice.first(), study.varying(), Lists.concat(slice.along(), List.of(Axis.P_FAST)))
                            + ", " + (best.size() == 1 ? only : "at the p_fast of each search");
            found.putIfAbsent(label, new Slice(label, slice.along(), best));
        }
        return Lists.concat(slices, found.values());
    }

    private Stream<Optimum> optima(List<PointResult> results) {
        return results.stream().flatMap(result -> study.optimum(result.point()).stream());
    }

    private static String optimumLabel(Optimum optimum) {
        if (!PairedComparison.of(optimum).winner().equals(optimum.best()))
            return "the search's p_fast (no proven gain)";
        return optimum.passedOver().isEmpty() ? "best p_fast" : "best p_fast without a failure";
    }

    private Plot sideBySide(List<Slice> slices) {
        List<DotPlot.Row> rows = new ArrayList<>();
        for (Slice slice : slices)
            rows.add(new DotPlot.Row(slice.label(), point(0, slice.results().get(0))));
        return new DotPlot(heading() + ", with its 95% interval", MeasureText.scale(measure), rows, notes(slices));
    }

    private List<Plot> curves(List<Slice> slices) {
        Map<String, List<Slice>> buses =
                Lists.grouped(slices, slice -> slice.first().label());
        double whole = span(slices);
        if (!measure.isCost()
                || slices.get(0).along().contains(Axis.NODES)
                || buses.values().stream().noneMatch(bus -> span(bus) < READABLE_SHARE * whole))
            return List.of(together(slices));
        List<Plot> plots = new ArrayList<>();
        buses.forEach((bus, own) -> plots.add(lines(bus + " (its own scale)", own, own.size() > 1)));
        return plots;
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
            List<Point> points = slice.results().stream()
                    .map(result -> point(x.number(result.point()), result))
                    .toList();
            curves.add(Curve.of(named ? slice.label() : "", points));
            mark(slice, x, slices.size() == 1).filter(mark -> mark.y() > 0).ifPresent(marks::add);
        }
        return new LinePlot(
                title, Scale.linear(GridLayout.title(x)), MeasureText.scale(measure), curves, marks, notes(slices));
    }

    private Point point(double x, PointResult result) {
        Interval value = study.value(measure, result);
        return new Point(x, value.value(), value.low(), value.high(), hiddenBy(result));
    }

    /** The failures that stand in place of a point's value. */
    private Optional<NoValue> hiddenBy(PointResult result) {
        return NoValue.ofFailedShare(measure.isMishap() ? 0 : result.unelectedShare());
    }

    private Optional<Mark> mark(Slice slice, Axis x, boolean alone) {
        if (!measure.equals(study.cost()) || !x.isCoin()) return Optional.empty();
        Optional<Optimum> optimum = study.optimum(slice.first()).filter(found -> x.equals(Axis.P_FAST));
        String label = optimum.map(SlicePlots::optimumLabel)
                .orElse(study.fails(slice) ? "best without a failure" : "best of those tried");
        Optional<PointResult> winner = optimum.isPresent()
                ? optimum.get().best()
                : PairedComparison.of(slice.results()).winner();
        if (winner.isEmpty()) return Optional.empty();
        SweepPoint best = winner.get().point();
        double cost = measure.at(winner.get()).value();
        return Optional.of(new Mark(label + (alone ? ": " + x.text(best) : ""), x.number(best), cost));
    }

    private HeatMap heatMap(Slice slice) {
        // Among failures, the bound of a clean cell would look worse than one failed trial.
        boolean amongFailures = measure.isMishap() && measure.seenIn(slice.results());
        Map<SweepPoint, Point> values = new LinkedHashMap<>();
        for (PointResult result : slice.results())
            values.put(
                    result.point(),
                    amongFailures ? Point.of(0, measure.at(result).value()) : point(0, result));
        List<String> notes = new ArrayList<>(notes(List.of(slice)));
        if (amongFailures && slice.results().stream().anyMatch(result -> measure.count(result) == 0))
            notes.add("Where none was seen, the chance is below " + Numbers.digits(measure.bound(slice.results()), 2)
                    + ".");
        return GridLayout.heatMap(
                heading() + ": " + slice.label(), slice.along(), values, MeasureText.scale(measure), notes);
    }

    private List<String> notes(List<Slice> slices) {
        List<PointResult> results =
                slices.stream().flatMap(slice -> slice.results().stream()).toList();
        List<String> notes = new ArrayList<>();
        SweepPoint first = results.get(0).point();
        boolean bySetting = measure.kind() == Measure.Kind.BEST_P;
        if (bySetting && study.varying().contains(Axis.P_FAST) && Measure.FAILED.seenIn(results))
            notes.add("A setting's failures are those of its worst p_fast.");
        if (!bySetting
                && !study.varying().contains(Axis.P_FAST)
                && results.stream().map(PointResult::point).anyMatch(GridResults::usesPFast))
            notes.add("The standard rule has " + Axis.P_FAST.phrase(first)
                    + (study.optimum(first).isPresent() ? ", except where a search chose it." : "."));
        if (measure.equals(Measure.FAILED) && Measure.FAILED.seenIn(results))
            notes.add("Failed trials at these points: " + FailureText.causes(results) + ".");
        if (measure.equals(Measure.FALSE_ALARMS)
                && results.stream().anyMatch(result -> result.falseAlarms().isEmpty()))
            notes.add("Points from a checkpoint of treeid 1 have no count of false alarms.");
        if (measure.equals(Measure.LATE)) MeasureText.countedTails(results).ifPresent(notes::add);
        List<PointResult> clean =
                results.stream().filter(result -> !result.fails()).toList();
        if (measure.kind() == Measure.Kind.P99
                && clean.stream().anyMatch(one -> Double.isNaN(measure.at(one).high())))
            notes.add("Some points have too few trials to bound the 99th percentile from above.");
        Set<String> settings =
                Lists.grouped(clean, result -> study.setting(result.point())).keySet();
        List<String> failing = names(study.failingOnlyInSearch().stream(), settings);
        if (!failing.isEmpty())
            notes.add("The search for the best p_fast met failures, which these points did not, in "
                    + FailureText.list(failing) + ".");
        List<String> flat = names(optima(results).filter(Optimum::indifferent), settings);
        if (bySetting && !flat.isEmpty())
            notes.add("No p_fast did better than another in " + FailureText.list(flat) + ".");
        return notes;
    }

    private List<String> names(Stream<Optimum> optima, Set<String> shown) {
        return optima.map(optimum -> study.setting(optimum.fair().point()))
                .filter(shown::contains)
                .toList();
    }
}
