package treeid.contention.proof;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import treeid.contention.proof.NodeState.Change;
import treeid.phy.Lines;
import treeid.phy.PhyState;
import treeid.phy.TickRange;
import treeid.phy.Tx;
import treeid.phy.bus.Link;
import treeid.support.Lists;

/**
 * One real node among stand-ins, in every timing from the end of its reset until it first speaks: it asks or answers. One port
 * may lead upward in place of a stand-in. The peer there ends its reset, and says nothing.
 */
final class NodePart {
    /**
     * What is known of the runs that reach a state at one tick.
     *
     * @param ageTicks since the first entry to T0 of this node, or of one behind a stand-in that has asked; negative before
     * @param skewTicks how much later than this node's the reset of the upward peer began
     */
    record Runs(TickRange ageTicks, TickRange skewTicks) {
        Runs or(Runs other) {
            return new Runs(ageTicks.span(other.ageTicks), skewTicks.span(other.skewTicks));
        }
    }

    private static final TickRange BEFORE_T0 = new TickRange(Integer.MIN_VALUE / 2, Integer.MIN_VALUE / 2);
    private static final TickRange ZERO = new TickRange(0, 0);

    final PartsSetup parts;
    final int node;
    final Optional<Link> up;
    final NodeRules rules;

    /** Numbers its states in the centres that it belongs to. */
    final NodeTable table;

    /** The states in which it has just answered all its stand-ins, each with the ticks at which it can. */
    final Map<NodeState, Map<Integer, Runs>> answering = new LinkedHashMap<>();

    /** The states in which it comes to rest without a word, each with the latest tick. */
    final Map<NodeState, Integer> resting = new LinkedHashMap<>();

    private final Map<Integer, StandIn> standIns = new TreeMap<>();
    private final List<List<Integer>> kinds;
    private final NavigableMap<Integer, Map<NodeState, Runs>> agenda = new TreeMap<>();
    private boolean alarms;

    private NodePart(
            PartsSetup parts,
            int node,
            Optional<Link> up,
            Map<Integer, StandIn> given,
            boolean portsAlike,
            Set<Reduction> reductions) {
        this.parts = parts;
        this.node = node;
        this.up = up;
        standIns.putAll(given);
        Function<Integer, Object> kind = port -> portsAlike ? Objects.requireNonNull(given.get(port)) : port;
        kinds = List.copyOf(Lists.grouped(given.keySet(), kind).values());
        rules = new NodeRules(parts.setup, node, reductions, kinds);
        table = new NodeTable(rules);
        explore();
    }

    /** @throws Doubt if the node does what its neighbours' parts do not reckon with */
    static NodePart of(
            PartsSetup parts, int node, Optional<Link> up, Map<Integer, StandIn> standIns, boolean portsAlike) {
        Set<Reduction> sound = EnumSet.of(Reduction.LATE_DELIVERY, Reduction.STATE_TIMEOUTS);
        Set<Reduction> hoped = EnumSet.of(Reduction.LATE_DELIVERY, Reduction.STATE_TIMEOUTS, Reduction.LONG_TIMERS);
        try {
            return new NodePart(parts, node, up, standIns, portsAlike, hoped);
        } catch (Reduction.DoesNotApply e) {
            return new NodePart(parts, node, up, standIns, portsAlike, sound);
        }
    }

    private void explore() {
        Stream<TickRange> endsHeard = parts.setup.bus().links(node).stream().map(parts::resetEndHeard);
        int firstTick = endsHeard.mapToInt(TickRange::min).reduce(-1, Math::min) - 1;
        List<Change> inbound = new ArrayList<>();
        standIns.forEach((port, standIn) -> inbound.addAll(standIn.changes(port, firstTick)));
        up.ifPresent(link -> {
            TickRange heard = parts.resetEndHeard(link);
            inbound.add(new Change(link.port(), Tx.IDLE, heard.min(), heard.max(), true).later(firstTick));
        });
        NodeState first = ResetEnds.endingIn(rules, -firstTick).withInbound(inbound);
        agenda.put(
                firstTick, Map.of(first, new Runs(BEFORE_T0, up.map(parts::skew).orElse(ZERO))));
        while (!agenda.isEmpty()) {
            Map.Entry<Integer, Map<NodeState, Runs>> due = agenda.pollFirstEntry();
            parts.count(due.getValue().size());
            due.getValue().forEach((state, runs) -> expand(due.getKey(), state, runs));
        }
    }

    private void expand(int tick, NodeState state, Runs runs) {
        int ticks = rules.quietTicks(state);
        // A frozen timer began after tick 0, so it cannot have ended before the tick that it has still to count.
        if (state.phy().frozen() && state.phy().busy() && state.phy().wakeTicks() <= (long) tick + ticks + 1)
            throw new Reduction.DoesNotApply(Reduction.LONG_TIMERS);
        if (ticks == NodeState.UNBOUNDED) {
            resting.merge(state, tick, Math::max);
            return;
        }
        for (NodeRules.Move move : rules.moves(rules.aged(state, ticks - 1)))
            after(state, move.to(), tick + ticks, new Runs(runs.ageTicks().plus(ticks), runs.skewTicks()))
                    .ifPresent(next -> reach(tick + ticks, move.to(), next));
    }

