package treeid.cli.analyze;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.DoubleStream;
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
import treeid.contention.grid.ProvedPoint;
import treeid.contention.grid.SafeRegion;
import treeid.contention.proof.Proof;
import treeid.contention.proof.Property;
import treeid.contention.sweep.SweepPoint;
import treeid.support.Lists;
import treeid.support.Words;

/** Where a bus is safe, and there its worst mean or its worst chance of being late. Elsewhere, the property that fails. */
record RegionPlot(Grid grid, SafeRegion region, List<String> notes) {
    static GridLayout layout(Grid grid) {
        return GridLayout.of(grid.axes(), grid, false, false);
    }

    Plot draw() {
        List<Axis> along = layout(grid).along();
        List<Axis> varying = grid.varying();
        Map<String, List<ProvedPoint>> slices =
                Lists.grouped(region.points(), point -> Axis.describe(point.at(), varying, along));
        if (along.size() == 1) return curves(along.get(0), slices);
        if (along.isEmpty()) {
            List<DotPlot.Row> rows = new ArrayList<>();
            slices.forEach((label, slice) -> rows.add(new DotPlot.Row(label, point(0, slice.get(0)))));
            return new DotPlot(title(), scale(), rows, notes);
        }
        List<HeatMap> maps = new ArrayList<>();
        slices.forEach((label, slice) -> {
            Map<SweepPoint, Point> values = new LinkedHashMap<>();
            slice.forEach(proved -> values.put(proved.at(), point(0, proved)));
            maps.add(GridLayout.heatMap(title() + ": " + label, along, values, scale(), notes));
        });
        return Panels.of(title(), maps);
    }

    private boolean timed() {
        return grid.get(0).deadline().isPresent();
    }

    private String title() {
        return "Where the bus is safe, and its worst " + (timed() ? "chance of being late" : "mean");
    }

    private Scale scale() {
        if (timed()) return Scale.log("worst chance of missing the deadline");
        DoubleStream meansNs = region.points().stream().mapToDouble(ProvedPoint::worstMeanNs);
        DoubleSummaryStatistics means = meansNs.filter(Double::isFinite).summaryStatistics();
        return new Scale("worst mean election time (ns)", means.getMax() > 10 * means.getMin());
    }

    private Point point(double x, ProvedPoint proved) {
        Point value = timed() ? AnalysisPlot.late(x, proved.figures()) : Point.of(x, proved.worstMeanNs());
        return new Point(x, value.y(), value.low(), value.high(), noValue(proved));
    }

    private static Optional<NoValue> noValue(ProvedPoint point) {
        if (point.findsItsLoop()) return Optional.of(NoValue.notSafe("a loop is found", "loop"));
        if (point.safe().isEmpty()) return Optional.of(NoValue.notSafe("undecided", "?"));
        if (point.safe().get()) return Optional.empty();
        Property broken = Proof.failing(point.properties()).get(0);
        String mark = switch (broken) {
            case ONE_ROOT -> "roots";
            case PARENTS_AGREE -> "parents";
            case NEVER_STUCK -> "stuck";
            case ELECTS_WITH_PROBABILITY_1 -> "endless";
            case LOOP_FOUND -> "missed";
            case NO_FALSE_LOOP -> "alarm";
        };
        return Optional.of(NoValue.notSafe(broken.label() + " fails", mark));
    }

    private Plot curves(Axis x, Map<String, List<ProvedPoint>> slices) {
        List<Curve> curves = new ArrayList<>();
        List<String> told = new ArrayList<>();
        slices.forEach((label, slice) -> {
            Function<ProvedPoint, Point> placed = proved -> point(x.number(proved.at()), proved);
            curves.add(Curve.of(label, slice.stream().map(placed).toList()));
            Lists.grouped(slice, RegionPlot::noValue).forEach((why, points) -> {
                String places = Words.list(points, proved -> x.text(proved.at()));
                if (why.isPresent())
                    told.add(label + ": " + why.get().cause() + " at " + x.title() + " " + places + ".");
            });
        });
        List<Mark> marks = region.fastestSafe().stream()
                .filter(point -> !timed())
                .map(point -> new Mark("fastest safe point", x.number(point.at()), point.worstMeanNs()))
                .toList();
        return new LinePlot(
                title(), Scale.linear(GridLayout.title(x)), scale(), curves, marks, Lists.concat(told, notes));
    }
}
