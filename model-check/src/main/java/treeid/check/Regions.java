package treeid.check;

import java.util.BitSet;

/** The states from which a goal has probability 0 or 1. That depends only on which branches can happen. */
final class Regions {
    private final Graph graph;
    private final BitSet goal;
    final BitSet absent;

    /** The branches into state s come from {@code sources[firstSource[s]]} to just before {@code sources[firstSource[s + 1]]}. */
    private final int[] firstSource;

    private final int[] sources;

    Regions(Graph graph, BitSet absent, BitSet goal) {
        this.graph = graph;
        this.absent = absent;
        this.goal = goal;
        firstSource = new int[graph.size + 1];
        for (int branch = 0; branch < graph.target.length; branch++) {
            if (!absent.get(branch)) firstSource[graph.target[branch]]++;
        }
        for (int state = 0; state < graph.size; state++) firstSource[state + 1] += firstSource[state];
        sources = new int[firstSource[graph.size]];
        for (int state = 0; state < graph.size; state++) {
            for (int branch = graph.first(state), end = graph.end(state); branch < end; branch++) {
                if (!absent.get(branch)) sources[--firstSource[graph.target[branch]]] = state;
            }
        }
    }

    /** Where some scheduler has a chance of the goal. */
    BitSet possibleForSome() {
        return grow(goal, (state, set) -> true);
    }

    /** Where every scheduler has a chance of the goal. */
    BitSet possibleForAll() {
        return grow(goal, (state, set) -> {
            for (int choice = graph.firstChoice[state]; choice < graph.firstChoice[state + 1]; choice++) {
                if (!touches(choice, set, true)) return false;
            }
            return true;
        });
    }

    /** Where every scheduler reaches the goal with probability 1. */
    BitSet certainForAll() {
        BitSet avoidable = possibleForAll();
        avoidable.flip(0, graph.size);
        BitSet certain = grow(avoidable, (state, set) -> !goal.get(state));
        certain.flip(0, graph.size);
        return certain;
    }

    /** Where some scheduler reaches the goal with probability 1; the policy becomes such a scheduler. */
    BitSet certainForSome(int[] policy) {
        BitSet region = possibleForSome();
        while (true) {
            BitSet smaller = attract(region, policy);
            if (smaller.equals(region)) return region;
            region = smaller;
        }
    }

    /** Where the goal can be reached by choices that never leave a region; the policy gets choices that approach it. */
    BitSet attract(BitSet region, int[] policy) {
        return grow(goal, (state, set) -> {
            if (!region.get(state)) return false;
            for (int choice = graph.firstChoice[state]; choice < graph.firstChoice[state + 1]; choice++) {
                if (touches(choice, set, true) && !touches(choice, region, false)) {
                    policy[state] = choice;
                    return true;
                }
            }
            return false;
        });
    }

    private boolean touches(int choice, BitSet set, boolean inside) {
        for (int branch = graph.firstBranch[choice]; branch < graph.firstBranch[choice + 1]; branch++) {
            if (set.get(graph.target[branch]) == inside && !absent.get(branch)) return true;
        }
        return false;
    }

    private interface Rule {
        boolean admits(int state, BitSet set);
    }

    private BitSet grow(BitSet seeds, Rule rule) {
        BitSet set = (BitSet) seeds.clone();
        Ints queue = new Ints();
        seeds.stream().forEach(queue::add);
        for (int next = 0; next < queue.size(); next++) {
            int state = queue.get(next);
            for (int i = firstSource[state]; i < firstSource[state + 1]; i++) {
                int source = sources[i];
                if (!set.get(source) && rule.admits(source, set)) {
                    set.set(source);
                    queue.add(source);
                }
            }
        }
        return set;
    }
}
