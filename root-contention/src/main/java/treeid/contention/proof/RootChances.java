package treeid.contention.proof;

import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import treeid.check.Extreme;
import treeid.check.Solver;
import treeid.check.StateSpace;
import treeid.contention.analysis.Bounds;

/** The bounds of each node's chance of becoming root. */
interface RootChances {
    Bounds.Range of(int node, double[] chances);

    /** Knows only which nodes can be root. */
    static RootChances among(BitSet candidates) {
        Bounds.Range ofCandidate = new Bounds.Range(candidates.cardinality() == 1 ? 1 : 0, 1);
        return (node, chances) -> candidates.get(node) ? ofCandidate : new Bounds.Range(0, 0);
    }

    /** Solves them in a whole search. */
    static RootChances solved(Search search, StateSpace space) {
        Map<Set<Integer>, List<Solver>> solvers = new HashMap<>();
        return (node, chances) -> {
            Set<Integer> equals = search.model.equalsOf(node);
            List<Solver> ends = solvers.computeIfAbsent(equals, key -> {
                BitSet goal = search.endings(space, ending -> !Collections.disjoint(ending.roots(), equals));
                if (goal.isEmpty()) return List.of();
                return List.of(
                        Solver.reachability(space, goal, Extreme.LEAST),
                        Solver.reachability(space, goal, Extreme.GREATEST));
            });
            if (ends.isEmpty()) return new Bounds.Range(0, 0);
            // Which of several equal leaves is left to contend is the adversary's choice, made before any coin.
            double least = equals.size() > 1 ? 0 : ends.get(0).solve(chances);
            return new Bounds.Range(least, ends.get(1).solve(chances));
        };
    }
}
