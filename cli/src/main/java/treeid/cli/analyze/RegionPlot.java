package treeid.cli.analyze;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import treeid.cli.grid.GridLayout;
import treeid.cli.report.DotPlot;
import treeid.cli.report.HeatMap;
import treeid.cli.report.LinePlot;
import treeid.cli.report.LinePlot.Curve;
import treeid.cli.report.LinePlot.Mark;
import treeid.cli.report.LinePlot.Point;
import treeid.cli.report.LinePlot.Scale;
import treeid.cli.report.NoValue;
import treeid.cli.report.Panels;
import treeid.cli.report.Plot;
import treeid.contention.grid.Axis;
import treeid.contention.grid.Grid;
import treeid.contention.grid.ProvedSetting;
import treeid.contention.grid.SafeRegion;
import treeid.contention.proof.Proof;
import treeid.contention.sweep.SweepPoint;
import treeid.support.Words;

/** Where a bus is safe, and there its worst mean or its worst chance of being late. Elsewhere, the property that fails. */
record RegionPlot(Grid grid, SafeRegion region, List<String> notes) {
    static GridLayout layout(Grid grid) {
        return GridLayout.of(grid.axes(), grid, false, false);
    }

    Plot draw() {
        List<Axis> along = layout(grid).along();
        List<Axis> varying = Axis.varying(grid.axes(), grid);
        Map<String, List<ProvedSetting.Point>> slices = region.points().stream()
                .collect(Collectors.groupingBy(
                        point -> Axis.describe(point.at(), varying, along), LinkedHashMap::new, Collectors.toList()));
        List<Map.Entry<String, List<ProvedSetting.Point>>> named = List.copyOf(slices.entrySet());
        return switch (along.size()) {
            case 0 ->
                new DotPlot(
                        title(),
                        scale(),
                        named.stream()
                                .map(slice -> new DotPlot.Row(
                                        slice.getKey(),
                                        point(0, slice.getValue().get(0))))
                                .toList(),
                        notes);
            case 1 -> curves(along.get(0), named);
            default ->
                Panels.of(
                        title(),
                        named.stream()
                                .map(slice -> heatMap(along.get(0), along.get(1), slice.getKey(), slice.getValue()))
                                .toList());
        };
    }

    private boolean timed() {
        return grid.get(0).deadline().isPresent();
    }

    private String title() {
        return "Where the bus is safe, and its worst " + (timed() ? "chance of being late" : "mean");
    }

    private Scale scale() {
        if (timed()) return Scale.log("worst chance of missing the deadline");
        DoubleSummaryStatistics means = region.points().stream()
                .mapToDouble(point -> point.figures().timeNs().max())
                .filter(Double::isFinite)
                .summaryStatistics();
        return new Scale("worst mean election time (ns)", means.getMax() > 10 * means.getMin());
    }

    private Point point(double x, ProvedSetting.Point proved) {
        Point value = timed()
                ? AnalysisPlot.late(x, proved.figures())
                : Point.of(x, proved.figures().timeNs().max());
        return new Point(x, value.y(), value.low(), value.high(), noValue(proved));
    }

    private static Optional<NoValue> noValue(ProvedSetting.Point point) {
        if (point.findsItsLoop()) return Optional.of(new NoValue.NotSafe("a loop is found", "loop"));
        if (point.safe().isEmpty()) return Optional.of(new NoValue.NotSafe("undecided", "?"));
        return Proof.failing(point.properties()).stream()
                .findFirst()
                .map(property -> new NoValue.NotSafe(
                        property.label() + " fails",
                        switch (property) {
                            case ONE_ROOT -> "roots";
                            case PARENTS_AGREE -> "parents";
                            case NEVER_STUCK -> "stuck";
                            case ELECTS_WITH_PROBABILITY_1 -> "endless";
                            case LOOP_FOUND -> "missed";
                            case NO_FALSE_LOOP -> "alarm";
                        }));
    }

    private Plot curves(Axis x, List<Map.Entry<String, List<ProvedSetting.Point>>> slices) {
        List<Curve> curves = new ArrayList<>();
        List<String> told = new ArrayList<>();
        for (Map.Entry<String, List<ProvedSetting.Point>> slice : slices) {
            curves.add(Curve.of(
                    slice.getKey(),
                    slice.getValue().stream()
                            .map(proved -> point(x.number(proved.at()), proved))
                            .toList()));
            Map<String, List<String>> byCause = new LinkedHashMap<>();
            slice.getValue()
                    .forEach(proved -> noValue(proved)
                            .ifPresent(why -> byCause.computeIfAbsent(why.cause(), cause -> new ArrayList<>())
                                    .add(x.text(proved.at()))));
            byCause.forEach((cause, places) ->
                    told.add(slice.getKey() + ": " + cause + " at " + x.title() + " " + Words.list(places) + "."));
        }
        told.addAll(notes);
        List<Mark> marks = region
                .fastestSafe()
                .filter(point -> !timed())
                .map(point -> new Mark(
                        "fastest safe point",
                        x.number(point.at()),
                        point.figures().timeNs().max()))
                .stream()
                .toList();
        return new LinePlot(title(), Scale.linear(x.title()), scale(), curves, marks, told);
    }

    private HeatMap heatMap(Axis x, Axis y, String label, List<ProvedSetting.Point> slice) {
        List<SweepPoint> places = slice.stream().map(ProvedSetting.Point::at).toList();
        List<String> columns = GridLayout.labels(x, places);
        List<String> rows = GridLayout.labels(y, places);
        List<HeatMap.Cell> cells = slice.stream()
                .map(proved -> {
                    Point value = point(0, proved);
                    boolean bound = !Double.isNaN(value.high());
                    return new HeatMap.Cell(
                            columns.indexOf(x.text(proved.at())),
                            rows.indexOf(y.text(proved.at())),
                            bound ? value.high() : value.y(),
                            bound,
                            value.noValue());
                })
                .toList();
        return new HeatMap(
                title() + ": " + label,
                new HeatMap.Side(x.title(), columns),
                new HeatMap.Side(y.title(), rows),
                scale(),
                cells,
                notes);
    }
}
