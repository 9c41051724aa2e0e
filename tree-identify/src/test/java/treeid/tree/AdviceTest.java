package treeid.tree;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import treeid.phy.Time;
import treeid.phy.bus.Bus;
import treeid.tree.diagnosis.Diagnosis;

/** Each test sets up a bus that looks as if a piece of advice fitted, and checks that the real cause is named. */
class AdviceTest {
    private static final String MOVE_P_FAST = "Move p_fast away from 0 and 1.";
    private static final String UNTIL = "'until' cut it short";

    private static BringUp bringUp(String statements, String options) {
        return BringUp.of(TestBus.inline(statements).options(options).bus()).seed(1);
    }

    private static Diagnosis told(String statements, String options) {
        return told(bringUp(statements, options));
    }

    private static Diagnosis told(BringUp bringUp) {
        return bringUp.run().election().diagnosis().orElseThrow();
    }

    private static Diagnosis toldFirst(String statements, String options, String node) {
        return bringUp(statements, options)
                .run()
                .generations()
                .get(0)
                .partOf(node)
                .diagnosis()
                .orElseThrow();
    }

    @Test
    void timeLimitIsNotBlamedForTheNextEvent() {
        assertThat(toldFirst("a--b; b--c [plug_at=\"100us\"]", "", "a").advice())
                .startsWith("The next event ended the generation");
    }

    @Test
    void nextEventIsNotBlamedForTiesThatWouldNeverEnd() {
        assertThat(toldFirst("a--b; b--c [plug_at=\"300us\"]", "--p-fast 1", "a")
                        .advice())
                .isEqualTo(MOVE_P_FAST);
    }

    @Test
    void partThatWasNeverResetIsNotStuck() {
        Diagnosis diagnosis = toldFirst("a--b; b--c [plug_at=\"1ms\"]; c--d", "--initiator a", "c");
        assertThat(diagnosis.cause()).isEqualTo("nodes c and d were never reset");
        assertThat(diagnosis.advice()).contains("initiator");
    }

    @Test
    void initiatorsAreNotBlamedWhileTheResetIsOnItsWay() {
        assertThat(told(bringUp("a--b [delay=\"50us\"]", "--initiator a").until(Time.parse("10us")))
                        .advice())
                .startsWith(UNTIL);
        assertThat(told(bringUp("a--b [unplug_at=\"1ms\"]", "").until(Time.parse("1.000001ms")))
                        .advice())
                .startsWith(UNTIL);
    }

    @ParameterizedTest
    @ValueSource(strings = {"0.5", "1"})
    void coinsAreNotBlamedForARunThatUntilCutShort(String pFast) {
        Diagnosis diagnosis = told(bringUp("a -- b", "--p-fast " + pFast).until(Time.parse("167.5us")));
        assertThat(diagnosis.cause()).startsWith("contention between a and b");
        assertThat(diagnosis.advice()).startsWith(UNTIL);
    }

    @Test
    void untilIsNotBlamedForALoop() {
        assertThat(told(bringUp("a--b--c--a", "").until(Time.parse("400us"))).advice())
                .startsWith("Unplug");
    }

    @Test
    void hopsAreNotBlamedForALoopThatTheTimeOutMisses() {
        Diagnosis diagnosis = told(bringUp("a--b--c--a; c--d", "--config-timeout 300us"));
        assertThat(diagnosis.cause()).startsWith("there is a loop, and CONFIG_TIMEOUT is too long to see it");
        assertThat(diagnosis.advice()).startsWith("Unplug");
    }

    @Test
    void configTimeoutIsNotBlamedWhenTheResetNeverEnds() {
        Diagnosis diagnosis = told("a--b--c--a [delay=\"200us\"]", "");
        assertThat(diagnosis.cause()).contains("there is a loop").doesNotContain("CONFIG_TIMEOUT");
        assertThat(diagnosis.advice()).startsWith("Unplug");
    }

    @Test
    void falseLoopAlarmBringsNoAdviceToUnplug() {
        assertThat(told("a--b--c--d", "--config-timeout 20ns --p-fast 1 --time-limit 200us")
                        .advice())
                .isEqualTo(MOVE_P_FAST);
    }

