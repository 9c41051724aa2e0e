package treeid.tree;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;
import treeid.phy.Time;
import treeid.phy.Tx;

/** CONFIG_TIMEOUT and MAX_ARB_STATE_TIME. */
class TimeoutStoriesTest {
    @Test
    void nodesOnALoopTimeOutAndItsTailDoesNot() {
        assertThat(TestBus.of("a -- b -- c -- a", "c -- tail").storyFrom(8197)).isEqualTo("""
                8197 tail enters T1, sends PARENT_NOTIFY to c
                8198 tail enters T2
                8201 c adopts tail
                16388 a reports a loop
                16388 b reports a loop
                16388 c reports a loop
                """);
    }

    @Test
    void tailOfALoopResetsTheBusFromT2() {
        assertThat(TestBus.of("a -- b -- c -- a", "c -- tail").story(16_389, 20_490))
                .isEqualTo("""
                20486 tail enters R0, sends BUS_RESET to c
                20490 c enters R0, sends BUS_RESET to b, sends BUS_RESET to a, sends BUS_RESET to tail
                """);
    }

    @Test
    void bareLoopReportsOnceAndStaysInT0() {
        assertThat(TestBus.of("a -- a").story(8197, 40_000)).isEqualTo("16388 a reports a loop\n");
    }

    @Test
    void falseAlarmLeavesTheWayToT1Open() {
        assertThat(forcedEnds(8189).story(16_387, 16_389)).isEqualTo("""
                16388 b reports a loop
                16389 b enters T1, adopts a, adopts c, becomes root, sends CHILD_NOTIFY to a, sends CHILD_NOTIFY to c
                """);
    }

    @Test
    void leavingT0WinsATieWithConfigTimeout() {
        assertThat(forcedEnds(8188).story(16_387, 16_389)).isEqualTo("""
                16388 b enters T1, adopts a, adopts c, becomes root, sends CHILD_NOTIFY to a, sends CHILD_NOTIFY to c
                """);
    }

    private static TestBus forcedEnds(int holdOffTicks) {
        return TestBus.of("a -- b -- c").forceRoot("a", "c").with(s -> s.forceRootTimeout(Time.ofTicks(holdOffTicks)));
    }

    @Test
    void childThatNeverLetsGoTimesT1Out() {
        var bus = TestBus.of("a -- x").scripted("x", Map.of(0, Tx.PARENT_NOTIFY));
        assertThat(bus.story(8194, 21_000)).isEqualTo("""
                8194 a enters T1, adopts x, becomes root, sends CHILD_NOTIFY to x
                20482 a enters R0, sends BUS_RESET to x
                """);
    }

    @Test
    void silentParentTimesT2Out() {
        assertThat(TestBus.of("a -- x").scripted("x", Map.of()).story(8195, 21_000))
                .isEqualTo("""
                8195 a enters T2
                20483 a enters R0, sends BUS_RESET to x
                """);
    }

    @Test
    void handshakeWinsATieWithTheStateTimeOut() {
        var bus = TestBus.of("a -- x").scripted("x", Map.of(20_479, Tx.CHILD_NOTIFY));
        assertThat(bus.story(8195, 21_000)).isEqualTo("""
                8195 a enters T2
                20479 x sends CHILD_NOTIFY to a
                20483 a enters S0, sends IDLE to x
                """);
    }

    @Test
    void s0TimesOutToo() {
        assertThat(TestBus.of("a").story(8196, 21_000)).isEqualTo("""
                8196 a enters S0
                20484 a enters R0
                """);
    }
}
