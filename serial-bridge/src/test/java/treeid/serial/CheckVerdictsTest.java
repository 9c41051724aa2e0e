package treeid.serial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import treeid.phy.Coin;
import treeid.phy.Edition;
import treeid.phy.ManualPorts;
import treeid.phy.Phy;
import treeid.phy.PhyState;
import treeid.phy.PortSets;
import treeid.phy.Ports;
import treeid.phy.TrialDraws;
import treeid.phy.Tx;
import treeid.phy.engine.PhyFactory;
import treeid.serial.check.Check;
import treeid.serial.check.CheckResult;
import treeid.serial.check.CheckResult.Verdict;
import treeid.serial.check.Conformance;
import treeid.serial.check.ConformanceReport;
import treeid.serial.monitor.Certainty;
import treeid.serial.protocol.ReportedPhy;
import treeid.serial.protocol.Status;
import treeid.support.InputException;

/** What {@code rig check} says beside "failed", and attempts to get a "passed" that was not earned. */
class CheckVerdictsTest {
    private static Check named(String name) {
        return Check.all().stream()
                .filter(check -> check.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private static List<CheckResult> only(PhyFactory phys, int ports, String... names) {
        try (Rig rig = TestRigs.of(phys, ports)) {
            return Conformance.of(rig)
                    .seed(1)
                    .only(Stream.of(names).map(CheckVerdictsTest::named).toList())
                    .run()
                    .results();
        }
    }

    private static CheckResult only(Bug bug, String name) {
        return only(TestPhy.factory(bug, 3), 3, name).get(0);
    }

    @Test
    void failureOnSixteenPortsNamesTheWrongOneInAShortEpisode() {
        CheckResult result = only(TestPhy.factory(Bug.T1_IGNORES_LAST_PORT, 16), 16, "child-handshake")
                .get(0);
        CheckResult.Evidence evidence = result.evidence().orElseThrow();
        assertThat(evidence.port()).hasValue(15);
        assertThat(evidence.certainty()).isEqualTo(Certainty.RETOLD);
        assertThat(result.detail())
                .startsWith("at tick " + evidence.tick().orElseThrow() + " on port 15, expected TX_CHILD_NOTIFY")
                .doesNotContain("port 3");
        assertThat(List.of(evidence.episode().orElseThrow().split("; ", -1)))
                .hasSizeLessThan(9)
                .first()
                .asString()
                .matches("power-up ports=(\\d+[,-])?15( initiator)?");
        StringBuilder vcd = new StringBuilder();
        result.waveform().orElseThrow().accept(vcd);
        assertThat(vcd).contains("TX_CHILD_NOTIFY");
    }

    @Test
    void replayGivesTheFirstWrongTickAndPassesOnceTheBugIsMended() {
        String episode = "power-up ports=1 initiator; await T1; 1=parent-notify; await T3; wait 10; 1=bus-reset";
        try (Rig faulty = TestRigs.of(TestPhy.factory(Bug.RESET_IGNORED_IN_T3, 2), 2);
                Rig mended = TestRigs.of(TestPhy.factory(null, 2), 2)) {
            // R1 at 8192, T0, T1, T2, and T3 at 8196; the reset comes at 8207, and 14 ticks are allowed.
            assertThat(Conformance.of(faulty)
                            .replay(episode)
                            .results()
                            .get(0)
                            .evidence()
                            .orElseThrow()
                            .tick())
                    .hasValue(8222);
            assertThat(Conformance.of(mended).replay(episode).results())
                    .extracting(CheckResult::verdict)
                    .containsExactly(Verdict.PASSED);
            CheckResult endless = Conformance.of(mended)
                    .replay("power-up ports=0-1 initiator; await T3")
                    .results()
                    .get(0);
            assertThat(endless.verdict()).isEqualTo(Verdict.SKIPPED);
            assertThat(endless.detail()).contains("await T3, never ended");
            assertThat(Conformance.of(mended)
                            .replay("power-up initiator; wait 1e9")
                            .results()
                            .get(0)
                            .verdict())
                    .isEqualTo(Verdict.SKIPPED);
            assertThatThrownBy(() -> Conformance.of(mended).replay("power-up ports=2"))
                    .hasMessageContaining("the rig has 2 ports");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            wait 3                        | begins with power-up
            power-up; 0=parent-notfy      | did you mean parent-notify?
            power-up ports=16             | the step 'power-up ports=16'
            power-up initiator=1          | takes no value
            power-up; await T0            | T0
            power-up; repeat 2 (wait 1    | a step is
            power-up; repeat 1e5 (repeat 1e5 (wait 1)) | at most
            power-up; reset               | a step is
            """)
    void badEpisodeIsRefused(String text, String cause) {
        assertThatThrownBy(() -> Conformance.requireEpisode(text, Edition.IEEE_1394A))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(cause);
    }

    @Test
    void checkThatAnotherFailureKeepsFromBeingTriedNeverPasses() {
        CheckResult alone = only(Bug.CONTENTION_IGNORED, "slow-wait");
        assertThat(alone.verdict()).isEqualTo(Verdict.FAILED);
        assertThat(alone.detail()).contains("contention-start fails first");
        assertThat(only(TestPhy.factory(Bug.CONTENTION_IGNORED, 3), 3, "contention-start", "slow-wait", "coin-bias"))
                .extracting(CheckResult::verdict)
                .containsExactly(Verdict.FAILED, Verdict.SKIPPED, Verdict.SKIPPED);
    }

    @Test
    void waitThatNeverCameIsNotPassed() {
        assertThat(only(Bug.COIN_STUCK, "fast-wait").verdict()).isEqualTo(Verdict.FAILED);
    }

    @Test
    void wrongTimerDoesNotKeepOtherRulesFromBeingJudged() {
        assertThat(only(Bug.RESET_TOO_SHORT, "leaf").verdict()).isEqualTo(Verdict.PASSED);
    }

    @Test
    void fewEpisodesSayWhatTheyLeftOut() {
        try (Rig rig = TestRigs.of(TestRigs.STANDARD, 4)) {
            ConformanceReport report = Conformance.of(rig)
                    .episodes(1)
                    .only(List.of(named("force-root"), named("state-timeout")))
                    .run();
            assertThat(report.results())
                    .extracting(CheckResult::verdict)
                    .containsExactlyInAnyOrder(Verdict.PASSED, Verdict.SKIPPED);
            assertThat(TestRigs.told(report.results())).contains("1 of ", "not reached in 1 episode");
            assertThat(report.coveredCount()).isEqualTo(1);
            assertThat(Conformance.of(rig)
                            .episodes(50)
                            .only(List.of(named("root")))
                            .run()
                            .episodes())
                    .isEqualTo(50);
        }
    }

    @Test
    void phyWithNoForceRootPassesOnlyWithThatCheckSkipped() {
        try (Rig rig = TestRigs.of(TestPhy.factory(Bug.FORCE_ROOT_IGNORED, 1), 1)) {
            List<Check> checks = List.of(named("reset-spread"), named("force-root"), named("given-timers"));
            assertThat(Conformance.of(rig)
                            .only(checks)
                            .skip(List.of(named("force-root")))
                            .run()
                            .results())
                    .extracting(CheckResult::verdict)
                    .containsExactly(Verdict.PASSED, Verdict.SKIPPED, Verdict.PASSED);
        }
    }

    @Test
    void undeclaredTraitsGetAHint() {
        assertThat(only(Bug.SEED_OF_32_BITS, "coin-seed").hint().orElseThrow()).contains("trait 02");
        assertThat(only(Bug.COIN_ALWAYS_FAIR, "coin-bias").hint().orElseThrow()).contains("trait 04");
        assertThat(only(Bug.GIVEN_FAST_IGNORED, "given-timers").hint().orElseThrow())
                .contains("trait 08");
        assertThat(only(TestRigs.closed(TestRigs.STANDARD), 3, "reported-state")
                        .get(0)
                        .hint()
                        .orElseThrow())
                .contains("'pins_only'");
    }

    private static List<CheckResult> failures(PhyFactory phys, Trait... traits) {
        try (Rig rig = TestRigs.of(phys, 3, traits)) {
            return TestRigs.having(Verdict.FAILED, Conformance.of(rig).seed(1).run());
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"GLITCH_ON_ENTERING_T2", "R1_DOES_NOT_WAIT", "COIN_STUCK"})
    void oneFaultIsOneFailure(Bug bug) {
        assertThat(failures(TestPhy.factory(bug, 3)))
                .extracting(CheckResult::name)
                .singleElement()
                .isIn(bug.checks());
    }

    @Test
    void twoFaultsAreTwoFailures() {
        PhyFactory both = node -> new LossyPhy(
                TestPhy.factory(Bug.RESET_TOO_SHORT, 3).create(node),
                Tx.BUS_RESET,
                PhyState.T1_CHILD_HANDSHAKE,
                LossyPhy.With.LETTING_GO);

        assertThat(failures(both)).extracting(CheckResult::name).containsExactly("reset-length", "reset-spread");
    }

    @Test
    void waitsOf1995GetOneFailureAndAHintAtTheEdition() {
        PhyFactory old = LegalPhysTest.waiting((coin, fast, slow) -> coin == Coin.FAST ? 12 : 29);

        assertThat(failures(old, Trait.OWN_TIMERS))
                .singleElement()
                .satisfies(result -> assertThat(result.hint().orElseThrow()).contains("'edition' 1995"));
    }

    @Test
    void crossedPairsGetOneFailureAndAHint() {
        PhyFactory crossed = node -> new ReportedPhy() {
            private final Phy phy = TestRigs.STANDARD.create(node);
            private ManualPorts inner;

            @Override
            public void powerUp(TrialDraws draws) {
                phy.powerUp(draws);
            }

            @Override
            public long step(long tick, Ports ports) {
                if (inner == null) inner = new ManualPorts(ports.connected());
                PortSets.each(ports.connected())
                        .forEach(port -> inner.feed(
                                port,
                                Tx.of(ports.heard(port).tpb(), ports.heard(port).tpa())));
                long wakeTick = phy.step(tick, inner);
                show(Status.of(phy, inner, wakeTick).crossed(), ports);
                busy = !phy.awaitsOnlyStateTimeout();
                return wakeTick;
            }
        };

        assertThat(failures(crossed))
                .singleElement()
                .satisfies(result -> assertThat(result.hint().orElseThrow()).contains("crossed pairs"));
    }

    @Test
    void faultAtTheSixteenthResetIsReplayedWithARepeat() {
        assertThat(only(Bug.SIXTEENTH_RESET_TOO_SHORT, "reset-length")
                        .evidence()
                        .orElseThrow()
                        .episode()
                        .orElseThrow())
                .containsPattern("repeat \\d+ \\(")
                .hasSizeLessThan(200);
    }

    @Test
    void soakPlaysMoreEpisodesAndEndsAtTheFirstFailure() {
        try (Rig sound = TestRigs.of(TestRigs.STANDARD, 1);
                Rig faulty = TestRigs.of(TestPhy.factory(Bug.NO_TIMEOUT_IN_S0, 1), 1)) {
            List<Check> checks = List.of(named("state-timeout"));

            assertThat(Conformance.of(sound)
                            .only(checks)
                            .episodes(1)
                            .soak(Duration.ofMillis(200))
                            .run()
                            .episodes())
                    .isGreaterThan(1);
            assertThat(TestRigs.having(
                            Verdict.FAILED,
                            Conformance.of(faulty)
                                    .only(checks)
                                    .soak(Duration.ofDays(1))
                                    .run()))
                    .hasSize(1);
        }
    }

    @Test
    void ruleThatIsOnlyRecalledSaysSo() {
        assertThat(only(Bug.NOTIFIES_PARENT_ONLY_IN_T2, "branch")
                        .evidence()
                        .orElseThrow()
                        .certainty())
                .isEqualTo(Certainty.RECALLED);
    }
}
