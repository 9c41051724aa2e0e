package treeid.contention.grid;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import treeid.contention.analysis.Bounds;
import treeid.contention.analysis.Figures;
import treeid.contention.analysis.LimitException;
import treeid.contention.proof.BusAnalysis;
import treeid.contention.proof.BusAnalysis.CableLimit;
import treeid.contention.proof.Counterexample;
import treeid.contention.proof.ElectionBounds;
import treeid.contention.proof.Proof;
import treeid.contention.proof.ProofMethod;
import treeid.contention.proof.Property;
import treeid.contention.sweep.SweepPoint;
import treeid.phy.Time;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Setting;
import treeid.support.InputException;
import treeid.support.Lists;

/** Proves every point of a grid. One exploration serves all coins and deadlines of a setting. */
public final class SafeRegion {
    /**
     * What is asked at each setting.
     *
     * @param anyStartOverrides whether a point's any start overrides the initiators that its bus names
     */
    public record Request(
            ProofMethod method, int maxStates, boolean anyStartOverrides, boolean bestCoin, boolean longestCable) {}

    /** The first setting with a point that is unsafe. */
    public record Failing(SweepPoint point, Counterexample counterexample) {}

    private final Grid grid;
    private final Request request;
    private final IntConsumer states;
    private final List<ProvedPoint> points = new ArrayList<>();
    private final Map<SweepPoint, Set<String>> undecided = new LinkedHashMap<>();
    private Optional<Failing> firstFailing = Optional.empty();
    private Optional<ElectionBounds> onlyBounds = Optional.empty();

    /**
     * The consumers are told the count of states now and then, and that of the points that are done.
     *
     * @throws InputException before any work, if a bus cannot be analysed
     */
    public SafeRegion(Grid grid, Request request, IntConsumer states, IntConsumer done) {
        this.grid = grid;
        this.request = request;
        this.states = states;
        List<List<SweepPoint>> all = grid.bySetting();
        all.forEach(this::analysis);
        all.forEach(setting -> prove(List.copyOf(setting), all.size() == 1, done));
    }

    private BusAnalysis analysis(List<SweepPoint> alike) {
        SweepPoint first = alike.get(0);
        if (first.topology().isAnyTree())
            throw new InputException(
                    "any-tree draws a new tree for every trial, so it cannot be analysed; take one tree, such as random:6");
        List<Double> pFasts = alike.stream().map(SafeRegion::pFast).distinct().toList();
        BusAnalysis analysis = BusAnalysis.of(first.bus()).pFasts(pFasts).progress(states);
        analysis.method(request.method()).maxStates(request.maxStates());
        return request.anyStartOverrides() ? analysis.start(first.settings().get(Setting.START)) : analysis;
    }

    private static double pFast(SweepPoint point) {
        return point.settings().get(Setting.P_FAST);
    }

