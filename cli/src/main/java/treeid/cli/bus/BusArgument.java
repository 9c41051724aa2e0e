package treeid.cli.bus;

import java.util.OptionalLong;
import treeid.cli.shell.Arguments;
import treeid.cli.shell.Flag;
import treeid.cli.shell.Terminal;

/** The BUS of a command line, with the option that picks from a log. */
public final class BusArgument {
    public static final String FORMS = """
            BUS is a Graphviz file or a self-ID log (- for standard input), cables written inline as in
            'mac--hub--cam', or a shape: pair, chain:8, star:5, tree:63, random:20, ring:4, or any-tree:12 (a new tree for every trial).""";
    public static final Flag RESET = Flag.of("reset", "N", "which set of a self-ID log, from 1 (the last usable one)");

    private BusArgument() {}

    public static BusSource read(String argument, long seed, Arguments arguments, Terminal terminal) {
        return BusSource.read(argument, seed, resetNumber(arguments), terminal.in());
    }

    public static OptionalLong resetNumber(Arguments arguments) {
        if (!arguments.has(RESET)) return OptionalLong.empty();
        return OptionalLong.of(arguments.count(RESET, 1, Long.MAX_VALUE, 1));
    }
}
