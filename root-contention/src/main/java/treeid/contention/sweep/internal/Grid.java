package treeid.contention.sweep.internal;

import java.math.BigInteger;
import java.nio.file.Path;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import treeid.contention.sweep.PointResult;
import treeid.contention.sweep.SweepPoint;
import treeid.phy.InputException;
import treeid.phy.bus.Bus;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Node;
import treeid.phy.bus.Topology;
import treeid.phy.bus.internal.Attribute;
import treeid.phy.bus.internal.Attributes;
import treeid.phy.bus.internal.NodeAssignment;
import treeid.phy.bus.internal.OverriddenSettings;
import treeid.phy.internal.Series;
import treeid.tree.Backoff;
import treeid.tree.BusWarnings;
import treeid.tree.HotPlug;
import treeid.tree.internal.BusGraph;
import treeid.tree.internal.source.BusSource;

/** The points of a sweep, made on demand: every bus at every combination of settings, with the coins changing fastest. */
public final class Grid extends AbstractList<SweepPoint> {
    public static final String USUAL_CHANCES = "0.05:0.95:0.05";

    private record BusValues(String name, List<Attribute.Value<BusSettings.Builder>> values) {}

    private record NodeValues(NodeAssignment assignment, List<Attribute.Value<Node.Builder>> values) {}

    private final List<BusSource> buses;
    private final BusSettings base;
    private final List<BusValues> busValues;
    private final List<NodeValues> nodeValues;
    private final List<Axis> nodeAxes;
    private final List<Double> chances;
    private final boolean chancesGiven;
    private final int size;

    /** By bus and node values. Points that share a topology share the object, which digests and clusters rely on for speed. */
    private final Map<Integer, Topology> topologies = new HashMap<>();

