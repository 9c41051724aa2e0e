package treeid.check;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Shortest runs. */
final class Paths {
    private Paths() {}

    /** A run to a set that some choice of each of its states stays in, and then round in it. */
    static Optional<Lasso> lassoIn(Graph graph, BitSet absent, BitSet trap) {
        IntPredicate goesOn = state -> trap.get(state) && graph.first(state) < graph.end(state);
        Optional<List<Step>> way = fromStart(graph, absent, goesOn);
        if (way.isEmpty()) return Optional.empty();
        List<Step> run = new ArrayList<>(way.get());
        Map<Integer, Integer> placeOf = new HashMap<>();
        int state = run.isEmpty() ? 0 : run.get(run.size() - 1).to();
        while (placeOf.putIfAbsent(state, run.size()) == null) {
            if (!goesOn.test(state)) return Optional.empty();
            run.add(stepWithin(graph, absent, state, trap));
            state = run.get(run.size() - 1).to();
        }
        int knot = Objects.requireNonNull(placeOf.get(state));
        return Optional.of(new Lasso(List.copyOf(run.subList(0, knot)), List.copyOf(run.subList(knot, run.size()))));
    }

    private static Step stepWithin(Graph graph, BitSet absent, int state, BitSet trap) {
        for (int choice = graph.firstChoice[state]; ; choice++) {
            int[] branches = IntStream.range(graph.firstBranch[choice], graph.firstBranch[choice + 1])
                    .filter(branch -> !absent.get(branch))
                    .toArray();
            if (Arrays.stream(branches).allMatch(branch -> trap.get(graph.target[branch])))
                return step(graph, state, branches[0]);
        }
    }

    /** A shortest run from the initial state, which has no step if that state is wanted. */
    static Optional<List<Step>> fromStart(Graph graph, BitSet absent, IntPredicate wanted) {
        return wanted.test(0) ? Optional.of(List.of()) : shortest(graph, absent, 0, wanted);
    }

    /** A shortest run of at least one step. */
    static Optional<List<Step>> shortest(Graph graph, BitSet absent, int from, IntPredicate wanted) {
        int[] parent = new int[graph.size];
        Arrays.fill(parent, -1);
        Ints queue = new Ints();
        queue.add(from);
        for (int next = 0; next < queue.size(); next++) {
            int state = queue.get(next);
            for (int branch = graph.first(state); branch < graph.end(state); branch++) {
                int target = graph.target[branch];
                if (parent[target] >= 0 || absent.get(branch)) continue;
                parent[target] = state;
                if (wanted.test(target)) return Optional.of(retrace(graph, absent, parent, from, target));
                queue.add(target);
            }
        }
        return Optional.empty();
    }

    private static List<Step> retrace(Graph graph, BitSet absent, int[] parent, int from, int to) {
        List<Step> steps = new ArrayList<>();
        int state = to;
        do {
            int branch = graph.first(parent[state]);
            while (graph.target[branch] != state || absent.get(branch)) branch++;
            steps.add(step(graph, parent[state], branch));
            state = parent[state];
        } while (state != from);
        Collections.reverse(steps);
        return List.copyOf(steps);
    }

    private static Step step(Graph graph, int from, int branch) {
        int choice = graph.firstChoice[from];
        while (graph.firstBranch[choice + 1] <= branch) choice++;
        int ownChoice = choice - graph.firstChoice[from];
        int ownBranch = branch - graph.firstBranch[choice];
        return new Step(from, ownChoice, ownBranch, graph.label.get(choice), graph.target[branch]);
    }
}
