package treeid.cli.sweep;

import java.util.List;
import java.util.stream.Stream;
import treeid.cli.bus.BusArgument;
import treeid.cli.bus.BusOptions;
import treeid.cli.shell.Arguments;
import treeid.cli.shell.Flag;
import treeid.cli.shell.Help;
import treeid.cli.shell.Terminal;
import treeid.contention.sweep.internal.Grid;
import treeid.phy.bus.internal.NodeAssignment;
import treeid.tree.internal.source.BusSource;

/** The options that make a sweep's {@link Grid}. */
final class GridOptions {
    private static final Flag P_FAST = Flag.of(
            "p-fast",
            "P...",
            "the chance of the short wait (" + Grid.USUAL_CHANCES
                    + "; 0.5 with --backoff, or with a node's coin as an axis)");
    private static final List<Flag> SETTINGS =
            List.of(BusOptions.EDITION, BusOptions.CABLE, BusOptions.FAST, BusOptions.SLOW, BusOptions.BACKOFF);
    static final List<Flag> REPLACED = with(BusOptions.P_FAST);
    static final Help.Group OPTIONS = new Help.Group(
            "The grid (each takes a list, 0.3,0.5, or a range FIRST:LAST:STEP, as in 5m:50m:5m; so does a size: chain:2,4,8)",
            with(P_FAST));

    private GridOptions() {}

    private static List<Flag> with(Flag pFast) {
        return Stream.of(List.of(pFast), SETTINGS, List.of(BusOptions.SET))
                .flatMap(List::stream)
                .toList();
    }

    static Grid read(Arguments arguments, long seed, Terminal terminal) {
        Grid.Builder grid = new Grid.Builder(BusOptions.read(arguments, REPLACED));
        arguments.each(P_FAST, grid::chances);
        for (Flag flag : SETTINGS) arguments.each(flag, series -> grid.vary(flag.name(), series));
        NodeAssignment.distinct(arguments.all(BusOptions.SET, text -> {
            NodeAssignment assignment = NodeAssignment.parse(text);
            grid.vary(assignment);
            return assignment;
        }));
        return grid.over(arguments.operands("BUS").stream()
                .flatMap(bus -> BusSource.expand(bus, seed).stream())
                .distinct()
                .map(bus -> BusArgument.read(bus, seed, arguments, terminal))
                .toList());
    }
}
