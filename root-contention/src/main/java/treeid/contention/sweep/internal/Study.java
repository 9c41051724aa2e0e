package treeid.contention.sweep.internal;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import treeid.contention.sweep.Optimum;
import treeid.contention.sweep.PointResult;
import treeid.contention.sweep.SweepPoint;
import treeid.contention.sweep.internal.Measure.Value;
import treeid.phy.bus.internal.OverriddenSettings;

/** A sweep's results, arranged for comparing. */
public final class Study {
    private final List<PointResult> results;
    private final List<Axis> varying;
    private final Map<String, Optimum> optima = new LinkedHashMap<>();

    public Study(List<Axis> axes, List<PointResult> results, List<Optimum> optima) {
        this.results = results;
        varying = Axis.varying(axes, points());
        optima.forEach(optimum -> this.optima.put(setting(optimum.fair().point()), optimum));
    }

    public List<PointResult> results() {
        return results;
    }

    List<SweepPoint> points() {
        return results.stream().map(PointResult::point).toList();
    }

    /** The axes that have several values. */
    public List<Axis> varying() {
        return varying;
    }

    /** Names a point's bus and setting, p_fast aside. */
    public String setting(SweepPoint point) {
        return Axis.describe(point, varying, List.of(Axis.P_FAST));
    }

    public List<Slice> slices(List<Axis> along) {
        return slices(along, results);
    }

    /** Cuts some of the results into slices that run along the given axes. */
    public List<Slice> slices(List<Axis> along, List<PointResult> some) {
        return slices(varying, along, some);
    }

    private static List<Slice> slices(List<Axis> axes, List<Axis> along, List<PointResult> some) {
        Map<String, List<PointResult>> groups = new LinkedHashMap<>();
        for (PointResult result : some)
            groups.computeIfAbsent(Axis.describe(result.point(), axes, along), label -> new ArrayList<>())
                    .add(result);
        return groups.entrySet().stream()
                .map(group -> new Slice(group.getKey(), along, group.getValue()))
                .toList();
    }

    /** The slices within which a best point is sought: along the coins that vary, or else the back-off rules. */
    public List<Slice> comparisons() {
        List<Axis> coins = varying.stream().filter(Axis::isCoin).toList();
        List<Axis> rules = varying.stream().filter(Axis::isBackoff).toList();
        return slices(!coins.isEmpty() ? coins : !rules.isEmpty() ? rules : List.of(Axis.P_FAST));
    }

    public Optional<Optimum> optimum(SweepPoint point) {
        return Optional.ofNullable(optima.get(setting(point)));
    }

    /** Whether a trial failed in a slice, or in the search for the best p_fast at one of its points. */
    public boolean fails(Slice slice) {
        return slice.results().stream()
                .anyMatch(result -> Failures.any(result)
                        || optimum(result.point())
                                .filter(optimum -> !optimum.passedOver().isEmpty())
                                .isPresent());
    }

    /** Slices with one point for each bus and setting: the p_fast at which most trials failed, in the grid or as the search's fair coin. */
    public List<Slice> slicesOfSettings(List<Axis> along) {
        List<PointResult> worst = slices(List.of(Axis.P_FAST)).stream()
                .map(slice -> Failures.worst(
                        Stream.concat(slice.results().stream(), optimum(slice.first()).map(Optimum::fair).stream())
                                .toList()))
                .toList();
        return slices(varying.stream().filter(axis -> !axis.equals(Axis.P_FAST)).toList(), along, worst);
    }

    /** The searches that met failures in a setting whose points in the grid have none. */
    public List<Optimum> failingOnlyInSearch() {
        if (optima.isEmpty()) return List.of();
        return slices(List.of(Axis.P_FAST)).stream()
                .filter(slice -> !Failures.any(slice.results()))
                .flatMap(slice -> optimum(slice.first()).stream())
                .filter(optimum -> !optimum.passedOver().isEmpty())
                .toList();
    }

    public Value value(Measure measure, PointResult result) {
        if (measure.kind() != Measure.Kind.BEST_P) return measure.at(result);
        return optimum(result.point())
                .filter(optimum -> optimum.pFast().isPresent())
                .map(optimum -> new Value(
                        optimum.pFast().orElseThrow(),
                        optimum.low().orElseThrow(),
                        optimum.high().orElseThrow()))
                .orElse(Value.UNDEFINED);
    }

    /** Whether some node takes the bus's p_fast, having no coin or back-off rule of its own. */
    public static boolean usesPFast(SweepPoint point) {
        return OverriddenSettings.whyOverridden(Axis.P_FAST.name(), point.bus()).isEmpty();
    }
}
