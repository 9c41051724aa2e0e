package treeid.check;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Map;
import java.util.TreeMap;

/**
 * The probability of reaching a goal while the rewards so far add up to at most a budget. Threads may share one.
 *
 * <p>It is backward induction over the budget. A state's value is a step function of
 * the budget with few steps, so it is worked out only when something that it reads has changed.
 *
 * <p>Values live in cells: first the states, each after all that it leads to at no cost, then the choices that cost
 * something, whose values lag by that cost. An operand is a cell, or the complement of a choice with several branches.
 */
public final class Deadline {
    private final Graph graph;
    private final BitSet goal;
    private final int[] cellOf;
    private final int[] firstOperand;
    private final int[] operands;
    private final int[] paidOperand;
    private final int[] paidCost;
    private final int[] payer;
    private final int[] firstReader;
    private final int[] readers;

    /** {@code costs} holds a whole reward for each label. None may be negative, and moves that cost nothing may form no loop. */
    public Deadline(StateSpace space, BitSet goal, int[] costs) {
        graph = space.wholeGraph();
        graph.checkRewards(Arrays.stream(costs).asDoubleStream().toArray());
        this.goal = (BitSet) goal.clone();
        BitSet absent = graph.branchesFrom(goal);
        for (int choice = 0; choice < graph.choices(); choice++) {
            if (costs[graph.label.get(choice)] > 0)
                absent.set(graph.firstBranch[choice], graph.firstBranch[choice + 1]);
        }
        Components components = new Components(graph, absent);
        if (!components.cyclic.isEmpty()) throw new IllegalArgumentException("moves that cost nothing form a loop");
        int[] order = components.order;
        cellOf = new int[graph.size];
        for (int cell = 0; cell < order.length; cell++) cellOf[order[cell]] = cell;
        firstOperand = new int[graph.size + 1];
        Ints all = new Ints();
        Ints paid = new Ints();
        Ints prices = new Ints();
        Ints payers = new Ints();
        Ints reads = new Ints();
        for (int cell = 0; cell < order.length; cell++) {
            int state = order[cell];
            for (int choice = graph.firstChoice[state];
                    choice < graph.firstChoice[state + 1] && !goal.get(state);
                    choice++) {
                int first = graph.firstBranch[choice];
                int end = graph.firstBranch[choice + 1];
                int operand = end - first == 1 ? cellOf[graph.target[first]] : ~choice;
                int cost = costs[graph.label.get(choice)];
                int reader = cost == 0 ? cell : graph.size + paid.size();
                all.add(cost == 0 ? operand : reader);
                if (cost > 0) {
                    paid.add(operand);
                    prices.add(cost);
                    payers.add(cell);
                }
                for (int branch = first; branch < end; branch++) {
                    reads.add(cellOf[graph.target[branch]]);
                    reads.add(reader);
                }
            }
            firstOperand[cell + 1] = all.size();
        }
        operands = all.drain();
        paidOperand = paid.drain();
        paidCost = prices.drain();
        payer = payers.drain();
        firstReader = new int[graph.size + 1];
        readers = new int[reads.size() / 2];
        for (int i = 0; i < reads.size(); i += 2) firstReader[reads.get(i)]++;
        for (int cell = 0; cell < graph.size; cell++) firstReader[cell + 1] += firstReader[cell];
        for (int i = 0; i < reads.size(); i += 2) readers[--firstReader[reads.get(i)]] = reads.get(i + 1);
    }

    public double chanceOfMeeting(Extreme extreme, int budget, double[] probabilities) {
        return run(extreme, budget, probabilities, 1);
    }

    /** The complement. It keeps its digits however small it is. */
    public double chanceOfMissing(Extreme extreme, int budget, double[] probabilities) {
        return run(extreme, budget, probabilities, 0);
    }

    /** The expected outcome, where being in time counts as {@code inTime}, 0 or 1, and being late as the other. */
    private double run(Extreme extreme, int budget, double[] probabilities, double inTime) {
        if (budget < 0) throw new IllegalArgumentException("a budget of " + budget);
        graph.checkProbabilities(probabilities);
        return new Run(extreme, probabilities, 1 - inTime).upTo(budget, inTime);
    }

    /** New values of paid choices, which take effect at one budget. */
    private static final class Changes {
        private int[] paid = new int[16];
        private double[] values = new double[16];
        private int size;

        void add(int choice, double value) {
            if (size == paid.length) {
                paid = Arrays.copyOf(paid, 2 * size);
                values = Arrays.copyOf(values, 2 * size);
            }
            paid[size] = choice;
            values[size++] = value;
        }
    }

    private final class Run {
        private final Extreme extreme;
        private final double[] probabilities;
        private final double[] values = new double[graph.size + payer.length];
        /** A bit for each cell. A BitSet would look for its last word at every clear. */
        private final long[] stale = new long[values.length / Long.SIZE + 1];

        private final TreeMap<Long, Changes> agenda = new TreeMap<>();
        private Changes latest = new Changes();
        private long latestDue = -1;

        Run(Extreme extreme, double[] probabilities, double late) {
            this.extreme = extreme;
            this.probabilities = probabilities;
            Arrays.fill(values, late);
        }

        double upTo(int budget, double inTime) {
            goal.stream().forEach(state -> change(cellOf[state], inTime));
            refresh(0);
            while (!agenda.isEmpty() && agenda.firstKey() <= budget) {
                Map.Entry<Long, Changes> due = agenda.pollFirstEntry();
                apply(due.getValue());
                refresh(due.getKey());
            }
            return values[cellOf[0]];
        }

        private void apply(Changes changes) {
            for (int i = 0; i < changes.size; i++) {
                values[graph.size + changes.paid[i]] = changes.values[i];
                mark(payer[changes.paid[i]]);
            }
        }

        /** One pass is enough, since a cell's readers come after it. */
        private void refresh(long now) {
            for (int word = 0; word < stale.length; word++) {
                while (stale[word] != 0) {
                    int cell = word * Long.SIZE + Long.numberOfTrailingZeros(stale[word]);
                    stale[word] &= stale[word] - 1;
                    if (cell < graph.size) update(cell);
                    else schedule(cell - graph.size, now);
                }
            }
        }

        private void update(int cell) {
            double best = read(operands[firstOperand[cell]]);
            for (int i = firstOperand[cell] + 1; i < firstOperand[cell + 1]; i++)
                best = extreme.pick(best, read(operands[i]));
            if (best != values[cell]) change(cell, best);
        }

        private void schedule(int paid, long now) {
            if (now + paidCost[paid] != latestDue) {
                latestDue = now + paidCost[paid];
                latest = agenda.computeIfAbsent(latestDue, due -> new Changes());
            }
            latest.add(paid, read(paidOperand[paid]));
        }

        private double read(int operand) {
            if (operand >= 0) return values[operand];
            double sum = 0;
            for (int branch = graph.firstBranch[~operand]; branch < graph.firstBranch[~operand + 1]; branch++)
                sum += probabilities[graph.probability.get(branch)] * values[cellOf[graph.target[branch]]];
            return Math.min(1, sum);
        }

        private void change(int cell, double value) {
            values[cell] = value;
            for (int i = firstReader[cell]; i < firstReader[cell + 1]; i++) mark(readers[i]);
        }

        private void mark(int cell) {
            stale[cell >>> 6] |= 1L << cell;
        }
    }
}
