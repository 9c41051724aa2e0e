package treeid.cli.bus;

import java.util.List;
import java.util.OptionalLong;
import java.util.function.Predicate;
import java.util.stream.Stream;
import treeid.cli.shell.Arguments;
import treeid.cli.shell.Flag;
import treeid.cli.shell.Help;
import treeid.cli.shell.Terminal;
import treeid.phy.Edition;
import treeid.phy.bus.ActionText;
import treeid.phy.bus.Bus;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.NodeAssignment;
import treeid.phy.bus.Setting;
import treeid.phy.bus.Topology;
import treeid.support.InputException;
import treeid.support.Lists;

/** The options that describe a bus. There is one for each {@link Setting} that a bus can state. */
public final class BusOptions {
    public static final String FORMS = """
            BUS is a Graphviz file or a self-ID log (- for standard input), cables written inline as in
            'mac--hub--cam', or a shape: pair, chain:8, star:5, tree:63, random:20, ring:4, or any-tree:12 (a new tree for every trial).""";
    public static final Flag RESET = Flag.of("reset", "N", "which set of a self-ID log, from 1 (the last usable one)");
    public static final Flag SET =
            Flag.repeatable("set", "NODE.ATTRIBUTE=VALUE", "give one node its own setting, as in n0.edition=1995");
    public static final Flag AT = Flag.repeatable(
            "at", "'TIME NODE ACTION'", "have a node do a long-reset, a short-reset, or config root=NODE gap=N");
    public static final Flag IDEAL = Flag.toggle(
            "ideal", "the textbook's bus: --start together --waits nominal --cable 4.5m; an option beside it wins");
    public static final Flag EDITION = flag(Setting.EDITION);

    private static final String HEADING = "The bus (times and lengths take units, as in 30ns, 1.5us, 4.5m)";

    private BusOptions() {}

    /** The BUS of a command line. */
    public static BusSource source(String argument, long seed, Arguments arguments, Terminal terminal) {
        return BusSource.read(argument, seed, resetNumber(arguments), terminal.in());
    }

    public static OptionalLong resetNumber(Arguments arguments) {
        if (!arguments.has(RESET)) return OptionalLong.empty();
        return OptionalLong.of(arguments.count(RESET, 1, Long.MAX_VALUE, 1));
    }

    public static Flag flag(Setting<?> setting) {
        String name = setting.name().replace('_', '-');
        return setting.repeatable()
                ? Flag.repeatable(name, setting.valueHint(), setting.help())
                : Flag.of(name, setting.valueHint(), setting.help());
    }

    /** The option for the ideal bus, those of the chosen settings, then the further ones, and then the one that picks from a log. */
    public static Help.Group group(Predicate<Setting<?>> chosen, Flag... further) {
        List<Flag> flags = settings(chosen).stream().map(BusOptions::flag).toList();
        return new Help.Group(HEADING, Lists.concat(List.of(IDEAL), flags, List.of(further), List.of(RESET)));
    }

    public static List<Setting<?>> settings(Predicate<Setting<?>> chosen) {
        return Setting.all(Setting.Scope.BUS).stream().filter(chosen).toList();
    }

    /** Reads the chosen settings. A command reads the others in its own way. */
    public static BusSettings read(Arguments arguments, Predicate<Setting<?>> chosen, BusSettings defaults) {
        BusSettings settings = arguments.has(IDEAL) ? BusSettings.ideal() : defaults;
        for (Setting<?> setting : settings(chosen)) {
            List<String> texts = arguments.all(flag(setting), text -> text);
            if (!texts.isEmpty()) settings = settings.with(InputException.at(flag(setting), () -> setting.read(texts)));
        }
        return settings;
    }

    /** The words that give these settings again, less those that change no result. */
    public static List<String> typed(BusSettings settings) {
        List<String> plain = typed(settings.stated());
        List<String> ideal = Lists.concat(List.of(IDEAL.toString()), typed(settings.changesFrom(BusSettings.ideal())));
        return ideal.size() < plain.size() ? ideal : plain;
    }

    private static List<String> typed(List<Setting.Value<?>> values) {
        return values.stream()
                .filter(value -> value.setting().decidesResults())
                .flatMap(value -> value.texts().stream()
                        .flatMap(text -> Stream.of(flag(value.setting()).toString(), text)))
                .toList();
    }

    /** The bus that a source and the options describe. The seed and the trial pick the tree of any-tree. */
    public static Bus bus(BusSource source, BusSettings settings, Arguments arguments, long seed, long trial) {
        Topology topology = source.topology();
        for (NodeAssignment assignment : assignments(arguments)) {
            Topology before = topology;
            topology = InputException.at(SET, () -> assignment.applyTo(before));
        }
        for (String action : arguments.all(AT, text -> text)) {
            Topology before = topology;
            topology = InputException.at(AT, () -> ActionText.addTo(before, action));
        }
        return Bus.ofTrial(topology, source.complete(settings), seed, trial);
    }

    public static List<NodeAssignment> assignments(Arguments arguments) {
        return NodeAssignment.distinct(arguments.all(SET, NodeAssignment::parse));
    }

    public static Edition edition(String text) {
        return Setting.EDITION.read(text).value();
    }
}
