package treeid.contention.proof;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import treeid.check.Model;
import treeid.contention.proof.NodeTable.Cell;
import treeid.phy.Lines;
import treeid.phy.Tx;
import treeid.phy.bus.Bus;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Link;

/**
 * A bus as a Markov decision process. A state is a number for each node, and whether some node has entered T0.
 */
final class BusModel implements Model {
    private static final int NODES_IN_A_WORD = 3;
    private static final long BEGUN = Long.MIN_VALUE;

    final ProofSetup setup;
    final Chances chances = new Chances();

    final Lockstep moves;

    /** What each reset counts, if the model begins as the first one ends. */
    final OptionalInt skippedResetTicks;

    private final List<EqualLeaves> equalLeaves;
    private final NodeTable[] tables;

    private final long[] packed;

    BusModel(ProofSetup setup, Set<Reduction> reductions) {
        this.setup = setup;
        Bus bus = setup.bus();
        int size = bus.size();
        Link[][] links = new Link[size][];
        tables = new NodeTable[size];
        Draws[] draws = new Draws[size];
        for (int node = 0; node < size; node++) {
            links[node] = new Link[bus.nodes().get(node).portCount()];
            for (Link link : bus.links(node)) links[node][link.port()] = link;
            tables[node] = new NodeTable(new NodeRules(setup, node, reductions, List.of()));
            draws[node] = Draws.of(bus, node, chances);
        }
        IntPredicate alike = node -> tables[node].rules.runner.treatsPortsAlike();
        equalLeaves = new ArrayList<>(reductions.contains(Reduction.EQUAL_LEAVES) ? EqualLeaves.of(setup) : List.of());
        equalLeaves.removeIf(
                group -> !alike.test(group.hub()) || !group.leaves().allMatch(alike));
        equalLeaves.forEach(group -> group.leaves()
                .forEach(leaf -> tables[leaf] = tables[group.links().get(0).peer()]));

        skippedResetTicks = setup.start() == BusSettings.Start.ANY && reductions.contains(Reduction.RESET_ENDS)
                ? ResetEnds.commonTicks(rules(), setup.grid().longestSpreadTicks())
                : OptionalInt.empty();
        // The other node's clock may be the slower.
        int stretch = setup.grid().stretch(skippedResetTicks.orElse(0));
        moves = new Lockstep(draws, links, (from, to) -> setup.grid().spreadTicks(from, to) + stretch);
        packed = new long[(size + NODES_IN_A_WORD - 1) / NODES_IN_A_WORD];
    }

    @Override
    public long[] initial() {
        return pack(initialCells(), false).clone();
    }

    Cell[] initialCells() {
        Cell[] cells = new Cell[tables.length];
        Arrays.setAll(cells, node -> tables[node].cell(initialState(node)));
        for (int node = 0; node < cells.length && skippedResetTicks.isEmpty(); node++) {
            for (Link link : setup.bus().links(node)) {
                Tx drive = cells[node].phy().drives().at(link.port());
                if (drive != Tx.IDLE) cells[link.peer()] = cells[link.peer()].sent(link.peerPort(), drive);
            }
        }
        return cells;
    }

    private NodeState initialState(int node) {
        NodeRules rules = tables[node].rules;
        List<Integer> pinnedEnds = setup.resetEndTicks();
        if (skippedResetTicks.isPresent()) {
            if (!pinnedEnds.isEmpty()) return ResetEnds.endingIn(rules, pinnedEnds.get(node));
            NodeState ending = ResetEnds.endingIn(rules, 1);
            return NodeState.of(ending.phy().withSlack(0), ending.heard(), NodeState.Pending.RESET_END);
        }
        boolean free = setup.start() == BusSettings.Start.ANY && tables.length > 1;
        if (free && pinnedEnds.isEmpty())
            return NodeState.of(rules.runner.poweredUp(false), Lines.IDLE, NodeState.Pending.START);
        boolean initiator = free
                ? pinnedEnds.get(node).equals(Collections.min(pinnedEnds))
                : setup.bus().nodes().get(node).alwaysInitiates();
        return NodeState.of(rules.runner.poweredUp(initiator), Lines.IDLE, NodeState.Pending.NOTHING);
    }

    @Override
    public void expand(long[] state, Moves out) {
        Lockstep.Branches packing = (chanceIndex, next, begun) -> out.branch(chanceIndex, pack(next, begun));
        moves.successors(cells(state), hasBegun(state), out::choice, packing);
    }

    /** Sorts equal leaves first. The words are good until the next call. */
    long[] pack(Cell[] given, boolean begun) {
        Cell[] cells = equalLeaves.isEmpty() ? given : given.clone();
        for (EqualLeaves group : equalLeaves) group.sort(cells);
        Arrays.fill(packed, 0);
        for (int node = 0; node < cells.length; node++)
            packed[node / NODES_IN_A_WORD] |= cells[node].bitsAt(node % NODES_IN_A_WORD);
        if (begun) packed[0] |= BEGUN;
        return packed;
    }

    Cell[] cells(long[] state) {
        Cell[] cells = new Cell[tables.length];
        for (int node = 0; node < cells.length; node++)
            cells[node] = tables[node].cellIn(state[node / NODES_IN_A_WORD], node % NODES_IN_A_WORD);
        return cells;
    }

    /** A node, and the leaves that may change places with it. */
    Set<Integer> equalsOf(int node) {
        for (EqualLeaves group : equalLeaves) {
            if (group.leaves().anyMatch(leaf -> leaf == node))
                return group.leaves().boxed().collect(Collectors.toSet());
        }
        return Set.of(node);
    }

    static boolean hasBegun(long[] state) {
        return state[0] < 0;
    }

    int wordCount() {
        return packed.length;
    }

    /** All that any node's PHY has been in. */
    Stream<PhyImage> images() {
        return rules().stream().flatMap(node -> node.runner.images());
    }

    List<NodeRules> rules() {
        return Arrays.stream(tables).map(table -> table.rules).toList();
    }
}
