package treeid.contention.proof;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import treeid.contention.analysis.Bounds;
import treeid.contention.analysis.StoryLine;
import treeid.contention.sweep.PointResult;
import treeid.contention.sweep.Sweep;
import treeid.contention.sweep.SweepPoint;
import treeid.phy.Edition;
import treeid.phy.Length;
import treeid.phy.PhyState;
import treeid.phy.Time;
import treeid.phy.bus.BackoffRule;
import treeid.phy.bus.Bus;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Setting;
import treeid.support.Estimate;
import treeid.tree.BringUp;
import treeid.tree.Outcome;

class VerdictsTest {
    private static final double TICK_NS = Time.ofTicks(1).nanos();

    private static Proof prove(String bus, UnaryOperator<BusSettings> settings) {
        return BusAnalysis.of(Buses.of(bus, settings)).prove();
    }

    private static ElectionBounds exact(String bus) {
        return BusAnalysis.of(Buses.of(bus, Buses::fixed))
                .start(BusSettings.Start.TOGETHER)
                .prove()
                .bounds()
                .orElseThrow();
    }

    @Test
    void pairWithEverythingFixedHasTheClosedForm() {
        ElectionBounds bounds = exact("pair");
        for (double p : new double[] {0.01, 0.3, 0.5, 0.58, 0.99}) {
            double q = 1 - p;
            double expected = 1912.435 + (44 * p * p + 84 * q * q) / (2 * p * q) * TICK_NS;
            assertThat(bounds.expectedNs(p).min())
                    .isCloseTo(expected, within(1e-3))
                    .isEqualTo(bounds.expectedNs(p).max());
            assertThat(bounds.roots(p).get("n1").max()).isCloseTo(0.5, within(1e-12));
        }
        // The first round ends the election unless the coins agree.
        assertThat(bounds.maxChanceLate(Time.ofTicks(94), 0.3)).isCloseTo(0.09 + 0.49, within(1e-12));
        assertThat(bounds.maxChanceLate(new Time(Time.ofTicks(94).femtos() - 1), 0.3))
                .isCloseTo(1, within(1e-12));
        assertThat(bounds.bestPFast().orElseThrow())
                .isCloseTo(Math.sqrt(84) / (Math.sqrt(84) + Math.sqrt(44)), within(1e-4));
    }

    private static void assertWithinBounds(Bus bus, BusSettings.Start start, int trials) {
        ElectionBounds bounds =
                BusAnalysis.of(bus).start(start).prove().bounds().orElseThrow();
        double pFast = bus.settings().get(Setting.P_FAST);
        PointResult sample = Sweep.withSeed(1)
                .trials(trials)
                .build()
                .run(List.of(
                        new SweepPoint("bus", bus.topology(), bus.settings().with(Setting.START, start))))
                .get(0);
        assertThat(sample.elected()).isEqualTo(trials);
        Estimate mean = sample.electionNs().orElseThrow();
        double errorNs = 2 * mean.ci95().orElse(0) + 1e-3;
        Bounds.Range time = bounds.expectedNs(pFast);
        assertThat(mean.mean()).isBetween(time.min() - errorNs, time.max() + errorNs);
        double error = 2 / Math.sqrt(trials);
        bounds.roots(pFast)
                .forEach((node, range) -> assertThat((double) sample.roots().getOrDefault(node, 0L) / trials)
                        .as(node)
                        .isBetween(range.min() - error, range.max() == 0 ? 0 : range.max() + error));
    }

    @Test
    void fortyNodesWithEverythingFixedAgreeWithTheirSweeps() {
        for (String shape : List.of("chain:40", "random:40", "tree:63")) {
            Bounds.Range time = exact(shape).expectedNs(0.4);
            assertThat(time.min()).isCloseTo(time.max(), within(1e-9));
            assertWithinBounds(
                    Buses.of(shape, settings -> Buses.fixed(settings).with(Setting.P_FAST, 0.4)),
                    BusSettings.Start.TOGETHER,
                    2000);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "pair",
                "chain:3",
                "a [edition=1995]; a--b--c [length=\"2m\"]",
                "a [backoff=\"814ns/1221ns/1628ns\"]; b [p_fast=0.2]; a--b"
            })
    void sampledMeansAndSharesLieWithinTheBounds(String bus) {
        assertWithinBounds(
                Buses.of(bus, settings -> settings.with(Setting.P_FAST, 0.7)), BusSettings.Start.TOGETHER, 4000);
    }

