package treeid.check;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One question about a state space, to be answered for any number of tables of probabilities. Each answer starts from
 * the best policy for the one before. Not for several threads, though several solvers can share a space.
 */
public final class Solver {
    private final Graph graph;
    private final Function<Regions, PolicyIteration> start;
    private final BitSet goal;
    private BitSet support = new BitSet();
    private @Nullable PolicyIteration iteration;

    private Solver(Graph graph, BitSet goal, Function<Regions, PolicyIteration> start) {
        this.graph = graph;
        this.goal = goal;
        this.start = start;
    }

    /**
     * The expected sum of rewards until the goal. It is infinite under a scheduler that may miss the goal.
     *
     * @param rewards for each label; none may be negative
     */
    public static Solver expectedReward(StateSpace space, BitSet goal, Extreme extreme, double[] rewards) {
        Graph graph = space.wholeGraph();
        graph.checkRewards(rewards);
        double[] table = rewards.clone();
        BitSet ends = (BitSet) goal.clone();
        return new Solver(graph, ends, regions -> {
            int[] policy = Arrays.copyOf(graph.firstChoice, graph.size);
            BitSet finite = extreme == Extreme.LEAST ? regions.certainForSome(policy) : regions.certainForAll();
            double[] values = settle(policy, ends, 0, finite, Double.POSITIVE_INFINITY);
            return new PolicyIteration(graph, regions.absent, extreme, table, policy, values);
        });
    }

    /** The probability of ever reaching the goal. */
    public static Solver reachability(StateSpace space, BitSet goal, Extreme extreme) {
        Graph graph = space.wholeGraph();
        BitSet ends = (BitSet) goal.clone();
        return new Solver(graph, ends, regions -> {
            int[] policy = Arrays.copyOf(graph.firstChoice, graph.size);
            BitSet all = new BitSet();
            all.set(0, graph.size);
            BitSet possible = extreme == Extreme.LEAST ? regions.possibleForAll() : regions.attract(all, policy);
            double[] values = settle(policy, ends, 1, possible, 0);
            return new PolicyIteration(graph, regions.absent, extreme, new double[graph.label.bound()], policy, values);
        });
    }

    /** The answer for the initial state. A branch with probability 0 counts as absent. */
    public double solve(double[] probabilities) {
        graph.checkProbabilities(probabilities);
        BitSet positive = new BitSet();
        for (int i = 0; i < probabilities.length; i++) positive.set(i, probabilities[i] > 0);
        if (iteration == null || !positive.equals(support)) {
            iteration = start.apply(new Regions(graph, graph.impossible(probabilities), goal));
            support = positive;
        }
        return iteration.solve(probabilities);
    }

    /** The greatest answer for any of some states, in place of the initial one. */
    public double greatestAmong(BitSet states, double[] probabilities) {
        double initial = solve(probabilities);
        if (Double.isInfinite(initial)) return initial;
        PolicyIteration solved = Objects.requireNonNull(iteration);
        return states.stream().mapToDouble(solved::value).max().orElse(0);
    }

    /** Fixes the values of the goal and of the states outside a region. */
    private static double[] settle(int[] policy, BitSet goal, double atGoal, BitSet region, double outside) {
        double[] values = new double[policy.length];
        for (int state = 0; state < policy.length; state++) {
            if (region.get(state) && !goal.get(state)) continue;
            policy[state] = PolicyIteration.SETTLED;
            values[state] = goal.get(state) ? atGoal : outside;
        }
        return values;
    }
}
