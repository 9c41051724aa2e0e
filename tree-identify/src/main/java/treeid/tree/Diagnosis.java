package treeid.tree;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import treeid.phy.PhyState;
import treeid.phy.PortRole;
import treeid.phy.Time;
import treeid.phy.Timers;
import treeid.phy.bus.Bus;
import treeid.phy.bus.Link;
import treeid.phy.engine.BusView;
import treeid.phy.engine.NodeHistory;
import treeid.phy.engine.Stop;
import treeid.phy.internal.Words;
import treeid.tree.internal.ElectionFigures;

/** Why a bus elected no root, in words, and what to do about it. */
public final class Diagnosis {
    private static final int MOST_LOOPS_TOLD = 5;

    private final String cause;
    private final List<String> details;
    private final String advice;

    private Diagnosis(String cause, List<String> details, String advice) {
        this.cause = cause;
        this.details = List.copyOf(details);
        this.advice = advice;
    }

    /** One sentence, without a capital or a full stop. */
    public String cause() {
        return cause;
    }

    /** Further facts, a line each. */
    public List<String> details() {
        return details;
    }

    public String advice() {
        return advice;
    }

    static Diagnosis of(BusView engine, ElectionFigures figures) {
        Bus bus = engine.bus();
        if (figures.loop()) return loop(engine);
        List<String> roots = names(engine, ElectionFigures::claimsRoot);
        if (roots.size() > 1) {
            return new Diagnosis(
                    (roots.size() == 2 ? "two" : roots.size()) + " roots: " + Words.list(roots)
                            + " each declared itself root",
                    List.of("A contender took its rival's old parent notify, still in the cable, for a new one."),
                    shorterCables(bus));
        }
        if (engine.stop() != Stop.TIME_LIMIT) {
            return new Diagnosis(
                    "stuck handshake: the bus came to rest with " + waiting(engine),
                    List.of("A real bus would reset at MAX_ARB_STATE_TIME and try again."),
                    shorterCables(bus));
        }
        return timeLimit(engine, figures);
    }

    private static Diagnosis timeLimit(BusView engine, ElectionFigures figures) {
        Bus bus = engine.bus();
        String limit = " at the time limit of " + engine.now();
        if (figures.resets() > 0) {
            String advice = BusWarnings.hasUnsafeCable(bus)
                    ? shorterCables(bus)
                    : "Tree identify must end within MAX_ARB_STATE_TIME (" + Time.ofTicks(Timers.MAX_ARB_STATE_TIME)
                            + "): use fewer hops, a shorter force-root time-out, or coins and waits that settle sooner.";
            return new Diagnosis(
                    "the bus had reset itself " + Words.count(figures.resets(), "time") + " and had no root" + limit,
                    figures.rounds() == 0
                            ? List.of()
                            : List.of("Contention was unsettled after " + Words.count(figures.rounds(), "round") + "."),
                    advice);
        }
        if (figures.rounds() > 0 && names(engine, ElectionFigures::claimsRoot).isEmpty()) {
            return new Diagnosis(
                    "contention between " + Words.list(contenders(engine)) + " was unsettled" + limit + ", after "
                            + Words.count(figures.rounds(), "round"),
                    List.of("A round settles only when one node waits longer than the other."),
                    "Move p_fast away from 0 and 1, keep the fast and slow waits apart, or raise the time limit.");
        }
        return new Diagnosis(
                "the bus was still busy" + limit + ", with " + waiting(engine),
                List.of("The reset alone takes " + Time.ofTicks(Timers.RESET_TIME) + "."),
                "Raise the time limit.");
    }

    /** A node contends with the peer on its one port that is no child, though that peer may not have noticed yet. */
    private static List<String> contenders(BusView engine) {
        BitSet nodes = new BitSet();
        for (Link cable : engine.bus().cables()) {
            for (Link end : List.of(cable, cable.reversed())) {
                NodeHistory node = engine.node(end.node());
                if (node.contentions() > 0 && node.role(end.port()) != PortRole.CHILD) {
                    nodes.set(end.node());
                    nodes.set(end.peer());
                }
            }
        }
        return nodes.stream().mapToObj(engine.bus()::name).toList();
    }

    private static Diagnosis loop(BusView engine) {
        Bus bus = engine.bus();
        BusGraph graph = new BusGraph(bus);
        List<Link> spare = graph.spareCables();
        List<String> details = new ArrayList<>();
        for (Link cable : spare.subList(0, Math.min(spare.size(), MOST_LOOPS_TOLD))) {
            List<Link> loop = graph.loopClosedBy(cable);
            details.add("A loop of " + Words.count(loop.size(), "cable") + ": "
                    + Words.list(loop.stream().map(bus::describe).toList()) + ".");
        }
        if (spare.size() > MOST_LOOPS_TOLD)
            details.add("And " + Words.count(spare.size() - MOST_LOOPS_TOLD, "more loop") + ".");
        String cables = Words.list(spare.stream().map(bus::describe).toList());
        return new Diagnosis(
                "loop: " + Words.list(names(engine, NodeHistory::loop)) + " reached CONFIG_TIMEOUT in T0",
                details,
                spare.size() == 1
                        ? "Unplug " + cables
                                + (spare.get(0).node() == spare.get(0).peer()
                                        ? "."
                                        : ", or any other one cable of the loop.")
                        : "Unplug " + spare.size() + " cables: " + cables + ".");
    }

    private static String shorterCables(Bus bus) {
        return BusWarnings.longestSafeCable(bus.settings())
                .map(safe -> "Keep every cable within " + safe + ", or lengthen the fast wait.")
                .orElse(
                        "Lengthen the fast wait: it must be over twice the cable's delay and the synchroniser's together.");
    }

    /** The nodes that have not reached S0, by state. */
    private static String waiting(BusView engine) {
        List<String> groups = new ArrayList<>();
        for (PhyState state : PhyState.values()) {
            List<String> nodes = names(engine, node -> node.state() == state && !node.pastTreeIdentify());
            if (!nodes.isEmpty()) {
                groups.add(Words.list(nodes) + " in " + state.code() + " (" + state.title() + ")");
            }
        }
        return groups.isEmpty()
                ? Words.list(names(engine, node -> !node.acknowledged())) + " unacknowledged by the parent"
                : String.join(" and ", groups);
    }

    private static List<String> names(BusView engine, Predicate<NodeHistory> test) {
        return IntStream.range(0, engine.bus().size())
                .filter(node -> test.test(engine.node(node)))
                .mapToObj(engine.bus()::name)
                .toList();
    }
}
