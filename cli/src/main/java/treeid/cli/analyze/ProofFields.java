package treeid.cli.analyze;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import treeid.cli.grid.GridOptions;
import treeid.cli.grid.PointColumns;
import treeid.cli.shell.Fields;
import treeid.contention.analysis.Bounds;
import treeid.contention.analysis.Figures;
import treeid.contention.grid.ProvedPoint;
import treeid.contention.grid.SafeRegion;
import treeid.contention.proof.Proof;
import treeid.contention.proof.ProofMethod;
import treeid.contention.proof.Property;
import treeid.contention.sweep.SweepPoint;
import treeid.phy.Length;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Setting;
import treeid.support.Lists;

/** The JSON and the CSV rows of a bus's analysis, which scripts depend on. */
record ProofFields(BusAnswer answer) {
    private List<ProvedPoint> points() {
        return answer.region().points();
    }

    /** A field that tells of one setting is null where the settings differ in it. */
    Fields document() {
        SafeRegion region = answer.region();
        List<ProvedPoint> optimised = region.atFirstCoin().stream()
                .filter(point -> point.optimum().isPresent())
                .toList();
        boolean oneSearch = !answer.request().isRegion() && answer.bestCoins().size() == 1;
        Optional<ProvedPoint> best = optimised.stream().findFirst().filter(point -> oneSearch);
        Optional<Length> safeCable =
                Lists.common(points(), ProvedPoint::safeCable).flatMap(length -> length);
        return Fields.document()
                .put("bus", Lists.common(points(), point -> point.at().label()))
                .put("start", Lists.common(points(), ProvedPoint::start))
                .put(
                        "clocks",
                        Lists.common(points(), point -> point.at().settings().get(Setting.CLOCKS)))
                .put(
                        "waits",
                        Lists.common(points(), point -> point.at().settings().get(Setting.WAITS)))
                .put("deadline_ns", answer.request().question().onlyDeadline())
                .put("method", Lists.common(points(), ProvedPoint::method).orElse(ProofMethod.AUTO))
                .put("safe", region.safe())
                .put("left_out", answer.leftOut())
                .putEach("properties", List.copyOf(region.properties().entrySet()), ProofFields::property)
                .put("states", Lists.common(points(), ProvedPoint::states))
                .put("counterexample", answer.counterexample().map(found -> Answer.json(found.story())))
                .put("run", answer.runCommand())
                .putEach("points", points(), this::json)
                .put("fastest_safe", region.fastestSafe().map(this::json))
                .put("best_p_fast", best.flatMap(ProvedPoint::optimum).map(Figures::pFast))
                .put("optimum", best.map(this::optimum))
                .putEach("optima", optimised, this::optimum)
                .put("max_safe_cable_m", safeCable)
                .put("max_safe_delay_ns", safeCable.map(Length::delay))
                .put("undecided", answer.undecided())
                .put("warnings", answer.warnings());
    }

    List<Fields> rows() {
        Set<String> nodes = new LinkedHashSet<>();
        for (SweepPoint setting : answer.request().grid().settings())
            setting.topology().nodes().forEach(node -> nodes.add(node.name()));
        List<Fields> rows = new ArrayList<>();
        for (ProvedPoint point : points()) {
            Fields row = times(point.figures());
            for (String node : nodes) {
                Optional<Bounds.Range> range =
                        Optional.ofNullable(point.figures().roots().get(node));
                row.put("min_root." + node, range.map(Bounds.Range::min));
                row.put("max_root." + node, range.map(Bounds.Range::max));
            }
            rows.add(row.putAll(verdict(point)));
        }
        return rows;
    }

    private static Fields property(Map.Entry<Property, Optional<Boolean>> verdict) {
        return new Fields().put("name", verdict.getKey()).put("holds", verdict.getValue());
    }

    private static Fields times(Figures figures) {
        return new Fields()
                .put("p_fast", figures.pFast())
                .put("min_expected_election_ns", figures.timeNs().min())
                .put("max_expected_election_ns", figures.timeNs().max())
                .put("max_p_late", figures.chanceLate());
    }

    private static Fields timesAndRoots(Figures figures) {
        Fields shares = new Fields();
        figures.roots()
                .forEach((node, range) ->
                        shares.put(node, new Fields().put("min", range.min()).put("max", range.max())));
        return times(figures).put("roots", figures.isSolved() ? shares : null);
    }

    private Fields json(ProvedPoint point) {
        return timesAndRoots(point.figures()).putAll(verdict(point));
    }

    private Fields optimum(ProvedPoint point) {
        Figures best = point.optimum().orElseThrow();
        return timesAndRoots(best)
                .put("bounds", BoundsText.kind(best))
                .putAll(name(point.at().withPFast(best.pFast()), point.start()));
    }

    private Fields verdict(ProvedPoint point) {
        Stream<String> failing = Proof.failing(point.properties()).stream().map(Property::label);
        return new Fields()
                .put("safe", point.safe())
                .put("fails", failing.reduce((one, other) -> one + " " + other))
                .put("loop", point.properties().containsKey(Property.LOOP_FOUND))
                .put("bounds", BoundsText.kind(point.figures()))
                .put("method", point.method())
                .put("states", point.states())
                .put("max_safe_cable_m", point.safeCable())
                .putAll(name(point.at(), point.start()));
    }

    private Fields name(SweepPoint point, BusSettings.Start start) {
        GridOptions buses = answer.request().buses();
        return new Fields()
                .put("bus", point.label())
                .putAll(PointColumns.of(point, buses.grid(), buses.runCommand(point)))
                .put("start", start)
                .remove(Setting.P_FAST.column())
                .remove(Setting.TIME_LIMIT.column());
    }
}
