package treeid.contention.proof;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import treeid.contention.analysis.Bounds;
import treeid.phy.bus.Bus;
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
        List<Search> failing,
        Optional<Elections> elections,
        List<String> doubts) {
    static Evidence ofWhole(Search search, int maxStates) {
        if (!search.space.isComplete()) {
            String limit =
                    "the bus has over " + Words.count(maxStates, "state") + ", and those found show no failure; raise "
                            + SettingNames.shown("max_states") + ", or ask less of it";
            return cutShort(ProofMethod.WHOLE, List.of(search), limit);
        }
        boolean whole = search.isWhole();
        OptionalInt states = OptionalInt.of(search.space.size());
        Optional<Elections> elections = search.elections().filter(Elections::allEndsElect);
        return new Evidence(
                ProofMethod.WHOLE, states, (property, pFast) -> whole, List.of(search), elections, List.of());
    }

    /** What the parts doubt is looked for in the whole bus. */
    static Evidence ofParts(ProofSetup setup, Parts parts, List<Double> pFasts) {
        SampledTimings samples = new SampledTimings(setup);
        Bus bus = setup.bus();
        if (!parts.doubts.isEmpty()) {
            List<Link> suspects = parts.suspects.isEmpty() ? bus.cables() : List.copyOf(parts.suspects);
            Predicate<Search> breaksAny = sample -> Property.of(bus).stream()
                    .anyMatch(property -> pFasts.stream().allMatch(pFast -> sample.breaks(property, pFast)));
            samples.lookInto(String.join("; ", parts.doubts), suspects, breaksAny);
        } else if (parts.alarms()) {
            String doubt = "a node off every loop may time out";
            samples.lookInto(doubt, bus.cables(), sample -> sample.breaks(Property.NO_FALSE_LOOP, 0.5));
        }
        for (double pFast : pFasts.stream().map(Bounds::standingFor).distinct().toList()) {
            Link cable = parts.endlessContention(pFast).orElse(null);
            if (cable == null) continue;
            String doubt = "contention on " + bus.describe(cable) + " may go on for ever";
            samples.lookInto(doubt, List.of(cable), sample -> sample.breaks(Property.ELECTS_WITH_PROBABILITY_1, pFast));
        }
        return new Evidence(
                ProofMethod.PARTS, parts.states(), parts::proves, samples.failing, parts.elections(), samples.doubts);
    }

    /** A method that met a limit. */
    static Evidence cutShort(ProofMethod method, List<Search> failing, String limit) {
        return new Evidence(
                method, OptionalInt.empty(), (property, pFast) -> false, failing, Optional.empty(), List.of(limit));
    }
}
