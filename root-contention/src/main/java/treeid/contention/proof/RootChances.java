package treeid.contention.proof;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import treeid.check.Extreme;
import treeid.check.Solver;
import treeid.check.StateSpace;
import treeid.contention.analysis.Bounds;

/** The bounds of each node's chance of becoming root. */
sealed interface RootChances {
    Bounds.Range of(int node, double[] chances);

    /** Knows only which nodes can be root. */
    record Candidates(BitSet nodes) implements RootChances {
        @Override
        public Bounds.Range of(int node, double[] chances) {
            return nodes.get(node) ? new Bounds.Range(nodes.cardinality() == 1 ? 1 : 0, 1) : new Bounds.Range(0, 0);
        }
    }

    /** Solves them in a whole search. */
    final class Solved implements RootChances {
        private final Search search;
        private final StateSpace space;
        private final Map<Set<Integer>, List<Solver>> solvers = new HashMap<>();

        Solved(Search search, StateSpace space) {
            this.search = search;
            this.space = space;
        }

        @Override
        public Bounds.Range of(int node, double[] chances) {
            Set<Integer> equals = search.model.equalLeaves.stream()
                    .map(group -> group.leaves().boxed().collect(Collectors.toSet()))
                    .filter(leaves -> leaves.contains(node))
                    .findFirst()
                    .orElse(Set.of(node));
            List<Solver> ends = solvers.computeIfAbsent(equals, key -> {
                BitSet goal =
                        search.endings(space, ending -> ending.roots().stream().anyMatch(equals::contains));
                return goal.isEmpty()
                        ? List.of()
                        : List.of(
                                Solver.reachability(space, goal, Extreme.LEAST),
                                Solver.reachability(space, goal, Extreme.GREATEST));
            });
            if (ends.isEmpty()) return new Bounds.Range(0, 0);
            // Which of several equal leaves is left to contend is the adversary's choice, made before any coin.
            return new Bounds.Range(
                    equals.size() > 1 ? 0 : ends.get(0).solve(chances),
                    ends.get(1).solve(chances));
        }
    }
}