    @Test
    void pairIsSafeAt60MetresAndUnsafeAt80() {
        assertThat(prove("pair", settings -> settings.with(Setting.CABLE, Length.parse("60m")))
                        .safe())
                .contains(true);
        Bus bus = Buses.of("pair", settings -> settings.with(Setting.CABLE, Length.parse("80m")));
        Proof proof = BusAnalysis.of(bus).prove();
        assertThat(Buses.failing(proof)).containsExactly("never-stuck", "elects-with-probability-1");
        assertThat(proof.bounds()).isEmpty();

        Staging staging = proof.counterexample().orElseThrow().staging().orElseThrow();
        BringUp run = BringUp.of(Bus.of(bus.topology(), bus.settings().with(Setting.INITIATORS, staging.initiators())))
                .seed(staging.seed());
        staging.coins().forEach(run::stageCoins);
        assertThat(run.run().election().outcome()).isEqualTo(Outcome.FAILED);
    }

    /** Real clocks are safe up to 68.4 m at least. */
    @Test
    void failureThatOnlyTheModelAllowsIsToldButNotStaged() {
        Counterexample found = prove("pair", settings -> settings.with(Setting.CABLE, Length.parse("66m")))
                .counterexample()
                .orElseThrow();
        assertThat(found.staging()).isEmpty();
        assertThat(found.story()).extracting(StoryLine::time).isSorted();
        assertThat(found.story().get(0).text()).contains("starts a bus reset");
        Set<PhyState> shown = EnumSet.noneOf(PhyState.class);
        assertThat(found.play((before, after) -> shown.add(after.state())))
                .isGreaterThanOrEqualTo(
                        found.story().get(found.story().size() - 1).time());
        assertThat(shown).contains(PhyState.R0_RESET_START, PhyState.T3_ROOT_CONTENTION);
    }

    @Test
    void forcedRootAlwaysWins() {
        ElectionBounds bounds = prove("chain:4", settings -> settings.with(Setting.FORCE_ROOTS, List.of("n3")))
                .bounds()
                .orElseThrow();
        assertThat(bounds.roots(0.5).get("n3")).isEqualTo(new Bounds.Range(1, 1));
        assertThat(bounds.bestPFast()).isEmpty();
    }

    @Test
    void twoForcedRootsWaitOutTheirHoldOff() {
        Proof proof = prove("pair", settings -> settings.with(Setting.FORCE_ROOTS, List.of("n0", "n1")));
        assertThat(proof.safe()).contains(true);
        assertThat(proof.bounds().orElseThrow().expectedNs(0.5).min()).isGreaterThan(4096 * TICK_NS);
    }

    @Test
    void shortConfigTimeoutGivesAFalseAlarm() {
        Proof proof = prove("chain:3", settings -> settings.with(Setting.CONFIG_TIMEOUT, Time.ofTicks(3)));
        assertThat(Buses.failing(proof)).containsExactly("no-false-loop");
        assertThat(proof.counterexample().orElseThrow().staging()).isPresent();
    }

    /** The first is long enough to be frozen at first, and the hold-off outlasts it. */
    @Test
    void frozenTimerThatWouldHaveEndedIsNotOverlooked() {
        assertThat(Buses.failing(prove(
                        "pair",
                        settings -> settings.with(Setting.FORCE_ROOTS, List.of("n0", "n1"))
                                .with(Setting.CONFIG_TIMEOUT, Time.ofTicks(1000)))))
                .containsExactly("no-false-loop");
        Bus slow = Buses.of(
                "a--b [length=\"600m\"]; b--c [length=\"600m\"]; b [force_root=true]",
                settings -> Buses.fixed(settings).with(Setting.CONFIG_TIMEOUT, Time.ofTicks(140)));
        assertThat(Buses.failing(
                        BusAnalysis.of(slow).start(BusSettings.Start.TOGETHER).prove()))
                .containsExactly("no-false-loop");
    }

    @Test
    void loopThatItsTailResetsFirstIsNotFound() {
        String tailed = "a--b; a--b; b--c";
        assertThat(prove(tailed, settings -> settings).safe()).contains(true);
        Proof late = BusAnalysis.of(Buses.of(
                        tailed, settings -> Buses.fixed(settings).with(Setting.CONFIG_TIMEOUT, Time.parse("300us"))))
                .start(BusSettings.Start.TOGETHER)
                .prove();
        assertThat(Buses.failing(late)).containsExactly("loop-found");
        assertThat(late.counterexample().orElseThrow().story())
                .last()
                .extracting(StoryLine::text)
                .asString()
                .contains("for ever");
    }

    @Test
    void coinThatNeverDiffersDoesNotElect() {
        Proof proof = BusAnalysis.of(Buses.of("pair", Buses::fixed))
                .start(BusSettings.Start.TOGETHER)
                .pFasts(List.of(0.5, 1.0))
                .prove();
        assertThat(Buses.failing(proof)).containsExactly("elects-with-probability-1");
        assertThat(proof.bounds().orElseThrow().expectedNs(1).max()).isInfinite();
        assertThat(proof.counterexample().orElseThrow().staging().orElseThrow().pFast())
                .hasValue(1);
    }

