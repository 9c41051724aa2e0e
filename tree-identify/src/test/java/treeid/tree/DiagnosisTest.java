package treeid.tree;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static treeid.phy.Coin.FAST;
import static treeid.phy.Coin.SLOW;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import treeid.phy.Time;
import treeid.phy.bus.Setting;
import treeid.tree.diagnosis.Diagnosis;

class DiagnosisTest {
    private static String told(TestBus bus) {
        Diagnosis diagnosis = bus.run().diagnosis().orElseThrow();
        return Stream.of(List.of(diagnosis.cause()), diagnosis.details(), List.of(diagnosis.advice()))
                .flatMap(List::stream)
                .collect(joining("\n", "", "\n"));
    }

    @Test
    void loopWithATail() {
        assertThat(told(TestBus.of("a -- b -- c -- a", "c -- tail"))).isEqualTo("""
                loop: a, b and c reached CONFIG_TIMEOUT in T0
                A loop of 3 cables: a:0 -- b:0, b:1 -- c:0 and c:1 -- a:1.
                Unplug c:1 -- a:1, or any other one cable of the loop.
                """);
    }

    @Test
    void cableFromANodeToItselfLeavesNoChoice() {
        assertThat(told(TestBus.of("a -- a"))).isEqualTo("""
                loop: a reached CONFIG_TIMEOUT in T0
                A loop of 1 cable: a:0 -- a:1.
                Unplug a:0 -- a:1.
                """);
    }

    @Test
    void twoLoopsAndThePathBetween() {
        assertThat(told(TestBus.of("a -- b -- a", "b -- c -- d -- d"))).isEqualTo("""
                loop: a, b, c and d reached CONFIG_TIMEOUT in T0
                A loop of 2 cables: a:0 -- b:0 and b:1 -- a:1.
                A loop of 1 cable: d:1 -- d:2.
                Unplug 2 cables: b:1 -- a:1 and d:1 -- d:2.
                """);
    }

    @Test
    void manyLoopsAreCutShort() {
        assertThat(told(TestBus.of("a" + " -- b -- a".repeat(4)))).contains("\nAnd 2 more loops.\nUnplug 7 cables: ");
    }

    @Test
    void twoRoots() {
        assertThat(told(TestBus.of("a -- b").cable("200m").coins("a", FAST).coins("b", FAST)))
                .isEqualTo("""
                two roots: a and b each declared itself root
                A contender took its rival's old parent notify, still in the cable, for a new one.
                Keep every cable within 72.5 m, or lengthen the fast wait.
                """);
    }

    @Test
    void stuckHandshake() {
        assertThat(told(TestBus.of("a -- b")
                        .cable("80m")
                        .coins("a", FAST)
                        .coins("b", SLOW)
                        .with(s -> s.with(Setting.INITIATORS, List.of("a")))))
                .isEqualTo("""
                stuck handshake: the bus came to rest with b in T2 (parent handshake)
                A real bus would reset at MAX_ARB_STATE_TIME and try again.
                Keep every cable within 72.5 m, or lengthen the fast wait.
                """);
    }

    @Test
    void synchroniserTooSlowForAnyCable() {
        assertThat(told(TestBus.of("a -- b")
                        .with(s -> s.with(Setting.SYNC_TICKS, 50).with(Setting.P_FAST, 1.0))))
                .endsWith(
                        "Lengthen the fast wait: it must be over twice the cable's delay and the synchroniser's together.\n");
    }

    @Test
    void coinsThatAlwaysTie() {
        assertThat(told(TestBus.of("a -- b").with(s -> s.with(Setting.P_FAST, 1.0))))
                .isEqualTo("""
                contention between a and b was unsettled at the time limit of 10 ms, after 10,985 rounds
                A round settles only when one node waits longer than the other.
                Move p_fast away from 0 and 1.
                """);
    }

    @Test
    void timeLimitWhileOnlyOneNodeHasContended() {
        assertThat(told(TestBus.of("a -- b")
                        .with(s ->
                                s.with(Setting.INITIATORS, List.of("a")).with(Setting.TIME_LIMIT, Time.ofTicks(8204)))))
                .startsWith("contention between a and b was unsettled at the time limit of 166.9 us, after 1 round\n");
    }

    @Test
    void tiesThatOutlastTheStateTimeOut() {
        assertThat(told(TestBus.of("a -- b -- c -- d")
                        .with(s -> s.with(Setting.P_FAST, 0.0).with(Setting.TIME_LIMIT, Time.parse("500us")))))
                .isEqualTo("""
                the bus had reset itself 1 time and had no root at the time limit of 500 us
                Contention was unsettled after 147 rounds.
                Move p_fast away from 0 and 1.
                """);
    }

    @Test
    void timeLimitInsideTheReset() {
        assertThat(told(TestBus.of("a -- b").with(s -> s.with(Setting.TIME_LIMIT, Time.parse("100us")))))
                .isEqualTo("""
                the bus was still busy at the time limit of 100 us, with a and b in R0 (reset start)
                The reset alone takes 166.7 us.
                Raise the time limit.
                """);
    }
}
