package treeid.contention.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import treeid.contention.sweep.Sweep;
import treeid.contention.sweep.SweepPoint;
import treeid.phy.Coin;
import treeid.phy.Edition;
import treeid.phy.Length;
import treeid.phy.Time;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Setting;
import treeid.phy.bus.Shapes;
import treeid.support.Estimate;

class AnalysisTest {
    private static final int LIMIT = 1_000_000;
    private static final Map<String, Exploration> EXPLORED = new HashMap<>();

    private static Exploration explore(Detail detail, Edition edition, int delayNs) {
        return EXPLORED.computeIfAbsent(
                detail + " " + edition + " " + delayNs,
                key -> Exploration.of(
                        detail,
                        Timing.of(edition.window(Coin.FAST), edition.window(Coin.SLOW), Time.ofNanos(delayNs)),
                        LIMIT,
                        count -> {}));
    }

    @AfterAll
    static void forget() {
        EXPLORED.clear();
    }

    @ParameterizedTest
    @CsvSource({
        "ABSTRACT, 30, 611, 1352.5, 0.8515625, 0.582",
        "ABSTRACT, 360, 776, 1022.5, 0.78125, 0.564",
        "FULL, 30, 4093, 1382.5, 0.8515625, 0.582",
        "FULL, 360, 212268, 1382.5, 0.78125, 0.564"
    })
    void publishedFigures(Detail detail, int delayNs, int states, double minNs, double by5us, double bestP) {
        Exploration model = explore(detail, Edition.IEEE_1394A, delayNs);
        assertThat(model.states()).hasValue(states);
        assertThat(model.safeAt(0.5)).contains(true);
        Bounds bounds = model.bounds();
        assertThat(bounds.expectedNs(0.5).min()).isCloseTo(minNs, within(1e-7));
        assertThat(bounds.minChanceElectedBy(Time.ofNanos(5000), 0.5)).isEqualTo(by5us);
        assertThat(bounds.bestPFast().orElseThrow()).isCloseTo(bestP, within(0.0005));
    }

    @ParameterizedTest
    @CsvSource({"FULL, IEEE_1394A, 30", "FULL, IEEE_1394A, 0", "FULL, IEEE_1394_1995, 100", "ABSTRACT, IEEE_1394A, 200"
    })
    void agreesWithTheClosedForms(Detail detail, Edition edition, int delayNs) {
        Bounds bounds = explore(detail, edition, delayNs).bounds();
        double fastRoundNs = edition.window(Coin.FAST).max().nanos() + delayNs;
        double slowRoundNs = edition.window(Coin.SLOW).max().nanos() + delayNs;
        for (double p : new double[] {1e-6, 0.01, 0.3, 0.5, 0.77, 0.999999}) {
            double rounds = 1 / (2 * p * (1 - p));
            assertThat(bounds.maxExpectedRounds(p)).isCloseTo(rounds, withinPercentage(1e-7));
            assertThat(bounds.expectedNs(p).max())
                    .isCloseTo(rounds * (p * p * fastRoundNs + (1 - p * p) * slowRoundNs), withinPercentage(1e-7));
        }
        assertThat(bounds.expectedNs(0).max()).isInfinite();
        assertThat(bounds.maxExpectedRounds(1)).isInfinite();
    }

    @Test
    void aDeadlineIncludesItsLastMoment() {
        Bounds bounds = explore(Detail.FULL, Edition.IEEE_1394A, 30).bounds();
        assertThat(bounds.minChanceElectedBy(Time.ofNanos(1700), 0.5)).isEqualTo(0.5);
        assertThat(bounds.minChanceElectedBy(Time.ofNanos(1699), 0.5)).isZero();
        assertThat(bounds.bestPFast(Time.ofNanos(1700))).hasValue(0.5);
        assertThat(bounds.bestPFast(Time.ofNanos(1699))).isEmpty();
    }

    @Test
    @Tag("slow")
    void theLongestSafeDelayIsAlreadySlow() {
        Exploration longest = Exploration.atLongestSafeDelay(
                        Timing.of(
                                Edition.IEEE_1394A.window(Coin.FAST),
                                Edition.IEEE_1394A.window(Coin.SLOW),
                                new Time(0)),
                        List.of(0.5),
                        LIMIT,
                        count -> {})
                .orElseThrow();
        assertThat(longest.timing().delay()).isEqualTo(Time.ofNanos(370));
        assertThat(longest.timing().cable()).contains(Length.parse("61.1m"));
        assertThat(longest.timing().delayBridgesGap()).isTrue();
        assertThat(longest.bounds().expectedNs(0.5).max()).isCloseTo(5280, within(1e-6));
        assertThat(longest.bounds().maxExpectedRounds(0.5)).isCloseTo(3, within(1e-9));
    }

    @Test
    void theEmulatorLiesWithinTheBounds() {
        Timing timing = Timing.of(
                Edition.IEEE_1394A.window(Coin.FAST),
                Edition.IEEE_1394A.window(Coin.SLOW),
                Timing.delayOf(Length.STANDARD));
        Bounds bounds = Exploration.of(Detail.FULL, timing, LIMIT, count -> {}).bounds();
        for (double p : new double[] {0.2, 0.5, 0.8}) {
            SweepPoint pair = new SweepPoint(
                    "pair", Shapes.parse("pair", 0), BusSettings.ideal().with(Setting.P_FAST, p));
            Estimate sampled = Sweep.withSeed(1)
                    .trials(50_000)
                    .build()
                    .run(List.of(pair))
                    .get(0)
                    .contentionNs()
                    .orElseThrow();
            double error = sampled.ci95().orElseThrow();
            assertThat(sampled.mean())
                    .isBetween(
                            bounds.expectedNs(p).min() + error,
                            bounds.expectedNs(p).max() - error);
        }
    }

    @Test
    void abstractModelIsNotCalledSafeWhereItCannotSeeTheFailure() {
        Exploration blind = explore(Detail.ABSTRACT, Edition.IEEE_1394A, 900);
        assertThat(blind.safeAt(0.5)).isEmpty();
        assertThat(blind.blindness().orElseThrow()).contains("cannot be trusted");
    }
}
