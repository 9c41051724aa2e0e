package treeid.contention.proof;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import treeid.check.Model;
import treeid.contention.proof.NodeTable.Cell;
import treeid.contention.proof.NodeTable.Option;
import treeid.phy.PhyState;
import treeid.phy.Tx;
import treeid.phy.bus.Bus;
import treeid.phy.bus.Link;

/**
 * A bus as a Markov decision process. A state is a number for each node, and whether some node has entered T0. A move is
 * a node's throw, or the time up to the next tick at which something can happen, and that tick.
 */
final class BusModel implements Model {
    private static final int NODES_IN_A_WORD = 3;
    private static final long BEGUN = Long.MIN_VALUE;

    /** Takes one successor. The array is the caller's again after the call. */
    interface Successors {
        void choice(int label);

        void branch(int chanceIndex, Cell[] cells, boolean begun);
    }

    final Setup setup;
    final Chances chances = new Chances();
    final List<EqualLeaves> equalLeaves;

    /** What each reset counts, if the model begins as the first one ends. */
    final OptionalInt skippedResetTicks;

    private final NodeTable[] tables;
    private final Draws[] draws;
    private final Link[][] links;

    /** How soon after one node's start or reset's end another's must come. */
    private final int[][] spreadTicks;

    private final long[] packed;

    BusModel(Setup setup, Set<Reduction> reductions) {
        this.setup = setup;
        Bus bus = setup.bus();
        int size = bus.size();
        links = new Link[size][];
        tables = new NodeTable[size];
        draws = new Draws[size];
        for (int node = 0; node < size; node++) {
            links[node] = new Link[bus.nodes().get(node).portCount()];
            for (Link link : bus.links(node)) links[node][link.port()] = link;
            tables[node] = new NodeTable(new NodeRules(setup, node, reductions));
            draws[node] = Draws.of(bus, node, chances);
        }
        equalLeaves = reductions.contains(Reduction.EQUAL_LEAVES)
                ? EqualLeaves.of(setup).stream().filter(this::treatPortsAlike).toList()
                : List.of();
        equalLeaves.forEach(group -> group.leaves()
                .forEach(leaf -> tables[leaf] = tables[group.links().get(0).peer()]));
        spreadTicks = setup.start() == Start.ANY ? setup.resetSpreadTicks() : new int[0][];
        skippedResetTicks = setup.start() == Start.ANY && reductions.contains(Reduction.RESET_ENDS)
                ? ResetEnds.commonTicks(
                        Arrays.stream(tables).map(table -> table.rules).toList(),
                        Arrays.stream(spreadTicks)
                                .flatMapToInt(Arrays::stream)
                                .max()
                                .orElseThrow())
                : OptionalInt.empty();
        packed = new long[(size + NODES_IN_A_WORD - 1) / NODES_IN_A_WORD];
    }

    /** The promise to treat ports alike also vouches that nothing but a leaf's settings shapes its PHY. */
    private boolean treatPortsAlike(EqualLeaves group) {
        return IntStream.concat(IntStream.of(group.hub()), group.leaves()).allMatch(node -> {
            PhyRunner runner = tables[node].rules.runner;
            int port = Integer.numberOfTrailingZeros(runner.connected());
            return runner.swapped(runner.poweredUp(true), port, port) != null;
        });
    }

    @Override
    public long[] initial() {
        return pack(initialCells(), false).clone();
    }

    Cell[] initialCells() {
        Cell[] cells = new Cell[tables.length];
        for (int node = 0; node < cells.length; node++) {
            NodeRules rules = tables[node].rules;
            NodeState state;
            if (skippedResetTicks.isPresent()) {
                PhyImage ending = rules.runner
                        .aged(rules.runner.poweredUp(true), skippedResetTicks.getAsInt() - 1)
                        .withSlack(0);
                state = NodeState.of(ending, ResetEnds.allResetting(rules), NodeState.Pending.RESET_END);
            } else if (setup.start() == Start.ANY && cells.length > 1) {
                state = NodeState.of(rules.runner.poweredUp(false), rules.runner.idle(), NodeState.Pending.START);
            } else {
                state = NodeState.of(
                        rules.runner.poweredUp(setup.bus().nodes().get(node).initiator()),
                        rules.runner.idle(),
                        NodeState.Pending.NOTHING);
            }
            cells[node] = tables[node].cell(state);
        }
        for (int node = 0; node < cells.length && skippedResetTicks.isEmpty(); node++) {
            for (Link link : setup.bus().links(node)) {
                Tx drive = cells[node].phy().drives().at(link.port());
                if (drive != Tx.IDLE) cells[link.peer()] = cells[link.peer()].sent(link.peerPort(), drive);
            }
        }
        return cells;
    }

    @Override
    public void expand(long[] state, Moves moves) {
        successors(cells(state), hasBegun(state), new Successors() {
            @Override
            public void choice(int label) {
                moves.choice(label);
            }

            @Override
            public void branch(int chanceIndex, Cell[] cells, boolean begun) {
                moves.branch(chanceIndex, pack(cells, begun));
            }
        });
    }

    /** A run ends where the emulator's does, and also at once when two nodes are root. */
    void successors(Cell[] cells, boolean begun, Successors out) {
        int quietTicks = NodeState.UNBOUNDED;
        int roots = 0;
        boolean active = false;
        boolean throwing = false;
        boolean done = true;
        for (Cell cell : cells) {
            quietTicks = Math.min(quietTicks, cell.quietTicks);
            if (cell.phy().shown().claimsRoot()) roots++;
            active |= cell.active;
            throwing |= cell.throwing();
            done &= cell.phy().state().followsTreeIdentify();
        }
        if (roots > 1 || done) return;
        if (throwing) throwCoins(cells, begun, out);
        else if (active) passTime(cells, quietTicks, begun, out);
        else endFrozenTimers(cells, begun, out);
    }

