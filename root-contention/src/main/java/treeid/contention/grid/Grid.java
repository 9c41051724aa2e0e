package treeid.contention.grid;

import java.math.BigInteger;
import java.nio.file.Path;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import treeid.contention.sweep.SweepPoint;
import treeid.phy.Time;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Conditions;
import treeid.phy.bus.NodeAssignment;
import treeid.phy.bus.Setting;
import treeid.phy.bus.Topology;
import treeid.support.InputException;
import treeid.support.Series;
import treeid.support.Words;

/** The points of a sweep, made on demand: every bus at every combination of settings, with the coins and then the deadlines changing fastest. */
public final class Grid extends AbstractList<SweepPoint> {
    public static final String USUAL_CHANCES = "0.05:0.95:0.05";

    static final double FAIR = 0.5;

    private final List<SweepPoint> buses;
    private final List<List<Setting.Value<?>>> busValues;
    private final List<NodeAssignment> assignments;
    private final List<List<Setting.Value<?>>> nodeValues;
    private final List<Setting.Value<?>> chances;
    private final boolean chancesGiven;
    private final List<Time> deadlines;

    private final List<Axis> axes = new ArrayList<>(List.of(Axis.BUS));
    private final int size;

    /** By bus and node values. Points that share a topology share the object, which digests and clusters rely on for speed. */
    private final Map<Integer, Topology> topologies = new HashMap<>();

    /**
     * @param buses each with the settings that no axis changes
     * @param series the values of each axis that is a setting of the bus; a later axis changes faster
     * @param nodeSeries the axes that are a node's own setting
     * @param deadlines may be empty
     */
    public Grid(
            List<SweepPoint> buses,
            Map<Setting<?>, List<Setting.Value<?>>> series,
            Map<NodeAssignment, List<Setting.Value<?>>> nodeSeries,
            List<Time> deadlines) {
        this.buses = buses;
        this.deadlines = deadlines;
        List<Setting<?>> settings = series.keySet().stream()
                .filter(setting -> setting != Setting.P_FAST)
                .toList();
        busValues = settings.stream().map(series::get).toList();
        assignments = nodeSeries.keySet().stream()
                .sorted(Comparator.comparing(node -> node.setting() == Setting.P_FAST))
                .toList();
        nodeValues = assignments.stream().map(nodeSeries::get).toList();
        settings.forEach(setting -> axes.add(Axis.of(setting, Objects.requireNonNull(series.get(setting)))));
        for (int node = 0; node < assignments.size(); node++)
            axes.add(Axis.of(assignments.get(node), nodeValues.get(node)));
        axes.add(Axis.P_FAST);
        if (!deadlines.isEmpty()) axes.add(Axis.DEADLINE);

        // Where rules or the nodes' own coins are compared, one value of p_fast is enough unless more are asked for.
        boolean comparesOthers = series.containsKey(Setting.BACKOFF)
                || nodeSeries.entrySet().stream()
                        .anyMatch(node -> node.getKey().setting() == Setting.P_FAST
                                && node.getValue().size() > 1);
        chancesGiven = series.containsKey(Setting.P_FAST);
        List<Setting.Value<?>> usual =
                comparesOthers ? List.of(Setting.P_FAST.of(FAIR)) : Setting.P_FAST.readSeries(USUAL_CHANCES);
        chances = series.getOrDefault(Setting.P_FAST, usual);

        BigInteger points = Stream.of(List.of(buses, chances), busValues, nodeValues)
                .flatMap(List::stream)
                .map(values -> BigInteger.valueOf(values.size()))
                .reduce(BigInteger.valueOf(rowsForEach()), BigInteger::multiply);

        if (points.compareTo(BigInteger.valueOf(Series.MAX_POINTS)) > 0)
            throw new InputException(String.format(
                    Locale.ROOT,
                    "the grid has %,d points, and the limit is %,d; take larger steps",
                    points,
                    Series.MAX_POINTS));
        size = points.intValueExact();
    }

