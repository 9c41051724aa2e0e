package treeid.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static treeid.check.Extreme.GREATEST;
import static treeid.check.Extreme.LEAST;
import static treeid.check.TableModel.CHANCES;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Random small processes, against every memoryless policy in turn. */
class BruteForceTest {
    private static final double[] REWARDS = {0, 1, 3};
    private static final int[] COSTS = {0, 1, 3};
    private static final int MODELS = 400;

    private static TableModel random(int seed) {
        SplittableRandom random = new SplittableRandom(seed);
        int n = random.nextInt(2, 7);
        int[][][] states = new int[n][][];
        for (int state = 0; state < n; state++) {
            states[state] = new int[random.nextInt(12) == 0 ? 0 : random.nextInt(1, 4)][];
            Arrays.setAll(states[state], choice -> switch (random.nextInt(4)) {
                case 0 -> new int[] {random.nextInt(3), 0, random.nextInt(n)};
                case 1 -> new int[] {random.nextInt(3), 2, random.nextInt(n), 3, random.nextInt(n)};
                default ->
                    new int[] {random.nextInt(3), 1, random.nextInt(n), 2, random.nextInt(n), 2, random.nextInt(n)};
            });
        }
        return new TableModel(states);
    }

    /** The chance of the goal and the expected reward under one policy, by squaring its matrix for 2^24 steps. */
    private static double[] evaluate(TableModel model, int policy) {
        int n = model.states.length;
        double[][] step = new double[n + 1][n + 1];
        step[n][n] = 1;
        for (int state = 0, rest = policy; state < n; state++) {
            int[][] choices = model.states[state];
            if (choices.length == 0 || state == n - 1) {
                step[state][state] = 1;
                continue;
            }
            int[] choice = choices[rest % choices.length];
            rest /= choices.length;
            step[state][n] = REWARDS[choice[0]];
            for (int i = 1; i < choice.length; i += 2) step[state][choice[i + 1]] += CHANCES[choice[i]];
        }
        for (int round = 0; round < 24; round++) {
            double[][] square = new double[n + 1][n + 1];
            for (int i = 0; i <= n; i++) {
                for (int j = 0; j <= n; j++) {
                    for (int k = 0; k <= n; k++) square[i][j] += step[i][k] * step[k][j];
                }
            }
            step = square;
        }
        return new double[] {step[0][n - 1], step[0][n - 1] > 1 - 1e-9 ? step[0][n] : Double.POSITIVE_INFINITY};
    }

    private static void assertClose(int seed, double actual, double expected) {
        if (Double.isInfinite(expected)) assertThat(actual).as("seed %d", seed).isInfinite();
        else assertThat(actual).as("seed %d", seed).isCloseTo(expected, within(1e-9 * Math.max(1, expected)));
    }

    @Test
    void probabilitiesAndRewards() {
        for (int seed = 0; seed < MODELS; seed++) {
            TableModel model = random(seed);
            int policies = 1;
            for (int state = 0; state < model.states.length - 1; state++)
                policies *= Math.max(1, model.states[state].length);
            List<double[]> all = IntStream.range(0, policies)
                    .mapToObj(policy -> evaluate(model, policy))
                    .toList();
            StateSpace space = model.explore();
            BitSet goal = model.goal(space);
            for (Extreme extreme : Extreme.values()) {
                double chance = all.stream()
                        .mapToDouble(one -> one[0])
                        .reduce(extreme::pick)
                        .orElseThrow();
                double reward = all.stream()
                        .mapToDouble(one -> one[1])
                        .reduce(extreme::pick)
                        .orElseThrow();
                assertClose(seed, Solver.reachability(space, goal, extreme).solve(CHANCES), chance);
                Solver solver = Solver.expectedReward(space, goal, extreme, REWARDS);
                assertClose(seed, solver.solve(CHANCES), reward);
                if (extreme == GREATEST)
                    assertThat(space.almostSurelyReaches(goal)).isEqualTo(Double.isFinite(reward));
                double[] other = {1, 0.9, 0.05, 0.95, 0};
                assertClose(
                        seed,
                        solver.solve(other),
                        Solver.expectedReward(space, goal, extreme, REWARDS).solve(other));
            }
        }
    }

    private static double inTime(TableModel model, Extreme extreme, int budget) {
        int n = model.states.length;
        double[][] value = new double[budget + 1][n];
        for (int left = 0; left <= budget; left++) {
            value[left][n - 1] = 1;
            for (int pass = 0; pass < 2000 * (n - 1); pass++) {
                int state = pass % (n - 1);
                double best = extreme == LEAST && model.states[state].length > 0 ? 1 : 0;
                for (int[] choice : model.states[state]) {
                    double sum = 0;
                    for (int i = 1; i < choice.length && COSTS[choice[0]] <= left; i += 2)
                        sum += CHANCES[choice[i]] * value[left - COSTS[choice[0]]][choice[i + 1]];
                    best = extreme.pick(best, sum);
                }
                value[left][state] = best;
            }
        }
        return value[budget][0];
    }

    @Test
    void deadlines() {
        int solved = 0;
        for (int seed = 0; seed < MODELS; seed++) {
            TableModel model = random(seed);
            StateSpace space = model.explore();
            Deadline deadline;
            try {
                deadline = new Deadline(space, model.goal(space), COSTS);
            } catch (IllegalArgumentException e) {
                assertThat(e).hasMessageContaining("form a loop");
                continue;
            }
            solved++;
            for (Extreme extreme : Extreme.values()) {
                double expected = inTime(model, extreme, seed % 8);
                assertClose(seed, deadline.chanceOfMeeting(extreme, seed % 8, CHANCES), expected);
                assertClose(
                        seed,
                        deadline.chanceOfMissing(
                                extreme == Extreme.LEAST ? Extreme.GREATEST : Extreme.LEAST, seed % 8, CHANCES),
                        1 - expected);
            }
        }
        assertThat(solved).isGreaterThan(MODELS / 3);
    }

    private static int replay(TableModel model, int from, List<Step> steps) {
        int state = from;
        for (Step step : steps) state = model.states[state][step.choice()][2 + 2 * step.branch()];
        return state;
    }

    @Test
    void tracesAreShortestAndLassosLoop() {
        for (int seed = 0; seed < MODELS; seed++) {
            TableModel model = random(seed);
            int last = model.states.length - 1;
            Set<Integer> front = Set.of(0);
            Optional<Integer> distance = Optional.empty();
            for (int depth = 0; depth <= last; depth++) {
                if (distance.isEmpty() && front.contains(last)) distance = Optional.of(depth);
                Set<Integer> next = new HashSet<>();
                for (int state : front) {
                    for (int[] choice : model.states[state]) {
                        for (int i = 2; i < choice.length; i += 2) next.add(choice[i]);
                    }
                }
                front = next;
            }
            StateSpace space = model.explore();
            Optional<List<Step>> trace = space.shortestTrace(model.goal(space));
            assertThat(trace.map(List::size)).isEqualTo(distance);
            assertThat(space.cutOffFrom(model.goal(space)).get(0)).isEqualTo(distance.isEmpty());
            trace.ifPresent(steps -> assertThat(replay(model, 0, steps)).isEqualTo(last));
            assertThat(space.endlessRun().isEmpty()).isEqualTo(front.isEmpty());
            space.endlessRun().ifPresent(lasso -> {
                int knot = replay(model, 0, lasso.stem());
                assertThat(lasso.loop()).isNotEmpty();
                assertThat(replay(model, knot, lasso.loop())).isEqualTo(knot);
            });
        }
    }
}
