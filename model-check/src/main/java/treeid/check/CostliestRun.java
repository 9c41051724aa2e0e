package treeid.check;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;

/** Longest paths over the components of a graph, inside each of which every step must be free. */
final class CostliestRun {
    private static final long UNKNOWN = -1;

    private CostliestRun() {}

    static Optional<List<Step>> of(Graph graph, IntUnaryOperator stepCost, IntUnaryOperator endCost) {
        Components components = new Components(graph, graph);
        long[] ahead = new long[graph.size];
        Arrays.fill(ahead, UNKNOWN);
        BitSet stops = new BitSet();
        for (int from = 0; from < graph.size; from = components.end(from)) {
            int[] members = Arrays.copyOfRange(components.order, from, components.end(from));
            long most = UNKNOWN;
            for (int state : members) {
                for (int choice = graph.firstChoice[state]; choice < graph.firstChoice[state + 1]; choice++) {
                    int cost = stepCost.applyAsInt(graph.label.get(choice));
                    for (int branch = graph.firstBranch[choice]; branch < graph.firstBranch[choice + 1]; branch++) {
                        // Only this component's states are still unknown.
                        long rest = ahead[graph.target[branch]];
                        if (rest != UNKNOWN) most = Math.max(most, cost + rest);
                        else if (cost > 0) return Optional.empty();
                    }
                }
            }
            if (most == UNKNOWN) {
                most = Arrays.stream(members).map(endCost).max().orElseThrow();
                for (int state : members) stops.set(state, endCost.applyAsInt(state) == most);
            }
            for (int state : members) ahead[state] = most;
        }
        return stops.get(0)
                ? Optional.of(List.of())
                : Paths.shortest(graph, losingNothing(graph, stepCost, ahead), 0, stops::get);
    }

    private static Edges losingNothing(Graph graph, IntUnaryOperator stepCost, long[] ahead) {
        BitSet kept = new BitSet(graph.target.length);
        for (int state = 0; state < graph.size; state++) {
            for (int choice = graph.firstChoice[state]; choice < graph.firstChoice[state + 1]; choice++) {
                int cost = stepCost.applyAsInt(graph.label.get(choice));
                for (int branch = graph.firstBranch[choice]; branch < graph.firstBranch[choice + 1]; branch++) {
                    if (ahead[state] == cost + ahead[graph.target[branch]]) kept.set(branch);
                }
            }
        }
        return new Edges.Of(graph::first, graph::end, kept::get);
    }
}
