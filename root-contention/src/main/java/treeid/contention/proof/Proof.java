package treeid.contention.proof;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import treeid.phy.Time;
import treeid.phy.Timers;
import treeid.phy.bus.Bus;
import treeid.support.Numbers;
import treeid.support.Words;

/** What {@link BusAnalysis} found of a bus. */
public final class Proof {
    private final Bus bus;
    private final Set<Variation> leftOut;
    private final Evidence evidence;
    private final List<Double> pFasts;
    private final Optional<ElectionBounds> bounds;

    Proof(ProofSetup setup, Evidence evidence, List<Double> pFasts, Supplier<Optional<ElectionBounds>> fromAnyStart) {
        bus = setup.bus();
        leftOut = Variation.leftOutBy(setup);
        this.evidence = evidence;
        this.pFasts = pFasts;
        boolean exact = evidence.method() == ProofMethod.WHOLE;
        bounds = evidence.elections()
                .filter(known -> Property.of(bus).contains(Property.ONE_ROOT))
                .map(known -> new ElectionBounds(setup, known, exact, fromAnyStart));
    }

    /** Never {@link ProofMethod#AUTO}. */
    public ProofMethod method() {
        return evidence.method();
    }

    /** Those that apply to the bus, in order, at all the chances that were asked for. An empty answer is undecided. */
    public Map<Property, Optional<Boolean>> properties() {
        return each(property -> all(pFasts.stream().map(pFast -> holds(property, pFast))));
    }

    /** At one of the chances that were asked for. */
    public Map<Property, Optional<Boolean>> properties(double pFast) {
        return each(property -> holds(property, pFast));
    }

    private Map<Property, Optional<Boolean>> each(Function<Property, Optional<Boolean>> verdict) {
        Map<Property, Optional<Boolean>> verdicts = new EnumMap<>(Property.class);
        Property.of(bus).forEach(property -> verdicts.put(property, verdict.apply(property)));
        return Collections.unmodifiableMap(verdicts);
    }

    Optional<Boolean> holds(Property property, double pFast) {
        if (failing(property, pFast).isPresent()) return Optional.of(false);
        return evidence.proved().test(property, pFast) && outlivesTimeouts(pFast)
                ? Optional.of(true)
                : Optional.empty();
    }

    private boolean outlivesTimeouts(double pFast) {
        return bounds.map(known -> known.outlivesTimeouts(pFast)).orElse(true);
    }

    private Optional<Search> failing(Property property, double pFast) {
        return evidence.failing().stream()
                .filter(search -> search.breaks(property, pFast))
                .findFirst();
    }

    /** False if one of some verdicts is, and else undecided if one is. */
    public static Optional<Boolean> all(Stream<Optional<Boolean>> verdicts) {
        Set<Optional<Boolean>> kinds = verdicts.collect(Collectors.toSet());
        if (kinds.contains(Optional.of(false))) return Optional.of(false);
        return kinds.contains(Optional.<Boolean>empty()) ? Optional.empty() : Optional.of(true);
    }

    /** Whether all properties hold; empty if none is known to fail, and some are undecided. */
    public Optional<Boolean> safe() {
        return all(properties().values().stream());
    }

    /** What the verdict does not cover, since the settings fix it. */
    public Set<Variation> leftOut() {
        return leftOut;
    }

    /** Empty if the search was cut short. */
    public OptionalInt states() {
        return evidence.states();
    }

    /** Present if every run that ends elects a root. A mean is infinite at a chance that lets a run go on for ever. */
    public Optional<ElectionBounds> bounds() {
        return bounds;
    }

    /** A run that breaks the first property that fails. Each call tries to stage it in the emulator. */
    public Optional<Counterexample> counterexample() {
        for (Property property : Property.of(bus)) {
            for (double pFast : pFasts) {
                Optional<ModelRun> run = failing(property, pFast).map(search -> search.failingRun(property, pFast));
                if (run.isPresent()) return Optional.of(new Counterexample(property, run.get(), pFast));
            }
        }
        return Optional.empty();
    }

    /** Why the bus is neither safe nor unsafe at some of the chances that were asked for. */
    public List<String> undecided() {
        List<Double> open = pFasts.stream()
                .filter(pFast -> all(properties(pFast).values().stream()).isEmpty())
                .toList();
        if (open.isEmpty()) return List.of();
        List<String> causes = new ArrayList<>(evidence.doubts());
        List<Double> timingOut =
                open.stream().filter(pFast -> !outlivesTimeouts(pFast)).toList();
        String outlasts = ", the election can outlast MAX_ARB_STATE_TIME (" + Time.ofTicks(Timers.MAX_ARB_STATE_TIME)
                + "), which resets the bus, and it is not proved that the bus then elects; shorten the waits, or try treeid sweep";
        if (!timingOut.isEmpty()) causes.add("at p_fast " + Words.list(timingOut, Numbers::number) + outlasts);
        return causes;
    }

    /** Such as "unsafe: never-stuck fails". */
    @Override
    public String toString() {
        return verdict(properties());
    }

    /** The properties that are known to fail. */
    public static List<Property> failing(Map<Property, Optional<Boolean>> properties) {
        return properties.keySet().stream()
                .filter(property -> Optional.of(false).equals(properties.get(property)))
                .toList();
    }

    /** "safe", "loop found", "undecided", or "unsafe" with the first property that fails. */
    public static String verdict(Map<Property, Optional<Boolean>> properties) {
        List<Property> failing = failing(properties);
        if (!failing.isEmpty()) return "unsafe: " + failing.get(0).label() + " fails";
        if (properties.containsValue(Optional.<Boolean>empty())) return "undecided";
        return properties.containsKey(Property.LOOP_FOUND) ? "loop found" : "safe";
    }
}