    @Test
    void longCablesAreNotBlamedForTiesOnAShortOne() {
        Diagnosis diagnosis =
                told("a--b [length=\"100m\"]; b--c; c--d [length=\"100m\"]", "--p-fast 1 --time-limit 500us");
        assertThat(diagnosis.cause()).startsWith("the bus had reset itself");
        assertThat(diagnosis.advice()).isEqualTo(MOVE_P_FAST);
    }

    @Test
    void onlyTheCableOfTheShorterBoundIsNamed() {
        assertThat(told(
                                "node [edition=1995]; b; c; node [edition=\"1394a\"]; a--b; c--d; b--c [length=\"60m\"]; x--a; d--y",
                                "--p-fast 1")
                        .advice())
                .startsWith("Keep cable b:1 -- c:1 within");
    }

    @Test
    void fastWaitIsNotBlamedForASlowOneThatIsTooShort() {
        assertThat(told("a -- b", "--slow 200ns --p-fast 0 --cable 40m").advice())
                .endsWith("or lengthen the slow wait.");
        assertThat(told("a -- b", "--slow 40ns --p-fast 0").advice()).startsWith("Lengthen the slow wait");
    }

    @Test
    void selfIdIsBlamedOnlyWhereItRan() {
        assertThat(toldFirst("a [force_root=true]; a--b [length=\"100m\"]; b--c [plug_at=\"250us\"]", "", "a")
                        .advice())
                .startsWith("Shorten cable a:0 -- b:0");
        assertThat(told("a--b [length=\"100m\"]; b--c--d", "--force-root b --force-root c --force-root-timeout 300us")
                        .advice())
                .contains("shorten the force-root time-out");
    }

    @Test
    void forceRootIsNotBlamedWhenItsTimeOutIsShort() {
        assertThat(told("a--b--c--d", "--force-root b --force-root c --p-fast 1 --time-limit 500us")
                        .advice())
                .isEqualTo(MOVE_P_FAST);
    }

    @Test
    void forceRootAndSelfIdAreNotBlamedForABusThatIsTooWide() {
        Bus bus = TestBus.shape("chain:13")
                .options("--cable 12km --force-root n0 --force-root n12")
                .bus();
        assertThat(told(BringUp.of(bus)).advice()).endsWith("use fewer hops or shorter delays.");
    }

    @Test
    void hopsAreNotBlamedForTiesOnALongChain() {
        Bus bus = TestBus.shape("chain:40")
                .options("--p-fast 1 --time-limit 500us")
                .bus();
        assertThat(told(BringUp.of(bus)).advice()).isEqualTo(MOVE_P_FAST);
    }

    @ParameterizedTest
    @ValueSource(strings = {"--slow 814ns", "--slow 830ns --p-fast 1", "--backoff 814ns"})
    void coinsAreNotBlamedForWaitsThatAreTooClose(String options) {
        assertThat(told("a -- b", options + " --time-limit 200us").advice()).startsWith("Set the waits further apart");
    }

    @Test
    void pFastIsNotBlamedForTheWeightsOfARule() {
        String lopsided = "814ns@1000000/1628ns@1";
        assertThat(told("a -- b", "--time-limit 200us --backoff " + lopsided).advice())
                .startsWith("Make the weights");
        assertThat(told("a [slow=\"814ns\"]; b [backoff=\"" + lopsided + "\"]; a -- b", "--time-limit 200us")
                        .advice())
                .startsWith("Make the weights");
    }

    @Test
    void timeLimitIsNotBlamedWhenUnlikeCoinsGiveLikeWaits() {
        assertThat(told("a [p_fast=1]; b [p_fast=0, fast=\"400ns\", slow=\"814ns\"]; a -- b", "--time-limit 200us")
                        .advice())
                .isEqualTo(MOVE_P_FAST);
    }

    @Test
    void timeLimitIsNotBlamedForALopsidedRuleOfThreeWaits() {
        assertThat(told("a -- b", "--time-limit 200us --backoff 814ns@1000000/1221ns@1/1628ns@1")
                        .advice())
                .startsWith("Make the weights");
    }
}
