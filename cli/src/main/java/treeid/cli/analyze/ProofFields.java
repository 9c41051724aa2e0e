package treeid.cli.analyze;

import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import treeid.cli.grid.PointColumns;
import treeid.cli.shell.Fields;
import treeid.contention.analysis.Bounds;
import treeid.contention.analysis.Figures;
import treeid.contention.grid.ProvedSetting;
import treeid.contention.grid.SafeRegion;
import treeid.contention.proof.BusAnalysis;
import treeid.contention.proof.Proof;
import treeid.contention.proof.ProofMethod;
import treeid.contention.proof.Property;
import treeid.contention.sweep.SweepPoint;
import treeid.phy.Length;
import treeid.phy.bus.Setting;
import treeid.support.Words;

/** The JSON and the CSV rows of a bus's analysis, which scripts depend on. */
record ProofFields(BusAnswer answer) {
    private List<ProvedSetting> settings() {
        return answer.region().settings();
    }

    /** A field that tells of one setting is null where the settings differ in it. */
    Fields document() {
        SafeRegion region = answer.region();
        List<Fields> optima = settings().stream()
                .flatMap(setting -> setting.bestCoins().stream()
                        .flatMap(coin -> coin.best().stream())
                        .map(best -> optimum(setting, best)))
                .toList();
        Optional<Figures> best = Optional.of(settings().get(0).bestCoins())
                .filter(coins -> settings().size() == 1 && coins.size() == 1)
                .flatMap(coins -> coins.get(0).best());
        Optional<Length> safeCable = region.points().stream()
                .map(ProofFields::safeCable)
                .distinct()
                .reduce((one, other) -> Optional.empty())
                .orElseThrow();
        return Fields.document()
                .put("bus", common(setting -> setting.first().label()))
                .put("start", common(ProvedSetting::start).map(Words::word))
                .put(
                        "clocks",
                        common(setting -> setting.first().settings().get(Setting.CLOCKS))
                                .map(Words::word))
                .put(
                        "waits",
                        common(setting -> setting.first().settings().get(Setting.WAITS))
                                .map(Words::word))
                .put("deadline_ns", answer.request().question().onlyDeadline())
                .put("method", Words.word(common(ProvedSetting::method).orElse(ProofMethod.AUTO)))
                .put("safe", region.safe())
                .put("left_out", ProofText.leftOut(settings()))
                .putEach(
                        "properties",
                        List.copyOf(region.properties().entrySet()),
                        verdict -> new Fields()
                                .put("name", verdict.getKey().label())
                                .put("holds", verdict.getValue()))
                .put("states", common(ProvedSetting::states))
                .put("counterexample", answer.counterexample().map(found -> Answer.json(found.story())))
                .put("run", answer.runCommand())
                .put("points", each(this::json))
                .put(
                        "fastest_safe",
                        region.fastestSafe()
                                .map(point -> json(
                                        settings().stream()
                                                .filter(setting ->
                                                        setting.points().contains(point))
                                                .findFirst()
                                                .orElseThrow(),
                                        point)))
                .put("best_p_fast", best.map(Figures::pFast))
                .put("optimum", best.map(only -> optima.get(0)))
                .put("optima", optima)
                .put("max_safe_cable_m", safeCable.map(Length::metres))
                .put("max_safe_delay_ns", safeCable.map(Length::delay))
                .put("undecided", answer.undecided())
                .put("warnings", answer.warnings());
    }

    List<Fields> rows() {
        List<String> nodes = settings().stream()
                .flatMap(setting -> setting.first().topology().nodes().stream())
                .map(node -> node.name())
                .distinct()
                .toList();
        return each((setting, point) -> {
            Fields row = times(point.figures());
            for (String node : nodes) {
                Optional<Bounds.Range> range =
                        Optional.ofNullable(point.figures().roots().get(node));
                row.put("min_root." + node, range.map(Bounds.Range::min))
                        .put("max_root." + node, range.map(Bounds.Range::max));
            }
            return row.putAll(verdict(setting, point));
        });
    }

    private <T> Optional<T> common(Function<ProvedSetting, T> value) {
        List<T> values = settings().stream().map(value).distinct().toList();
        return values.size() == 1 ? Optional.of(values.get(0)) : Optional.empty();
    }

    private List<Fields> each(BiFunction<ProvedSetting, ProvedSetting.Point, Fields> fields) {
        return settings().stream()
                .flatMap(setting -> setting.points().stream().map(point -> fields.apply(setting, point)))
                .toList();
    }

    private static Optional<Length> safeCable(ProvedSetting.Point point) {
        return point.cableLimit().flatMap(BusAnalysis.CableLimit::safeUpTo);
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

    private Fields json(ProvedSetting setting, ProvedSetting.Point point) {
        return timesAndRoots(point.figures()).putAll(verdict(setting, point));
    }

    private Fields optimum(ProvedSetting setting, Figures best) {
        SweepPoint point = setting.first().withPFast(best.pFast());
        return timesAndRoots(best)
                .put("bounds", BoundsText.kind(best))
                .putAll(name(setting, best.deadline().map(point::withDeadline).orElse(point)));
    }

    private Fields verdict(ProvedSetting setting, ProvedSetting.Point point) {
        return new Fields()
                .put("safe", point.safe())
                .put(
                        "fails",
                        Proof.failing(point.properties()).stream()
                                .map(Property::label)
                                .reduce((one, other) -> one + " " + other))
                .put("loop", point.properties().containsKey(Property.LOOP_FOUND))
                .put("bounds", BoundsText.kind(point.figures()))
                .put("method", Words.word(setting.method()))
                .put("states", setting.states())
                .put("max_safe_cable_m", safeCable(point).map(Length::metres))
                .putAll(name(setting, point.at()));
    }

    private Fields name(ProvedSetting setting, SweepPoint point) {
        BusRequest request = answer.request();
        return new Fields()
                .put("bus", point.label())
                .putAll(PointColumns.of(point, request.grid(), request.buses().runCommand(point)))
                .put("start", Words.word(setting.start()))
                .remove(Setting.P_FAST.column())
                .remove(Setting.TIME_LIMIT.column());
    }
}