    private Grid(Builder builder, List<BusSource> buses) {
        this.buses = buses;
        base = builder.base;
        busValues = List.copyOf(builder.busValues);
        nodeValues = builder.nodeValues.stream()
                .sorted(Comparator.comparing(
                        node -> node.assignment().attribute().name().equals("p_fast")))
                .toList();
        nodeAxes = nodeValues.stream().map(node -> Axis.of(node.assignment())).toList();
        chancesGiven = builder.chances.isPresent();
        chances = builder.chances.orElseGet(
                () -> builder.usesCoin() ? Series.probabilities(USUAL_CHANCES) : List.of(base.pFast()));
        BigInteger points = Stream.of(
                        Stream.of(buses.size(), chances.size()),
                        busValues.stream().map(axis -> axis.values().size()),
                        nodeValues.stream().map(axis -> axis.values().size()))
                .flatMap(counts -> counts)
                .map(BigInteger::valueOf)
                .reduce(BigInteger.ONE, BigInteger::multiply);
        if (points.compareTo(BigInteger.valueOf(Series.MAX_POINTS)) > 0) {
            throw new InputException(String.format(
                    Locale.ROOT,
                    "the grid has %,d points, and the limit is %,d; take larger steps",
                    points,
                    Series.MAX_POINTS));
        }
        size = points.intValueExact();
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public SweepPoint get(int index) {
        BusSettings.Builder settings = base.toBuilder().pFast(chances.get(index % chances.size()));
        int nodeCombinations =
                nodeValues.stream().mapToInt(axis -> axis.values().size()).reduce(1, (a, b) -> a * b);
        int combination = index / chances.size() % nodeCombinations;
        int rest = index / chances.size() / nodeCombinations;
        for (int axis = busValues.size() - 1; axis >= 0; axis--) {
            List<Attribute.Value<BusSettings.Builder>> values =
                    busValues.get(axis).values();
            values.get(rest % values.size()).setter().accept(settings);
            rest /= values.size();
        }
        BusSource bus = buses.get(rest);
        Topology topology = topologies.computeIfAbsent(
                rest * nodeCombinations + combination, key -> withNodeValues(bus.topology(), combination));
        return new SweepPoint(bus.label(), topology, bus.complete(settings.build()));
    }

    private Topology withNodeValues(Topology plain, int combination) {
        Topology topology = plain;
        int rest = combination;
        for (int axis = nodeValues.size() - 1; axis >= 0; axis--) {
            NodeValues node = nodeValues.get(axis);
            topology = node.assignment()
                    .applyTo(topology, node.values().get(rest % node.values().size()));
            rest /= node.values().size();
        }
        return topology;
    }

    /** Every axis, whether or not it varies, slowest first. */
    public List<Axis> axes() {
        List<Axis> axes =
                new ArrayList<>(List.of(Axis.BUS, Axis.EDITION, Axis.CABLE, Axis.FAST, Axis.SLOW, Axis.BACKOFF));
        axes.addAll(nodeAxes());
        axes.add(Axis.P_FAST);
        return axes;
    }

    public List<Axis> nodeAxes() {
        return nodeAxes;
    }

    /** The options with which {@code run} repeats a point. */
    public List<String> options(SweepPoint point) {
        List<String> words = new ArrayList<>(Attributes.options(point.settings()));
        nodeValues.forEach(
                node -> words.addAll(List.of("--set", node.assignment().typed(point.topology()))));
        return words;
    }

    /** The words of the {@code run} command that repeats a point's trials, given a seed and a trial. The engine changes no result, and is left out. */
    public List<String> runCommand(SweepPoint point) {
        List<String> words = new ArrayList<>(List.of("run", point.label()));
        buses.stream()
                .filter(bus -> bus.label().equals(point.label()))
                .findFirst()
                .flatMap(BusSource::logged)
                .ifPresent(reset -> words.addAll(List.of("--reset", String.valueOf(reset.number()))));
        words.addAll(options(new SweepPoint(
                point.label(),
                point.topology(),
                point.settings().toBuilder()
                        .stepping(BusSettings.Stepping.SKIPPING)
                        .build())));
        return words;
    }

    /** One point for each bus and setting, p_fast aside. */
    public List<SweepPoint> settings() {
        return IntStream.range(0, size / chances.size())
                .mapToObj(setting -> get(setting * chances.size()))
                .toList();
    }

    /** The files that it was read from, back-off rules among them. */
    public List<Path> files() {
        return Stream.concat(buses.stream().flatMap(bus -> bus.files().stream()), ruleFiles().stream())
                .toList();
    }

    public List<Path> ruleFiles() {
        return settings().stream()
                .flatMap(point -> BusSource.ruleFiles(point.topology(), point.settings()).stream())
                .distinct()
                .toList();
    }

    /** Checks every bus, setting and back-off rule, so that a bad one is refused before any work. */
    public List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        for (BusSource bus : buses) {
            warnings.addAll(bus.warnings());
            if (HotPlug.hasEvents(bus.topology()))
                warnings.add(
                        bus.label() + ": a sweep ignores plug_at and unplug_at, and runs with every cable plugged in");
            if (bus.topology().hasSoftware())
                warnings.add(bus.label() + ": a sweep ignores at and manager, and ends with the first election");
        }
        List<SweepPoint> settings = settings();
        List<Axis> choices = Axis.varying(
                axes().stream()
                        .filter(axis -> !axis.numeric() && !axis.equals(Axis.BUS))
                        .toList(),
                settings);
        long combinations = settings.stream()
                        .map(point -> Axis.describe(point, choices))
                        .distinct()
                        .count()
                / buses.size();
        // By bus and kind of warning, then by edition, back-off rule and the like, since each has its own figures.
        Map<Map.Entry<String, String>, Map<String, String>> byKind = new LinkedHashMap<>();
        // A chance that equals the default would not show that --p-fast was given.
        double stated = chances.stream()
                .filter(chance -> chance != base.pFast())
                .findFirst()
                .orElse(base.pFast());
        for (SweepPoint point : settings) {
            Bus bus = Bus.of(
                    point.topology(),
                    point.settings().toBuilder()
                            .pFast(chancesGiven ? stated : base.pFast())
                            .build());
            bus.nodes().forEach(Backoff::of);
            for (String warning : Stream.concat(OverriddenSettings.of(bus).stream(), BusWarnings.of(bus).stream())
                    .toList()) {
                // This is only one of its trees; see drawnTreeWarnings.
                if (point.topology().isAnyTree() && warning.contains(" hops across")) continue;
                // Along a range a warning recurs with other figures; the first shows where it starts.
                byKind.computeIfAbsent(
                                Map.entry(point.label(), warning.replaceAll("[\\d.,]+", "")),
                                kind -> new LinkedHashMap<>())
                        .putIfAbsent(Axis.describe(point, choices), warning);
            }
        }
        byKind.forEach((kind, byChoice) -> {
            List<String> texts = byChoice.values().stream().distinct().toList();
            if (texts.size() == 1 && byChoice.size() == combinations) warnings.add(kind.getKey() + ": " + texts.get(0));
            else byChoice.forEach((choice, text) -> warnings.add(choice + ": " + text));
        });
        return warnings;
    }

