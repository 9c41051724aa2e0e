package treeid.check;

import java.io.IOException;
import java.util.BitSet;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Writes a state space in the explicit formats of the PRISM model checker. A dead end gets the self-loop that it needs. */
public final class PrismExport {
    private final StateSpace space;
    private final Graph graph;
    private final double[] probabilities;

    public PrismExport(StateSpace space, double[] probabilities) {
        this.space = space;
        graph = space.wholeGraph();
        graph.checkProbabilities(probabilities);
        this.probabilities = probabilities.clone();
    }

    /** A {@code .tra} file. */
    public void transitions(Appendable out) throws IOException {
        long lines = IntStream.range(0, graph.choices())
                .mapToLong(choice -> successors(choice).size())
                .sum();
        header(out, lines + space.deadEnds().cardinality());
        for (int state = 0; state < graph.size; state++) {
            if (graph.first(state) == graph.end(state)) line(out, state, 0, state, 1);
            for (int choice = graph.firstChoice[state]; choice < graph.firstChoice[state + 1]; choice++) {
                for (Map.Entry<Integer, Double> next : successors(choice).entrySet())
                    line(out, state, choice - graph.firstChoice[state], next.getKey(), next.getValue());
            }
        }
    }

    /** A {@code .trew} file, from a reward for each label. */
    public void rewards(double[] rewards, Appendable out) throws IOException {
        graph.checkRewards(rewards);
        IntStream rewarded = IntStream.range(0, graph.choices()).filter(choice -> rewards[graph.label.get(choice)] > 0);
        header(out, rewarded.mapToLong(choice -> successors(choice).size()).sum());
        for (int state = 0; state < graph.size; state++) {
            for (int choice = graph.firstChoice[state]; choice < graph.firstChoice[state + 1]; choice++) {
                double reward = rewards[graph.label.get(choice)];
                if (reward == 0) continue;
                for (int next : successors(choice).keySet())
                    line(out, state, choice - graph.firstChoice[state], next, reward);
            }
        }
    }

    /** A {@code .lab} file with PRISM's own two labels and one for a goal. */
    public void labels(String goalName, BitSet goal, Appendable out) throws IOException {
        out.append("0=\"init\" 1=\"deadlock\" 2=\"" + goalName + "\"\n");
        BitSet deadEnds = space.deadEnds();
        for (int state = 0; state < graph.size; state++) {
            String marks = (state == 0 ? " 0" : "") + (deadEnds.get(state) ? " 1" : "") + (goal.get(state) ? " 2" : "");
            if (!marks.isEmpty()) out.append(state + ":" + marks + "\n");
        }
    }

    private Map<Integer, Double> successors(int choice) {
        Map<Integer, Double> chances = new TreeMap<>();
        for (int branch = graph.firstBranch[choice]; branch < graph.firstBranch[choice + 1]; branch++) {
            double chance = probabilities[graph.probability.get(branch)];
            if (chance > 0) chances.merge(graph.target[branch], chance, Double::sum);
        }
        return chances;
    }

    private void header(Appendable out, long lines) throws IOException {
        out.append(graph.size + " " + (graph.choices() + space.deadEnds().cardinality()) + " " + lines + "\n");
    }

    private static void line(Appendable out, int state, int choice, int next, double value) throws IOException {
        out.append(state + " " + choice + " " + next + " " + value + "\n");
    }
}
