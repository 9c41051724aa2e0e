package treeid.contention.proof;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;
import treeid.check.Lasso;
import treeid.check.Step;
import treeid.contention.proof.NodeTable.Cell;
import treeid.phy.Coin;
import treeid.phy.PhyState;
import treeid.phy.Time;
import treeid.phy.engine.PhyFactory;
import treeid.support.Lists;

/**
 * A run of the model from power-up, with what the reductions left out put back.
 *
 * @param repeatsFrom when the part begins that repeats for ever, if one does
 */
record ModelRun(ProofSetup setup, List<NodeEdge> moments, Optional<Time> repeatsFrom) {
    static ModelRun of(Search search, Lasso run) {
        BusModel model = search.model;
        List<NodeEdge> moments = new ArrayList<>();
        Cell[] cells = model.initialCells();
        // A free start takes a first move, and the run's time begins with that.
        long tick = cells[0].state.choosesItsMoment() ? -1 : 0;
        for (int node = 0; node < cells.length && tick == 0; node++) moments.add(moment(0, node, cells[node]));
        long[] entryTicks = new long[cells.length];
        long loopTick = -1;
        List<Step> steps = Lists.concat(run.stem(), run.loop());
        for (int at = 0; at < steps.size(); at++) {
            Step step = steps.get(at);
            if (at == run.stem().size()) loopTick = tick;
            Cell[] next = follow(model, cells, search.space.state(step.from()), search.space.state(step.to()));
            tick += MoveLabels.ticks(step.label());
            for (int node = 0; node < cells.length; node++) {
                PhyImage before = cells[node].phy();
                if (next[node].phy().state() != before.state()) entryTicks[node] = tick;
                // A frozen timer ends in a move that takes no time.
                boolean expired = step.label() == MoveLabels.INSTANT && before.busy();
                if (expired) entryTicks[node] += before.wakeTicks();
                if (!next[node].throwing())
                    moments.add(moment(expired ? Math.max(tick, entryTicks[node]) : tick, node, next[node]));
            }
            cells = next;
        }
        long shift = model.skippedResetTicks.isPresent() ? addResets(model, moments) : 0;
        moments.sort(Comparator.comparingLong(NodeEdge::tick));
        moments.replaceAll(one -> one.at(one.tick() + shift));
        Optional<Time> repeatsFrom = Optional.of(Time.ofTicks(Math.max(0, loopTick) + shift));
        return new ModelRun(model.setup, moments, run.loop().isEmpty() ? Optional.empty() : repeatsFrom);
    }

    private static NodeEdge moment(long tick, int node, Cell cell) {
        return new NodeEdge(
                new Time(0), tick, node, cell.phy().shown(), cell.phy().drives());
    }

    /** The successor that a state of the search stands for. It may have equal leaves in another order. */
    private static Cell[] follow(BusModel model, Cell[] cells, long[] from, long[] to) {
        List<Cell[]> found = new ArrayList<>();
        model.moves.successors(cells, BusModel.hasBegun(from), label -> {}, (chanceIndex, next, begun) -> {
            if (Arrays.equals(model.pack(next, begun), to)) found.add(next.clone());
        });
        return found.get(0);
    }

    /** Gives each reset the latest beginning that explains all the ends, and returns how far before tick 0 the first lies. */
    private static long addResets(BusModel model, List<NodeEdge> moments) {
        Cell[] resetting = model.initialCells();
        Map<Integer, Long> ends = new HashMap<>();
        moments.stream()
                .filter(moment -> moment.shown().state() != PhyState.R0_RESET_START)
                .forEach(moment -> ends.putIfAbsent(moment.node(), moment.tick()));
        int resetTicks = model.skippedResetTicks.orElseThrow();
        for (int node = 0; node < resetting.length; node++) {
            int to = node;
            LongStream latestEnds = ends.entrySet().stream()
                    .mapToLong(end -> end.getValue() + model.setup.grid().spreadTicks(end.getKey(), to));
            moments.add(moment(latestEnds.min().orElseThrow() - resetTicks, node, resetting[node]));
        }
        return resetTicks;
    }

    /** A node's coins, in order. */
    List<Coin> coins(int node) {
        List<Coin> coins = new ArrayList<>();
        PhyState state = PhyState.A0_IDLE;
        for (NodeEdge moment : moments) {
            if (moment.node() != node) continue;
            Coin coin = moment.shown().coin();
            if (moment.shown().state() == PhyState.T3_ROOT_CONTENTION
                    && state != moment.shown().state()
                    && coin != null) coins.add(coin);
            state = moment.shown().state();
        }
        return coins;
    }

    /** For an engine to show: each node does at each tick what it does here, whatever it hears. */
    PhyFactory playback() {
        return node -> new PlayedPhy(
                NodeEdge.atPowerUp(node),
                moments.stream().filter(moment -> moment.node() == node.index()).toList());
    }
}