    /** What is known only after the run: whether any tree that was drawn is wider than the standard allows. */
    public static List<String> drawnTreeWarnings(List<PointResult> results) {
        return results.stream()
                .filter(result -> result.point().topology().isAnyTree()
                        && result.maxHops().orElse(0) > BusGraph.MAX_HOPS)
                .map(result -> result.point().label() + ": some of its trees are up to "
                        + result.maxHops().orElseThrow() + " hops across; the standard allows " + BusGraph.MAX_HOPS)
                .distinct()
                .toList();
    }

    /** Collects the axes. Values that come to the same setting, such as waits that round to the same ticks, are one point. */
    public static final class Builder {
        private final BusSettings base;
        private final List<BusValues> busValues = new ArrayList<>();
        private final List<NodeValues> nodeValues = new ArrayList<>();
        private Optional<List<Double>> chances = Optional.empty();

        public Builder(BusSettings base) {
            this.base = base;
        }

        public void chances(String series) {
            chances = Optional.of(Series.probabilities(series));
        }

        /** A later setting changes faster. */
        public void vary(String setting, String series) {
            Attribute<BusSettings, BusSettings.Builder> attribute = Attributes.named(setting, Attributes.OF_BUS);
            busValues.add(new BusValues(
                    attribute.name(), distinct(attribute, series, BusSettings::builder, BusSettings.Builder::build)));
        }

        public void vary(NodeAssignment assignment) {
            nodeValues.add(new NodeValues(
                    assignment,
                    distinct(assignment.attribute(), assignment.text(), () -> Node.named(""), Node.Builder::build)));
        }

        private static <T, B> List<Attribute.Value<B>> distinct(
                Attribute<T, B> attribute, String series, Supplier<B> fresh, Function<B, T> build) {
            Map<String, Attribute.Value<B>> byEffect = new LinkedHashMap<>();
            for (Attribute.Value<B> value : attribute.readSeries(series)) {
                B builder = fresh.get();
                value.setter().accept(builder);
                byEffect.putIfAbsent(attribute.text(build.apply(builder)), value);
            }
            return List.copyOf(byEffect.values());
        }

        /** Where rules or the nodes' own coins are compared, one value of p_fast is enough unless more are asked for. */
        private boolean usesCoin() {
            return busValues.stream().noneMatch(axis -> axis.name().equals("backoff"))
                    && nodeValues.stream()
                            .noneMatch(
                                    node -> node.assignment().attribute().name().equals("p_fast")
                                            && node.values().size() > 1);
        }

        public Grid over(List<BusSource> buses) {
            return new Grid(this, buses);
        }
    }
}
