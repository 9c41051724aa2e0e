package treeid.contention.proof;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import treeid.check.Arrival;
import treeid.check.Lasso;
import treeid.check.StateSpace;
import treeid.check.Step;
import treeid.contention.analysis.Bounds;
import treeid.contention.proof.NodeTable.Cell;

/** One exploration, with as many of the wanted reductions as prove to apply, and its runs that break a property. */
final class Search {
    final BusModel model;
    final StateSpace space;

    /** Absent if the search hit its limit. */
    private final @Nullable Elections elections;

    private final Set<Reduction> reductions;
    private final Map<Property, Optional<List<Step>>> finiteRuns = new EnumMap<>(Property.class);
    private final Map<Double, Boolean> endless = new HashMap<>();

    private Search(ProofSetup setup, Set<Reduction> reductions, int maxStates, IntConsumer progress) {
        this.reductions = reductions;
        model = new BusModel(setup, reductions);
        space = StateSpace.explore(model, maxStates, progress);
        elections = space.isComplete() ? foldAndCheckTimers() : null;
    }

    static Search of(ProofSetup setup, Set<Reduction> wanted, int maxStates, IntConsumer progress) {
        Set<Reduction> reductions = EnumSet.noneOf(Reduction.class);
        reductions.addAll(wanted);
        while (true) {
            try {
                return new Search(setup, Set.copyOf(reductions), maxStates, progress);
            } catch (Reduction.DoesNotApply e) {
                reductions.remove(e.reduction);
                // With a running state time-out no timer may stand still, and no node is ever finished.
                if (e.reduction == Reduction.STATE_TIMEOUTS)
                    reductions.removeAll(List.of(Reduction.LONG_TIMERS, Reduction.FINISHED_NODES));
            }
        }
    }

    Optional<Elections> elections() {
        return Optional.ofNullable(elections);
    }

    /** Whether every run was followed to its end. One with two roots is not, so what else it would break stays open. */
    boolean isWhole() {
        return space.isComplete()
                && endings(space, ending -> ending.roots().size() > 1 && !ending.allInS0())
                        .isEmpty();
    }

    boolean breaks(Property property, double pFast) {
        return finiteRun(property).isPresent()
                || (property.isBrokenByEndlessRun()
                        && endless.computeIfAbsent(Bounds.standingFor(pFast), this::hasEndlessRun));
    }

    private boolean hasEndlessRun(double pFast) {
        return elections != null && elections.endlessRun(pFast).isPresent();
    }

    /** A run with the fewest moves, for a property that it {@link #breaks}. */
    ModelRun failingRun(Property property, double pFast) {
        Optional<Lasso> run = finiteRun(property)
                .map(steps -> new Lasso(steps, List.of()))
                .or(() -> space.runAvoiding(space.deadEnds(), model.chances.at(pFast)));
        return ModelRun.of(this, run.orElseThrow());
    }

    private Optional<List<Step>> finiteRun(Property property) {
        return finiteRuns.computeIfAbsent(property, key -> {
            BitSet ends = property == Property.NO_FALSE_LOOP ? alarms() : space.deadEnds();
            BitSet broken = passing(space, ends, ending -> ending.breaks(property));
            return space.shortestTrace(broken).filter(steps -> space.isComplete() || isShortEnough(steps));
        });
    }

    private Elections foldAndCheckTimers() {
        BitSet throwing = where(space, Cell::throwing);
        Optional<List<Arrival>> arrivals = space.arrivals(throwing, (state, label) -> MoveLabels.electionTicks(label));
        if (arrivals.isEmpty()) {
            // A loop with no throw in it has no bound on its time.
            requireNoFrozenTimerEnds(Long.MAX_VALUE / 2, Long.MAX_VALUE / 2);
            return elections(new FoldedModel(model::expand, model.wordCount(), List.of()), space, 0);
        }
        List<FoldedModel.Entry> entries = new ArrayList<>();
        for (Arrival first : arrivals.get())
            entries.add(new FoldedModel.Entry(space.state(first.state()), first.leastCost(), first.greatestCost()));
        FoldedModel fromFirstCoin = new FoldedModel(model::expand, model.wordCount(), entries);
        StateSpace folded = StateSpace.explore(fromFirstCoin, Integer.MAX_VALUE, count -> {});
        Predicate<Cell> frozenTimer = cell -> cell.phy().frozen() && cell.phy().busy();
        // Contention has no bound on its time either.
        if (!where(folded, frozenTimer).isEmpty()) throw new Reduction.DoesNotApply(Reduction.LONG_TIMERS);
        long anyFrozenTicks = longestWhile(cell -> cell.phy().frozen(), throwing);
        // Each pass over the states is costly, and one bound for both kinds of timer mostly does.
        if (endingTooSoon(anyFrozenTicks, anyFrozenTicks).isPresent())
            requireNoFrozenTimerEnds(
                    longestWhile(frozenTimer, throwing),
                    longestWhile(cell -> cell.phy().frozen() && !cell.phy().busy(), throwing));
        return elections(
                fromFirstCoin, reductions.contains(Reduction.WAY_TO_FIRST_COIN) ? folded : space, anyFrozenTicks);
    }

