package treeid.check;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/**
 * The moves of a state space as compressed rows: states own runs of choices, and choices own runs of branches. A search
 * of a part of the graph is given the set of the branches that are absent from it.
 */
final class Graph {
    final int size;
    final int[] firstChoice;
    final int[] firstBranch;
    final int[] target;
    final ByteList label;
    final ByteList probability;
    /** One choice for each list of probability indices in use, which is all that a table has to fit. */
    private final int[] distinctDraws;

    Graph(int[] firstChoice, int[] firstBranch, int[] target, ByteList label, ByteList probability) {
        size = firstChoice.length - 1;
        this.firstChoice = firstChoice;
        this.firstBranch = firstBranch;
        this.target = target;
        this.label = label;
        this.probability = probability;
        distinctDraws = distinctDraws();
    }

    private int[] distinctDraws() {
        Map<String, Integer> draws = new HashMap<>();
        BitSet singles = new BitSet();
        for (int choice = 0; choice < choices(); choice++) {
            int first = firstBranch[choice];
            if (firstBranch[choice + 1] - first == 1) {
                if (singles.get(probability.get(first))) continue;
                singles.set(probability.get(first));
            }
            StringBuilder indices = new StringBuilder();
            for (int branch = first; branch < firstBranch[choice + 1]; branch++)
                indices.append((char) probability.get(branch));
            draws.putIfAbsent(indices.toString(), choice);
        }
        return draws.values().stream().mapToInt(Integer::intValue).toArray();
    }

    int first(int state) {
        return firstBranch[firstChoice[state]];
    }

    int end(int state) {
        return first(state + 1);
    }

    int choices() {
        return firstBranch.length - 1;
    }

    /** The mean of the values that a choice leads to. An impossible branch adds nothing, even if its value is infinite. */
    double mean(int choice, double[] probabilities, double[] values) {
        int branch = firstBranch[choice];
        int end = firstBranch[choice + 1];
        if (end - branch == 1) return values[target[branch]];
        double sum = 0;
        for (; branch < end; branch++) {
            double chance = probabilities[probability.get(branch)];
            if (chance > 0) sum += chance * values[target[branch]];
        }
        return sum;
    }

    /** The branches that leave some states. */
    BitSet branchesFrom(BitSet states) {
        BitSet found = new BitSet();
        states.stream().forEach(state -> found.set(first(state), end(state)));
        return found;
    }

    /** The branches that cannot happen. */
    BitSet impossible(double[] probabilities) {
        BitSet found = new BitSet();
        for (int branch = 0; branch < target.length; branch++) {
            if (probabilities[probability.get(branch)] == 0) found.set(branch);
        }
        return found;
    }

    void checkRewards(double[] rewards) {
        if (rewards.length < label.bound()) throw new IllegalArgumentException("a label has no reward");
        for (double reward : rewards) {
            if (reward < 0 || !Double.isFinite(reward)) throw new IllegalArgumentException("a reward of " + reward);
        }
    }

    void checkProbabilities(double[] probabilities) {
        if (probabilities.length < probability.bound())
            throw new IllegalArgumentException("a branch has no probability");
        for (double chance : probabilities) {
            if (!(chance >= 0 && chance <= 1)) throw new IllegalArgumentException("a probability of " + chance);
        }
        for (int choice : distinctDraws) {
            double sum = 0;
            for (int branch = firstBranch[choice]; branch < firstBranch[choice + 1]; branch++)
                sum += probabilities[probability.get(branch)];
            double rounding = (firstBranch[choice + 1] - firstBranch[choice]) * Math.ulp(1.0);
            if (Math.abs(sum - 1) > 1e-12 + rounding)
                throw new IllegalArgumentException("a choice's branches add up to " + sum);
        }
    }
}
