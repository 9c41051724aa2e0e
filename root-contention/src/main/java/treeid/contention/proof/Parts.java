package treeid.contention.proof;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import treeid.check.Lasso;
import treeid.check.StateSpace;
import treeid.contention.analysis.Bounds;
import treeid.phy.TickRange;
import treeid.phy.bus.Bus;
import treeid.phy.bus.Link;
import treeid.support.Words;
import treeid.tree.diagnosis.BusGraph;

/** Explores the parts of a bus, each kind once, and says what they leave in doubt. The manual gives the argument. */
final class Parts {
    /** What decides a part. The ports' order does not, if the PHY treats them alike. */
    private record Kind(Object node, Optional<List<TickRange>> upward, Map<StandIn, Long> standIns) {}

    /** Why the parts do not prove the bus; empty if they do, but for alarms and endless runs. */
    final List<String> doubts = new ArrayList<>();

    /** The cables round which to look for a failure. */
    final Set<Link> suspects = new LinkedHashSet<>();

    private final ProofSetup setup;
    private final Bus bus;
    private final Map<Kind, NodePart> parts = new LinkedHashMap<>();
    private final Map<NodePart, Subtree> subtrees = new HashMap<>();
    private final Map<Link, Subtree> behind = new HashMap<>();
    private final Map<Double, Optional<Link>> endless = new HashMap<>();
    private final CentreModel centres = new CentreModel();
    private @Nullable Elections elections;
    private boolean alarms;
    private OptionalInt states = OptionalInt.empty();

    /** @throws LimitException if the parts have too many states */
    Parts(ProofSetup setup, int maxStates, IntConsumer progress) {
        this.setup = setup;
        bus = setup.bus();
        try {
            PartsSetup shared = new PartsSetup(setup, maxStates, progress);
            if (BusGraph.loopNodes(bus).isEmpty()) proveTree(shared, progress);
            else proveLoops(shared);
            states = OptionalInt.of(shared.states());
        } catch (Doubt doubt) {
            doubts.add(String.valueOf(doubt.getMessage()));
            suspects.addAll(bus.links(doubt.node));
        }
    }

    /** No node on a loop may speak, so each hears nothing from the next. */
    private void proveLoops(PartsSetup shared) {
        BitSet onLoop = BusGraph.loopNodes(bus);
        int alarmTicks = 0;
        for (int node : onLoop.stream().toArray()) {
            NodePart part = part(shared, node, Optional.empty(), link -> onLoop.get(link.peer()));
            if (!part.resting.keySet().stream()
                    .allMatch(state -> state.phy().shown().loop()))
                throw part.doubt("can come to rest without its Loop flag");
            alarms |= part.standInsAlarm();
            alarmTicks = part.resting.values().stream().reduce(alarmTicks, Math::max);
        }
        if (alarmTicks + setup.grid().longestSpreadTicks() + 1 >= StateTimeout.ticksOf(rules()))
            doubts.add("MAX_ARB_STATE_TIME may reset the bus before the loop is found");
    }

    private void proveTree(PartsSetup shared, IntConsumer progress) {
        BitSet mayBeRoot = new BitSet();
        Map<Object, Boolean> isCentre = new HashMap<>();
        for (int node = 0; node < bus.size(); node++) {
            NodePart part = part(shared, node, Optional.empty(), link -> false);
            if (!part.resting.isEmpty()) throw part.doubt("can come to rest in silence");
            mayBeRoot.set(node, isCentre.computeIfAbsent(part, key -> centres.addRoot(part)));
        }
        for (Link cable : bus.cables()) {
            List<Subtree> sides = List.of(subtree(shared, cable), subtree(shared, cable.reversed()));
            if (!isCentre.computeIfAbsent(Set.copyOf(sides), key -> centres.addClash(sides.get(0), sides.get(1))))
                continue;
            mayBeRoot.set(cable.node());
            mayBeRoot.set(cable.peer());
        }
        FoldedModel folded = centres.folded();
        StateSpace space = explore(folded, shared, progress);
        centres.checkStates();
        alarms = centres.parts().anyMatch(NodePart::alarms);
        Stream<long[]> ends = space.deadEnds().stream().mapToObj(space::state);
        ends.filter(end -> !centres.isElected(end)).forEach(end -> suspects.add(cableOf(end)));
        if (!suspects.isEmpty()) {
            doubts.add("the handshake may fail on " + Words.list(suspects, bus::describe));
            return;
        }
        Optional<StateTimeout> timeout = StateTimeout.of(setup, rules());
        elections =
                new Elections(folded, space, space.deadEnds(), centres.chances, timeout, RootChances.among(mayBeRoot));
    }

