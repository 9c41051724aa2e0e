package treeid.contention.grid;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import treeid.contention.sweep.PointResult;
import treeid.contention.sweep.SweepPoint;
import treeid.phy.bus.Bus;
import treeid.phy.bus.OverriddenSettings;
import treeid.support.Lists;
import treeid.tree.Backoff;
import treeid.tree.BringUp;
import treeid.tree.diagnosis.BusGraph;
import treeid.tree.diagnosis.BusWarning;
import treeid.tree.diagnosis.BusWarnings;

/** What is doubtful about the points of a grid, said once for each bus where that is enough. */
public final class GridWarnings {
    private record Subject(String bus, BusWarning.Kind kind) {}

    private GridWarnings() {}

    /** {@code settings} has one point for each bus and setting. */
    static List<String> before(int buses, List<Axis> axes, List<SweepPoint> settings) {
        // Each edition, back-off rule and the like has its own figures. Along a numeric axis, the first figures show
        // where a warning starts.
        List<Axis> choices = new ArrayList<>(Axis.varying(axes, settings));
        choices.removeIf(axis -> axis.numeric() || axis.equals(Axis.BUS));
        int combinations =
                Lists.grouped(settings, point -> Axis.describe(point, choices)).size() / buses;
        Map<Subject, Map<String, List<BusWarning>>> bySubject = new LinkedHashMap<>();
        for (SweepPoint point : settings) {
            Lists.grouped(of(point), BusWarning::kind)
                    .forEach((kind, found) -> bySubject
                            .computeIfAbsent(new Subject(point.label(), kind), subject -> new LinkedHashMap<>())
                            .putIfAbsent(Axis.describe(point, choices), found));
        }
        List<String> warnings = new ArrayList<>();
        bySubject.forEach((subject, byChoice) -> {
            Optional<List<BusWarning>> alike = Lists.common(byChoice.values(), found -> found);
            if (alike.isPresent() && byChoice.size() == combinations) byChoice = Map.of(subject.bus(), alike.get());
            byChoice.forEach((where, found) -> found.forEach(one -> warnings.add(where + ": " + one.text())));
        });
        return warnings;
    }

    private static List<BusWarning> of(SweepPoint point) {
        Bus bus = point.bus();
        // Both refuse what no trial could run.
        bus.nodes().forEach(Backoff::of);
        BringUp.of(bus);
        List<BusWarning> found = new ArrayList<>();
        OverriddenSettings.of(bus).forEach(text -> found.add(new BusWarning(BusWarning.Kind.OVERRIDDEN, text)));
        found.addAll(BusWarnings.of(bus));
        // The width of any-tree is known only after its trees have been drawn.
        if (point.topology().isAnyTree()) found.removeIf(warning -> warning.kind() == BusWarning.Kind.TOO_MANY_HOPS);
        return found;
    }

    /** What is known only after the run: whether any tree that was drawn is wider than the standard allows. */
    public static List<String> after(List<PointResult> results) {
        return results.stream()
                .filter(result -> result.point().topology().isAnyTree()
                        && result.maxHops().orElse(0) > BusGraph.MAX_HOPS)
                .map(result -> result.point().label() + ": some of its trees are up to "
                        + result.maxHops().orElseThrow() + " hops across; the standard allows " + BusGraph.MAX_HOPS)
                .distinct()
                .toList();
    }
}
