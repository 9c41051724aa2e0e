package treeid.tree.diagnosis;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import treeid.phy.BrokenRule;
import treeid.phy.PhyState;
import treeid.phy.Time;
import treeid.phy.Timers;
import treeid.phy.bus.Bus;
import treeid.phy.bus.Link;
import treeid.phy.engine.BusView;
import treeid.phy.engine.NodeHistory;
import treeid.phy.engine.Stop;
import treeid.support.Lists;
import treeid.support.Words;

/** Words the {@link Diagnosis} of a bus that has no root. Its advice names only what {@link FailureEvidence} finds. */
public final class Diagnoser {
    private static final int MOST_LOOPS_TOLD = 5;

    private final BusView view;
    private final Bus bus;
    private final ElectionFigures figures;
    private final long rounds;
    private final Cutoff cutoff;
    private final FailureEvidence evidence;
    private final BusGraph graph;

    public Diagnoser(BusView view, ElectionFigures figures, long rounds, Cutoff cutoff) {
        this.rounds = rounds;
        this.view = view;
        this.figures = figures;
        this.cutoff = cutoff;
        bus = view.bus();
        evidence = new FailureEvidence(view);
        graph = new BusGraph(bus);
    }

    /** A rig that broke a rule comes before any other cause but a real loop, since the other causes assume sound PHYs. */
    public Diagnosis diagnose() {
        Diagnosis ofBus = diagnoseBus();
        List<String> blamed = new ArrayList<>();
        List<String> details = new ArrayList<>();
        String advice = null;
        for (int node = 0; node < bus.size(); node++) {
            BrokenRule rule = view.node(node).brokenRule().orElse(null);
            if (rule == null) continue;
            blamed.add(blame(bus.name(node), rule));
            details.add("In " + bus.name(node) + ", " + rule.detail() + ".");
            if (advice == null) advice = rule.advice();
        }
        if (advice == null || figures.loop()) return ofBus;
        details.add("How the bus ended: " + ofBus.cause() + ".");
        return new Diagnosis(Words.list(blamed), details, advice);
    }

    public static String blame(String node, BrokenRule rule) {
        return "the rig in " + node + " broke the rule " + rule.name();
    }

    private Diagnosis diagnoseBus() {
        boolean atRest = view.stop() != Stop.TIME_LIMIT;
        String timedOut = Words.list(names(NodeHistory::loop));
        if (figures.loop())
            return new Diagnosis("loop: " + timedOut + " reached CONFIG_TIMEOUT in T0", loops(), unplug());
        List<String> begun = names(node -> node.state() != PhyState.A0_IDLE || node.resets() > 0);
        if (atRest && begun.isEmpty()) return neverReset();
        List<String> roots = names(ElectionFigures::claimsRoot);
        if (roots.size() > 1) return severalRoots(roots);
        if (!graph.spareCables().isEmpty() && figures.resets() > 0) return unseenLoop();
        if (atRest) return stuck();
        if (figures.resets() > 0) return resetItself();
        return figures.rounds() > 0 && roots.isEmpty() ? unsettled() : stillBusy();
    }

    private Diagnosis neverReset() {
        String all = Words.list(names(node -> true));
        return new Diagnosis(
                (bus.size() == 1 ? "node " + all + " was" : "nodes " + all + " were") + " never reset",
                List.of("No reset began in this part of the bus, and no cable brought one."),
                "Make one of its nodes an initiator, or name no initiator, so that all start.");
    }

    private Diagnosis severalRoots(List<String> roots) {
        String count = roots.size() == 2 ? "two" : String.valueOf(roots.size());
        String cause = count + " roots: " + Words.list(roots) + " each declared itself root";
        String stale = "A contender took its rival's old parent notify, still in the cable, for a new one.";
        List<String> details = evidence.unsafeCable().isPresent() ? List.of(stale) : List.of();
        return new Diagnosis(cause, details, brokenHandshakeAdvice());
    }

    private Diagnosis stuck() {
        return new Diagnosis(
                "stuck handshake: the bus came to rest with " + waiting(),
                withLoops("A real bus would reset at MAX_ARB_STATE_TIME and try again."),
                brokenHandshakeAdvice());
    }

    private String brokenHandshakeAdvice() {
        return evidence.unsafeCable().or(evidence::unknownWaits).orElse(FailureEvidence.noCause());
    }

