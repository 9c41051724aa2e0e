package treeid.contention.grid;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import treeid.contention.sweep.PointResult;
import treeid.contention.sweep.SweepPoint;
import treeid.phy.bus.Bus;
import treeid.phy.bus.OverriddenSettings;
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
        List<String> warnings = new ArrayList<>();

        // Each edition, back-off rule and the like has its own figures. Along a numeric axis, the first figures show
        // where a warning starts.
        List<Axis> choices = Axis.varying(
                axes.stream()
                        .filter(axis -> !axis.numeric() && !axis.equals(Axis.BUS))
                        .toList(),
                settings);
        long combinations = settings.stream()
                        .map(point -> Axis.describe(point, choices))
                        .distinct()
                        .count()
                / buses;
        Map<Subject, Map<String, List<String>>> bySubject = new LinkedHashMap<>();
        for (SweepPoint point : settings) {
            textsByKind(point)
                    .forEach((kind, texts) -> bySubject
                            .computeIfAbsent(new Subject(point.label(), kind), subject -> new LinkedHashMap<>())
                            .putIfAbsent(Axis.describe(point, choices), texts));
        }
        bySubject.forEach((subject, byChoice) -> {
            List<List<String>> distinct = byChoice.values().stream().distinct().toList();
            boolean alike = distinct.size() == 1 && byChoice.size() == combinations;
            (alike ? Map.of(subject.bus(), distinct.get(0)) : byChoice)
                    .forEach((where, texts) -> texts.forEach(text -> warnings.add(where + ": " + text)));
        });
        return warnings;
    }

    private static Map<BusWarning.Kind, List<String>> textsByKind(SweepPoint point) {
        Bus bus = point.bus();
        // Both refuse what no trial could run.
        bus.nodes().forEach(Backoff::of);
        BringUp.of(bus);
        return Stream.concat(
                        OverriddenSettings.of(bus).stream()
                                .map(text -> new BusWarning(BusWarning.Kind.OVERRIDDEN, text)),
                        BusWarnings.of(bus).stream())
                // The width of any-tree is known only after its trees have been drawn.
                .filter(warning -> !point.topology().isAnyTree() || warning.kind() != BusWarning.Kind.TOO_MANY_HOPS)
                .collect(Collectors.groupingBy(
                        BusWarning::kind,
                        LinkedHashMap::new,
                        Collectors.mapping(BusWarning::text, Collectors.toList())));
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
