package treeid.cli.grid;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import treeid.cli.bus.BusOptions;
import treeid.cli.bus.BusSource;
import treeid.cli.shell.Arguments;
import treeid.cli.shell.Flag;
import treeid.cli.shell.Help;
import treeid.cli.shell.Terminal;
import treeid.contention.grid.Grid;
import treeid.contention.sweep.SweepPoint;
import treeid.phy.Time;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.NodeAssignment;
import treeid.phy.bus.Setting;
import treeid.support.InputException;
import treeid.support.Series;

/** The options that make a {@link Grid}, and the buses that it was read from. */
public record GridOptions(Grid grid, List<BusSource> sources) {
    private static final Flag P_FAST = Flag.of(
            "p-fast",
            "P...",
            "the chance of the short wait (" + Grid.USUAL_CHANCES
                    + "; 0.5 with --backoff, or with a node's coin as an axis)");

    public static final Help.Group AXES = new Help.Group(
            "The grid (each takes a list, 0.3,0.5, or a series FIRST:LAST:STEP, as in 5m:50m:5m; so does a size: chain:2,4,8)",
            Stream.concat(BusOptions.settings(Grid::canVary).stream().map(GridOptions::flag), Stream.of(BusOptions.SET))
                    .toList());
    public static final Help.Group FIXED = BusOptions.group(setting -> !Grid.canVary(setting));

    private static Flag flag(Setting<?> setting) {
        return setting == Setting.P_FAST ? P_FAST : BusOptions.flag(setting);
    }

    /** Rising, and none twice. */
    public static List<Time> deadlines(String text) {
        List<BigDecimal> timesFs =
                Series.parse(text, time -> BigDecimal.valueOf(Time.parse(time).femtos()));
        Stream<Time> times = timesFs.stream().map(femtos -> new Time(femtos.longValueExact()));
        return times.sorted().distinct().toList();
    }

    /** {@code usual} has the values of the axes that are not given. */
    public static GridOptions read(
            Arguments arguments,
            long seed,
            BusSettings defaults,
            Map<Setting<?>, List<Setting.Value<?>>> usual,
            List<Time> deadlines,
            Terminal terminal) {
        BusSettings fixed = BusOptions.read(arguments, setting -> !Grid.canVary(setting), defaults);
        Map<Setting<?>, List<Setting.Value<?>>> series = new LinkedHashMap<>(usual);
        for (Setting<?> setting : BusOptions.settings(Grid::canVary))
            arguments.each(flag(setting), text -> series.put(setting, setting.readSeries(text)));
        Map<NodeAssignment, List<Setting.Value<?>>> nodeSeries = new LinkedHashMap<>();
        for (NodeAssignment node : BusOptions.assignments(arguments))
            nodeSeries.put(
                    node, InputException.at(BusOptions.SET, () -> node.setting().readSeries(node.text())));
        List<BusSource> sources = arguments.operands("BUS").stream()
                .flatMap(bus -> BusSource.expand(bus, seed).stream())
                .distinct()
                .map(bus -> BusOptions.source(bus, seed, arguments, terminal))
                .toList();
        List<SweepPoint> buses = sources.stream()
                .map(bus -> new SweepPoint(bus.label(), bus.topology(), bus.complete(fixed)))
                .toList();
        return new GridOptions(new Grid(buses, series, nodeSeries, deadlines), sources);
    }

    /** The files that were read, back-off rules among them. */
    public List<Path> files() {
        return Stream.concat(sources.stream().flatMap(bus -> bus.files().stream()), grid.ruleFiles().stream())
                .toList();
    }

    public List<String> warnings() {
        return Stream.concat(sources.stream().flatMap(bus -> bus.warnings().stream()), grid.warnings().stream())
                .toList();
    }

    /** The words of the {@code run} command that repeats a point's trials, given a seed and a trial. */
    public List<String> runCommand(SweepPoint point) {
        List<String> words = new ArrayList<>(List.of("run", point.label()));
        for (BusSource bus : sources) {
            if (!bus.label().equals(point.label())) continue;
            bus.logged().ifPresent(reset -> words.addAll(List.of(BusOptions.RESET.toString(), "" + reset.number())));
        }
        words.addAll(BusOptions.typed(point.settings()));
        grid.assignments()
                .forEach(node -> words.addAll(List.of(BusOptions.SET.toString(), node.typed(point.topology()))));
        return words;
    }
}
