package treeid.contention.proof;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import treeid.contention.analysis.LimitException;
import treeid.contention.proof.NodeTable.Cell;
import treeid.contention.proof.NodeTable.Option;
import treeid.phy.Lines;
import treeid.phy.PhyState;
import treeid.phy.bus.Link;
import treeid.support.Words;

/** The moves of some real nodes: a node's throw, or the time up to the next tick at which something can happen, and that tick. */
final class Lockstep {
    /** One state's moves are all listed before a search can look at its limit. */
    private static final int MOST_MOVES = 1_000_000;

    /** Takes one branch of the latest choice. The array is the caller's again after the call. */
    interface Branches {
        void add(int chanceIndex, Cell[] cells, boolean begun);
    }

    private final Draws[] draws;
    private final @Nullable Link[][] links;
    private final IntBinaryOperator hurryTicks;

    /**
     * @param links by node and port; null where no real node is at the far end
     * @param hurryTicks how soon after one node's start or reset's end another's must come, if they are free to choose
     */
    Lockstep(Draws[] draws, @Nullable Link[][] links, IntBinaryOperator hurryTicks) {
        this.draws = draws;
        this.links = links;
        this.hurryTicks = hurryTicks;
    }

    /** Tells the label of each choice, and then its branches. A run ends where the emulator's does, and also at once when two nodes are root. */
    void successors(Cell[] cells, boolean begun, IntConsumer choices, Branches branches) {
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
        if (throwing) throwCoins(cells, begun, choices, branches);
        else if (active) passTime(cells, quietTicks, begun, choices, branches);
        else endFrozenTimers(cells, begun, choices, branches);
    }

    private void throwCoins(Cell[] cells, boolean begun, IntConsumer choices, Branches branches) {
        for (int node = 0; node < cells.length; node++) {
            if (!cells[node].throwing()) continue;
            for (List<Draws.Outcome> draw : draws[node].after(cells[node].phy().memory())) {
                choices.accept(MoveLabels.THROW);
                for (Draws.Outcome outcome : draw) {
                    Option option = cells[node].thrown(outcome.thrown());
                    Cell[] next = cells.clone();
                    next[node] = option.to();
                    send(node, option, next);
                    branches.add(outcome.chanceIndex(), next, begun);
                }
            }
        }
    }

    private void passTime(Cell[] cells, int quietTicks, boolean begun, IntConsumer choices, Branches branches) {
        int ticks = MoveLabels.piece(quietTicks);
        int size = cells.length;
        List<List<Option>> options = new ArrayList<>(size);
        for (Cell cell : cells) options.add(cell.aged(ticks - 1).options());
        double moves = 1;
        for (List<Option> own : options) moves *= own.size();
        if (moves > MOST_MOVES)
            throw new LimitException("the nodes can move in over " + Words.count(MOST_MOVES, "way") + " at once");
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
            choices.accept(MoveLabels.of(ticks, begun));
            branches.add(Chances.CERTAIN, next, begun || entersT0);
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
        Lines drives = option.to().phy().drives();
        for (int rest = option.changedPorts(); rest != 0; rest &= rest - 1) {
            Link link = links[node][Integer.numberOfTrailingZeros(rest)];
            if (link != null) next[link.peer()] = next[link.peer()].sent(link.peerPort(), drives.at(link.port()));
        }
    }

    /** Another node's reset began no later than this one's could reach it. */
    private void hurryOthers(int node, Cell[] next) {
        for (int other = 0; other < next.length; other++)
            next[other] = next[other].hurried(hurryTicks.applyAsInt(node, other));
    }

    /** At rest, the frozen timers do end. If that shows on no line, neither their order nor their moments matter. */
    private void endFrozenTimers(Cell[] cells, boolean begun, IntConsumer choices, Branches branches) {
        if (Arrays.stream(cells).noneMatch(cell -> cell.phy().busy())) return;
        Cell[] next = cells.clone();
        for (int node = 0; node < cells.length; node++) {
            NodeState state = cells[node].state;
            if (!state.phy().busy()) continue;
            NodeTable table = cells[node].table();
            PhyImage after =
                    table.rules.runner.expired(state.phy(), state.heard()).orElse(null);
            if (after == null
                    || after.state() != state.phy().state()
                    || !after.drives().equals(state.phy().drives())
                    || after.counting()) throw new Reduction.DoesNotApply(Reduction.LONG_TIMERS);
            next[node] = table.cell(state.settled(after, state.heard(), List.of()));
        }
        choices.accept(MoveLabels.INSTANT);
        branches.add(Chances.CERTAIN, next, begun);
    }
}