    /** A coin that never falls one way makes a model of its own. */
    private void prove(List<SweepPoint> setting, boolean alone, IntConsumer done) {
        Set<String> doubts = undecided.computeIfAbsent(setting.get(0), first -> new LinkedHashSet<>());
        Map<Double, Proof> proofs = new LinkedHashMap<>();
        Map<Double, CableLimit> cableLimits = new HashMap<>();
        Lists.grouped(setting, point -> Bounds.standingFor(pFast(point))).forEach((coin, alike) -> {
            Proof proof = analysis(alike).prove();
            proofs.put(coin, proof);
            doubts.addAll(proof.undecided());
            if (request.longestCable()) cableLimits.put(coin, analysis(alike).longestSafeCable());
            if (firstFailing.isEmpty())
                firstFailing = proof.counterexample().map(run -> new Failing(alike.get(0), run));
        });
        if (cableLimits.values().stream().anyMatch(limit -> limit.endedBy() == CableLimit.End.UNDECIDED))
            doubts.add("the search for the longest safe cable ended at a length that is undecided");
        if (request.bestCoin() || (alone && proofs.size() > 1))
            proofs.computeIfAbsent(
                    Grid.FAIR,
                    fair -> analysis(List.of(setting.get(0).withPFast(fair))).prove());
        Proof main = proofs.getOrDefault(Grid.FAIR, proofs.values().iterator().next());
        if (alone) onlyBounds = main.bounds();

        BusSettings.Start start = analysis(setting).start();
        Map<Optional<Time>, Optional<Figures.BestCoin>> bestCoins = new HashMap<>();
        for (SweepPoint point : setting) {
            double pFast = pFast(point);
            Proof proof = Objects.requireNonNull(proofs.get(Bounds.standingFor(pFast)));
            Figures figures = withinLimits(proof, bounds -> bounds.figures(pFast, point.deadline()), doubts)
                    .or(() -> withinLimits(proof, bounds -> bounds.figures(pFast, Optional.empty()), doubts))
                    .orElse(Figures.unsolved(pFast, point.deadline()));
            if (request.bestCoin())
                bestCoins.computeIfAbsent(
                        point.deadline(), time -> withinLimits(main, bounds -> bounds.bestCoin(time), doubts));
            Optional<Figures.BestCoin> best = bestCoins.getOrDefault(point.deadline(), Optional.empty());
            Optional<CableLimit> cables = Optional.ofNullable(cableLimits.get(Bounds.standingFor(pFast)));
            Map<Property, Optional<Boolean>> holds = proof.properties(pFast);
            points.add(new ProvedPoint(
                    point, holds, figures, best, cables, start, main.leftOut(), main.method(), main.states()));
            done.accept(points.size());
        }
    }

    private static <T> Optional<T> withinLimits(
            Proof proof, Function<ElectionBounds, T> question, Set<String> undecided) {
        try {
            return proof.bounds().map(question);
        } catch (LimitException e) {
            undecided.add(String.valueOf(e.getMessage()));
            return Optional.empty();
        }
    }

    public List<ProvedPoint> points() {
        return Collections.unmodifiableList(points);
    }

    /** One point for each bus, setting and deadline. */
    public List<ProvedPoint> atFirstCoin() {
        return points.stream()
                .filter(point -> pFast(point.at()) == pFast(grid.get(0)))
                .toList();
    }

    /** The limits and doubts that were met, by the first point of each setting. */
    public Map<SweepPoint, Set<String>> undecided() {
        return Collections.unmodifiableMap(undecided);
    }

    /** Each property that applies to some point, over all such points. */
    public Map<Property, Optional<Boolean>> properties() {
        Map<Property, Optional<Boolean>> all = new EnumMap<>(Property.class);
        BinaryOperator<Optional<Boolean>> both = (one, other) -> Proof.all(Stream.of(one, other));
        for (ProvedPoint point : points) point.properties().forEach((name, holds) -> all.merge(name, holds, both));
        return all;
    }

    /** Whether every point is safe; empty if none is unsafe, and some are undecided. */
    public Optional<Boolean> safe() {
        return Proof.all(properties().values().stream());
    }

    /** The safe point with the least worst mean, and the first of several. */
    public Optional<ProvedPoint> fastestSafe() {
        return points.stream()
                .filter(point -> point.safe().orElse(false) && Double.isFinite(point.worstMeanNs()))
                .min(Comparator.comparingDouble(ProvedPoint::worstMeanNs));
    }

    public Optional<Failing> firstFailing() {
        return firstFailing;
    }

    /** The model of a grid with one setting, for further questions. A larger grid keeps none. */
    public Optional<ElectionBounds> onlyBounds() {
        return onlyBounds;
    }

    /** What all points of a bus cover and hold fixed: one line, or one for each kind of bus. */
    public List<String> conditions() {
        boolean anyStart = points.stream().allMatch(point -> point.start() == BusSettings.Start.ANY);
        return grid.conditions(conditions -> (anyStart ? conditions.withAnyStart() : conditions).headed("Covered"));
    }
}
