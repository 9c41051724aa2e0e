package treeid.tree;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import treeid.phy.Coin;
import treeid.phy.Time;
import treeid.phy.bus.Bus;
import treeid.phy.bus.BusSettings;
import treeid.phy.engine.Engine;
import treeid.tree.diagnosis.BusWarning;
import treeid.tree.diagnosis.BusWarnings;
import treeid.tree.diagnosis.Diagnosis;

class MixedChipsTest {
    private static final int BUSES = Integer.getInteger("treeid.cases", 2000);

    @Test
    void busWithNoSafeBoundWarningNeverEndsWithTwoRootsOrStuck() {
        int unwarned = 0;
        int warnedAndBroken = 0;
        for (int seed = 0; seed < BUSES; seed++) {
            OddCase odd = OddCase.mixedTree(seed);
            Bus bus = odd.bus(BusSettings.Stepping.SKIPPING);
            boolean warned =
                    BusWarnings.of(bus).stream().anyMatch(warning -> warning.kind() == BusWarning.Kind.UNSAFE_CABLE);
            if (!warned) unwarned++;

            for (int trial = 0; trial < 10; trial++) {
                String cause = TestBus.elect(bus, seed, trial)
                        .diagnosis()
                        .map(Diagnosis::cause)
                        .orElse("");
                boolean broken = cause.contains(" roots: ") || cause.startsWith("stuck");
                assertThat(broken && !warned)
                        .as("%s in trial %d of %s", cause, trial, odd)
                        .isFalse();
                if (broken) warnedAndBroken++;
            }
        }
        assertThat(unwarned).isGreaterThan(BUSES / 4);
        assertThat(warnedAndBroken).isPositive();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "edition=1995 | 12 | 29",
                "fast=\"500ns\" | 25 | 80",
                "slow=\"3us\" | 40 | 147",
                "backoff=\"610ns/2us\" | 30 | 98"
            })
    void nodeWaitsAsItsAttributesSayAndItsRivalDoesNot(String attribute, long fastTicks, long slowTicks) {
        assertThat(firstWaits(attribute, Coin.FAST)).containsExactly(fastTicks, 40L);
        assertThat(firstWaits(attribute, Coin.SLOW)).containsExactly(slowTicks, 80L);
    }

    private static List<Long> firstWaits(String attribute, Coin coin) {
        BringUpResult result = BringUp.of(
                        TestBus.inline("a [" + attribute + "]; a -- b").bus())
                .stageCoins("a", List.of(coin))
                .stageCoins("b", List.of(coin))
                .run();
        return result.election().rounds().get(0).throwsMade().stream()
                .map(thrown -> thrown.waitTime().orElseThrow().toTicks())
                .toList();
    }

    @Test
    void clockRunsAsItsAttributesSay() {
        Engine engine = Engine.create(TestBus.bus("a [ppm=1000, phase=\"5ns\"]", ""), StandardPhy.factory(Backoff::of));
        engine.powerUp(1, 0);
        engine.run();
        // A lone node enters T0 at tick 8193.
        assertThat(engine.node(0).firstT0Fs())
                .isEqualTo(Time.parse("5ns").femtos() + 8193 * Math.round(Time.TICK_FS / 1.001));
    }

    @Test
    void safeBoundIsThatOfTheTwoChipsOnTheCable() {
        assertThat(BusWarnings.of(TestBus.bus("old [edition=1995]; old -- a; a -- b [length=\"40m\"]", "")))
                .noneMatch(warning -> warning.kind() == BusWarning.Kind.UNSAFE_CABLE);
        assertThat(BusWarnings.of(TestBus.bus("old [edition=1995]; old -- a [length=\"40m\"]; a -- b", "")))
                .anyMatch(warning -> warning.kind() == BusWarning.Kind.UNSAFE_CABLE);
    }
}
