package treeid.cli.grid;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import treeid.cli.report.HeatMap;
import treeid.cli.report.LinePlot.Point;
import treeid.cli.report.LinePlot.Scale;
import treeid.cli.shell.Flag;
import treeid.contention.grid.Axis;
import treeid.contention.grid.Grid;
import treeid.contention.grid.Measure;
import treeid.contention.sweep.SweepPoint;
import treeid.phy.Time;
import treeid.support.InputException;
import treeid.support.Lists;

/**
 * How a grid goes onto paper.
 *
 * @param along no axis for points side by side, one for curves, or two for heat maps
 * @param count the points, curves or maps that this takes
 */
public record GridLayout(List<Axis> along, long count) {
    public static final int MOST_CURVES = 16;
    private static final int MOST_POINTS = 20_000;

    /** With fewer values, a parameter reads better as a curve for each. */
    private static final int FEWEST_FOR_AN_AXIS = 3;

    public static GridLayout of(Grid grid, Measure measure, boolean optimised) {
        boolean bestP = measure.kind() == Measure.Kind.BEST_P;
        List<SweepPoint> points = new ArrayList<>(bestP ? grid.settings() : grid);
        Optional<Time> first = grid.get(0).deadline();
        if (!measure.dependsOnDeadline())
            points.removeIf(point -> !point.deadline().equals(first));
        return of(grid.axes(), points, optimised, bestP);
    }

    /** Only a curve can show an optimum or a band. */
    public static GridLayout of(List<Axis> axes, List<SweepPoint> points, boolean optimised, boolean banded) {
        List<Axis> varying = Axis.varying(axes, points);
        List<Axis> parameters =
                new ArrayList<>(varying.stream().filter(Axis::numeric).toList());
        if (Axis.areSizes(points)) parameters.add(Axis.NODES);
        parameters.sort(Comparator.comparing(axis -> -values(axis, points)));
        if ((optimised || !few(Axis.P_FAST, points)) && parameters.remove(Axis.P_FAST)) parameters.add(0, Axis.P_FAST);
        if (parameters.isEmpty()) return new GridLayout(List.of(), points.size());
        Axis x = parameters.get(0);
        GridLayout curves = along(List.of(x), points, varying);
        if (parameters.size() == 1) return curves;
        Axis y = parameters.get(1);
        boolean sparse = few(x, points) || few(y, points) || x.equals(Axis.NODES) || y.equals(Axis.NODES);
        boolean betterAsCurves = banded || sparse || (optimised && x.equals(Axis.P_FAST));
        return curves.fits() && betterAsCurves ? curves : along(List.of(x, y), points, varying);
    }

    private static GridLayout along(List<Axis> along, List<SweepPoint> points, List<Axis> varying) {
        Function<SweepPoint, String> slice = point -> Axis.describe(point, varying, along);
        return new GridLayout(along, Lists.grouped(points, slice).size());
    }

    public boolean fits() {
        return count <= MOST_CURVES;
    }

    public String advice() {
        return "this grid needs " + count
                + List.of(" points side by side", " curves", " heat maps").get(along.size())
                + ", and a picture holds " + MOST_CURVES
                + "; give fewer buses, vary at most two numbers, or draw from the file of --out";
    }

    /** A map along two axes. A value that is only an upper bound is 0 with a band, as in a curve. */
    public static HeatMap heatMap(
            String title, List<Axis> along, Map<SweepPoint, Point> values, Scale scale, List<String> notes) {
        Axis x = along.get(0);
        Axis y = along.get(1);
        HeatMap.Side columns = new HeatMap.Side(title(x), labels(x, values.keySet()));
        HeatMap.Side rows = new HeatMap.Side(title(y), labels(y, values.keySet()));
        List<HeatMap.Cell> cells = new ArrayList<>();
        values.forEach((at, value) -> {
            boolean bound = scale.logarithmic() && value.y() == 0 && value.high() > 0;
            int column = columns.labels().indexOf(x.text(at));
            int row = rows.labels().indexOf(y.text(at));
            cells.add(new HeatMap.Cell(column, row, bound ? value.high() : value.y(), bound, value.noValue()));
        });
        return new HeatMap(title, columns, rows, scale, cells, notes);
    }

    public static String title(Axis axis) {
        return switch (axis.name()) {
            case "p_fast" -> "p_fast, the chance of the short wait";
            case "cable" -> "cable length (m)";
            case "fast" -> "short wait (ns)";
            case "slow" -> "long wait (ns)";
            case "nodes" -> "number of nodes";
            default -> axis.title();
        };
    }

    /** An axis's values among some points, rising. */
    private static List<String> labels(Axis axis, Set<SweepPoint> points) {
        Stream<SweepPoint> rising = points.stream().sorted(Comparator.comparingDouble(axis::number));
        return rising.map(axis::text).distinct().toList();
    }

    /** Refuses a grid that has too many points for any picture. */
    public static void checkSize(Grid grid, Flag picture) {
        if (grid.size() > MOST_POINTS)
            throw new InputException(
                    picture + ": " + grid.size() + " points are too many to show; take larger steps, to at most "
                            + MOST_POINTS + " points, or draw from the file of --out");
    }

    private static boolean few(Axis axis, List<SweepPoint> points) {
        return values(axis, points) < FEWEST_FOR_AN_AXIS;
    }

    private static long values(Axis axis, List<SweepPoint> points) {
        return points.stream().map(axis::text).distinct().count();
    }
}
