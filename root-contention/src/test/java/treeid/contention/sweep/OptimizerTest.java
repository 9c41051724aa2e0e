package treeid.contention.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import treeid.phy.Length;
import treeid.phy.Time;
import treeid.phy.bus.Setting;

class OptimizerTest {
    private static Optimum optimum(Sweep.Builder sweep, SweepPoint point) {
        try (Backend backend = Backend.threads(2)) {
            return new Sampler(sweep.build(), backend)
                    .optimize(List.of(point), new ArrayList<>())
                    .get(0);
        }
    }

    @Test
    void pairIsBestAt058() {
        Optimum optimum = optimum(Sweep.withSeed(1).trials(30_000), Points.of("pair", bus -> bus));
        assertThat(optimum.pFast().value()).isCloseTo(0.58, within(0.01));
        assertThat(optimum.pFast().low()).isBetween(0.57, 0.58);
        assertThat(optimum.pFast().high()).isBetween(0.58, 0.59);
        assertThat(optimum.gainVsFair().value()).isCloseTo(1 - 3124 / 3192.0, within(0.007));
        assertThat(optimum.atEdge()).isFalse();
        assertThat(optimum.gainVsFair().low()).isBetween(0.0, 1 - 3124 / 3192.0);
        assertThat(optimum.gainVsFair().high()).isBetween(1 - 3124 / 3192.0, 0.04);
    }

    @Test
    void chainOfThreeIsBestAtTheEdge() {
        Optimum optimum = optimum(Sweep.withSeed(1).trials(10_000), Points.of("chain:3", bus -> bus));
        assertThat(optimum.pFast().value()).isEqualTo(0.99);
        assertThat(optimum.atEdge()).isTrue();
    }

    @Test
    void forcedRootIsIndifferent() {
        Optimum optimum = optimum(
                Sweep.withSeed(1).trials(100),
                Points.of("chain:4", bus -> bus.with(Setting.FORCE_ROOTS, List.of("n0"))));
        assertThat(optimum.indifferent()).isTrue();
        assertThat(optimum.pFast().value()).isNaN();
        assertThat(optimum.gainVsFair().value()).isEqualTo(0);
    }

    @Test
    void valuesAtWhichTrialsFailArePassedOver() {
        // The limit leaves 43 us for the election, which lopsided coins often miss.
        Optimum optimum = optimum(
                Sweep.withSeed(1).trials(5000),
                Points.of("pair", bus -> bus.with(Setting.TIME_LIMIT, Time.parse("210us"))));
        assertThat(optimum.passedOver()).contains(0.01, 0.99);
        assertThat(optimum.pFast().value()).isCloseTo(0.58, within(0.02));
    }

    @Test
    void loopHasNoOptimum() {
        Optimum optimum = optimum(Sweep.withSeed(1).trials(10), Points.of("ring:3", bus -> bus));
        assertThat(optimum.indifferent()).isFalse();
        assertThat(optimum.pFast().value()).isNaN();
        assertThat(optimum.gainVsFair().value()).isNaN();
    }

    @Test
    @Tag("slow")
    void deadlineMakesItMinimiseLateness() {
        Optimum optimum = optimum(
                Sweep.withSeed(1).trials(4000), Points.of("pair", bus -> bus).withDeadline(Time.parse("30us")));
        // The far tail falls fastest where 1 - p = p^(slow round / fast round), and the rounds take 1709 and 895 ns.
        assertThat(optimum.pFast().value()).isCloseTo(0.610, within(0.01));
        assertThat(optimum.gainVsFair().value()).isGreaterThan(0.2);
    }

    /** At this limit about one trial in 4000 fails near the optimum, which the scan's 500 seldom show. */
    @Test
    @Tag("slow")
    void bestCoinNeverHasAFailedTrial() {
        List<Optimum> optima = LongStream.range(0, 12)
                .mapToObj(seed -> optimum(
                        Sweep.withSeed(seed).trials(4000),
                        Points.of("pair", bus -> bus.with(Setting.TIME_LIMIT, Time.parse("183us")))))
                .toList();
        assertThat(optima)
                .anyMatch(optimum -> optimum.best().isEmpty())
                .anyMatch(optimum -> optimum.best().isPresent());
        optima.forEach(optimum ->
                optimum.best().ifPresent(best -> assertThat(best.failed()).isZero()));
    }

    @Test
    void bestValueAmongFailingOnesStillHasAnInterval() {
        Optimum optimum = optimum(
                Sweep.withSeed(1).trials(10), Points.of("pair", bus -> bus.with(Setting.CABLE, Length.parse("145m"))));
        assertThat(optimum.pFast().value())
                .isStrictlyBetween(optimum.pFast().low(), optimum.pFast().high());
    }
}
