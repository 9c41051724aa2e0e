package treeid.check;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.IntBinaryOperator;

/** Shortest and longest runs at once, in topological order. */
final class Arrivals {
    private Arrivals() {}

    static Optional<List<Arrival>> of(Graph graph, BitSet stops, IntBinaryOperator cost) {
        int[] waiting = new int[graph.size];
        Ints open = new Ints();
        open.add(0);
        int reached = 1;
        while (open.size() > 0) {
            int state = open.pop();
            for (int branch = graph.first(state); branch < graph.end(state) && !stops.get(state); branch++) {
                if (graph.target[branch] == 0) return Optional.empty();
                if (waiting[graph.target[branch]]++ > 0) continue;
                open.add(graph.target[branch]);
                reached++;
            }
        }

        long[] least = new long[graph.size];
        long[] greatest = new long[graph.size];
        Arrays.fill(least, 1, graph.size, Long.MAX_VALUE);
        List<Arrival> arrivals = new ArrayList<>();
        open.add(0);
        for (; open.size() > 0; reached--) {
            int state = open.pop();
            if (stops.get(state) || graph.first(state) == graph.end(state)) {
                arrivals.add(new Arrival(state, least[state], greatest[state]));
                continue;
            }
            for (int choice = graph.firstChoice[state]; choice < graph.firstChoice[state + 1]; choice++) {
                int price = cost.applyAsInt(state, graph.label.get(choice));
                for (int branch = graph.firstBranch[choice]; branch < graph.firstBranch[choice + 1]; branch++) {
                    int next = graph.target[branch];
                    least[next] = Math.min(least[next], least[state] + price);
                    greatest[next] = Math.max(greatest[next], greatest[state] + price);
                    if (--waiting[next] == 0) open.add(next);
                }
            }
        }
        return reached == 0 ? Optional.of(arrivals) : Optional.empty();
    }
}
