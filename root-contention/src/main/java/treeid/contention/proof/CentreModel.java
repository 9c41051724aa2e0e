package treeid.contention.proof;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import treeid.check.Model.Moves;
import treeid.contention.proof.NodeTable.Cell;
import treeid.phy.TickRange;
import treeid.phy.Tx;
import treeid.phy.bus.Link;

/**
 * The ends of all runs of a tree, as one Markov decision process. Each run has a centre: a node that all its neighbours have asked, or a cable whose two
 * ends have asked each other. The nodes of the centre are real, and their stand-ins have only to let go.
 */
final class CentreModel {
    /** One node or two. */
    private record Centre(List<NodePart> parts, Lockstep moves) {}

    final Chances chances = new Chances();

    private final List<Centre> centres = new ArrayList<>();
    private final List<FoldedModel.Entry> entries = new ArrayList<>();

    /** Says whether the node can be a centre. */
    boolean addRoot(NodePart part) {
        if (part.answering.isEmpty()) return false;
        int centre = add(List.of(part));
        part.answering.forEach((state, byTick) -> {
            Stream<TickRange> ages = byTick.values().stream().map(NodePart.Runs::ageTicks);
            enter(centre, List.of(state), ages.reduce(TickRange::span).orElseThrow());
        });
        return true;
    }

    /** Says whether the cable between two subtrees can be a centre. */
    boolean addClash(Subtree one, Subtree other) {
        Map<List<NodeState>, TickRange> ages = clashes(one, other);
        clashes(other, one)
                .forEach((states, age) -> ages.merge(List.of(states.get(1), states.get(0)), age, TickRange::span));
        if (ages.isEmpty()) return false;
        int centre = add(List.of(one.part, other.part));
        ages.forEach((states, age) -> enter(centre, states, age));
        return true;
    }

    /** The states in which the second node has just asked, before the notify of the first has reached it. */
    private static Map<List<NodeState>, TickRange> clashes(Subtree first, Subtree second) {
        Map<List<NodeState>, TickRange> ages = new LinkedHashMap<>();
        int latestTicks = first.part.parts.setup.grid().latency(first.up).max();
        first.part.answering.forEach((firstState, firstRuns) ->
                second.part.answering.forEach((secondState, secondRuns) -> {
                    for (int apart = 0; apart < latestTicks; apart++) {
                        TickRange age = ageAtClash(firstRuns, secondRuns, apart);
                        if (age == null) continue;
                        NodeState later =
                                second.part.rules.sent(secondState, second.up.port(), Tx.PARENT_NOTIFY, apart);
                        for (NodeState waiting : first.waiting(firstState, apart)) {
                            NodeState earlier = first.part.rules.sent(waiting, first.up.port(), Tx.PARENT_NOTIFY, 0);
                            ages.merge(List.of(earlier, later), age, TickRange::span);
                        }
                    }
                }));
        return ages;
    }

    /** Null if the second cannot ask so many ticks after the first. Each counts ticks from its own reset, so they must agree on the skew. */
    private static @Nullable TickRange ageAtClash(
            Map<Integer, NodePart.Runs> first, Map<Integer, NodePart.Runs> second, int apartTicks) {
        TickRange ages = null;
        for (Map.Entry<Integer, NodePart.Runs> ask : first.entrySet()) {
            NodePart.Runs own = ask.getValue();
            for (int skew = own.skewTicks().min(); skew <= own.skewTicks().max(); skew++) {
                NodePart.Runs peer = second.get(ask.getKey() + apartTicks - skew);
                if (peer == null || !peer.skewTicks().contains(-skew)) continue;
                TickRange age = own.ageTicks().plus(apartTicks).atLeast(peer.ageTicks());
                ages = ages == null ? age : ages.span(age);
            }
        }
        return ages;
    }

    private int add(List<NodePart> parts) {
        @Nullable Link[][] links = new Link[parts.size()][];
        Draws[] draws = new Draws[parts.size()];
        for (int at = 0; at < parts.size(); at++) {
            NodePart part = parts.get(at);
            draws[at] = Draws.of(part.parts.setup.bus(), part.node, chances);
            links[at] = new Link[part.rules.portCount()];
            if (part.up.isEmpty()) continue;
            Link up = part.up.get();
            int peerPort = parts.get(1 - at).up.orElseThrow().port();
            links[at][up.port()] = new Link(at, up.port(), 1 - at, peerPort, up.delays());
        }

        centres.add(new Centre(parts, new Lockstep(draws, links, (from, to) -> NodeState.UNBOUNDED)));
        return centres.size() - 1;
    }

    private void enter(int centre, List<NodeState> states, TickRange ageTicks) {
        Cell[] cells = new Cell[states.size()];
        Arrays.setAll(cells, at -> centres.get(centre).parts().get(at).table.cell(states.get(at)));
        entries.add(new FoldedModel.Entry(pack(centre, cells), ageTicks.min(), ageTicks.max()));
    }

    FoldedModel folded() {
        return new FoldedModel(this::expand, 1, entries);
    }

    private void expand(long[] state, Moves out) {
        int centre = centreNumber(state);
        Lockstep.Branches packing = (chanceIndex, next, begun) -> out.branch(chanceIndex, pack(centre, next));
        centres.get(centre).moves().successors(cells(state), true, out::choice, packing);
    }

    /** @throws Doubt if a node has left a stand-in without its answer */
    void checkStates() {
        parts().forEach(part -> part.table.states().forEach(part::checkAnswered));
    }

    /** Whether all are done, with one root. */
    boolean isElected(long[] state) {
        List<NodePart> parts = parts(state);
        Cell[] cells = cells(state);
        return IntStream.range(0, cells.length)
                .anyMatch(root -> IntStream.range(0, cells.length)
                        .allMatch(at -> parts.get(at).isDone(cells[at].state, at == root)));
    }

    /** Those of all centres. */
    Stream<NodePart> parts() {
        return centres.stream().flatMap(centre -> centre.parts().stream()).distinct();
    }

    List<NodePart> parts(long[] state) {
        return centres.get(centreNumber(state)).parts();
    }

    private static int centreNumber(long[] state) {
        return (int) (state[0] >>> (2 * NodeTable.BITS));
    }

    private static long[] pack(int centre, Cell[] cells) {
        long word = (long) centre << (2 * NodeTable.BITS);
        for (int at = 0; at < cells.length; at++) word |= cells[at].bitsAt(at);
        return new long[] {word};
    }

    private Cell[] cells(long[] state) {
        List<NodePart> parts = parts(state);
        Cell[] cells = new Cell[parts.size()];
        Arrays.setAll(cells, at -> parts.get(at).table.cellIn(state[0], at));
        return cells;
    }
}
