package treeid.tree;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import treeid.phy.Coin;
import treeid.phy.Time;
import treeid.phy.Tx;
import treeid.phy.bus.Cable;
import treeid.phy.bus.Node;
import treeid.phy.bus.Topology;

/** Idle, R0 and R1. With locked clocks, a change takes four ticks to be seen across a 4.5 m cable. */
class ResetStoriesTest {
    @Test
    void powerUpResetsEveryNodeForResetTime() {
        assertThat(TestBus.of("a -- b").story(0, 8196)).isEqualTo("""
                0 a enters R0, sends BUS_RESET to b
                0 b enters R0, sends BUS_RESET to a
                8192 a enters R1, sends IDLE to b
                8192 b enters R1, sends IDLE to a
                8196 a enters T0
                8196 b enters T0
                """);
    }

    @Test
    void resetSpreadsFromItsInitiator() {
        var bus = TestBus.of("a -- b -- c").with(s -> s.initiators(List.of("a")));
        assertThat(bus.story(0, 8201)).isEqualTo("""
                0 a enters R0, sends BUS_RESET to b
                4 b enters R0, sends BUS_RESET to a, sends BUS_RESET to c
                8 c enters R0, sends BUS_RESET to b
                8192 a enters R1, sends IDLE to b
                8196 b enters R1, sends IDLE to a, sends IDLE to c
                8200 a enters T0
                8200 c enters R1, sends IDLE to b
                8201 a enters T1, sends PARENT_NOTIFY to b
                8201 c enters T0
                """);
    }

    @ParameterizedTest(name = "{0} fs of cable and {1} sync ticks: tick {2}")
    @CsvSource({"0, 0, 1", "0, 2, 3", "20345051, 2, 3", "20345052, 2, 4", "20345052, 0, 2", "22725000, 5, 7"})
    void changeIsSampledStrictlyAfterItArrivesThenSynchronised(long delayFs, int syncTicks, int seenTick) {
        Topology pair = Topology.of(
                List.of(Node.named("a").build(), Node.named("b").build()),
                List.of(Cable.between(0, 1).delay(new Time(delayFs)).build()));
        var bus = new TestBus(pair).with(s -> s.initiators(List.of("a")).syncTicks(syncTicks));
        assertThat(bus.story(1, 100)).isEqualTo(seenTick + " b enters R0, sends BUS_RESET to a\n");
    }

    @Test
    void peerThatNeverLetsGoSendsR1BackToR0() {
        var bus = TestBus.of("a -- x").scripted("x", Map.of(0, Tx.BUS_RESET));
        assertThat(bus.story(1, 17_000)).isEqualTo("""
                8192 a enters R1, sends IDLE to x
                16392 a enters R0, sends BUS_RESET to x
                """);
    }

    @Test
    void idleLineWinsATieWithResetWait() {
        var bus = TestBus.of("a -- x").scripted("x", Map.of(0, Tx.BUS_RESET, 16_388, Tx.IDLE));
        assertThat(bus.story(9000, 16_392)).isEqualTo("""
                16388 x sends IDLE to a
                16392 a enters T0
                """);
    }

    @Test
    void parentNotifyAlsoEndsR1() {
        var bus = TestBus.of("a -- x").scripted("x", Map.of(0, Tx.BUS_RESET, 8300, Tx.PARENT_NOTIFY));
        assertThat(bus.story(8200, 9000)).isEqualTo("""
                8300 x sends PARENT_NOTIFY to a
                8304 a enters T0
                8305 a enters T1, adopts x, becomes root, sends CHILD_NOTIFY to x
                """);
    }

    @Test
    void resetCutsAContentionWaitShort() {
        var bus = TestBus.of("a -- x")
                .coins("a", Coin.SLOW)
                .scripted("x", Map.of(8200, Tx.PARENT_NOTIFY, 8210, Tx.BUS_RESET));
        assertThat(bus.story(8200, 9000)).isEqualTo("""
                8200 x sends PARENT_NOTIFY to a
                8204 a enters T3, waits slow, sends IDLE to x
                8210 x sends BUS_RESET to a
                8214 a enters R0, sends BUS_RESET to x
                """);
    }

    @Test
    void idleNodeWaitsForEver() {
        var bus =
                TestBus.of("a -- x").with(s -> s.initiators(List.of("x"))).scripted("x", Map.of(20_000, Tx.BUS_RESET));
        assertThat(bus.story(0, 21_000)).isEqualTo("""
                20000 x sends BUS_RESET to a
                20004 a enters R0, sends BUS_RESET to x
                """);
    }
}