    /** Whether a sweep takes a list of values for a setting of the bus. */
    public static boolean canVary(Setting<?> setting) {
        return setting.decidesResults() && !setting.repeatable();
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public SweepPoint get(int row) {
        SweepPoint point = withoutDeadline(row / rowsForEach());
        return deadlines.isEmpty() ? point : point.withDeadline(deadlines.get(row % deadlines.size()));
    }

    /** How many points in a row differ only in their deadlines. */
    private int rowsForEach() {
        return Math.max(1, deadlines.size());
    }

    private SweepPoint withoutDeadline(int index) {
        int nodeCombination = index / chances.size() % combinations(nodeValues);
        int busCombination = index / chances.size() / combinations(nodeValues);
        int busIndex = busCombination / combinations(busValues);
        SweepPoint bus = buses.get(busIndex);
        BusSettings settings = bus.settings().with(chances.get(index % chances.size()));
        for (Setting.Value<?> value : combination(busValues, busCombination)) settings = settings.with(value);
        Topology topology = topologies.computeIfAbsent(
                busIndex * combinations(nodeValues) + nodeCombination,
                key -> withNodeValues(bus.topology(), nodeCombination));
        return new SweepPoint(bus.label(), topology, settings);
    }

    private Topology withNodeValues(Topology plain, int number) {
        List<Setting.Value<?>> values = combination(nodeValues, number);
        Topology topology = plain;
        for (int axis = 0; axis < values.size(); axis++)
            topology = assignments.get(axis).applyTo(topology, values.get(axis));
        return topology;
    }

    private Conditions conditions(SweepPoint point) {
        Conditions conditions = Conditions.of(point.topology(), point.settings());
        conditions.fixed().add(Conditions.editions(point.bus()));
        assignments.forEach(node -> conditions.add(node.name(), node.valueIn(point.topology())));
        return conditions;
    }

    private static int combinations(List<List<Setting.Value<?>>> axes) {
        return axes.stream().mapToInt(List::size).reduce(1, (a, b) -> a * b);
    }

    /** One value of each axis. The last axis is the lowest digit of the number. */
    private static List<Setting.Value<?>> combination(List<List<Setting.Value<?>>> axes, int number) {
        List<Setting.Value<?>> values = new ArrayList<>();
        for (int axis = axes.size() - 1, rest = number;
                axis >= 0;
                rest /= axes.get(axis--).size())
            values.add(0, axes.get(axis).get(rest % axes.get(axis).size()));
        return values;
    }

    /** The bus, the settings that were given, p_fast and any deadline, whether or not they vary, slowest first. */
    public List<Axis> axes() {
        return Collections.unmodifiableList(axes);
    }

    /** The axes that have several values. */
    public List<Axis> varying() {
        return Axis.varying(axes, this);
    }

    public List<NodeAssignment> assignments() {
        return assignments;
    }

    /** One point for each bus, setting and deadline, p_fast aside. */
    public List<SweepPoint> settings() {
        return IntStream.range(0, size / chances.size())
                .mapToObj(setting ->
                        get(setting / rowsForEach() * rowsForEach() * chances.size() + setting % rowsForEach()))
                .toList();
    }

    /** The points of each bus and setting, which differ only in p_fast and the deadline. */
    List<List<SweepPoint>> bySetting() {
        int each = chances.size() * rowsForEach();
        return IntStream.range(0, size / each)
                .mapToObj(setting -> subList(setting * each, (setting + 1) * each))
                .toList();
    }

    /** What all points of a bus draw and hold fixed: one line, or one for each kind of bus. */
    public List<String> conditions() {
        return conditions(Conditions::toString);
    }

    List<String> conditions(Function<Conditions, String> told) {
        Map<String, List<String>> labels = new LinkedHashMap<>();
        int settingsOfABus = combinations(busValues) * combinations(nodeValues);
        for (int bus = 0; bus < buses.size(); bus++) {
            int first = bus * settingsOfABus * chances.size();
            Conditions common = conditions(withoutDeadline(first + chances.size() - 1));
            boolean laterEvents = false;
            for (int setting = 0; setting < settingsOfABus; setting++) {
                SweepPoint point = withoutDeadline(first + setting * chances.size());
                common.retainAll(conditions(point));
                laterEvents |= point.topology().hasLaterEvents();
            }
            String line = told.apply(common)
                    + (laterEvents ? " With plug events or software, a trial's last generation counts." : "");
            labels.computeIfAbsent(line, key -> new ArrayList<>())
                    .add(buses.get(bus).label());
        }
        return labels.entrySet().stream()
                .map(line -> (labels.size() == 1 ? "" : Words.list(line.getValue()) + ". ") + line.getKey())
                .toList();
    }

    public boolean anyBus(Predicate<Topology> test) {
        return settings().stream().map(SweepPoint::topology).anyMatch(test);
    }

    public List<Path> ruleFiles() {
        Function<SweepPoint, List<Path>> files = point -> point.topology().ruleFiles(point.settings());
        return settings().stream().map(files).flatMap(List::stream).distinct().toList();
    }

    /** Checks every bus, setting and back-off rule, so that a bad one is refused before any work. */
    public List<String> warnings() {
        // The usual chances are nobody's wish, so they need no warning where they change nothing.
        Stream<Double> wished = chances.stream().filter(chance -> chancesGiven).map(chance -> (Double) chance.value());
        double pFast = wished.filter(chance -> chance != FAIR).findFirst().orElse(FAIR);
        List<SweepPoint> points =
                settings().stream().map(point -> point.withPFast(pFast)).toList();
        return GridWarnings.before(buses.size(), axes, points);
    }
}
