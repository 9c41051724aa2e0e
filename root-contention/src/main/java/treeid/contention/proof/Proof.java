package treeid.contention.proof;

import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import treeid.check.Lasso;
import treeid.check.StateSpace;
import treeid.contention.analysis.LimitException;
import treeid.phy.Time;
import treeid.phy.Timers;
import treeid.phy.internal.Numbers;

/** What {@link BusAnalysis} found of a bus. */
public final class Proof {
    /** A mean this short leaves a chance of under 1e-12 that the rounds last MAX_ARB_STATE_TIME. */
    private static final int SHORT_MEAN_TICKS = Timers.MAX_ARB_STATE_TIME / 30;

    private static final double NOTABLE_CHANCE = 1e-9;

    private final Search search;
    private final Map<Property, Optional<Boolean>> properties = new EnumMap<>(Property.class);
    private final Map<Property, Supplier<Lasso>> failingRuns = new EnumMap<>(Property.class);
    private final List<Double> pFasts;
    private @Nullable ElectionBounds bounds;
    private @Nullable Counterexample counterexample;

    /** The chance at which the failing run happens, if it takes a particular one. */
    private double failingPFast = 0.5;

    Proof(Search search, List<Double> pFasts) {
        this.search = search;
        this.pFasts = pFasts;
        StateSpace space = search.space;

        // A run with two roots is not followed further, so what else it would break stays open.
        boolean whole = space.isComplete()
                && search.endings(space, ending -> ending.roots().size() > 1 && !ending.allInS0())
                        .isEmpty();
        for (Property property : Property.of(search.model.setup.bus())) {
            BitSet failing = property == Property.NO_FALSE_LOOP
                    ? search.falseAlarms()
                    : search.endings(space, ending -> ending.breaks(property));
            Supplier<Lasso> run = () -> new Lasso(space.shortestTrace(failing).orElseThrow(), List.of());
            if (!failing.isEmpty()
                    && (space.isComplete() || search.isShortEnough(run.get().stem()))) failingRuns.put(property, run);
            else if (property == Property.ELECTS_WITH_PROBABILITY_1 || property == Property.LOOP_FOUND)
                findEndlessRun(property);
            properties.put(
                    property,
                    failingRuns.containsKey(property)
                            ? Optional.of(false)
                            : whole ? Optional.of(true) : Optional.empty());
        }
    }

    /** Only which branches can happen matters, so one chance between 0 and 1 stands for all. */
    private void findEndlessRun(Property property) {
        StateSpace solvable = search.solvable;
        if (solvable == null) return;
        for (double pFast : pFasts.stream()
                .mapToDouble(p -> p > 0 && p < 1 ? 0.5 : p)
                .distinct()
                .toArray()) {
            double[] chances = search.model.chances.at(pFast);
            if (solvable.runAvoiding(solvable.deadEnds(), chances).isEmpty()) continue;
            failingPFast = pFast;
            failingRuns.put(
                    property,
                    () -> search.space
                            .runAvoiding(search.space.deadEnds(), chances)
                            .orElseThrow());
            return;
        }
    }

    /** Those that apply to the bus, in order. An empty answer is undecided. */
    public Map<Property, Optional<Boolean>> properties() {
        return Collections.unmodifiableMap(properties);
    }

    /** Whether all properties hold; empty if the search met its limit before it found one that does not. */
    public Optional<Boolean> safe() {
        if (!failingRuns.isEmpty()) return Optional.of(false);
        return properties.values().stream().allMatch(Optional::isPresent) ? Optional.of(true) : Optional.empty();
    }

    /** How many were found, which is all if the search is {@link #complete}. */
    public int states() {
        return search.space.size();
    }

    public boolean complete() {
        return search.space.isComplete();
    }

    /** Present if every run that ends elects a root. A mean is infinite at a chance that lets a run go on for ever. */
    public Optional<ElectionBounds> bounds() {
        StateSpace solvable = search.solvable;
        boolean sound = Stream.of(Property.ONE_ROOT, Property.PARENTS_AGREE, Property.NEVER_STUCK)
                .allMatch(property -> Optional.of(true).equals(properties.get(property)));
        if (bounds == null && sound && solvable != null) bounds = new ElectionBounds(search, solvable);
        return Optional.ofNullable(bounds);
    }

    /** A run with the fewest moves that breaks the first property that fails. The first call tries to stage it in the emulator. */
    public Optional<Counterexample> counterexample() {
        if (counterexample == null && !failingRuns.isEmpty()) {
            Map.Entry<Property, Supplier<Lasso>> first =
                    failingRuns.entrySet().iterator().next();
            counterexample = new Counterexample(
                    first.getKey(), ModelRun.of(search, first.getValue().get()), failingPFast);
        }
        return Optional.ofNullable(counterexample);
    }

    /** What the figures leave out, at the chances that were asked for. */
    public List<String> warnings() {
        if (bounds().isEmpty() || search.model.setup.bus().size() < 3) return List.of();
        ElectionBounds known = bounds().orElseThrow();
        Time limit = Time.ofTicks(Timers.MAX_ARB_STATE_TIME);
        Optional<Double> worst = pFasts.stream()
                .filter(p -> Double.isFinite(known.expectedElectionNs(p).max()))
                .max(Comparator.comparingDouble(p -> known.expectedElectionNs(p).max()))
                .filter(p -> known.expectedElectionNs(p).max()
                        > Time.ofTicks(SHORT_MEAN_TICKS).nanos());
        if (worst.isEmpty()) return List.of();
        String chance;
        try {
            double late = known.maxChanceLate(limit, worst.get());
            if (late < NOTABLE_CHANCE) return List.of();
            chance = "with a chance of up to " + Numbers.digits(late, 2);
        } catch (LimitException e) {
            chance = "with a chance that is too costly to work out";
        }
        return List.of("at p_fast " + Numbers.number(worst.get()) + ", contention outlasts MAX_ARB_STATE_TIME (" + limit
                + ") " + chance + "; the other nodes then reset the bus, which the figures leave out");
    }
}
