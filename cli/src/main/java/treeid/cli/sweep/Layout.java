package treeid.cli.sweep;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import treeid.contention.sweep.SweepPoint;
import treeid.contention.sweep.internal.Axis;
import treeid.contention.sweep.internal.Grid;
import treeid.contention.sweep.internal.Measure;

/**
 * How a grid goes onto paper.
 *
 * @param along no axis for points side by side, one for curves, or two for heat maps
 * @param count the points, curves or maps that this takes
 */
record Layout(List<Axis> along, long count) {
    static final int MOST_CURVES = 16;
    static final int MOST_POINTS = 20_000;

    /** With fewer values, a parameter reads better as a curve for each. */
    private static final int FEWEST_FOR_AN_AXIS = 3;

    static Layout of(Grid grid, Measure measure, boolean optimised) {
        boolean bestP = measure.kind() == Measure.Kind.BEST_P;
        return of(grid.axes(), bestP ? grid.settings() : List.copyOf(grid), optimised, bestP);
    }

    /** Only a curve can show an optimum or a band. */
    private static Layout of(List<Axis> axes, List<SweepPoint> points, boolean optimised, boolean banded) {
        List<Axis> varying = Axis.varying(axes, points);
        List<Axis> parameters = Stream.concat(
                        varying.stream().filter(Axis::numeric),
                        Axis.areSizes(points) ? Stream.of(Axis.NODES) : Stream.empty())
                .sorted(Comparator.comparing(
                                (Axis axis) -> !axis.equals(Axis.P_FAST) || (!optimised && few(axis, points)))
                        .thenComparing(axis -> -values(axis, points)))
                .toList();
        if (parameters.isEmpty()) return new Layout(List.of(), points.size());
        Axis x = parameters.get(0);
        Layout curves = along(List.of(x), points, varying);
        if (parameters.size() == 1) return curves;
        Axis y = parameters.get(1);
        boolean betterAsCurves = banded
                || few(x, points)
                || few(y, points)
                || x.equals(Axis.NODES)
                || y.equals(Axis.NODES)
                || (optimised && x.equals(Axis.P_FAST));
        return curves.fits() && betterAsCurves ? curves : along(List.of(x, y), points, varying);
    }

    private static Layout along(List<Axis> along, List<SweepPoint> points, List<Axis> varying) {
        return new Layout(
                along,
                points.stream()
                        .map(point -> Axis.describe(point, varying, along))
                        .distinct()
                        .count());
    }

    boolean fits() {
        return count <= MOST_CURVES;
    }

    String advice() {
        return "this grid needs " + count
                + List.of(" points side by side", " curves", " heat maps").get(along.size())
                + ", and a picture holds " + MOST_CURVES
                + "; give fewer buses, vary at most two numbers, or draw from the file of --out";
    }

    private static boolean few(Axis axis, List<SweepPoint> points) {
        return values(axis, points) < FEWEST_FOR_AN_AXIS;
    }

    private static long values(Axis axis, List<SweepPoint> points) {
        return points.stream().map(axis::text).distinct().count();
    }
}
