package treeid.contention.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import treeid.phy.Coin;
import treeid.phy.Length;
import treeid.phy.Time;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Setting;
import treeid.phy.bus.Topology;
import treeid.phy.dot.DotReader;
import treeid.support.Estimate;
import treeid.support.Interval;
import treeid.tree.Backoff;
import treeid.tree.BringUp;
import treeid.tree.StandardPhy;

/**
 * With locked clocks a pair's election time follows from its coins alone, so a few scripted runs give the true mean and
 * tail, and intervals can be held against them.
 */
@Tag("slow")
class CoverageTest {
    private static final int SWEEPS = 300;
    private static final long SETTLING_FS = staged(Coin.SLOW);
    private static final long FAST_TIE_FS = staged(Coin.FAST, Coin.SLOW) - SETTLING_FS;
    private static final long SLOW_TIE_FS = staged(Coin.SLOW, Coin.SLOW) - SETTLING_FS;

    private static SweepPoint lockedPair(double pFast) {
        return Points.of(
                "pair",
                bus -> bus.with(Setting.CLOCKS, BusSettings.Clocks.LOCKED).with(Setting.P_FAST, pFast));
    }

    /** The election time when n0 throws these coins, and n1 the same but for the last. */
    private static long staged(Coin... coins) {
        List<Coin> rival = new ArrayList<>(List.of(coins));
        rival.set(coins.length - 1, Coin.FAST);

        return BringUp.of(lockedPair(0.5).bus())
                .stageCoins("n0", List.of(coins))
                .stageCoins("n1", rival)
                .withoutSelfId()
                .run()
                .election()
                .figures()
                .electionTime()
                .orElseThrow()
                .femtos();
    }

    private static double trueLateness(double bothFast, double bothSlow, long leftFs, Map<Long, Double> known) {
        if (leftFs < SETTLING_FS) return 1;
        if (!known.containsKey(leftFs)) {
            known.put(
                    leftFs,
                    bothFast * trueLateness(bothFast, bothSlow, leftFs - FAST_TIE_FS, known)
                            + bothSlow * trueLateness(bothFast, bothSlow, leftFs - SLOW_TIE_FS, known));
        }
        return known.get(leftFs);
    }

    private static double trueLateness(double p, Time deadline) {
        return trueLateness(p * p, (1 - p) * (1 - p), deadline.femtos(), new HashMap<>());
    }

    private static Interval late(SweepPoint point, Time deadline, long seed, long trials) {
        return Sweep.withSeed(seed)
                .trials(trials)
                .build()
                .run(List.of(point.withDeadline(deadline)))
                .get(0)
                .late()
                .orElseThrow();
    }

    /** Three standard deviations of a share of 95% over so many sweeps. */
    private static void assertCoverage(java.util.function.LongPredicate covers) {
        assertThat(LongStream.range(0, SWEEPS).filter(covers).count() / (double) SWEEPS)
                .isBetween(0.912, 0.988);
    }

    @Test
    void intervalOfTheMeanCoversTheTruth() {
        double trueNs = (SETTLING_FS + (FAST_TIE_FS + SLOW_TIE_FS) / 2.0) / Time.NANOSECOND_FS;
        assertCoverage(seed -> {
            Estimate mean = Sweep.withSeed(seed)
                    .trials(1000)
                    .build()
                    .run(List.of(lockedPair(0.5)))
                    .get(0)
                    .electionNs()
                    .orElseThrow();
            return Math.abs(mean.mean() - trueNs) <= mean.ci95().orElseThrow();
        });
    }

    @Test
    void intervalOfAOneInABillionTailCoversTheTruth() {
        Time deadline = Time.parse("43us");
        double truth = trueLateness(0.5, deadline);
        assertThat(truth).isBetween(3e-10, 3e-9);
        assertCoverage(seed -> {
            Interval late = late(lockedPair(0.5), deadline, seed, 1000);
            assertThat(late.high()).isLessThan(2 * truth);
            return late.low() <= truth && truth <= late.high();
        });
    }

    @ParameterizedTest
    @CsvSource({"0.5, 5us", "0.1, 170us", "0.3, 60us", "0.9, 90us", "0.6, 100us"})
    void latenessIsRightForAnyCoin(double pFast, String deadline) {
        Time time = Time.parse(deadline);
        assertThat(late(lockedPair(pFast), time, 1, 10_000).value())
                .isCloseTo(trueLateness(pFast, time), withinPercentage(10));
    }

    @Test
    void latenessIsRightWhenTheNodesHaveCoinsOfTheirOwn() {
        Topology pair = DotReader.inline("a [p_fast=0.2]; b [p_fast=0.9]; a -- b", warning -> {});
        Time deadline = Time.parse("20us");
        assertThat(late(new SweepPoint("", pair, lockedPair(0.5).settings()), deadline, 1, 10_000)
                        .value())
                .isCloseTo(
                        trueLateness(0.2 * 0.9, 0.8 * 0.1, deadline.femtos(), new HashMap<>()), withinPercentage(10));
    }

    @Test
    void tiltedTrialsAgreeWithCountingOnALargerBus() {
        SweepPoint point = Points.of(
                "chain:5",
                bus -> bus.with(Setting.WAITS, BusSettings.Waits.SPREAD)
                        .with(Setting.CABLE, Length.parse("30m"))
                        .with(Setting.INITIATORS, List.of("n1")));
        Time deadline = Time.parse("14us");
        Interval counted = Sweep.withSeed(2)
                .trials(200_000)
                .phys(StandardPhy.factory(Backoff::of))
                .build()
                .run(List.of(point.withDeadline(deadline)))
                .get(0)
                .late()
                .orElseThrow();
        assertThat(counted.value()).isBetween(1e-4, DeadlineMissEstimator.RARE);
        assertThat(late(point, deadline, 1, 20_000).value()).isBetween(counted.low() * 0.95, counted.high() * 1.05);
    }

    @Test
    void whatCannotBeEstimatedIsBounded() {
        assertThat(late(lockedPair(0.5), Time.parse("1s"), 1, 500)).isEqualTo(new Interval(0, 0, 1e-25));
        Interval neverTies = late(
                Points.of("pair", bus -> bus.with(Setting.FORCE_ROOTS, List.of("n0"))), Time.parse("1us"), 1, 1000);
        assertThat(neverTies.value()).isZero();
        assertThat(neverTies.high()).isCloseTo(1 - Math.pow(0.025, 1e-3), withinPercentage(0.01));
    }

    @Test
    void failedTrialsAreLateForEveryDeadline() {
        assertThat(late(Points.of("ring:3", bus -> bus), Time.parse("100s"), 1, 10)
                        .value())
                .isEqualTo(1);
    }
}
