package treeid.check;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.IntUnaryOperator;

/** Longest paths, worked out backwards over the components of a graph. No cost may be negative. */
final class LongestRuns {
    /** It stays negative when a cost is added. */
    private static final long UNKNOWN = Long.MIN_VALUE;

    private final Graph graph;
    private final IntUnaryOperator stepCost;

    /** The greatest cost of a run from each state. */
    private final long[] ahead;

    LongestRuns(Graph graph, IntUnaryOperator stepCost) {
        this.graph = graph;
        this.stepCost = stepCost;
        ahead = new long[graph.size];
    }

    OptionalLong longestStay(BitSet states) {
        BitSet outside = graph.branchesFrom(states);
        outside.flip(0, graph.target.length);
        Components components = new Components(graph, outside);
        if (!components.cyclic.isEmpty()) return OptionalLong.empty();
        for (int state : components.order) {
            if (states.get(state)) ahead[state] = Math.max(0, dearest(state));
        }
        return Arrays.stream(ahead).max();
    }

    Optional<List<Step>> costliest(IntUnaryOperator endCost) {
        Components components = new Components(graph, new BitSet());
        Arrays.fill(ahead, UNKNOWN);
        BitSet stops = new BitSet();
        for (int from = 0; from < graph.size; from = components.end(from)) {
            int[] members = Arrays.copyOfRange(components.order, from, components.end(from));
            long most = UNKNOWN;
            for (int state : members) most = Math.max(most, dearest(state));
            // Only this component's states are still unknown, so no step leaves it.
            if (most < 0) {
                most = Arrays.stream(members).map(endCost).max().orElseThrow();
                for (int state : members) stops.set(state, endCost.applyAsInt(state) == most);
            }
            for (int state : members) ahead[state] = most;
        }
        return wastefulBranches().flatMap(absent -> Paths.fromStart(graph, absent, stops::get));
    }

    private long dearest(int state) {
        long most = UNKNOWN;
        for (int choice = graph.firstChoice[state]; choice < graph.firstChoice[state + 1]; choice++) {
            int cost = stepCost.applyAsInt(graph.label.get(choice));
            for (int branch = graph.firstBranch[choice]; branch < graph.firstBranch[choice + 1]; branch++)
                most = Math.max(most, cost + ahead[graph.target[branch]]);
        }
        return most;
    }

    /** The branches that no costliest run takes. Empty if a branch gains, as one does that costs something on a loop. */
    private Optional<BitSet> wastefulBranches() {
        BitSet wasteful = new BitSet();
        for (int state = 0; state < graph.size; state++) {
            for (int choice = graph.firstChoice[state]; choice < graph.firstChoice[state + 1]; choice++) {
                int cost = stepCost.applyAsInt(graph.label.get(choice));
                for (int branch = graph.firstBranch[choice]; branch < graph.firstBranch[choice + 1]; branch++) {
                    long total = cost + ahead[graph.target[branch]];
                    if (total > ahead[state]) return Optional.empty();
                    if (total < ahead[state]) wasteful.set(branch);
                }
            }
        }
        return Optional.of(wasteful);
    }
}