    /** Takes in what arrives in one move. Empty if a stand-in cannot ask at that tick. */
    private Optional<Runs> after(NodeState from, NodeState to, int tick, Runs runs) {
        TickRange age =
                to.phy().state() == PhyState.T0_TREE_ID_START ? runs.ageTicks().atLeast(ZERO) : runs.ageTicks();
        for (List<Integer> ports : kinds) {
            if (asksToCome(from, ports) == asksToCome(to, ports)) continue;
            TickRange behind =
                    Objects.requireNonNull(standIns.get(ports.get(0))).asks().get(tick);
            if (behind == null) return Optional.empty();
            age = age.atLeast(behind);
        }
        Link link = up.orElse(null);
        if (link == null || from.heard().at(link.port()) == to.heard().at(link.port()))
            return Optional.of(new Runs(age, runs.skewTicks()));
        TickRange lag = parts.resetEnd.plus(parts.setup.grid().latency(link.reversed()));
        return Optional.of(new Runs(age, runs.skewTicks().within(lag.negated().plus(tick))));
    }

    private static int asksToCome(NodeState state, List<Integer> ports) {
        int count = 0;
        for (Change change : state.inbound()) count += change.timed() && ports.contains(change.port()) ? 1 : 0;
        return count;
    }

    private void reach(int tick, NodeState state, Runs runs) {
        PhyImage phy = state.phy();
        alarms |= phy.shown().loop();
        if (state.pending() == NodeState.Pending.THROW) throw doubt("throws a coin before it has asked");
        boolean resetting = phy.drives().equals(ResetEnds.allResetting(rules));
        if (resetting ? tick >= parts.resetEnd.max() : tick < parts.resetEnd.min())
            throw doubt("does not end its reset on time");
        if (!resetting && !phy.drives().equals(Lines.IDLE)) speaks(tick, state, runs);
        else if (phy.shown().claimsRoot() || (phy.frozen() && !phy.busy())) throw doubt("leaves T0 without a word");
        else agenda.computeIfAbsent(tick, key -> new LinkedHashMap<>()).merge(state, runs, Runs::or);
    }

    private void speaks(int tick, NodeState state, Runs runs) {
        Lines drives = state.phy().drives();
        List<Integer> asked = standIns.keySet().stream()
                .filter(port -> drives.at(port) == Tx.PARENT_NOTIFY)
                .toList();
        // The run goes on in the parts of the cable on which the node has asked.
        if (up.isEmpty() && !asked.isEmpty() && asked.stream().allMatch(port -> asksToCome(state, List.of(port)) > 0))
            return;
        Lines expected =
                Lines.IDLE.with(rules.runner.connected(), Tx.CHILD_NOTIFY).with(upMask(), Tx.PARENT_NOTIFY);
        if (!drives.equals(expected)
                || !state.inbound().isEmpty()
                || standIns.values().stream().anyMatch(standIn -> standIn.asks().isEmpty())
                || runs.ageTicks().min() < 0)
            throw doubt("speaks otherwise than by answering all that have asked, and asking the one that has not");
        List<Change> letGo = new ArrayList<>();
        standIns.forEach((port, standIn) -> letGo.add(
                new Change(port, Tx.IDLE, standIn.letGo().min(), standIn.letGo().max(), false)));
        answering
                .computeIfAbsent(state.withInbound(letGo), key -> new TreeMap<>())
                .merge(tick, runs, Runs::or);
    }

    /** Checks a state that follows the node's answer: each stand-in goes on hearing it until it has let go. */
    void checkAnswered(NodeState state) {
        alarms |= state.phy().shown().loop();
        if (state.phy().frozen() && state.phy().busy()) throw doubt("runs a long timer after it has answered");
        for (int port : standIns.keySet()) {
            Tx drive = state.phy().drives().at(port);
            if (drive != Tx.CHILD_NOTIFY
                    && (drive != Tx.IDLE || !state.inbound(port).isEmpty()))
                throw doubt("does not hold its answer until the child has let go");
        }
    }

    /** Whether it is in S0 as root or as its upward peer's child, with all its stand-ins as children that have let go. */
    boolean isDone(NodeState state, boolean asRoot) {
        PhyImage.Shown shown = state.phy().shown();
        int parents = asRoot ? 0 : upMask();
        return shown.state().followsTreeIdentify()
                && shown.parents() == parents
                && shown.children() == (rules.runner.connected() & ~parents)
                && state.inbound().stream().noneMatch(change -> standIns.containsKey(change.port()));
    }

    /** Whether the node, or one behind a stand-in, may set its Loop flag in the states that have been checked. */
    boolean alarms() {
        return alarms || standInsAlarm();
    }

    boolean standInsAlarm() {
        return standIns.values().stream().anyMatch(StandIn::alarms);
    }

    private int upMask() {
        return up.map(link -> 1 << link.port()).orElse(0);
    }

    Doubt doubt(String clause) {
        return new Doubt(parts.setup.bus(), node, clause);
    }
}
