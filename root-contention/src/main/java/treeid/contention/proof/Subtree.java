package treeid.contention.proof;

import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import treeid.phy.TickRange;
import treeid.phy.Tx;
import treeid.phy.bus.Link;

/** A node and all behind it, as its upward peer hears them. The node's part is followed on from its asking until it lets go. */
final class Subtree {
    final NodePart part;
    final Link up;
    final StandIn standIn;

    /** For each state in which it has just asked: its states after each further tick without an answer, until nothing changes. */
    private final Map<NodeState, List<Set<NodeState>>> waiting = new LinkedHashMap<>();

    private final TickRange latency;

    /** @throws Doubt unless the node asks, waits for the answer, lets go and is done */
    Subtree(NodePart part) {
        this.part = part;
        up = part.up.orElseThrow();
        latency = part.parts.setup.grid().latency(up);
        if (!part.resting.isEmpty()) throw part.doubt("can come to rest without having asked");
        part.answering.keySet().forEach(asking -> waiting.put(asking, waitingFrom(asking)));
        TickRange letGo = letGoTicks().plus(latency);
        standIn = new StandIn(part.parts.resetEndHeard(up.reversed()), asksHeard(), letGo, part.alarms());
    }

    /** Its states some ticks after it has asked, if that is no longer than a latency. */
    Set<NodeState> waiting(NodeState asking, int ticks) {
        return Objects.requireNonNull(waiting.get(asking)).get(ticks);
    }

    private List<Set<NodeState>> waitingFrom(NodeState asking) {
        List<Set<NodeState>> byTick = new ArrayList<>();
        for (Set<NodeState> states = Set.of(asking); ; states = next(states)) {
            states.forEach(this::checkAsking);
            byTick.add(states);
            if (byTick.size() > latency.max() && states.stream().noneMatch(NodeState::active)) return byTick;
        }
    }

    /** How long after the peer's answer the node lets go. The peer may answer at any time once it has heard the node ask. */
    private TickRange letGoTicks() {
        Set<NodeState> states = waiting.values().stream()
                .flatMap(byTick -> byTick.stream().skip(latency.min()))
                .flatMap(Set::stream)
                .map(state -> part.rules.sent(state, up.port(), Tx.CHILD_NOTIFY, 0))
                .collect(Collectors.toCollection(LinkedHashSet::new));
        IntSummaryStatistics ticks = new IntSummaryStatistics();
        for (int tick = 1; !states.isEmpty(); tick++) {
            states = next(states);
            List<NodeState> done = states.stream()
                    .filter(state -> state.phy().drives().at(up.port()) == Tx.IDLE)
                    .toList();
            done.forEach(this::checkDone);
            done.forEach(states::remove);
            if (!done.isEmpty()) ticks.accept(tick);
            states.forEach(this::checkAsking);
            if (!states.stream().allMatch(NodeState::active)) throw part.doubt("can come to rest without letting go");
        }
        return new TickRange(ticks.getMin(), ticks.getMax());
    }

    private Set<NodeState> next(Set<NodeState> states) {
        part.parts.count(states.size());
        Set<NodeState> next = new LinkedHashSet<>();
        for (NodeState state : states) part.rules.moves(state).forEach(move -> next.add(move.to()));
        return next;
    }

    private void checkAsking(NodeState state) {
        part.checkAnswered(state);
        if (state.pending() == NodeState.Pending.THROW
                || state.phy().drives().at(up.port()) != Tx.PARENT_NOTIFY
                || state.phy().shown().claimsRoot()) throw part.doubt("does not go on asking until it is answered");
    }

    /** Once the node has let go, its peer may hold the answer or drop it. */
    private void checkDone(NodeState state) {
        part.checkAnswered(state);
        Predicate<Tx> ignores =
                heard -> part.rules.runner.leadsTo(state.phy(), state.heard().with(1 << up.port(), heard), state.phy());
        boolean staysSo = !state.active() && ignores.test(Tx.IDLE) && ignores.test(Tx.CHILD_NOTIFY);
        if (!part.isDone(state, false) || !staysSo) throw part.doubt("lets go before it is done as a child");
    }

    private NavigableMap<Integer, TickRange> asksHeard() {
        NavigableMap<Integer, TickRange> asks = new TreeMap<>();
        for (Map<Integer, NodePart.Runs> byTick : part.answering.values())
            byTick.forEach((tick, runs) -> {
                for (int skew = runs.skewTicks().min(); skew <= runs.skewTicks().max(); skew++) {
                    for (int ticks = latency.min(); ticks <= latency.max(); ticks++)
                        asks.merge(tick - skew + ticks, runs.ageTicks().plus(ticks), TickRange::span);
                }
            });
        return asks;
    }
}
