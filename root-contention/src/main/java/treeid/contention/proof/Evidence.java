package treeid.contention.proof;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import treeid.contention.analysis.Bounds;
import treeid.phy.bus.Link;
import treeid.support.SettingNames;
import treeid.support.Words;

/**
 * What one method found of a bus.
 *
 * @param states empty if the search was cut short
 * @param proved whether a property holds at a chance of the fast wait, unless a failing run is known
 * @param elections present if every run that ends elects a root
 * @param doubts why something may be undecided
 */
record Evidence(
        ProofMethod method,
        OptionalInt states,
        BiPredicate<Property, Double> proved,
        List<FailingRuns> failing,
        Optional<Elections> elections,
        List<String> doubts) {
    static Evidence ofWhole(Search search, int maxStates) {
        boolean whole = search.isWhole();
        return new Evidence(
                ProofMethod.WHOLE,
                search.space.isComplete() ? OptionalInt.of(search.space.size()) : OptionalInt.empty(),
                (property, pFast) -> whole,
                List.of(new FailingRuns(search)),
                search.elections()
                        .filter(known -> known.elected().equals(known.space().deadEnds())),
                search.space.isComplete()
                        ? List.of()
                        : List.of("the bus has over " + Words.count(maxStates, "state")
                                + ", and those found show no failure; raise " + SettingNames.shown("max_states")
                                + ", or ask less of it"));
    }

    /** What the parts doubt is looked for in the whole bus. */
    static Evidence ofParts(ProofSetup setup, Parts parts, List<Double> pFasts) {
        SampledTimings samples = new SampledTimings(setup);
        List<FailingRuns> failing = new ArrayList<>();
        List<String> doubts = new ArrayList<>();
        BiConsumer<String, Optional<FailingRuns>> lookedFor = (doubt, found) -> found.ifPresentOrElse(
                failing::add,
                () -> doubts.add("by its parts, " + doubt + ", though no run of the whole bus was found that fails"));
        List<Link> cables = setup.bus().cables();
        List<Link> suspects = parts.suspects.isEmpty() ? cables : List.copyOf(parts.suspects);
        Predicate<FailingRuns> breaksAny = runs -> Property.of(setup.bus()).stream()
                .anyMatch(property -> pFasts.stream().allMatch(pFast -> runs.breaks(property, pFast)));
        if (!parts.doubts.isEmpty())
            lookedFor.accept(String.join("; ", parts.doubts), samples.find(suspects, breaksAny));
        else if (parts.alarms())
            lookedFor.accept(
                    "a node off every loop may time out",
                    samples.find(cables, runs -> runs.breaks(Property.NO_FALSE_LOOP, 0.5)));
        Map<Double, Optional<Link>> endless = new HashMap<>();
        Function<Double, Optional<Link>> endlessAt =
                pFast -> endless.computeIfAbsent(Bounds.standingFor(pFast), parts::endlessContention);
        for (double pFast : pFasts.stream().map(Bounds::standingFor).distinct().toList())
            endlessAt
                    .apply(pFast)
                    .ifPresent(cable -> lookedFor.accept(
                            "contention on " + setup.bus().describe(cable) + " may go on for ever",
                            samples.find(
                                    List.of(cable), runs -> runs.breaks(Property.ELECTS_WITH_PROBABILITY_1, pFast))));
        return new Evidence(
                ProofMethod.PARTS,
                parts.states() > 0 ? OptionalInt.of(parts.states()) : OptionalInt.empty(),
                (property, pFast) -> parts.doubts.isEmpty()
                        && !(property == Property.NO_FALSE_LOOP && parts.alarms())
                        && !(property.isBrokenByEndlessRun()
                                && endlessAt.apply(pFast).isPresent()),
                failing,
                parts.elections(),
                doubts);
    }

    /** A method that met a limit. */
    static Evidence ofNone(ProofMethod method, String limit) {
        return new Evidence(
                method, OptionalInt.empty(), (property, pFast) -> false, List.of(), Optional.empty(), List.of(limit));
    }
}
