package treeid.contention.grid;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import treeid.contention.sweep.PointResult;
import treeid.contention.sweep.SweepPoint;
import treeid.support.Lists;

/**
 * Where failures, or false alarms, begin for one bus, edition and back-off rule.
 *
 * @param slice all its points
 * @param first the worst point at the value where they begin, or the worst of all if there is no such value
 * @param edge empty if no numeric axis is clean at an end
 */
public record FailureOnset(Slice slice, PointResult first, Optional<Edge> edge) {
    /**
     * No trial failed from an end of the axis to the value of {@code lastClean}, whatever the other numbers were.
     *
     * @param rising whether that end is the lower one
     * @param values how many values that is
     */
    public record Edge(Axis axis, boolean rising, SweepPoint lastClean, int values) {}

    /** The slices that have an onset each, or no failure. Sizes of a shape are one slice if only coins vary besides. */
    public static List<Slice> slices(GridResults study) {
        List<Axis> along =
                new ArrayList<>(study.varying().stream().filter(Axis::numeric).toList());
        if (along.stream().allMatch(Axis::isCoin) && Axis.areSizes(study.points())) along.add(0, Axis.NODES);
        return study.slices(along);
    }

    /** Along the axis that has the longest clean stretch at an end; a coin only if no other has one, since it seldom is the cause. */
    public static Optional<FailureOnset> of(Slice slice, Measure mishap) {
        if (!mishap.seenIn(slice.results())) return Optional.empty();
        List<FailureOnset> onsets = new ArrayList<>();
        for (Axis axis : slice.along()) {
            for (boolean rising : List.of(true, false))
                along(slice, mishap, axis, rising).ifPresent(onsets::add);
        }
        if (onsets.isEmpty())
            return Optional.of(new FailureOnset(slice, mishap.worst(slice.results()), Optional.empty()));
        Comparator<Edge> telling =
                Comparator.comparing((Edge edge) -> !edge.axis().isCoin()).thenComparingInt(Edge::values);
        return onsets.stream().max(Comparator.comparing(onset -> onset.edge().orElseThrow(), telling));
    }

    private static Optional<FailureOnset> along(Slice slice, Measure mishap, Axis axis, boolean rising) {
        NavigableMap<Double, List<PointResult>> byValue =
                new TreeMap<>(Lists.grouped(slice.results(), result -> axis.number(result.point())));
        List<List<PointResult>> inOrder = List.copyOf((rising ? byValue : byValue.descendingMap()).values());
        int clean = (int)
                inOrder.stream().takeWhile(results -> !mishap.seenIn(results)).count();
        if (clean == 0) return Optional.empty();
        Edge edge = new Edge(axis, rising, inOrder.get(clean - 1).get(0).point(), clean);
        return Optional.of(new FailureOnset(slice, mishap.worst(inOrder.get(clean)), Optional.of(edge)));
    }
}
