package treeid.contention.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import treeid.phy.Length;
import treeid.phy.Time;
import treeid.phy.bus.Setting;
import treeid.tree.BringUp;
import treeid.tree.Election;
import treeid.tree.Outcome;
import treeid.tree.diagnosis.ElectionFigures.Failure;

class SweepTest {
    @Test
    void statisticsAreThoseOfTheTrialsRunOneByOne() {
        SweepPoint point = Points.of("chain:6", bus -> bus.with(Setting.CABLE, Length.parse("200m")));
        PointResult result =
                Sweep.withSeed(5).trials(7001).build().run(List.of(point)).get(0);

        List<Election> all = LongStream.range(0, 7001)
                .mapToObj(trial -> BringUp.of(point.bus())
                        .seed(5)
                        .trial(trial)
                        .withoutSelfId()
                        .run()
                        .election())
                .toList();
        double[] times = all.stream()
                .flatMap(one -> one.figures().electionTime().stream())
                .mapToDouble(Time::nanos)
                .sorted()
                .toArray();
        double mean = Arrays.stream(times).average().orElseThrow();
        double variance =
                Arrays.stream(times).map(time -> (time - mean) * (time - mean)).sum() / (times.length - 1);

        assertThat(result.failed()).isPositive().isEqualTo(7001 - times.length);
        assertThat(result.electionNs().orElseThrow().mean()).isCloseTo(mean, within(1e-6));
        assertThat(result.electionNs().orElseThrow().ci95().orElseThrow())
                .isCloseTo(1.96 * Math.sqrt(variance / times.length), withinPercentage(0.1));
        assertThat(result.spread().map(TimeSpread::p50).orElseThrow().nanos())
                .isCloseTo(times[times.length / 2], withinPercentage(0.2));
        assertThat(result.spread().map(TimeSpread::p99).orElseThrow().nanos())
                .isCloseTo(times[(int) (times.length * 0.99)], withinPercentage(0.5));
        assertThat(result.spread().map(TimeSpread::max).orElseThrow().nanos()).isEqualTo(times[times.length - 1]);
        assertThat(result.firstUnelected())
                .hasValue(all.stream().map(Election::outcome).toList().indexOf(Outcome.FAILED));
        assertThat(result.roots().values().stream().mapToLong(count -> count).sum())
                .isEqualTo(times.length);
    }

    @Test
    void loopsAreCountedAndLeaveNoMean() {
        PointResult result = Points.sample("ring:4", 10, bus -> bus);
        assertThat(List.of(result.count(Failure.LOOPS), result.failed(), result.elected()))
                .containsExactly(10L, 0L, 0L);
        assertThat(result.electionNs()).isEmpty();
        assertThat(result.meanRounds()).isEmpty();
        assertThat(result.spread().map(TimeSpread::max)).isEmpty();
    }

    @Test
    void oneTrialHasAMeanButNoInterval() {
        assertThat(Points.sample("pair", 1, bus -> bus)
                        .electionNs()
                        .orElseThrow()
                        .ci95())
                .isEmpty();
    }

    @Test
    void sumsStayExactFarBeyondALong() {
        WideSum sum = new WideSum();
        long big = 999_999_999_999_999_999L;
        for (int i = 0; i < 1000; i++) sum.addProduct(big, big);
        assertThat(sum.value()).isEqualTo(BigInteger.valueOf(big).pow(2).multiply(BigInteger.valueOf(1000)));
    }

    @Test
    void faultInAPhyReachesTheCaller() {
        Sweep sweep = Sweep.withSeed(1)
                .phys(node -> {
                    throw new UnsupportedOperationException("no such chip");
                })
                .build();
        assertThatThrownBy(() -> sweep.run(List.of(Points.of("pair", bus -> bus))))
                .hasMessage("no such chip");
    }
}