    @Test
    void limitIsNeverSafe() {
        for (int limit : new int[] {1, 100, 2000}) {
            Proof proof = BusAnalysis.of(Buses.of("pair")).maxStates(limit).prove();
            assertThat(proof.safe()).isEmpty();
            assertThat(proof.properties().values()).containsOnly(Optional.empty());
            assertThat(proof.bounds()).isEmpty();
        }
        assertThat(BusAnalysis.of(Buses.of("pair"))
                        .maxStates(100)
                        .longestSafeCable()
                        .endedBy())
                .isEqualTo(BusAnalysis.CableLimit.End.UNDECIDED);
        assertThat(prove(
                                "pair",
                                settings ->
                                        settings.with(Setting.SYNC_TICKS, 0).with(Setting.CABLE, Length.parse("1m")))
                        .undecided())
                .singleElement()
                .asString()
                .contains("within the tick");
    }

    @Test
    void figuresThatATimeoutCanChangeAreOuterAndHoldTheSweep() {
        Bus bus = Buses.of("chain:4", settings -> Buses.fixed(settings).with(Setting.P_FAST, 0.004));
        ElectionBounds bounds = BusAnalysis.of(bus)
                .start(BusSettings.Start.TOGETHER)
                .prove()
                .bounds()
                .orElseThrow();

        assertThat(bounds.figures(0.5, Optional.empty()).exact()).isTrue();
        assertThat(bounds.figures(0.004, Optional.empty()).exact()).isFalse();
        assertWithinBounds(bus, BusSettings.Start.TOGETHER, 1000);
    }

    /** The outer nodes reach MAX_ARB_STATE_TIME in every round. */
    @ParameterizedTest
    @EnumSource(ProofMethod.class)
    void waitsThatOutlastTheStateTimeoutAreNeverSafe(ProofMethod method) {
        Bus bus = Buses.of(
                "chain:4",
                settings ->
                        Buses.fixed(settings).with(Setting.FAST.read("260us")).with(Setting.SLOW.read("520us")));
        Proof proof = BusAnalysis.of(bus)
                .start(BusSettings.Start.TOGETHER)
                .method(method)
                .prove();

        assertThat(proof.safe()).isEmpty();
        assertThat(proof.undecided()).singleElement().asString().contains("MAX_ARB_STATE_TIME");
        assertThat(proof.bounds().orElseThrow().figures(0.5, Optional.empty()).isSolved())
                .isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"tree:63", "chain:17", "star:17"})
    void sweepsOfLargeBusesLieWithinTheirOuterBounds(String shape) {
        assertWithinBounds(Buses.of(shape, settings -> BusSettings.defaults()), BusSettings.Start.ANY, 2000);
    }

    @Test
    void longestSafeCableWithLockedClocksIsTheEmulators() {
        BusAnalysis.CableLimit limit = BusAnalysis.of(Buses.of(
                        "pair", settings -> Buses.fixed(settings).with(Setting.EDITION, Edition.IEEE_1394_1995)))
                .longestSafeCable();
        // A leaf takes two edges from its notify to T3, so a round trip of 14 ticks is safe with a wait of 12, and one
        // of 16 is not.
        assertThat(limit.safeUpTo()).contains(Length.parse("20.1m"));
        Proof beyond = prove(
                "pair",
                settings -> Buses.fixed(settings)
                        .with(Setting.EDITION, Edition.IEEE_1394_1995)
                        .with(Setting.CABLE, Length.parse("20.2m")));
        assertThat(beyond.counterexample().orElseThrow().staging()).isPresent();
        assertThat(limit.endedBy()).isEqualTo(BusAnalysis.CableLimit.End.UNSAFE);
    }

    @Test
    void usersRuleIsCheckedIfItListsItsChoices(@TempDir Path folder) throws IOException {
        String rule = Files.readString(Path.of("../examples/Widening.java"));
        Path file = Files.writeString(folder.resolve("Widening.java"), rule);
        assertWithinBounds(
                Buses.of(
                        "pair",
                        settings -> Buses.fixed(settings).with(Setting.BACKOFF, new BackoffRule.JavaFile(file))),
                BusSettings.Start.TOGETHER,
                4000);

        Path hasty = Files.writeString(
                folder.resolve("Hasty.java"), rule.replace("Widening", "Hasty").replace("40 * ", "4 * "));
        assertThat(Buses.failing(
                        prove("pair", settings -> settings.with(Setting.BACKOFF, new BackoffRule.JavaFile(hasty)))))
                .contains("never-stuck");

        Path closed = Files.writeString(folder.resolve("Closed.java"), """
                public class Closed implements treeid.tree.Backoff {
                    public void powerUp(long seed) {}
                    public treeid.phy.Coin toss() { return treeid.phy.Coin.FAST; }
                }""");
        assertThatThrownBy(() ->
                        prove("pair", settings -> settings.with(Setting.BACKOFF, new BackoffRule.JavaFile(closed))))
                .hasMessageContaining("extend FiniteBackoff");
    }
}
