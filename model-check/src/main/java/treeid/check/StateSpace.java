package treeid.check;

import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.IntBinaryOperator;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;

/**
 * The reachable states of a model, numbered from 0, the initial one. Sets of states are sets of these numbers. The
 * questions here take every branch to be possible; {@link Solver} and {@link Deadline} answer those with numbers.
 */
public final class StateSpace {
    private final StateStore states;
    private final Graph graph;
    private final int expanded;

    StateSpace(StateStore states, Graph graph, int expanded) {
        this.states = states;
        this.graph = graph;
        this.expanded = expanded;
    }

    /** Explores until no state is new or over {@code maxStates} are found, telling the count now and then. */
    public static StateSpace explore(Model model, int maxStates, IntConsumer progress) {
        return new Explorer().explore(model, maxStates, progress);
    }

    /** False if the limit was met. Such a space still yields traces and lassos, but proves nothing. */
    public boolean isComplete() {
        return expanded == size();
    }

    public int size() {
        return graph.size;
    }

    public long[] state(int number) {
        return states.get(Objects.checkIndex(number, size()));
    }

    public BitSet where(Predicate<long[]> test) {
        BitSet found = new BitSet(size());
        for (int state = 0; state < size(); state++) {
            if (test.test(states.get(state))) found.set(state);
        }
        return found;
    }

    /** The states known to have no choice. A run that gets there stays for ever. */
    public BitSet deadEnds() {
        BitSet found = new BitSet(size());
        for (int state = 0; state < expanded; state++) {
            if (graph.first(state) == graph.end(state)) found.set(state);
        }
        return found;
    }

    /** A run with the fewest steps from the initial state into a set. */
    public Optional<List<Step>> shortestTrace(BitSet wanted) {
        if (wanted.isEmpty()) return Optional.empty();
        return Paths.fromStart(graph, new BitSet(), wanted::get);
    }

    /** Whether the goal is reached with probability 1 under every scheduler. */
    public boolean almostSurelyReaches(BitSet goal) {
        return new Regions(wholeGraph(), new BitSet(), goal).certainForAll().get(0);
    }

    /** The states from which no run reaches the goal. If there are none, it can always be reached. */
    public BitSet cutOffFrom(BitSet goal) {
        BitSet lost = new Regions(wholeGraph(), new BitSet(), goal).possibleForSome();
        lost.flip(0, size());
        return lost;
    }

    /** A run that never ends. If a complete space has none, every run is finite. */
    public Optional<Lasso> endlessRun() {
        BitSet none = new BitSet();
        Components components = new Components(graph, none);
        OptionalInt nearest =
                components.cyclic.stream().map(place -> components.order[place]).min();
        if (nearest.isEmpty()) return Optional.empty();
        IntPredicate knot = state -> state == nearest.getAsInt();
        List<Step> stem = Paths.fromStart(graph, none, knot).orElseThrow();
        return Paths.shortest(graph, none, nearest.getAsInt(), knot).map(loop -> new Lasso(stem, loop));
    }

    /**
     * Where runs from the initial state first meet a set or a dead end, and at what cost. Empty if a run can avoid both for ever.
     *
     * @param cost of a choice, by its state and label
     */
    public Optional<List<Arrival>> arrivals(BitSet stops, IntBinaryOperator cost) {
        return Arrivals.of(wholeGraph(), stops, cost);
    }

    /** The greatest cost of the moves that a run can make from states of a set without a break. Empty if it can stay there for ever. */
    public OptionalLong longestStay(BitSet states, IntUnaryOperator cost) {
        return new LongestRuns(wholeGraph(), cost).longestStay(states);
    }

    /**
     * A run of the greatest cost, up to a dead end or a loop that no run leaves. Empty if a loop costs anything, so that
     * there is no greatest. No cost may be negative.
     *
     * @param stepCost of a choice, by its label
     * @param endCost added for the state in which the run stops
     */
    public Optional<List<Step>> costliestRun(IntUnaryOperator stepCost, IntUnaryOperator endCost) {
        return new LongestRuns(wholeGraph(), stepCost).costliest(endCost);
    }

    /**
     * A run into states from which a scheduler can keep away from the goal for good, and a loop among them. Empty if there
     * are none but dead ends. A branch with probability 0 counts as absent.
     */
    public Optional<Lasso> runAvoiding(BitSet goal, double[] probabilities) {
        BitSet impossible = wholeGraph().impossible(probabilities);
        BitSet trap = new Regions(graph, impossible, goal).possibleForAll();
        trap.flip(0, size());
        return Paths.lassoIn(graph, impossible, trap);
    }

    Graph wholeGraph() {
        if (!isComplete()) throw new IllegalStateException("the exploration stopped at its limit");
        return graph;
    }
}
