package treeid.cli.sweep;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import treeid.contention.sweep.SweepPoint;
import treeid.contention.sweep.internal.Axis;
import treeid.contention.sweep.internal.Grid;

/**
 * How a grid goes onto paper: curves along {@code x}, or heat maps if there is a {@code y}.
 *
 * @param count the curves or maps that this takes
 */
record Layout(Axis x, Optional<Axis> y, long count) {
    static final int MOST_CURVES = 16;
    static final int MOST_POINTS = 20_000;

    /** Two values of a second parameter read better as two curves, and only a curve can show its optimum. */
    static Layout of(Grid grid, boolean optimised) {
        List<SweepPoint> points = List.copyOf(grid);
        List<Axis> varying = Axis.varying(grid.axes(), points);
        List<Axis> parameters = varying.stream()
                .filter(Axis::numeric)
                .sorted(Comparator.comparing((Axis axis) -> !axis.equals(Axis.P_FAST))
                        .thenComparing(axis -> -values(axis, points)))
                .toList();
        Axis x = parameters.isEmpty() ? Axis.P_FAST : parameters.get(0);
        Layout curves = new Layout(x, Optional.empty(), slices(points, varying, List.of(x)));
        if (parameters.size() < 2) return curves;
        Axis y = parameters.get(1);
        boolean fewValues = values(y, points) < 3 || values(x, points) < 3;
        if (curves.fits() && (fewValues || (optimised && x.equals(Axis.P_FAST)))) return curves;
        return new Layout(x, Optional.of(y), slices(points, varying, List.of(x, y)));
    }

    boolean fits() {
        return count <= MOST_CURVES;
    }

    String advice() {
        return "this grid needs " + count + (y.isPresent() ? " heat maps" : " curves") + ", and a picture holds "
                + MOST_CURVES
                + "; give fewer buses, vary at most two numbers, or draw from the file of --out";
    }

    private static long values(Axis axis, List<SweepPoint> points) {
        return points.stream().map(axis::text).distinct().count();
    }

    private static long slices(List<SweepPoint> points, List<Axis> varying, List<Axis> along) {
        List<Axis> fixed =
                varying.stream().filter(axis -> !along.contains(axis)).toList();
        return points.stream()
                .map(point -> Axis.describe(point, fixed))
                .distinct()
                .count();
    }
}
