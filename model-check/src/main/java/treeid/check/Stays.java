package treeid.check;

import java.util.Arrays;
import java.util.BitSet;
import java.util.OptionalLong;
import java.util.function.IntUnaryOperator;

/** Longest paths within a set of states. */
final class Stays {
    private Stays() {}

    static OptionalLong longest(Graph graph, BitSet states, IntUnaryOperator cost) {
        Components components = new Components(
                graph,
                new Edges.Of(
                        state -> states.get(state) ? graph.first(state) : graph.end(state),
                        graph::end,
                        graph::follows));
        if (!components.cyclic.isEmpty()) return OptionalLong.empty();
        long[] ahead = new long[graph.size];
        for (int state : components.order) {
            for (int choice = graph.firstChoice[state];
                    choice < graph.firstChoice[state + 1] && states.get(state);
                    choice++) {
                for (int branch = graph.firstBranch[choice]; branch < graph.firstBranch[choice + 1]; branch++)
                    ahead[state] = Math.max(
                            ahead[state], cost.applyAsInt(graph.label.get(choice)) + ahead[graph.target[branch]]);
            }
        }
        return Arrays.stream(ahead).max();
    }
}
