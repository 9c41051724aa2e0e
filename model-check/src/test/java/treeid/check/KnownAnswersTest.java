package treeid.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;
import static treeid.check.Extreme.GREATEST;
import static treeid.check.Extreme.LEAST;
import static treeid.check.TableModel.CHANCES;

import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class KnownAnswersTest {
    /** Idle for nothing, pay 1 to throw a coin for the goal, or pay 3 to get there. */
    private final TableModel gamble =
            new TableModel(new int[][] {{0, 0, 0}, {1, 1, 0, 1, 1}, {2, 0, 1}}, new int[][] {});

    private final StateSpace space = gamble.explore();
    private final BitSet goal = gamble.goal(space);

    /** A fair walk from 0 that is reflected there and ends at n. */
    private record Walk(int n) implements Model {
        @Override
        public long[] initial() {
            return new long[] {0};
        }

        @Override
        public void expand(long[] state, Moves moves) {
            if (state[0] == n) return;
            moves.choice(0);
            moves.branch(0, new long[] {Math.abs(state[0] - 1)});
            moves.branch(1, new long[] {state[0] + 1});
        }
    }

    @Test
    void idlingForFreeIsNoWayToTheGoal() {
        double[] rewards = {0, 1, 3};
        assertThat(Solver.expectedReward(space, goal, LEAST, rewards).solve(CHANCES))
                .isEqualTo(2);
        assertThat(Solver.expectedReward(space, goal, GREATEST, rewards).solve(CHANCES))
                .isInfinite();
        assertThat(space.almostSurelyReaches(goal)).isFalse();
        assertThat(space.cutOffFrom(goal).isEmpty()).isTrue();
        assertThatThrownBy(() -> new Deadline(space, goal, new int[] {0, 1, 3})).hasMessageContaining("form a loop");
        Deadline deadline = new Deadline(space, goal, new int[] {1, 1, 3});
        assertThat(deadline.chanceOfMeeting(GREATEST, 2, CHANCES)).isEqualTo(0.75);
        assertThat(deadline.chanceOfMeeting(LEAST, 2, CHANCES)).isZero();
    }

    @Test
    void aLongWalkNeedsNoStackAndLosesNoDigits() {
        StateSpace walk = StateSpace.explore(new Walk(100_000), 100_001, count -> {});
        Solver steps = Solver.expectedReward(walk, walk.deadEnds(), GREATEST, new double[] {1});
        assertThat(steps.solve(new double[] {0.5, 0.5})).isCloseTo(1e10, withinPercentage(1e-7));
        assertThat(steps.solve(new double[] {1, 0})).isInfinite();
        assertThat(steps.solve(new double[] {0, 1})).isEqualTo(100_000);
    }

    @Test
    void aSpaceCutShortGivesTracesButNoProofs() {
        List<Integer> counts = new ArrayList<>();
        StateSpace part = StateSpace.explore(new Walk(100_000), 40_000, counts::add);
        assertThat(part.isComplete()).isFalse();
        assertThat(counts).isNotEmpty().isSorted();
        assertThat(part.deadEnds().isEmpty()).isTrue();
        assertThat(part.shortestTrace(part.where(state -> state[0] == 7)).orElseThrow())
                .hasSize(7);
        assertThatThrownBy(() -> part.almostSurelyReaches(new BitSet())).isInstanceOf(IllegalStateException.class);
    }

    @Test
    void refusesTablesThatDoNotFit() {
        Solver solver = Solver.reachability(space, goal, LEAST);
        assertThatThrownBy(() -> solver.solve(new double[] {1, 0.4})).hasMessageContaining("0.8");
        assertThatThrownBy(() -> solver.solve(new double[] {1})).hasMessageContaining("no probability");
        assertThatThrownBy(() -> new Deadline(space, goal, new int[] {0, -1, 0}))
                .hasMessageContaining("-1");
    }

    @Test
    void writesPrismsFormats() throws IOException {
        PrismExport export = new PrismExport(space, CHANCES);
        StringBuilder text = new StringBuilder();
        export.transitions(text);
        export.rewards(new double[] {0, 0, 3}, text);
        export.labels("won", goal, text);
        assertThat(text.toString()).isEqualTo("""
                2 4 5
                0 0 0 1.0
                0 1 0 0.5
                0 1 1 0.5
                0 2 1 1.0
                1 0 1 1.0
                2 4 1
                0 2 1 3.0
                0="init" 1="deadlock" 2="won"
                0: 0
                1: 1 2
                """);
    }

    @Test
    void theCostliestRunCrossesFreeLoopsAndHasNoBoundIfALoopCosts() {
        for (int loopLabel : new int[] {0, 1}) {
            StateSpace space = new TableModel(
                            new int[][] {{4, 0, 3}, {1, 0, 1}},
                            new int[][] {{0, 0, 2}, {1, 0, 3}},
                            new int[][] {{loopLabel, 0, 1}, {5, 0, 3}},
                            new int[][] {})
                    .explore();
            assertThat(space.costliestRun(label -> label, end -> 0)
                            .map(run -> run.stream().map(Step::label).toList()))
                    .isEqualTo(loopLabel == 0 ? Optional.of(List.of(1, 0, 5)) : Optional.empty());
        }
    }

    @Test
    void roundingInAChoiceOfManyBranchesIsNoError() {
        int ways = 531_441;
        Model draw = new Model() {
            @Override
            public long[] initial() {
                return new long[] {0};
            }

            @Override
            public void expand(long[] state, Moves moves) {
                if (state[0] > 0) return;
                moves.choice(0);
                for (int way = 1; way <= ways; way++) moves.branch(0, new long[] {way});
            }
        };
        StateSpace drawn = StateSpace.explore(draw, ways + 1, count -> {});
        Solver steps = Solver.expectedReward(drawn, drawn.deadEnds(), GREATEST, new double[] {1});
        assertThat(steps.solve(new double[] {1.0 / ways})).isCloseTo(1, withinPercentage(1e-7));
        assertThatThrownBy(() -> steps.solve(new double[] {1.0 / (ways - 1)})).hasMessageContaining("add up to");
    }
}
