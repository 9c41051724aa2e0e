package treeid.tree;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import treeid.phy.Edition;
import treeid.phy.Time;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Setting;
import treeid.tree.diagnosis.BusWarning;
import treeid.tree.diagnosis.BusWarnings;

class BusWarningsTest {
    private static List<String> warnings(TestBus bus) {
        return BusWarnings.of(bus.bus()).stream().map(BusWarning::text).toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"chain:1", "chain:17", "tree:63", "ring:40"})
    void busAtTheLimitsGetsNone(String shape) {
        assertThat(warnings(TestBus.shape(shape))).isEmpty();
    }

    @Test
    void tooManyNodes() {
        assertThat(warnings(TestBus.shape("tree:64"))).containsExactly("the bus has 64 nodes; the standard allows 63");
    }

    @Test
    void tooManyHops() {
        assertThat(warnings(TestBus.shape("chain:18")))
                .containsExactly("the bus is 17 hops across; the standard allows 16");
    }

    @Test
    void longCables() {
        assertThat(warnings(TestBus.of("a -- b").cable("4.6m")))
                .containsExactly("cable a:0 -- b:0 (4.6 m) is longer than the standard's 4.5 m");
        assertThat(warnings(TestBus.of("a -- b -- c").cable("10m")))
                .containsExactly("2 cables (up to 10 m, a:0 -- b:0) are longer than the standard's 4.5 m");
    }

    @ParameterizedTest
    @CsvSource({
        "IEEE_1394A, NOMINAL, 72.5 m, 72.6 m",
        "IEEE_1394A, SPREAD, 68.4 m, 68.5 m",
        "IEEE_1394_1995, NOMINAL, 16.1 m, 16.2 m"
    })
    void unsafeCable(Edition edition, BusSettings.Waits waits, String safe, String unsafe) {
        var bus =
                TestBus.of("a -- b").with(s -> s.with(Setting.EDITION, edition).with(Setting.WAITS, waits));
        assertThat(warnings(bus.cable(safe))).noneMatch(text -> text.contains("safe bound"));
        assertThat(warnings(bus.cable(unsafe)))
                .contains(
                        "cable a:0 -- b:0 (" + unsafe + ") is beyond the safe bound of " + safe
                                + ": with the synchroniser's, the delay reaches half the fast wait, so contention there can end stuck or with two roots");
    }

    @Test
    void severalForceRootNodes() {
        assertThat(warnings(TestBus.of("a -- b").forceRoot("a"))).isEmpty();
        assertThat(warnings(TestBus.of("a -- b").forceRoot("a", "b")))
                .containsExactly(
                        "a and b each have force_root; with more than one, the standard does not say who wins");
    }

    @Test
    void waitsTheWrongWayRound() {
        assertThat(warnings(TestBus.of("a -- b").with(s -> s.with(Setting.FAST, Time.ofTicks(80)))))
                .containsExactly("the fast wait (1628 ns) is not shorter than the slow one (1628 ns)");
    }

    @Test
    void slowWaitSetsTheSafeBoundIfItIsTheShorter() {
        assertThat(warnings(TestBus.of("a -- b").with(s -> s.with(Setting.SLOW, Time.ofTicks(6)))))
                .anyMatch(text -> text.contains("beyond the safe bound of 4 m"));
    }

    @Test
    void falseLoopAlarm() {
        Election election = TestBus.of("a -- b -- c")
                .with(s -> s.with(Setting.CONFIG_TIMEOUT, Time.ofTicks(2)))
                .run();
        assertThat(election.outcome()).isEqualTo(Outcome.ELECTED);
        assertThat(election.warnings())
                .containsExactly("false loop alarm: b reached CONFIG_TIMEOUT in T0, though the bus has no loop");
    }
}