    private Elections elections(FoldedModel folded, StateSpace solved, long frozenBeforeCoinTicks) {
        Optional<StateTimeout> timeout = StateTimeout.of(model.setup, model.rules())
                .filter(known -> !where(solved, Cell::throwing).isEmpty())
                .filter(known -> waitingNodes().anyMatch(waits -> {
                    BitSet waiting = solved.where(state -> folded.isInner(state) && waits.test(model.cells(state)));
                    long stayTicks =
                            solved.longestStay(waiting, MoveLabels::ticks).orElse(known.ticks());
                    return stayTicks + frozenBeforeCoinTicks + 1 >= known.ticks();
                }));
        BitSet elected = endings(solved, ending -> !ending.breaks(Property.ELECTS_WITH_PROBABILITY_1));
        return new Elections(folded, solved, elected, model.chances, timeout, RootChances.solved(this, solved));
    }

    /** Tests that hold for as long as some node's MAX_ARB_STATE_TIME runs. Only two nodes are told apart, since equal leaves change places. */
    private Stream<Predicate<Cell[]>> waitingNodes() {
        if (model.setup.bus().size() == 2)
            return Stream.of(
                    cells -> cells[0].phy().frozen(), cells -> cells[1].phy().frozen());
        return Stream.of(
                cells -> Arrays.stream(cells).anyMatch(cell -> cell.phy().frozen()));
    }

    /** The most ticks before the first throw in which some node passes a test. */
    private long longestWhile(Predicate<Cell> test, BitSet throwing) {
        BitSet counted = where(space, test);
        if (counted.isEmpty()) return 0;
        List<Arrival> arrivals = space.arrivals(
                        throwing, (state, label) -> counted.get(state) ? MoveLabels.ticks(label) : 0)
                .orElseThrow();
        return arrivals.stream().mapToLong(Arrival::greatestCost).max().orElseThrow();
    }

    private void requireNoFrozenTimerEnds(long timerTicks, long stateTimeoutTicks) {
        Optional<Reduction> unsound = endingTooSoon(timerTicks, stateTimeoutTicks);
        if (unsound.isPresent()) throw new Reduction.DoesNotApply(unsound.get());
    }

    /** The reduction that has frozen a timer which runs of such lengths would end. */
    private Optional<Reduction> endingTooSoon(long timerTicks, long stateTimeoutTicks) {
        if (frozenTicks(true).anyMatch(ticks -> ticks <= timerTicks + 1)) return Optional.of(Reduction.LONG_TIMERS);
        // A bus that comes to rest goes on until its long timers have ended.
        long resting = anyAlarm() ? longestFrozenRest() : 0;
        boolean timesOut = frozenTicks(false)
                .anyMatch(ticks -> ticks
                        <= stateTimeoutTicks + resting + model.setup.grid().stretch(ticks) + 1);
        return timesOut ? Optional.of(Reduction.STATE_TIMEOUTS) : Optional.empty();
    }

    /** T0's two timers run side by side. */
    private long longestFrozenRest() {
        if (!reductions.contains(Reduction.LONG_TIMERS)) return 0;
        return model.setup.bus().nodes().stream()
                .mapToLong(node ->
                        Math.max(node.configTimeoutTicks(), node.forceRoot() ? node.forceRootTimeoutTicks() : 0))
                .max()
                .orElseThrow();
    }

    private IntStream frozenTicks(boolean busy) {
        return model.images()
                .filter(image -> image.frozen() && image.busy() == busy)
                .mapToInt(PhyImage::wakeTicks);
    }

    /** Whether no frozen timer would have ended in a run of a search that did not get to check that. */
    private boolean isShortEnough(List<Step> run) {
        long ticks = run.stream()
                .filter(step -> Arrays.stream(model.cells(space.state(step.from())))
                        .anyMatch(cell -> cell.phy().frozen()))
                .mapToLong(step -> MoveLabels.ticks(step.label()))
                .sum();
        return model.images().noneMatch(image -> image.frozen() && image.wakeTicks() <= ticks + 1);
    }

    /** The states in which some node passes a test. */
    private BitSet where(StateSpace among, Predicate<Cell> test) {
        return among.where(state -> {
            if (state.length != model.wordCount()) return false;
            for (Cell cell : model.cells(state)) {
                if (test.test(cell)) return true;
            }
            return false;
        });
    }

    /** The states in which a run ends in a way that passes a test. */
    BitSet endings(StateSpace among, Predicate<Ending> test) {
        return passing(among, among.deadEnds(), test);
    }

    /** Leaves, of some states, those in which the bus stands in a way that passes a test. */
    private BitSet passing(StateSpace among, BitSet states, Predicate<Ending> test) {
        for (int state = states.nextSetBit(0); state >= 0; state = states.nextSetBit(state + 1)) {
            if (!test.test(Ending.of(model.setup, model.cells(among.state(state))))) states.clear(state);
        }
        return states;
    }

    /** The states in which some node has its Loop flag set. */
    private BitSet alarms() {
        return anyAlarm() ? where(space, cell -> cell.phy().shown().loop()) : new BitSet();
    }

    private boolean anyAlarm() {
        return model.images().anyMatch(image -> image.shown().loop());
    }
}