    private Diagnosis unseenLoop() {
        String times = Words.count(figures.resets(), "time");
        String early = "there is a loop, and the bus reset itself before a node could report it, ";
        if (!evidence.longConfigTimeout()) return new Diagnosis(early + times, loops(), unplug());
        String hidden = "there is a loop, and CONFIG_TIMEOUT is too long to see it: the bus reset itself first, ";
        String why = "The nodes outside it give up at MAX_ARB_STATE_TIME (" + Time.ofTicks(Timers.MAX_ARB_STATE_TIME)
                + "), so a loop shows only with a shorter time-out than that.";
        return new Diagnosis(hidden + times, withLoops(why), unplug());
    }

    private Diagnosis resetItself() {
        String cause = "the bus had reset itself " + Words.count(figures.resets(), "time") + " and had no root ";
        String unsettled = "Contention was unsettled after " + Words.count(rounds, "round") + ".";
        List<String> details = figures.rounds() == 0 ? List.of() : List.of(unsettled);
        String advice = evidence.unsafeCable()
                .or(evidence::tooWide)
                .or(evidence::selfIdCollision)
                .or(evidence::longHoldOff)
                .or(() -> evidence.ties(figures.rounds()))
                .orElse(cutoff == Cutoff.TIME_LIMIT ? FailureEvidence.noCause() : cutoff.advice());
        return new Diagnosis(cause + cutoff.when(view.now()), details, advice);
    }

    private Diagnosis unsettled() {
        List<Link> cables = evidence.contendedCables().map(CableTiming::cable).toList();
        List<String> contenders =
                bus.names(node -> cables.stream().anyMatch(link -> link.node() == node || link.peer() == node));
        String subject = contenders.isEmpty() ? "contention" : "contention between " + Words.list(contenders);
        String cause =
                subject + " was unsettled " + cutoff.when(view.now()) + ", after " + Words.count(rounds, "round");
        List<String> details = List.of("A round settles only when one node waits longer than the other.");
        return new Diagnosis(cause, details, evidence.ties(figures.rounds()).orElse(cutoff.advice()));
    }

    private Diagnosis stillBusy() {
        List<String> details = loops();
        if (!names(node -> node.state().phase() == PhyState.Phase.RESET).isEmpty())
            details = withLoops("The reset alone takes " + Time.ofTicks(Timers.RESET_TIME) + ".");
        String advice = cutoff.advice();
        if (!graph.spareCables().isEmpty()) advice += " No root can be elected while there is a loop. " + unplug();
        return new Diagnosis(
                "the bus was still busy " + cutoff.when(view.now()) + ", with " + waiting(), details, advice);
    }

    private List<String> withLoops(String detail) {
        return Lists.concat(List.of(detail), loops());
    }

    private List<String> loops() {
        List<Link> spare = graph.spareCables();
        List<String> details = new ArrayList<>();
        for (Link cable : spare.subList(0, Math.min(spare.size(), MOST_LOOPS_TOLD))) {
            List<Link> loop = graph.loopClosedBy(cable);
            details.add("A loop of " + Words.count(loop.size(), "cable") + ": " + describe(loop) + ".");
        }
        if (spare.size() > MOST_LOOPS_TOLD)
            details.add("And " + Words.count(spare.size() - MOST_LOOPS_TOLD, "more loop") + ".");
        return details;
    }

    private String unplug() {
        List<Link> spare = graph.spareCables();
        if (spare.size() > 1) return "Unplug " + spare.size() + " cables: " + describe(spare) + ".";
        boolean onlyCable = spare.get(0).node() == spare.get(0).peer();
        return "Unplug " + describe(spare) + (onlyCable ? "." : ", or any other one cable of the loop.");
    }

    private String describe(List<Link> cables) {
        return Words.list(cables, bus::describe);
    }

    /** The nodes that have not reached S0, by state. */
    private String waiting() {
        List<String> groups = new ArrayList<>();
        for (PhyState state : PhyState.values()) {
            List<String> nodes = names(node -> node.state() == state && !node.pastTreeIdentify());
            if (!nodes.isEmpty()) groups.add(Words.list(nodes) + " in " + state.code() + " (" + state.title() + ")");
        }
        if (!groups.isEmpty()) return String.join(" and ", groups);
        return Words.list(names(node -> !node.acknowledged())) + " unacknowledged by the parent";
    }

    private List<String> names(Predicate<NodeHistory> test) {
        return bus.names(node -> test.test(view.node(node)));
    }
}
