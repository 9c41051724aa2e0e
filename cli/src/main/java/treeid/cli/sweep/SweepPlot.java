package treeid.cli.sweep;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import treeid.cli.report.HeatMap;
import treeid.cli.report.LinePlot;
import treeid.cli.report.LinePlot.Curve;
import treeid.cli.report.LinePlot.Mark;
import treeid.cli.report.LinePlot.Point;
import treeid.cli.report.LinePlot.Scale;
import treeid.cli.report.Panels;
import treeid.cli.report.Plot;
import treeid.contention.sweep.Optimum;
import treeid.contention.sweep.PointResult;
import treeid.contention.sweep.internal.Axis;
import treeid.phy.internal.Numbers;

/** The picture of one measure over a sweep's grid. */
record SweepPlot(SweepOutcome outcome, Layout layout, Measure measure) {
    /** A bus whose curves span less of the axis than this would look flat beside the others. */
    private static final double READABLE_SHARE = 0.2;

    Plot plot() {
        return layout.y().map(this::heatMaps).orElseGet(this::curves);
    }

    private Plot curves() {
        List<Slice> slices = Slice.along(List.of(layout.x()), outcome);
        Map<String, List<Slice>> buses = slices.stream()
                .collect(
                        Collectors.groupingBy(slice -> slice.first().label(), LinkedHashMap::new, Collectors.toList()));
        String title = measure.title() + ", with its 95% interval";
        double whole = span(slices);
        boolean single = slices.stream().allMatch(slice -> slice.results().size() == 1);
        if (single || buses.values().stream().noneMatch(bus -> span(bus) < READABLE_SHARE * whole))
            return lines(title, slices, true);
        return new Panels(
                title + " (the scales differ)",
                buses.entrySet().stream()
                        .map(bus -> lines(
                                bus.getKey(), bus.getValue(), bus.getValue().size() > 1))
                        .toList());
    }

    private double span(List<Slice> slices) {
        DoubleSummaryStatistics values = slices.stream()
                .flatMap(slice -> slice.results().stream())
                .mapToDouble(this::height)
                .filter(Double::isFinite)
                .summaryStatistics();
        return values.getCount() == 0 ? 0 : values.getMax() - values.getMin();
    }

    private double height(PointResult result) {
        return measure.late() ? Math.log10(measure.value(result)) : measure.value(result);
    }

    private LinePlot lines(String title, List<Slice> slices, boolean named) {
        List<Curve> curves = new ArrayList<>();
        List<Mark> marks = new ArrayList<>();
        for (Slice slice : slices) {
            List<Point> points = slice.results().stream().map(this::point).toList();
            mark(slice, slices.size() == 1).ifPresent(marks::add);
            curves.add(Curve.of(named ? slice.label() : "", points));
        }
        return new LinePlot(title, Scale.linear(title(layout.x())), measure.scale(), curves, marks);
    }

    private Point point(PointResult result) {
        return measure.at(layout.x().number(result.point()), result);
    }

    private Optional<Mark> mark(Slice slice, boolean alone) {
        if (!outcome.optima().isEmpty()
                && layout.x().equals(Axis.P_FAST)
                && measure.equals(Measure.of(outcome.sweep()))) {
            return outcome.optima().stream()
                    .filter(optimum -> slice.holds(optimum.fair().point()))
                    .findFirst()
                    .flatMap(Optimum::best)
                    .map(this::point)
                    .map(best -> new Mark(
                            alone ? "best p_fast: " + Numbers.number(best.x()) : "best p_fast", best.x(), best.y()));
        }
        if (span(List.of(slice)) == 0) return Optional.empty();
        return measure.least(slice.results())
                .map(this::point)
                .map(least -> new Mark("least measured", least.x(), least.y()));
    }

    private Plot heatMaps(Axis y) {
        String title = measure.title() + (measure.late() ? " (log10)" : " (ns)");
        List<Slice> slices = Slice.along(List.of(layout.x(), y), outcome);
        return Panels.of(
                title,
                slices.stream()
                        .map(slice ->
                                heatMap(slices.size() == 1 ? title + ": " + slice.label() : slice.label(), slice, y))
                        .toList());
    }

    private HeatMap heatMap(String title, Slice slice, Axis y) {
        List<String> columns = labels(layout.x(), slice);
        List<String> rows = labels(y, slice);
        return new HeatMap(
                title,
                new HeatMap.Side(title(layout.x()), columns),
                new HeatMap.Side(title(y), rows),
                measure.scale(),
                slice.results().stream()
                        .map(result -> new HeatMap.Cell(
                                columns.indexOf(layout.x().text(result.point())),
                                rows.indexOf(y.text(result.point())),
                                measure.value(result),
                                false,
                                0))
                        .toList(),
                List.of());
    }

    private static List<String> labels(Axis axis, Slice slice) {
        return slice.results().stream()
                .map(PointResult::point)
                .sorted(Comparator.comparingDouble(axis::number))
                .map(axis::text)
                .distinct()
                .toList();
    }

    private static String title(Axis axis) {
        return switch (axis.name()) {
            case "p_fast" -> "p_fast, the chance of the short wait";
            case "cable" -> "cable length (m)";
            case "fast" -> "short wait (ns)";
            case "slow" -> "long wait (ns)";
            default -> axis.title();
        };
    }
}
