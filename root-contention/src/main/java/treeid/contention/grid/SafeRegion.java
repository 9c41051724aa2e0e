package treeid.contention.grid;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import treeid.contention.analysis.Bounds;
import treeid.contention.analysis.Figures;
import treeid.contention.analysis.LimitException;
import treeid.contention.proof.BusAnalysis;
import treeid.contention.proof.Counterexample;
import treeid.contention.proof.ElectionBounds;
import treeid.contention.proof.Proof;
import treeid.contention.proof.ProofMethod;
import treeid.contention.proof.Property;
import treeid.contention.sweep.SweepPoint;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Setting;
import treeid.support.InputException;

/** Proves every point of a grid. One exploration serves all coins and deadlines of a setting. */
public final class SafeRegion {
    /**
     * What is asked at each setting.
     *
     * @param anyStartOverrides whether a point's any start overrides the initiators that its bus names
     */
    public record Request(
            ProofMethod method, int maxStates, boolean anyStartOverrides, boolean bestCoin, boolean longestCable) {}

    /** Is told how far the work is. */
    public interface Listener {
        void states(int count);

        void points(int done);
    }

    /** The first setting with a point that is unsafe. */
    public record Failing(SweepPoint point, Counterexample counterexample) {}

    private static final double FAIR = 0.5;

    private final Grid grid;
    private final Request request;
    private final Listener listener;
    private final List<ProvedSetting> settings = new ArrayList<>();
    private Optional<Failing> firstFailing = Optional.empty();
    private Optional<ElectionBounds> onlyBounds = Optional.empty();
    private int done;

    /** @throws InputException before any work, if a bus cannot be analysed */
    public SafeRegion(Grid grid, Request request, Listener listener) {
        this.grid = grid;
        this.request = request;
        this.listener = listener;
        List<List<SweepPoint>> all = grid.bySetting();
        all.forEach(this::analysis);
        all.forEach(points -> prove(List.copyOf(points), all.size() == 1));
    }

    private BusAnalysis analysis(List<SweepPoint> points) {
        SweepPoint first = points.get(0);
        if (first.topology().isAnyTree())
            throw new InputException(
                    "any-tree draws a new tree for every trial, so it cannot be analysed; take one tree, such as random:6");
        BusAnalysis analysis = BusAnalysis.of(first.bus())
                .pFasts(points.stream().map(SafeRegion::pFast).distinct().toList())
                .method(request.method())
                .maxStates(request.maxStates())
                .progress(listener::states);
        return request.anyStartOverrides() ? analysis.start(first.settings().get(Setting.START)) : analysis;
    }

    private static double pFast(SweepPoint point) {
        return point.settings().get(Setting.P_FAST);
    }

    /** A coin that never falls one way makes a model of its own. */
    private void prove(List<SweepPoint> points, boolean alone) {
        Map<Double, List<SweepPoint>> byCoin = points.stream()
                .collect(Collectors.groupingBy(
                        point -> Bounds.standingFor(pFast(point)), LinkedHashMap::new, Collectors.toList()));
        IdentityHashMap<SweepPoint, ProvedSetting.Point> proved = new IdentityHashMap<>();
        Set<String> undecided = new LinkedHashSet<>();
        Map<Double, Proof> proofs = new LinkedHashMap<>();
        byCoin.forEach((coin, alike) -> proofs.put(coin, prove(alike, proved, undecided)));
        if (request.bestCoin() || (alone && proofs.size() > 1))
            proofs.computeIfAbsent(
                    FAIR,
                    fair -> analysis(List.of(points.get(0).withPFast(fair))).prove());
        Proof main = proofs.getOrDefault(FAIR, proofs.values().iterator().next());
        List<Figures.BestCoin> bestCoins = points.stream()
                .filter(point -> request.bestCoin())
                .map(SweepPoint::deadline)
                .distinct()
                .flatMap(deadline -> withinLimits(main, bounds -> bounds.bestCoin(deadline), undecided).stream())
                .toList();
        settings.add(new ProvedSetting(
                points.stream().map(proved::get).toList(),
                analysis(points).start(),
                main.leftOut(),
                main.method(),
                main.states(),
                bestCoins,
                List.copyOf(undecided)));
        if (alone) onlyBounds = main.bounds();
    }

    private Proof prove(List<SweepPoint> points, Map<SweepPoint, ProvedSetting.Point> proved, Set<String> undecided) {
        BusAnalysis analysis = analysis(points);
        Proof proof = analysis.prove();
        undecided.addAll(proof.undecided());
        Optional<BusAnalysis.CableLimit> cableLimit =
                request.longestCable() ? Optional.of(analysis.longestSafeCable()) : Optional.empty();
        if (cableLimit
                .filter(limit -> limit.endedBy() == BusAnalysis.CableLimit.End.UNDECIDED)
                .isPresent())
            undecided.add("the search for the longest safe cable ended at a length that is undecided");
        for (SweepPoint point : points) {
            double pFast = pFast(point);
            Figures figures = withinLimits(proof, bounds -> bounds.figures(pFast, point.deadline()), undecided)
                    .or(() -> withinLimits(proof, bounds -> bounds.figures(pFast, Optional.empty()), undecided))
                    .orElse(Figures.unsolved(pFast, point.deadline()));
            proved.put(point, new ProvedSetting.Point(point, proof.properties(pFast), figures, cableLimit));
            listener.points(++done);
        }
        if (firstFailing.isEmpty())
            firstFailing = proof.counterexample().map(found -> new Failing(points.get(0), found));
        return proof;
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

    public List<ProvedSetting> settings() {
        return Collections.unmodifiableList(settings);
    }

    public List<ProvedSetting.Point> points() {
        return settings.stream().flatMap(setting -> setting.points().stream()).toList();
    }

    /** Each property that applies to some point, over all such points. */
    public Map<Property, Optional<Boolean>> properties() {
        Map<Property, Optional<Boolean>> all = new EnumMap<>(Property.class);
        points().forEach(point -> point.properties()
                .forEach((property, holds) ->
                        all.merge(property, holds, (one, other) -> Proof.all(Stream.of(one, other)))));
        return all;
    }

    /** Whether every point is safe; empty if none is unsafe, and some are undecided. */
    public Optional<Boolean> safe() {
        return Proof.all(properties().values().stream());
    }

    /** The safe point with the least worst mean, and the first of several. */
    public Optional<ProvedSetting.Point> fastestSafe() {
        return points().stream()
                .filter(point -> point.safe().orElse(false)
                        && Double.isFinite(point.figures().timeNs().max()))
                .min(Comparator.comparingDouble(
                        point -> point.figures().timeNs().max()));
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
        boolean anyStart = settings.stream().allMatch(setting -> setting.start() == BusSettings.Start.ANY);
        return grid.conditions(conditions -> (anyStart ? conditions.withAnyStart() : conditions).headed("Covered"));
    }
}