    private void throwCoins(Cell[] cells, boolean begun, Successors out) {
        for (int node = 0; node < cells.length; node++) {
            if (!cells[node].throwing()) continue;
            for (List<Draws.Outcome> draw : draws[node].after(cells[node].phy().memory())) {
                out.choice(Labels.THROW);
                for (Draws.Outcome outcome : draw) {
                    Option option = cells[node].thrown(outcome.thrown());
                    Cell[] next = cells.clone();
                    next[node] = option.to();
                    send(node, option, next);
                    out.branch(outcome.chanceIndex(), next, begun);
                }
            }
        }
    }

    private void passTime(Cell[] cells, int quietTicks, boolean begun, Successors out) {
        int ticks = Labels.piece(quietTicks);
        int size = cells.length;
        List<List<Option>> options = new ArrayList<>(size);
        for (Cell cell : cells) options.add(cell.aged(ticks - 1).options());
        boolean nothingYet = cells[0].state.freeTicks() == NodeState.UNBOUNDED;
        int[] picked = new int[size];
        Cell[] next = new Cell[size];
        do {
            boolean began = false;
            boolean entersT0 = false;
            for (int node = 0; node < size; node++)
                next[node] = options.get(node).get(picked[node]).to();
            for (int node = 0; node < size; node++) {
                Option option = options.get(node).get(picked[node]);
                if (option.changedPorts() != 0) send(node, option, next);
                if (option.began()) hurryOthers(node, next);
                began |= option.began();
                entersT0 |= option.to().phy().state() == PhyState.T0_TREE_ID_START;
            }
            // The model's time begins with the first start.
            if (nothingYet && !began) continue;
            out.choice(Labels.of(ticks, begun));
            out.branch(Chances.CERTAIN, next, begun || entersT0);
        } while (pickNext(picked, options));
    }

    private static boolean pickNext(int[] picked, List<List<Option>> options) {
        for (int node = 0; node < picked.length; node++) {
            if (++picked[node] < options.get(node).size()) return true;
            picked[node] = 0;
        }
        return false;
    }

    private void send(int node, Option option, Cell[] next) {
        for (int rest = option.changedPorts(); rest != 0; rest &= rest - 1) {
            Link link = links[node][Integer.numberOfTrailingZeros(rest)];
            next[link.peer()] = next[link.peer()].sent(
                    link.peerPort(), option.to().phy().drives().at(link.port()));
        }
    }

    /** Another node's reset began no later than this one's could reach it, and its clock may be the slower. */
    private void hurryOthers(int node, Cell[] next) {
        int stretch = setup.grid().stretch(skippedResetTicks.orElse(0));
        for (int other = 0; other < next.length; other++)
            next[other] = next[other].hurried(spreadTicks[node][other] + stretch);
    }

    /** At rest, the frozen timers do end. If that shows on no line, neither their order nor their moments matter. */
    private void endFrozenTimers(Cell[] cells, boolean begun, Successors out) {
        if (Arrays.stream(cells).noneMatch(cell -> cell.phy().busy())) return;
        Cell[] next = cells.clone();
        for (int node = 0; node < cells.length; node++) {
            NodeState state = cells[node].state;
            if (!state.phy().busy()) continue;
            PhyImage after;
            try {
                after = tables[node].rules.runner.expired(state.phy(), state.heard());
            } catch (PhyRunner.NeedsThrow e) {
                throw new Reduction.DoesNotApply(Reduction.LONG_TIMERS);
            }
            if (after.state() != state.phy().state()
                    || !after.drives().equals(state.phy().drives())
                    || after.counting()) throw new Reduction.DoesNotApply(Reduction.LONG_TIMERS);
            next[node] = tables[node].cell(state.settled(after, state.heard(), List.of()));
        }
        out.choice(Labels.INSTANT);
        out.branch(Chances.CERTAIN, next, begun);
    }

    /** Sorts equal leaves first. The words are good until the next call. */
    long[] pack(Cell[] given, boolean begun) {
        Cell[] cells = equalLeaves.isEmpty() ? given : given.clone();
        for (EqualLeaves group : equalLeaves) group.sort(cells);
        Arrays.fill(packed, 0);
        for (int node = 0; node < cells.length; node++)
            packed[node / NODES_IN_A_WORD] |= (long) cells[node].number << (node % NODES_IN_A_WORD * NodeTable.BITS);
        if (begun) packed[0] |= BEGUN;
        return packed;
    }

    Cell[] cells(long[] state) {
        Cell[] cells = new Cell[tables.length];
        for (int node = 0; node < cells.length; node++)
            cells[node] = tables[node].cell(
                    (int) (state[node / NODES_IN_A_WORD] >>> (node % NODES_IN_A_WORD * NodeTable.BITS))
                            & ((1 << NodeTable.BITS) - 1));
        return cells;
    }

    static boolean hasBegun(long[] state) {
        return state[0] < 0;
    }

    int wordCount() {
        return packed.length;
    }

    /** All that any node's PHY has been in. */
    Stream<PhyImage> images() {
        return Arrays.stream(tables).flatMap(NodeTable::images);
    }

    /** The most ticks that a reset takes from one node to another, if the start is free. */
    int spreadTicks(int from, int to) {
        return spreadTicks[from][to];
    }
}
