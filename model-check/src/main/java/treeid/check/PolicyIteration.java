package treeid.check;

import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Improves a policy until no state has a better choice. Each policy is evaluated by a direct method, one component at
 * a time. The first policy must leave the open states with probability 1; since a choice gives way only to a strictly
 * better one, all later policies do too, even where a loop earns nothing.
 */
final class PolicyIteration {
    /** The mark in a policy of a state whose value is given. */
    static final int SETTLED = -1;

    /** Choices this close, relatively, differ by rounding only. */
    private static final double TIE = 1e-13;

    private static final int MAX_POLICIES = 100_000;

    private final Graph graph;
    private final BitSet impossible;
    private final Extreme extreme;
    private final double[] rewards;
    private final int[] policy;
    private final double[] values;
    private final int[] sweepOrder;
    private final int[] rowOf;
    private @Nullable Components chain;

    PolicyIteration(Graph graph, BitSet impossible, Extreme extreme, double[] rewards, int[] policy, double[] values) {
        this.graph = graph;
        this.impossible = impossible;
        this.extreme = extreme;
        this.rewards = rewards;
        this.policy = policy;
        this.values = values;
        sweepOrder = new Components(graph, new BitSet()).order;
        rowOf = new int[graph.size];
    }

    /** The value of the initial state. Every call must give the same branches a probability of 0. */
    double solve(double[] probabilities) {
        if (policy[0] == SETTLED) return values[0];
        for (int tried = 0; tried < MAX_POLICIES; tried++) {
            evaluate(probabilities);
            if (isBest(probabilities)) return values[0];
            improve(probabilities);
        }
        throw new ArithmeticException("rounding keeps the policy from settling");
    }

    /** As the latest solution has it. */
    double value(int state) {
        return values[state];
    }

    /** In the order of memory, which is several times faster than a sweep and usually all that a warm start needs. */
    private boolean isBest(double[] probabilities) {
        for (int state = 0; state < graph.size; state++) {
            if (policy[state] != SETTLED && bestChoice(state, probabilities) != policy[state]) return false;
        }
        return true;
    }

    /** Successors first and in place, so that one sweep carries a gain along a whole path. */
    private void improve(double[] probabilities) {
        for (int state : sweepOrder) {
            if (policy[state] == SETTLED) continue;
            policy[state] = bestChoice(state, probabilities);
            values[state] = worth(policy[state], probabilities);
        }
        chain = null;
    }

    private int bestChoice(int state, double[] probabilities) {
        int first = graph.firstChoice[state];
        int end = graph.firstChoice[state + 1];
        int best = policy[state];
        if (end - first == 1) return best;
        double sign = extreme == Extreme.GREATEST ? 1 : -1;
        double bar = worth(best, probabilities) * (sign + TIE);
        for (int choice = first; choice < end; choice++) {
            if (choice == policy[state]) continue;
            double score = sign * worth(choice, probabilities);
            if (score > bar) {
                bar = score;
                best = choice;
            }
        }
        return best;
    }

    private double worth(int choice, double[] probabilities) {
        return rewards[graph.label.get(choice)] + graph.mean(choice, probabilities, values);
    }

    private void evaluate(double[] probabilities) {
        if (chain == null) {
            BitSet absent = new BitSet();
            absent.set(0, graph.target.length);
            for (int choice : policy) {
                if (choice != SETTLED) absent.clear(graph.firstBranch[choice], graph.firstBranch[choice + 1]);
            }
            absent.or(impossible);
            chain = new Components(graph, absent);
        }
        int[] order = chain.order;
        int place = 0;
        while (place < order.length) {
            int loop = chain.cyclic.nextSetBit(place);
            for (int end = loop < 0 ? order.length : loop; place < end; place++) {
                int state = order[place];
                if (policy[state] != SETTLED) values[state] = worth(policy[state], probabilities);
            }
            if (loop >= 0) {
                place = chain.end(loop);
                evaluateLoop(Arrays.copyOfRange(order, loop, place), probabilities);
            }
        }
    }

    private void evaluateLoop(int[] members, double[] probabilities) {
        for (int row = 0; row < members.length; row++) rowOf[members[row]] = row;
        Elimination system = new Elimination(members.length);
        for (int state : members) {
            int choice = policy[state];
            for (int branch = graph.firstBranch[choice]; branch < graph.firstBranch[choice + 1]; branch++) {
                double chance = probabilities[graph.probability.get(branch)];
                if (chance == 0) continue;
                int next = graph.target[branch];
                if (rowOf[next] < members.length && members[rowOf[next]] == next) system.move(rowOf[next], chance);
                else system.exit(chance, values[next]);
            }
            system.endRow(rewards[graph.label.get(choice)]);
        }
        double[] solved = system.solve();
        for (int row = 0; row < members.length; row++) values[members[row]] = solved[row];
    }
}
