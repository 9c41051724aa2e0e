package treeid.cli.bus;

import java.util.ArrayList;
import java.util.List;
import treeid.cli.shell.Arguments;
import treeid.cli.shell.Flag;
import treeid.cli.shell.Help;
import treeid.phy.Edition;
import treeid.phy.bus.Bus;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Topology;
import treeid.phy.bus.internal.ActionText;
import treeid.phy.bus.internal.Attributes;
import treeid.phy.bus.internal.NodeAssignment;
import treeid.phy.internal.Words;
import treeid.tree.internal.source.BusSource;

/** The options that make {@link BusSettings}. {@link Attributes} reads their values. */
public final class BusOptions {
    public static final Flag P_FAST =
            Flag.of("p-fast", "P", "the chance of the short wait, 0 to 1; a node's own p_fast overrides it (0.5)");
    public static final Flag EDITION =
            Flag.of("edition", "1394a|1995", "whose contention waits and port limit apply (1394a)");
    public static final Flag CABLE = Flag.of("cable", "LENGTH", "for cables that state none (4.5m)");
    public static final Flag FAST = Flag.of("fast", "TIME", "the short wait, rounded to ticks (814ns; 244ns in 1995)");
    public static final Flag SLOW = Flag.of("slow", "TIME", "the long wait, rounded to ticks (1628ns; 590ns in 1995)");
    public static final Flag BACKOFF = Flag.of(
            "backoff",
            "RULE",
            "other waits, as in 814ns/1221ns/1628ns or 814ns@0.6/1628ns@0.4, or a .java file that implements Backoff (standard)");
    public static final Flag SET =
            Flag.repeatable("set", "NODE.ATTRIBUTE=VALUE", "give one node its own setting, as in n0.edition=1995");
    private static final Flag CONFIG_TIMEOUT =
            Flag.of("config-timeout", "TIME", "the time in T0 that means a loop (166.7us)");
    private static final Flag FORCE_ROOT_TIMEOUT =
            Flag.of("force-root-timeout", "TIME", "how long force_root holds back (83.3us)");
    private static final Flag FORCE_ROOT = Flag.repeatable("force-root", "NODE", "set a node's force_root");
    private static final Flag INITIATOR =
            Flag.repeatable("initiator", "NODE", "start the reset here, not in all nodes at once");
    private static final Flag CLOCKS =
            Flag.of("clocks", "free|locked", "free clocks differ in phase and by up to 100 ppm (free)");
    private static final Flag WAITS =
            Flag.of("waits", "nominal|spread", "spread draws each chip's waits from the legal range (nominal)");
    private static final Flag SYNC_TICKS = Flag.of("sync-ticks", "N", "ticks from sampling a change to seeing it (2)");
    private static final Flag TIME_LIMIT =
            Flag.of("time-limit", "TIME", "the bus time after which a trial has failed (10ms)");
    private static final Flag ENGINE =
            Flag.of("engine", "NAME", "skipping or every-tick; both give the same result (skipping)");

    public static final Flag AT = Flag.repeatable(
            "at", "'TIME NODE ACTION'", "have a node do a long-reset, a short-reset, or config root=NODE gap=N");

    private static final List<Flag> SETTINGS = List.of(
            FORCE_ROOT,
            INITIATOR,
            P_FAST,
            EDITION,
            CABLE,
            FAST,
            SLOW,
            BACKOFF,
            CONFIG_TIMEOUT,
            FORCE_ROOT_TIMEOUT,
            CLOCKS,
            WAITS,
            SYNC_TICKS,
            TIME_LIMIT,
            ENGINE);

    private BusOptions() {}

    /** The options, less those that a command reads in its own way. */
    public static Help.Group group(List<Flag> except) {
        List<Flag> flags = new ArrayList<>(SETTINGS);
        flags.add(SET);
        flags.add(BusArgument.RESET);
        flags.removeAll(except);
        return new Help.Group("The bus (times and lengths take units, as in 30ns, 1.5us, 4.5m)", flags);
    }

    public static BusSettings read(Arguments arguments, List<Flag> except) {
        BusSettings.Builder settings = BusSettings.builder();
        for (Flag flag : SETTINGS) {
            if (!arguments.has(flag) || except.contains(flag)) continue;
            arguments.each(
                    flag,
                    text -> Attributes.named(flag.name(), Attributes.OF_BUS)
                            .read(text)
                            .setter()
                            .accept(settings));
        }
        return settings.build();
    }

    /** The bus that a source and the options describe. The seed and the trial pick the tree of any-tree. */
    public static Bus bus(BusSource source, BusSettings settings, Arguments arguments, long seed, long trial) {
        Topology topology = source.topology();
        for (NodeAssignment assignment : assignments(arguments)) {
            Topology before = topology;
            topology = Arguments.naming(SET, () -> assignment.applyTo(before));
        }
        for (String action : arguments.all(AT, text -> text)) {
            Topology before = topology;
            topology = Arguments.naming(AT, () -> ActionText.addTo(before, action));
        }
        return Bus.ofTrial(topology, source.complete(settings), seed, trial);
    }

    public static List<NodeAssignment> assignments(Arguments arguments) {
        return NodeAssignment.distinct(arguments.all(SET, NodeAssignment::parse));
    }

    public static Edition edition(String text) {
        return Words.choice(text, Edition.values(), Edition::label);
    }
}
