package treeid.phy.bus;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import treeid.phy.Length;
import treeid.phy.Time;
import treeid.phy.ValueRange;
import treeid.support.Lists;
import treeid.support.Words;

/** What the trials of a bus draw and what they hold fixed, in phrases for a heading. */
public record Conditions(List<String> drawn, List<String> fixed) {
    private static final String ANY_START = "who starts the reset";
    private static final String GIVEN_START = "a reset ";

    /** These have phrases of their own, or decide nothing. */
    private static final Set<Setting<?>> TOLD_APART = Set.of(
            Setting.START,
            Setting.INITIATORS,
            Setting.CABLE,
            Setting.WAITS,
            Setting.CLOCKS,
            Setting.EDITION,
            Setting.ENGINE);

    /** All but the editions, which a heading may tell in its own way. */
    public static Conditions of(Topology topology, BusSettings settings) {
        Bus bus = Bus.of(topology, settings);
        Conditions told = new Conditions(new ArrayList<>(), new ArrayList<>());
        if (topology.isAnyTree()) told.drawn.add("the tree");
        told.addStart(bus);
        told.addCables(bus);
        told.addWaits(bus);
        told.addClocks(bus);
        for (Setting.Value<?> value : settings.stated()) {
            if (!TOLD_APART.contains(value.setting())) told.add(value.setting().name(), value);
        }
        return told;
    }

    /** Such as "edition 1394a" or "editions 1394a and 1995". */
    public static String editions(Bus bus) {
        Set<String> editions = new TreeSet<>();
        bus.nodes().forEach(node -> editions.add(node.edition().label()));
        return (editions.size() == 1 ? "edition " : "editions ") + Words.list(List.copyOf(editions));
    }

    public void add(String name, Setting.Value<?> value) {
        if (value.isRange()) drawn.add(name + " from " + value.value());
        else fixed.add(name + " " + (value.value() instanceof Time time ? time : value.text()));
    }

    /** Keeps only what is also true of another bus. */
    public void retainAll(Conditions other) {
        drawn.retainAll(other.drawn);
        fixed.retainAll(other.fixed);
    }

    private void addStart(Bus bus) {
        List<String> initiators = bus.initiators();
        if (bus.drawnInitiators() > 0) drawn.add(ANY_START);
        if (initiators.size() == bus.size()) fixed.add(GIVEN_START + "in all nodes at once");
        else if (!initiators.isEmpty()) fixed.add(GIVEN_START + "from " + Words.list(initiators));
    }

    private void addCables(Bus bus) {
        for (boolean exact : List.of(false, true)) {
            List<Link> some = bus.cables().stream()
                    .filter(cable -> cable.delays().isExact() == exact)
                    .toList();
            if (some.isEmpty()) continue;
            String which = some.size() == bus.cables().size() ? "cables" : Words.count(some.size(), "cable");
            boolean differ =
                    exact && Lists.common(some, cable -> cable.delay().femtos()).isEmpty();
            (exact ? fixed : drawn).add(which + (differ ? " of the stated lengths" : " of " + lengths(some)));
        }
    }

    /** Such as "exactly 4.5 m" or "0.5 m to 4.5 m". There must be a cable. */
    public static String lengths(List<Link> cables) {
        Time least = Collections.min(
                cables.stream().map(cable -> cable.delays().least()).toList());
        Time greatest = Collections.max(cables.stream().map(Link::delay).toList());
        ValueRange<Length> all = ValueRange.of(Length.of(least), Length.of(greatest));
        return (all.isExact() ? "exactly " : "") + all;
    }

    private void addWaits(Bus bus) {
        boolean spread = false;
        boolean nominal = false;
        List<String> ownRanges = new ArrayList<>();
        List<String> ownValues = new ArrayList<>();
        for (NodeSettings node : bus.nodes()) {
            if (node.backoff() instanceof BackoffRule.Waits) continue;
            for (Setting<ValueRange<Time>> wait : List.of(Setting.FAST, Setting.SLOW)) {
                boolean range = (wait == Setting.FAST ? node.fastRange() : node.slowRange()).size() > 1;
                if (node.states(wait)) (range ? ownRanges : ownValues).add(node.name() + "." + wait);
                else if (node.find(wait).isEmpty() && range) spread = true;
                else if (node.find(wait).isEmpty()) nominal = true;
            }
        }
        if (spread) drawn.add("the chips' waits");
        if (nominal) fixed.add(spread ? "the nominal waits of 1995 chips" : "nominal waits");
        if (!ownRanges.isEmpty()) drawn.add("the stated range of " + Words.list(ownRanges));
        if (!ownValues.isEmpty()) fixed.add("the stated " + Words.list(ownValues));
    }

    private void addClocks(Bus bus) {
        if (bus.settings().get(Setting.CLOCKS) == BusSettings.Clocks.LOCKED) fixed.add("locked clocks");
        else if (bus.nodes().stream()
                .allMatch(node -> node.find(Setting.PPM).isPresent()
                        && node.find(Setting.PHASE).isPresent())) fixed.add("the stated clocks");
        else drawn.add("the clocks");
    }

    /** Leaves it open who starts the reset, whatever the bus says. */
    public Conditions withAnyStart() {
        return new Conditions(
                Stream.concat(Stream.of(ANY_START), drawn.stream()).distinct().toList(),
                fixed.stream().filter(phrase -> !phrase.startsWith(GIVEN_START)).toList());
    }

    /** Such as "Drawn: the clocks. Fixed: nominal waits." */
    @Override
    public String toString() {
        return headed("Drawn");
    }

    /** With another word for what is not fixed. */
    public String headed(String open) {
        return open + ": " + (drawn.isEmpty() ? "the coins" : String.join("; ", drawn)) + "."
                + (fixed.isEmpty() ? "" : " Fixed: " + String.join("; ", fixed) + ".");
    }
}
