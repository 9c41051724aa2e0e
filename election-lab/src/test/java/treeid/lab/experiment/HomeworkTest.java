package treeid.lab.experiment;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import treeid.lab.Network;
import treeid.lab.Profile;
import treeid.lab.Run;
import treeid.lab.Setup;
import treeid.lab.Verification;
import treeid.lab.protocol.Host;
import treeid.lab.protocol.MessagePassing;
import treeid.lab.protocol.Protocol;
import treeid.lab.protocol.Role;

/** The mistakes that students make in a ring election in which the least identity wins and then tells the others. */
class HomeworkTest {
    private static final int ELECTED = -1;
    private static final int HAND_OVER = -2;

    enum Mistake {
        NONE(0, ""),
        IDENTITY_ONE_LEADS(2, "no-dead-end"),
        IDENTITY_N_LEADS(2, "no-dead-end"),
        RANK_ONE_LEADS(2, "no-dead-end"),
        TAKES_999_FOR_THE_GREATEST(2, "losers-know"),
        COMPARES_OFF_BY_ONE(2, "never-two-leaders"),
        FORWARDS_EVERYTHING(2, "never-two-leaders"),
        LOSERS_FALL_SILENT(3, "no-dead-end"),
        LEADER_RESIGNS(2, "decisions-final"),
        LOSER_TAKES_OVER(2, "decisions-final"),
        LOSER_WAKES_UP(2, "decisions-final"),
        NEVER_ANNOUNCES(2, "losers-know"),
        ANNOUNCES_FOR_EVER(2, "terminates-with-probability-1"),
        LOCAL_MINIMUM_LEADS(4, "never-two-leaders"),
        GIVES_UP_AFTER_FOUR_HOPS(5, "no-dead-end");

        final int leastSize;
        final String broken;

        Mistake(int leastSize, String broken) {
            this.leastSize = leastSize;
            this.broken = broken;
        }
    }

    record State(int identity, int heard, Role role) {
        State as(Role next) {
            return new State(identity, heard, next);
        }
    }

    record Message(int identity, int hops) {}

    record Homework(Mistake mistake, int size) implements Protocol.Identified<State, Message> {
        @Override
        public State start(int identity, Host<Message> host) {
            State state = new State(identity, 0, Role.ACTIVE);
            switch (mistake) {
                case IDENTITY_ONE_LEADS -> state = state.as(identity == 1 ? Role.LEADER : Role.LOST);
                case IDENTITY_N_LEADS -> state = state.as(identity == size ? Role.LEADER : Role.LOST);
                case RANK_ONE_LEADS -> state = state.as(host.rank() == 1 ? Role.LEADER : Role.LOST);
                case LOCAL_MINIMUM_LEADS -> host.sendAll(new Message(identity, 0));
                default -> pass(identity, 0, host);
            }
            return state;
        }

        private void pass(int identity, int hops, Host<Message> host) {
            host.send(Network.NEXT, new Message(identity, mistake == Mistake.GIVES_UP_AFTER_FOUR_HOPS ? hops + 1 : 0));
        }

        @Override
        public State receive(State state, int port, Message message, Host<Message> host) {
            int heard = message.identity();
            if (mistake == Mistake.LOCAL_MINIMUM_LEADS)
                return state.role() == Role.LOST || heard < state.identity()
                        ? state.as(Role.LOST)
                        : new State(state.identity(), 1, state.heard() == 1 ? Role.LEADER : Role.ACTIVE);
            if (heard == HAND_OVER) return state.as(Role.LEADER);
            if (heard == ELECTED) return announced(state, host);
            if (heard == state.identity()) {
                if (mistake != Mistake.NEVER_ANNOUNCES) pass(ELECTED, 0, host);
                return state.as(Role.LEADER);
            }
            boolean better = mistake == Mistake.FORWARDS_EVERYTHING
                    || heard < state.identity() + (mistake == Mistake.COMPARES_OFF_BY_ONE ? 2 : 0);
            if (!better || message.hops() == 4 || (mistake == Mistake.LOSERS_FALL_SILENT && state.role() == Role.LOST))
                return state;
            pass(heard, message.hops(), host);
            return mistake == Mistake.LOSERS_FALL_SILENT || mistake == Mistake.LOSER_WAKES_UP
                    ? state.as(Role.LOST)
                    : state;
        }

        private State announced(State state, Host<Message> host) {
            if (state.role() != Role.LEADER || mistake == Mistake.ANNOUNCES_FOR_EVER) pass(ELECTED, 0, host);
            if (state.role() == Role.LEADER && mistake == Mistake.LOSER_TAKES_OVER) pass(HAND_OVER, 0, host);
            if (state.role() == Role.LEADER)
                return mistake == Mistake.LEADER_RESIGNS || mistake == Mistake.LOSER_TAKES_OVER
                        ? state.as(Role.LOST)
                        : state;
            if (mistake == Mistake.TAKES_999_FOR_THE_GREATEST && state.identity() > 999) return state;
            return state.as(mistake == Mistake.LOSER_WAKES_UP ? Role.ACTIVE : Role.LOST);
        }

        @Override
        public Role role(State state) {
            return state.role();
        }
    }

    private static LabCase ring(Mistake mistake, int size) {
        NamedNetwork ring = NamedNetwork.ring(size);
        return new LabCase(
                MessagePassing.of(
                        Profile.of("homework", Profile.Needs.RING), setup -> new Homework(mistake, setup.size())),
                ring,
                Setup.on(ring.graph()).maxStates(30_000).build());
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "NONE")
    void mistakeFailsOnTheLeastRingThatShowsItWithARunThatReplays(Mistake mistake) {
        VerifiedSizes verified = VerifiedSizes.upwards(size -> ring(mistake, size), states -> {});
        assertThat(verified.last().network().size()).isEqualTo(mistake.leastSize);
        Verification.Finding failure = verified.result().failure().orElseThrow();
        assertThat(failure.name()).isEqualTo(mistake.broken);

        Verification.Counterexample shown = failure.counterexample().orElseThrow();
        Run replayed = verified.last().algorithm().replay(verified.last().setup(), shown.moves(), event -> {});
        assertThat(replayed.ending())
                .isEqualTo(shown.loopsFrom().isPresent() ? Run.Ending.UNFINISHED : Run.Ending.FAILURE);
        if (mistake.broken.equals("decisions-final"))
            assertThat(shown.words())
                    .containsAnyOf("was the leader, and has now lost", "had lost, and is active again");
    }

    @ParameterizedTest
    @EnumSource(
            names = {"IDENTITY_ONE_LEADS", "IDENTITY_N_LEADS", "LEADER_RESIGNS", "LOSER_TAKES_OVER", "LOSER_WAKES_UP"})
    void oneRunShowsItToo(Mistake mistake) {
        LabCase ring = ring(mistake, 8);
        assertThat(ring.algorithm().run(ring.setup(), 1, null).ending()).isEqualTo(Run.Ending.FAILURE);
    }

    @Test
    void rightHomeworkHoldsOnEverySizeThatIsFinished() {
        VerifiedSizes verified = VerifiedSizes.upwards(size -> ring(Mistake.NONE, size), states -> {});
        assertThat(verified.result().verdict()).isEqualTo(Verification.Truth.HOLDS);
        assertThat(verified.sizes()).startsWith(2, 3, 4, 5).doesNotContain(8);
    }
}
