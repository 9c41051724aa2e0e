package treeid.contention.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static treeid.contention.sweep.Points.meanNs;
import static treeid.contention.sweep.Points.sample;

import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import treeid.phy.Edition;
import treeid.phy.Length;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Setting;
import treeid.support.Estimate;
import treeid.tree.BringUp;
import treeid.tree.diagnosis.Diagnosis;

/** Figures on which two independent models of the same rules agree, to 0.4% on a mean and 0.01 on a share. */
class ReferenceFiguresTest {
    private static void assertMean(Estimate estimate, double expectedNs) {
        assertThat(estimate.mean())
                .isCloseTo(
                        expectedNs, within(0.004 * expectedNs + estimate.ci95().orElseThrow()));
    }

    private static double share(long count, PointResult result) {
        return (double) count / result.trials();
    }

    @ParameterizedTest
    @CsvSource({"0.5, 3192, 2.00", "0.58, 3124, 2.05", "0.1, 9607, 5.56", "0.9, 5985, 5.56"})
    @Tag("slow")
    void pair(double pFast, double electionNs, double rounds) {
        PointResult result = sample("pair", 200_000, bus -> bus.with(Setting.P_FAST, pFast));
        assertMean(result.electionNs().orElseThrow(), electionNs);
        assertThat(result.meanRounds().orElseThrow()).isCloseTo(rounds, withinPercentage(1));
        assertThat(result.contended()).isEqualTo(result.trials()).isEqualTo(result.elected());
    }

    @Test
    void contentionOfAFairPair() {
        assertMean(sample("pair", 200_000, bus -> bus).contentionNs().orElseThrow(), 2929);
    }

    @Test
    @Tag("slow")
    void pairIsFastestNear058() {
        double least = DoubleStream.of(0.5, 0.54, 0.56, 0.6, 0.62, 0.66)
                .map(p -> meanNs(sample("pair", 100_000, bus -> bus.with(Setting.P_FAST, p))))
                .min()
                .orElseThrow();
        assertThat(meanNs(sample("pair", 100_000, bus -> bus.with(Setting.P_FAST, 0.58))))
                .isLessThan(least * 1.001);
    }

    @Test
    @Tag("slow")
    void pairOf1995() {
        assertMean(
                sample("pair", 200_000, bus -> bus.with(Setting.EDITION, Edition.IEEE_1394_1995))
                        .electionNs()
                        .orElseThrow(),
                1350);
    }

    @Test
    void chainOfThree() {
        PointResult result = sample("chain:3", 200_000, bus -> bus);
        assertMean(result.electionNs().orElseThrow(), 735);
        assertThat(share(result.contended(), result)).isCloseTo(0.36, within(0.01));
        assertThat(share(result.roots().get("n1"), result)).isCloseTo(0.64, within(0.01));
        assertThat(DoubleStream.of(0.99, 0.8, 0.5, 0.2)
                        .map(p -> meanNs(sample("chain:3", 20_000, bus -> bus.with(Setting.P_FAST, p))))
                        .toArray())
                .isSorted()
                .doesNotHaveDuplicates();
    }

    @Test
    @Tag("slow")
    void binaryTreeOf63() {
        PointResult result = sample("tree:63", 30_000, bus -> bus);
        assertMean(result.electionNs().orElseThrow(), 1670);
        assertThat(share(result.contended(), result)).isCloseTo(0.58, within(0.015));
        assertThat(share(result.roots().get("n0"), result)).isCloseTo(0.49, within(0.015));
    }

    @Test
    void oneInitiatorAndALongCable() {
        assertThat(sample(
                                "pair",
                                20_000,
                                bus -> bus.with(Setting.INITIATORS, List.of("n0"))
                                        .with(Setting.CABLE, Length.parse("70m")))
                        .elected())
                .isEqualTo(20_000);
        PointResult tooLong = sample(
                "pair",
                20_000,
                bus -> bus.with(Setting.INITIATORS, List.of("n0")).with(Setting.CABLE, Length.parse("80m")));
        assertThat(share(tooLong.failed(), tooLong)).isCloseTo(0.5, within(0.02));
        assertThat(cause(tooLong.point(), tooLong.firstUnelected().orElseThrow()))
                .startsWith("stuck handshake");
    }

    @Test
    @Tag("slow")
    void twoHundredMetresGiveTwoRootsInAThirdOfTheTrials() {
        SweepPoint point = Points.of("pair", bus -> bus.with(Setting.CABLE, Length.parse("200m")));
        long twoRoots = LongStream.range(0, 20_000)
                .filter(trial -> cause(point, trial).startsWith("two roots"))
                .count();
        assertThat(twoRoots / 20_000.0).isCloseTo(1 / 3.0, within(0.02));
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 1})
    @Tag("slow")
    void certainCoinSettlesOnlyByDrift(double pFast) {
        assertThat(sample(
                                "pair",
                                3,
                                bus -> bus.with(Setting.P_FAST, pFast).with(Setting.CLOCKS, BusSettings.Clocks.LOCKED))
                        .failed())
                .isEqualTo(3);
        PointResult drifting = sample("pair", 100, bus -> bus.with(Setting.P_FAST, pFast));
        assertThat(drifting.elected()).isPositive();
        assertThat(drifting.meanRounds().orElseThrow()).isGreaterThan(100);
    }

    private static String cause(SweepPoint point, long trial) {

        return BringUp.of(point.bus())
                .seed(1)
                .trial(trial)
                .run()
                .election()
                .diagnosis()
                .map(Diagnosis::cause)
                .orElse("");
    }
}
