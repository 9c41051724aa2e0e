package treeid.tree;

import static org.assertj.core.api.Assertions.assertThat;
import static treeid.phy.Coin.FAST;
import static treeid.phy.Coin.SLOW;

import java.util.Map;
import org.junit.jupiter.api.Test;
import treeid.phy.Edition;
import treeid.phy.Tx;

/** T3. With locked clocks, both nodes of a pair enter it at tick 8201. */
class ContentionStoriesTest {
    @Test
    void slowNodeBecomesRoot() {
        var bus = TestBus.of("a -- b").coins("a", SLOW).coins("b", FAST);
        assertThat(bus.storyFrom(8197)).isEqualTo("""
                8197 a enters T1, sends PARENT_NOTIFY to b
                8197 b enters T1, sends PARENT_NOTIFY to a
                8198 a enters T2
                8198 b enters T2
                8201 a enters T3, waits slow, sends IDLE to b
                8201 b enters T3, waits fast, sends IDLE to a
                8241 b enters T2, sends PARENT_NOTIFY to a
                8281 a enters T1, adopts b, becomes root, sends CHILD_NOTIFY to b
                8285 b enters S0, sends IDLE to a
                8289 a enters T2
                8290 a enters S0, sends IDLE to b
                """);
    }

    @Test
    void equalCoinsContendAgain() {
        var bus = TestBus.of("a -- b").coins("a", FAST, SLOW, FAST).coins("b", FAST, SLOW, SLOW);
        assertThat(bus.story(8201, 8409)).isEqualTo("""
                8201 a enters T3, waits fast, sends IDLE to b
                8201 b enters T3, waits fast, sends IDLE to a
                8241 a enters T2, sends PARENT_NOTIFY to b
                8241 b enters T2, sends PARENT_NOTIFY to a
                8245 a enters T3, waits slow, sends IDLE to b
                8245 b enters T3, waits slow, sends IDLE to a
                8325 a enters T2, sends PARENT_NOTIFY to b
                8325 b enters T2, sends PARENT_NOTIFY to a
                8329 a enters T3, waits fast, sends IDLE to b
                8329 b enters T3, waits slow, sends IDLE to a
                8369 a enters T2, sends PARENT_NOTIFY to b
                8409 b enters T1, adopts a, becomes root, sends CHILD_NOTIFY to a
                """);
    }

    @Test
    void edition1995HasShorterWaits() {
        var bus = TestBus.of("a -- b")
                .with(s -> s.edition(Edition.IEEE_1394_1995))
                .coins("a", SLOW)
                .coins("b", FAST);
        assertThat(bus.storyFrom(8201)).isEqualTo("""
                8201 a enters T3, waits slow, sends IDLE to b
                8201 b enters T3, waits fast, sends IDLE to a
                8213 b enters T2, sends PARENT_NOTIFY to a
                8230 a enters T1, adopts b, becomes root, sends CHILD_NOTIFY to b
                8234 b enters S0, sends IDLE to a
                8238 a enters T2
                8239 a enters S0, sends IDLE to b
                """);
    }

    @Test
    void contendersKeepNotifyingTheirChildren() {
        var bus = TestBus.of("a -- b -- c -- d").coins("b", FAST).coins("c", SLOW);
        assertThat(bus.storyFrom(8201)).isEqualTo("""
                8201 b enters T1, adopts a, sends CHILD_NOTIFY to a, sends PARENT_NOTIFY to c
                8201 c enters T1, adopts d, sends PARENT_NOTIFY to b, sends CHILD_NOTIFY to d
                8205 a enters S0, sends IDLE to b
                8205 d enters S0, sends IDLE to c
                8209 b enters T2
                8209 c enters T2
                8210 b enters T3, waits fast, sends IDLE to c
                8210 c enters T3, waits slow, sends IDLE to b
                8250 b enters T2, sends PARENT_NOTIFY to c
                8290 c enters T1, adopts b, becomes root, sends CHILD_NOTIFY to b
                8294 b enters S0, sends IDLE to a, sends IDLE to c
                8298 c enters T2
                8299 c enters S0, sends IDLE to b, sends IDLE to d
                """);
    }

    @Test
    void lineThatFitsNeitherExitHoldsT3WithNoTimeOut() {
        var bus = TestBus.of("a -- x")
                .coins("a", FAST)
                .scripted("x", Map.of(8200, Tx.PARENT_NOTIFY, 8210, Tx.CHILD_NOTIFY, 22_000, Tx.IDLE));
        assertThat(bus.story(8200, 22_100)).isEqualTo("""
                8200 x sends PARENT_NOTIFY to a
                8204 a enters T3, waits fast, sends IDLE to x
                8210 x sends CHILD_NOTIFY to a
                22000 x sends IDLE to a
                22004 a enters T2, sends PARENT_NOTIFY to x
                """);
    }
}
