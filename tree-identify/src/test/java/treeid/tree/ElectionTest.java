package treeid.tree;

import static org.assertj.core.api.Assertions.assertThat;
import static treeid.phy.Coin.FAST;
import static treeid.phy.Coin.SLOW;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import treeid.phy.Coin;
import treeid.phy.PhyState;
import treeid.phy.Time;
import treeid.phy.Timers;
import treeid.phy.bus.Setting;
import treeid.phy.engine.Engine;
import treeid.phy.engine.StopCondition;
import treeid.tree.diagnosis.Cutoff;

class ElectionTest {
    @Test
    void measuresAContendedElection() {
        Election election = TestBus.of("a -- b")
                .coins("a", FAST, FAST)
                .coins("b", FAST, SLOW)
                .run();
        assertThat(election.root()).hasValue(1);
        assertThat(election.node(0).parent()).hasValue(1);
        assertThat(election.figures().rounds()).isEqualTo(2);
        assertThat(election.figures().contentionTime()).hasValue(Time.ofTicks(8325 - 8201));
        assertThat(election.figures().electionTime()).hasValue(Time.ofTicks(8334 - 8196));
        assertThat(election.diagnosis()).isEmpty();
        assertThat(election.warnings()).isEmpty();
    }

    @Test
    void uncontendedElectionHasNoContentionTime() {
        Election election = TestBus.of("a -- b -- c").run();
        assertThat(election.figures().electionTime()).hasValue(Time.ofTicks(8210 - 8196));
        assertThat(election.figures().rounds()).isZero();
        assertThat(election.figures().contentionTime()).isEmpty();
    }

    @Test
    void figuresCountAcrossAResetThatTheBusGivesItself() {
        // 147 slow ties outlast MAX_ARB_STATE_TIME of the leaves in S0.
        Coin[] ties = new Coin[147];
        Arrays.fill(ties, SLOW);
        Election election =
                TestBus.of("a -- b -- c -- d").coins("b", ties).coins("c", ties).run();
        assertThat(election.outcome()).isEqualTo(Outcome.ELECTED);
        assertThat(election.figures().resets()).isEqualTo(1);
        assertThat(election.figures().rounds()).isGreaterThan(ties.length);
        assertThat(election.figures().electionTime().orElseThrow())
                .isGreaterThan(Time.ofTicks(Timers.MAX_ARB_STATE_TIME + Timers.RESET_TIME));
    }

    @Test
    void resultStaysTrueWhenTheEngineGoesOn() {
        Engine engine = TestBus.of("a -- b -- c").engine();
        engine.powerUp(1, 0);
        engine.run();
        Election election = Election.of(engine, Cutoff.TIME_LIMIT, List.of());
        engine.runTo(StopCondition.at(Time.ofTicks(21_000)));
        assertThat(engine.node(1).state()).isEqualTo(PhyState.R0_RESET_START);
        assertThat(election.node(1).state()).isEqualTo(PhyState.S0_SELF_ID_START);
        assertThat(election.root()).hasValue(1);
    }

    @ParameterizedTest(name = "{0} nodes: {1}, false alarm {2}")
    @CsvSource({"4450, ELECTED, false", "4600, ELECTED, true", "5200, ELECTED, true", "5400, FAILED, true"})
    void longChainsOutlastTheTimeOuts(int size, Outcome outcome, boolean alarm) {
        Election election = TestBus.shape("chain:" + size).freeClocks().run();
        assertThat(election.outcome()).isEqualTo(outcome);
        assertThat(election.figures().resets() > 0).isEqualTo(outcome == Outcome.FAILED);
        assertThat(election.warnings().stream().anyMatch(text -> text.startsWith("false loop alarm")))
                .isEqualTo(alarm);
    }

    @Test
    void longestChainNeedsNoDeepStack() {
        Election election = TestBus.shape("chain:100000")
                .with(s -> s.with(Setting.TIME_LIMIT, Time.ofTicks(8300)))
                .run();
        assertThat(election.outcome()).isEqualTo(Outcome.FAILED);
        assertThat(election.warnings()).contains("the bus is 99,999 hops across; the standard allows 16");
    }
}
