package treeid.contention.grid;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import treeid.contention.sweep.Optimum;
import treeid.contention.sweep.PointResult;
import treeid.contention.sweep.SweepPoint;
import treeid.phy.bus.NodeSettings;
import treeid.support.Interval;
import treeid.support.Lists;

/** A sweep's results, arranged for comparing. */
public final class GridResults {
    private final List<Axis> axes;
    private final List<PointResult> results;
    private final List<Axis> varying;
    private final Map<String, Optimum> optima = new LinkedHashMap<>();

    public GridResults(List<Axis> axes, List<PointResult> results, List<Optimum> optima) {
        this.axes = axes;
        this.results = results;
        varying = Axis.varying(axes, points());
        optima.forEach(optimum -> this.optima.put(setting(optimum.fair().point()), optimum));
    }

    public List<PointResult> results() {
        return results;
    }

    /** Empty without a search. */
    public List<Optimum> optima() {
        return List.copyOf(optima.values());
    }

    /** Each point once, at its first deadline, for all that does not depend on the deadline. */
    public GridResults withoutDeadlines() {
        if (!varying.contains(Axis.DEADLINE)) return this;
        Predicate<PointResult> first = result ->
                result.point().deadline().equals(results.get(0).point().deadline());
        List<Optimum> searches =
                optima().stream().filter(optimum -> first.test(optimum.fair())).toList();
        return new GridResults(axes, results.stream().filter(first).toList(), searches);
    }

    /** What the points are compared by. */
    public Measure cost() {
        return Measure.costOf(results.get(0).point());
    }

    public List<SweepPoint> points() {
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
        return Lists.grouped(some, result -> Axis.describe(result.point(), axes, along)).entrySet().stream()
                .map(group -> new Slice(group.getKey(), along, group.getValue()))
                .toList();
    }

    /** The slices within which a best point is sought: along the back-off rules and the coins that vary. */
    public List<Slice> comparisons() {
        List<Axis> along = varying.stream()
                .filter(axis -> axis.isCoin() || axis.isBackoff())
                .toList();
        return slices(along.isEmpty() ? List.of(Axis.P_FAST) : along);
    }

    /** The points of a slice that differ in more than a p_fast that no node uses; after a search, its best and its fair coins. */
    public List<PointResult> candidates(Slice slice) {
        List<PointResult> candidates = new ArrayList<>();
        for (Slice setting : slices(List.of(Axis.P_FAST), slice.results())) {
            List<PointResult> tried = optimum(setting.first())
                    .map(found -> PairedComparison.of(found).candidates())
                    .orElse(setting.results());
            candidates.addAll(usesPFast(setting.first()) ? tried : tried.subList(0, 1));
        }
        return candidates;
    }

    public Optional<Optimum> optimum(SweepPoint point) {
        return Optional.ofNullable(optima.get(setting(point)));
    }

    /** Whether a trial failed in a slice, or in the search for the best p_fast at one of its points. */
    public boolean fails(Slice slice) {
        Stream<Optimum> searches = slice.results().stream().flatMap(result -> optimum(result.point()).stream());
        return !slice.failing().isEmpty()
                || searches.anyMatch(search -> !search.passedOver().isEmpty());
    }

    /** Slices with one point for each bus and setting: the p_fast of the grid at which most trials failed. */
    public List<Slice> slicesOfSettings(List<Axis> along) {
        List<PointResult> worst = slices(List.of(Axis.P_FAST)).stream()
                .map(slice -> Measure.FAILED.worst(slice.results()))
                .toList();
        return slices(varying.stream().filter(axis -> !axis.equals(Axis.P_FAST)).toList(), along, worst);
    }

    /** The searches that met failures in a setting whose points in the grid have none. */
    public List<Optimum> failingOnlyInSearch() {
        if (optima.isEmpty()) return List.of();
        return slices(List.of(Axis.P_FAST)).stream()
                .filter(slice -> !Measure.FAILED.seenIn(slice.results()))
                .flatMap(slice -> optimum(slice.first()).stream())
                .filter(optimum -> !optimum.passedOver().isEmpty())
                .toList();
    }

    public Interval value(Measure measure, PointResult result) {
        if (measure.kind() != Measure.Kind.BEST_P) return measure.at(result);
        Optional<Optimum> found =
                optimum(result.point()).filter(one -> one.best().isPresent());
        return found.map(Optimum::pFast).orElse(Interval.UNDEFINED);
    }

    /** Whether some node takes the bus's p_fast, having no coin or back-off rule of its own. */
    public static boolean usesPFast(SweepPoint point) {
        return point.bus().nodes().stream().anyMatch(NodeSettings::takesBusPFast);
    }
}
