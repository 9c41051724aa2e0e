package treeid.cli.sweep;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import treeid.contention.sweep.PointResult;
import treeid.contention.sweep.SweepPoint;
import treeid.contention.sweep.internal.Axis;

/** The results that share a bus and a setting, and differ only along some axes. */
record Slice(String label, List<Axis> fixed, List<PointResult> results) {
    /** Cuts a sweep into slices that run along the given axes. */
    static List<Slice> along(List<Axis> axes, SweepOutcome outcome) {
        List<Axis> fixed = outcome.varyingBut(axes);
        Map<String, List<PointResult>> groups = new LinkedHashMap<>();
        for (PointResult result : outcome.points())
            groups.computeIfAbsent(Axis.describe(result.point(), fixed), label -> new ArrayList<>())
                    .add(result);
        return groups.entrySet().stream()
                .map(group -> new Slice(group.getKey(), fixed, group.getValue()))
                .toList();
    }

    SweepPoint first() {
        return results.get(0).point();
    }

    /** Whether a point, at whatever chance, has this slice's bus and setting. */
    boolean holds(SweepPoint point) {
        return Axis.describe(point, fixed).equals(label);
    }

    PointResult nearest(double chance) {
        return results.stream()
                .min(Comparator.comparingDouble(
                        result -> Math.abs(result.point().settings().pFast() - chance)))
                .orElseThrow();
    }
}
