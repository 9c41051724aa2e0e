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
    /** One node or two, and the tables that number their states. */
    record Centre(List<NodePart> parts, List<NodeTable> tables, Lockstep moves) {}

    private static final int CELL_MASK = (1 << NodeTable.BITS) - 1;

    final Chances chances = new Chances();

    private final List<Centre> centres = new ArrayList<>();
    private final List<FoldedModel.Entry> entries = new ArrayList<>();
    private final Map<NodePart, NodeTable> tables = new LinkedHashMap<>();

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
                        for (NodeState earlier : first.waiting(firstState, apart))
                            ages.merge(
                                    List.of(first.part.rules.sent(earlier, first.up.port(), Tx.PARENT_NOTIFY), later),
                                    age,
                                    TickRange::span);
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
        List<NodeTable> own = parts.stream()
                .map(part -> tables.computeIfAbsent(part, key -> new NodeTable(part.rules)))
                .toList();
        centres.add(new Centre(parts, own, new Lockstep(draws, links, (from, to) -> NodeState.UNBOUNDED)));
        return centres.size() - 1;
    }

    private void enter(int centre, List<NodeState> states, TickRange ageTicks) {
        Cell[] cells = new Cell[states.size()];
        Arrays.setAll(cells, at -> centres.get(centre).tables().get(at).cell(states.get(at)));
        entries.add(new FoldedModel.Entry(pack(centre, cells), ageTicks.min(), ageTicks.max()));
    }

    FoldedModel folded() {
        return new FoldedModel(this::expand, 1, entries);
    }

    private void expand(long[] state, Moves out) {
        centre(state).moves().successors(cells(state), true, new Lockstep.Successors() {
            @Override
            public void choice(int label) {
                out.choice(label);
            }

            @Override
            public void branch(int chanceIndex, Cell[] cells, boolean begun) {
                out.branch(chanceIndex, pack(centreNumber(state), cells));
            }
        });
    }

    /** @throws Doubt if a node has left a stand-in without its answer */
    void checkStates() {
        tables.forEach((part, table) -> table.states().forEach(part::checkAnswered));
    }

    /** Whether all are done, with one root. */
    boolean isElected(long[] state) {
        List<NodePart> parts = centre(state).parts();
        Cell[] cells = cells(state);
        return IntStream.range(0, cells.length)
                .anyMatch(root -> IntStream.range(0, cells.length)
                        .allMatch(at -> parts.get(at).isDone(cells[at].state, at == root)));
    }

    List<Centre> centres() {
        return centres;
    }

    Centre centre(long[] state) {
        return centres.get(centreNumber(state));
    }

    private static int centreNumber(long[] state) {
        return (int) (state[0] >>> (2 * NodeTable.BITS));
    }

    private static long[] pack(int centre, Cell[] cells) {
        long word = (long) centre << (2 * NodeTable.BITS);
        for (int at = 0; at < cells.length; at++) word |= (long) cells[at].number << (at * NodeTable.BITS);
        return new long[] {word};
    }

    private Cell[] cells(long[] state) {
        List<NodeTable> own = centre(state).tables();
        Cell[] cells = new Cell[own.size()];
        Arrays.setAll(cells, at -> own.get(at).cell((int) (state[0] >>> (at * NodeTable.BITS)) & CELL_MASK));
        return cells;
    }
}
