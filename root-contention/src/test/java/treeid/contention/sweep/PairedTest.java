package treeid.contention.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import treeid.contention.grid.PairedComparison;
import treeid.phy.Coin;
import treeid.phy.Time;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Setting;
import treeid.phy.bus.Shapes;
import treeid.support.Interval;
import treeid.tree.Backoff;
import treeid.tree.StandardPhy;

/** Paired intervals hold their rate, and noise wins no more often than that allows. */
class PairedTest {
    private static final int SEEDS = 200;
    private static final SweepPoint PAIR = new SweepPoint("pair", Shapes.parse("pair", 0), BusSettings.defaults());

    private static List<PointResult> sample(long seed, long trials, List<SweepPoint> points) {
        return Sweep.withSeed(seed).trials(trials).build().run(points);
    }

    /** With locked clocks, the ideal pair takes 94 + (44 p² + 84 q²) / 2pq ticks. */
    private static double exactTicks(double p) {
        return 94 + (44 * p * p + 84 * (1 - p) * (1 - p)) / (2 * p * (1 - p));
    }

    @ParameterizedTest
    @CsvSource({"0.58, 40", "0.58, 1000", "0.9, 300"})
    @Tag("slow")
    void intervalCoversTheExactGain(double p, long trials) {
        SweepPoint fair = Points.of("pair", bus -> bus.with(Setting.CLOCKS, BusSettings.Clocks.LOCKED));
        double exact = 1 - exactTicks(p) / exactTicks(0.5);
        long covered = LongStream.range(0, SEEDS)
                .mapToObj(seed -> sample(seed, trials, List.of(fair.withPFast(p), fair)))
                .map(results -> Gain.of(results.get(0), results.get(1)))
                .filter(gain -> gain.low() <= exact && exact <= gain.high())
                .count();
        // Three standard deviations around 190.
        assertThat(covered).isBetween(181L, 199L);
    }

    /** On a pair it makes no difference which node has which coin, so any winner among these is noise. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void noiseSeldomWins(boolean withDeadline) {
        List<SweepPoint> equals = Stream.of("n0", "n1")
                .map(node -> new SweepPoint(
                        node, PAIR.topology().with(node, own -> own.with(Setting.P_FAST, 0.7)), PAIR.settings()))
                .map(point -> withDeadline ? point.withDeadline(Time.parse("7us")) : point)
                .toList();
        assertThat(LongStream.range(0, SEEDS)
                        .filter(seed -> PairedComparison.of(sample(seed, 300, equals))
                                .winner()
                                .isPresent())
                        .count())
                .isLessThanOrEqualTo(19);
    }

    @Test
    @Tag("slow")
    void amongManyTheTrulyBestIsSeldomRuledOut() {
        SweepPoint fair = Points.of("pair", bus -> bus.with(Setting.CLOCKS, BusSettings.Clocks.LOCKED));
        List<SweepPoint> curve = Stream.of(0.58, 0.54, 0.55, 0.56, 0.57, 0.59, 0.6, 0.61, 0.62)
                .map(fair::withPFast)
                .toList();
        assertThat(LongStream.range(0, SEEDS)
                        .mapToObj(seed -> sample(seed, 500, curve))
                        .filter(results -> PairedComparison.of(results).rulesOut(results.get(0)))
                        .count())
                .isLessThanOrEqualTo(10);
    }

    @Test
    void pairingNarrowsTheGain() {
        List<PointResult> results = sample(1, 100_000, List.of(PAIR.withPFast(0.59), PAIR));
        Interval gain = Gain.of(results.get(0), results.get(1));
        assertThat(gain.high() - gain.low()).isLessThan(0.0075);
        assertThat(PairedComparison.of(results).winner()).contains(results.get(0));
    }

    @Test
    void pointThatFailsNeverWinsHoweverFast() {
        SweepPoint cutOff = new SweepPoint(
                "cut off", PAIR.topology(), PAIR.settings().with(Setting.TIME_LIMIT, Time.parse("169us")));
        List<PointResult> results = sample(1, 2000, List.of(cutOff, PAIR, PAIR.withPFast(0.1)));
        assertThat(results.get(0).cost().high())
                .isLessThan(results.get(1).cost().low());
        assertThat(PairedComparison.of(results).winner()).contains(results.get(1));
    }

    @Test
    void everyDeadlineCountsTheSameTrialsEvenIfTheyCannotBeRepeated() {
        SplittableRandom unseeded = new SplittableRandom(1);
        AtomicLong powerUps = new AtomicLong();
        Backoff rule = new Backoff() {
            @Override
            public void powerUp(long coinSeed) {
                powerUps.incrementAndGet();
            }

            @Override
            public Coin toss() {
                return unseeded.nextBoolean() ? Coin.FAST : Coin.SLOW;
            }
        };
        List<SweepPoint> points = LongStream.rangeClosed(1, 200)
                .mapToObj(step -> PAIR.withDeadline(Time.ofNanos(50 * step)))
                .toList();
        List<PointResult> results = Sweep.withSeed(1)
                .trials(500)
                .phys(StandardPhy.factory(node -> rule))
                .build()
                .run(points);
        assertThat(powerUps).hasValue(2 * 500);
        assertThat(results.stream().map(result -> result.cost().value()).toList())
                .isSortedAccordingTo(Comparator.reverseOrder())
                .startsWith(1.0);
        assertThat(results.stream().map(PointResult::electionNs).distinct()).hasSize(1);
    }
}