    private StateSpace explore(FoldedModel folded, PartsSetup shared, IntConsumer progress) {
        try {
            StateSpace space =
                    StateSpace.explore(folded, shared.statesLeft(), count -> progress.accept(shared.states() + count));
            shared.count(space.size());
            return space;
        } catch (Reduction.DoesNotApply e) {
            centres.checkStates();
            throw e;
        }
    }

    /** The cable of a state's centre, or for a single node one of its cables. */
    private Link cableOf(long[] state) {
        NodePart part = centres.parts(state).get(0);
        return part.up.orElse(bus.links(part.node).get(0));
    }

    /** What the peer of a link hears on it. */
    private Subtree subtree(PartsSetup shared, Link up) {
        Subtree known = behind.get(up);
        if (known != null) return known;
        Subtree subtree =
                subtrees.computeIfAbsent(part(shared, up.node(), Optional.of(up), link -> false), Subtree::new);
        behind.put(up, subtree);
        return subtree;
    }

    private NodePart part(PartsSetup shared, int node, Optional<Link> up, Predicate<Link> silent) {
        Map<Integer, StandIn> standIns = new TreeMap<>();
        for (Link link : bus.links(node)) {
            if (silent.test(link)) standIns.put(link.port(), StandIn.silent(shared.resetEndHeard(link)));
            else if (!up.equals(Optional.of(link))) standIns.put(link.port(), subtree(shared, link.reversed()).standIn);
        }
        boolean portsAlike = new PhyRunner(setup, node, Set.of()).treatsPortsAlike();
        if (portsAlike)
            StandIn.inKinds(standIns).forEach((merged, ports) -> ports.forEach(port -> standIns.put(port, merged)));
        Object traits = portsAlike ? EqualLeaves.traits(bus.nodes().get(node)) : List.of(node, up);
        TickGrid grid = setup.grid();
        Optional<List<TickRange>> upward =
                up.map(link -> List.of(shared.skew(link), grid.latency(link), grid.latency(link.reversed())));
        Map<StandIn, Long> counts = new HashMap<>();
        standIns.values().forEach(standIn -> counts.merge(standIn, 1L, Long::sum));
        Kind kind = new Kind(traits, upward, counts);
        return parts.computeIfAbsent(kind, key -> NodePart.of(shared, node, up, standIns, portsAlike));
    }

    private List<NodeRules> rules() {
        return parts.values().stream().map(part -> part.rules).toList();
    }

    /** Present for a tree in which every run that ends elects a root. */
    Optional<Elections> elections() {
        return Optional.ofNullable(elections);
    }

    /** Whether a node off every loop may set its Loop flag. */
    boolean alarms() {
        return alarms;
    }

    /** The cable on which some timing may put the election off for ever, at a chance of the fast wait. */
    Optional<Link> endlessContention(double pFast) {
        Elections known = elections;
        if (known == null) return Optional.empty();
        Function<Lasso, Link> cable =
                run -> cableOf(known.space().state(run.loop().get(0).from()));
        return endless.computeIfAbsent(
                Bounds.standingFor(pFast), chance -> known.endlessRun(chance).map(cable));
    }

    boolean proves(Property property, double pFast) {
        if (!doubts.isEmpty() || (property == Property.NO_FALSE_LOOP && alarms)) return false;
        return !property.isBrokenByEndlessRun() || endlessContention(pFast).isEmpty();
    }

    /** Empty if a node's doubt cut the exploration short. */
    OptionalInt states() {
        return states;
    }
}
