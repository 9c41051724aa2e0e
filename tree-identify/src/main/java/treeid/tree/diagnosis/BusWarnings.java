package treeid.tree.diagnosis;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import treeid.phy.Length;
import treeid.phy.Time;
import treeid.phy.bus.BackoffRule;
import treeid.phy.bus.Bus;
import treeid.phy.bus.Link;
import treeid.phy.bus.NodeSettings;
import treeid.phy.bus.Setting;
import treeid.support.Words;
import treeid.tree.diagnosis.BusWarning.Kind;

/** What puts a bus outside the standard, or at risk, before it has run. */
public final class BusWarnings {
    private static final int MAX_NODES = 63;
    private static final int MAX_PPM = 100;
    private static final String ALLOWS = "; the standard allows ";

    private final Bus bus;
    private final List<BusWarning> warnings = new ArrayList<>();

    private BusWarnings(Bus bus) {
        this.bus = bus;
    }

    public static List<BusWarning> of(Bus bus) {
        BusWarnings found = new BusWarnings(bus);
        found.size();
        found.cables();
        found.forcedRoots();
        found.waits();
        found.clocks();
        return List.copyOf(found.warnings);
    }

    private void size() {
        String nodes = Words.count(bus.size(), "node");
        if (bus.size() > MAX_NODES) warn(Kind.TOO_MANY_NODES, "the bus has " + nodes + ALLOWS + MAX_NODES);
        BusGraph graph = new BusGraph(bus);
        int hops = graph.spareCables().isEmpty() ? graph.maxHops() : 0;
        String width = Words.count(hops, "hop") + " across";
        if (hops > BusGraph.MAX_HOPS) warn(Kind.TOO_MANY_HOPS, "the bus is " + width + ALLOWS + BusGraph.MAX_HOPS);
    }

    private void cables() {
        List<CableTiming> overlong = new ArrayList<>();
        Map<String, List<CableTiming>> unsafeByBound = new LinkedHashMap<>();
        for (CableTiming timing : CableTiming.of(bus)) {
            if (timing.cable().delay().compareTo(Length.STANDARD.delay()) > 0) overlong.add(timing);
            if (!timing.unsafe()) continue;
            String bound = timing.longestSafeLength().map(safe -> " of " + safe).orElse("");
            unsafeByBound.computeIfAbsent(bound, key -> new ArrayList<>()).add(timing);
        }
        if (!overlong.isEmpty())
            warn(Kind.LONG_CABLE, subject(overlong) + " longer than the standard's " + Length.STANDARD);
        unsafeByBound.forEach((bound, cables) -> warn(
                Kind.UNSAFE_CABLE,
                subject(cables) + " beyond the safe bound" + bound
                        + ": with the synchroniser's, the delay reaches half the fast wait, so contention there can end"
                        + " stuck or with two roots"));
        List<CableTiming> unknown =
                overlong.stream().filter(CableTiming::hasUnknownWaits).toList();
        if (unknown.isEmpty()) return;
        long roundTripFs =
                unknown.stream().mapToLong(CableTiming::roundTripFs).max().orElseThrow();
        String condition = "the back-off rule from a .java file always waits over " + new Time(roundTripFs);
        warn(Kind.UNKNOWN_WAITS, subject(unknown) + " safe only if " + condition);
    }

    /** The cables as the subject and verb of a sentence. */
    private String subject(List<CableTiming> cables) {
        List<Link> links = cables.stream().map(CableTiming::cable).toList();
        Link longest = Collections.max(links, Comparator.comparing(Link::delay));
        Length length = Length.of(longest.delay());
        return cables.size() == 1
                ? "cable " + bus.describe(longest) + " (" + length + ") is"
                : Words.count(cables.size(), "cable") + " (up to " + length + ", " + bus.describe(longest) + ") are";
    }

    private void forcedRoots() {
        List<String> forced = bus.names(node -> bus.nodes().get(node).forceRoot());
        String doubt = " each have force_root; with more than one, the standard does not say who wins";
        if (forced.size() > 1) warn(Kind.SEVERAL_FORCED_ROOTS, Words.list(forced) + doubt);
    }

    private void waits() {
        Map<String, List<String>> reversed = new LinkedHashMap<>();
        for (NodeSettings node : bus.nodes()) {
            int fastTicks = node.fastRange().max();
            int slowTicks = node.slowRange().min();
            if (fastTicks < slowTicks || !(node.backoff() instanceof BackoffRule.Standard)) continue;
            String text = "the fast wait (" + Time.ofTicks(fastTicks) + ") is not shorter than the slow one ("
                    + Time.ofTicks(slowTicks) + ")";
            reversed.computeIfAbsent(text, key -> new ArrayList<>()).add(node.name());
        }
        reversed.forEach((text, nodes) ->
                warn(Kind.REVERSED_WAITS, nodes.size() == bus.size() ? text : "in " + Words.list(nodes) + ", " + text));
    }

    private void clocks() {
        List<String> off = bus.names(
                node -> Math.abs(bus.nodes().get(node).find(Setting.PPM).orElse(0.0)) > MAX_PPM);
        String text = "the clock of " + Words.list(off) + " is off by more than the standard's " + MAX_PPM + " ppm";
        if (!off.isEmpty()) warn(Kind.CLOCK_OFF, text);
    }

    private void warn(Kind kind, String text) {
        warnings.add(new BusWarning(kind, text));
    }
}
