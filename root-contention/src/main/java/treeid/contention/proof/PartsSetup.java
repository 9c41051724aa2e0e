package treeid.contention.proof;

import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import treeid.contention.analysis.LimitException;
import treeid.phy.TickRange;
import treeid.phy.bus.Bus;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Link;
import treeid.phy.bus.NodeSettings;
import treeid.support.DisjointSets;
import treeid.support.Words;

/** What the parts of one bus share: how the resets of neighbours lie to each other, and the count of states. */
final class PartsSetup {
    final ProofSetup setup;

    /** When a reset ends, from the tick at which it has counted to its end. */
    final TickRange resetEnd;

    private final int maxStates;
    private final IntConsumer progress;
    private int states;

    /** @throws Doubt if a node's reset is not plain enough for the resets' ends to stand for all starts */
    PartsSetup(ProofSetup setup, int maxStates, IntConsumer progress) {
        this.setup = setup;
        this.maxStates = maxStates;
        this.progress = progress;

        List<NodeRules> nodes = IntStream.range(0, setup.bus().size())
                .mapToObj(node -> new NodeRules(setup, node, Set.of(), List.of()))
                .toList();
        OptionalInt resetTicks = ResetEnds.commonTicks(nodes, setup.grid().longestSpreadTicks());
        String clause =
                "and the other nodes do not all answer a reset as they start one, and then ignore their lines for equally long";
        if (resetTicks.isEmpty()) throw new Doubt(setup.bus(), 0, clause);
        resetEnd = new TickRange(0, setup.grid().stretch(resetTicks.getAsInt()));
    }

    /** How much later the peer's reset begins than the node's own. */
    TickRange skew(Link link) {
        TickRange out = setup.grid().latency(link);
        TickRange back = setup.grid().latency(link.reversed());
        TickRange any = new TickRange(-back.max(), out.max());
        if (setup.start() == BusSettings.Start.ANY) return any;
        if (!hasInitiatorBehind(link)) return out;
        if (!hasInitiatorBehind(link.reversed())) return back.negated();
        return any.within(new TickRange(-latestStart(link.node()), latestStart(link.peer())));
    }

    /** Whether a reset can come to the peer by another cable, or begin there. */
    private boolean hasInitiatorBehind(Link link) {
        Bus bus = setup.bus();
        DisjointSets sides = new DisjointSets(bus.size());
        for (Link cable : bus.cables()) {
            if (!cable.equals(link) && !cable.equals(link.reversed())) sides.join(cable.node(), cable.peer());
        }
        return initiators().anyMatch(node -> sides.find(node) == sides.find(link.peer()));
    }

    private int latestStart(int node) {
        IntStream arrivals = initiators().map(initiator -> setup.grid().spreadTicks(initiator, node));
        return arrivals.min().orElseThrow();
    }

    private IntStream initiators() {
        return setup.bus().nodes().stream()
                .filter(NodeSettings::alwaysInitiates)
                .mapToInt(NodeSettings::index);
    }

    /** When the node hears its peer's reset end. */
    TickRange resetEndHeard(Link link) {
        return skew(link).plus(resetEnd).plus(setup.grid().latency(link.reversed()));
    }

    /** @throws LimitException if that makes too many */
    void count(int more) {
        if (more > maxStates - states)
            throw new LimitException("the parts have over " + Words.count(maxStates, "state"));
        states += more;
        progress.accept(states);
    }

    int states() {
        return states;
    }

    int statesLeft() {
        return maxStates - states;
    }
}
