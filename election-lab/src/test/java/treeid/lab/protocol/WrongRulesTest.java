package treeid.lab.protocol;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import treeid.lab.Algorithm;
import treeid.lab.Network;
import treeid.lab.Profile;
import treeid.lab.Run;
import treeid.lab.Setup;
import treeid.lab.Verification;

/** Rules that once got a kinder verdict from the simulator or the checker than they deserve. */
class WrongRulesTest {
    private static final Setup PAIR = Setup.on(Network.ring(2)).rising().build();

    /** A node sends its identity. Its state is 0 while it is active, 1 as the leader and 2 once it has lost. */
    private abstract static class Rules implements Protocol.Identified<Integer, Integer> {
        @Override
        public Integer start(int identity, Host<Integer> host) {
            host.send(Network.NEXT, identity);
            return 0;
        }

        @Override
        public @Nullable Integer receive(Integer state, int port, Integer heard, Host<Integer> host) {
            return heard;
        }

        @Override
        public Role role(Integer state) {
            return state == 0 ? Role.ACTIVE : state == 1 ? Role.LEADER : Role.LOST;
        }

        Algorithm algorithm() {
            return MessagePassing.of(Profile.of("wrong", Profile.Needs.RING), setup -> this);
        }
    }

    private static void assertBothFail(Rules rules, String property, String words) {
        assertThat(rules.algorithm()
                        .verify(PAIR, states -> {})
                        .failure()
                        .orElseThrow()
                        .name())
                .isEqualTo(property);
        Run run = rules.algorithm().run(PAIR, 1, null);
        assertThat(run.ending()).isEqualTo(Run.Ending.FAILURE);
        assertThat(run.words()).contains(words);
    }

    @Test
    void sendingAndThenReturningNullThrowsInBoth() {
        Algorithm algorithm = new Rules() {
            @Override
            public @Nullable Integer receive(Integer state, int port, Integer heard, Host<Integer> host) {
                host.send(Network.NEXT, heard);
                return null;
            }
        }.algorithm();
        assertThatThrownBy(() -> algorithm.run(PAIR, 1, null))
                .hasMessageContaining("sent a message and then returned null");
        assertThatThrownBy(() -> algorithm.verify(PAIR, states -> {}))
                .hasMessageContaining("sent a message and then returned null");
    }

    @Test
    void twoLeadersForAWhileFailInBoth() {
        Rules rules = new Rules() {
            @Override
            public Integer start(int identity, Host<Integer> host) {
                return super.start(identity, host) + 1;
            }
        };
        assertBothFail(rules, "never-two-leaders", "each the leader");
    }

    @Test
    void anInvariantThatIsBrokenOnlyOnTheWayFailsInBoth() {
        Rules rules = new Rules() {
            @Override
            public Map<String, Predicate<View<Integer, Integer>>> invariants() {
                return Map.of(
                        "in-step",
                        view -> view.underWay(0, Network.BACK).size()
                                == view.underWay(1, Network.BACK).size());
            }
        };
        assertBothFail(rules, "in-step", "in-step is broken");
    }

    @Test
    void rulesWithAMemoryOfTheirOwnGetNoProof() {
        Algorithm algorithm = new Rules() {
            private int calls;

            @Override
            public Integer receive(Integer state, int port, Integer heard, Host<Integer> host) {
                return heard == 1 ? 1 : 2 + calls++;
            }
        }.algorithm();
        assertThatThrownBy(() -> algorithm.verify(PAIR, states -> {})).hasMessageContaining("different results");
    }

    @Test
    void theWorstCaseCountsMessagesThatNobodyTakes() {
        Algorithm algorithm = new Rules() {
            @Override
            public @Nullable Integer receive(Integer state, int port, Integer heard, Host<Integer> host) {
                if (state != 0) return null;
                for (int extra = 3 * (host.draw(2) - 1); extra > 0; extra--) host.send(Network.NEXT, heard);
                return heard;
            }
        }.algorithm();
        assertThat(algorithm
                        .verify(PAIR, states -> {})
                        .worstCase()
                        .orElseThrow()
                        .messages())
                .isEqualTo(2 + 3 + 3);
    }

    @Test
    void anEndlessRunThatSendsNothingLeavesTheMessagesBounded() {
        Verification check = new Rules() {
            @Override
            public @Nullable Integer act(Integer state, Host<Integer> host) {
                return state < 2 ? null : 5 - state;
            }
        }.algorithm().verify(PAIR, states -> {});
        assertThat(check.verdict()).isEqualTo(Verification.Truth.FAILS);
        assertThat(check.worstCase().orElseThrow().messages()).isEqualTo(2);
    }
}
