package treeid.tree;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import treeid.phy.Coin;
import treeid.phy.PhyState;
import treeid.phy.Time;
import treeid.phy.Timers;
import treeid.phy.bus.Bus;
import treeid.phy.engine.Engine;
import treeid.phy.engine.StopCondition;
import treeid.support.InputException;

class BringUpTest {
    private static BringUpResult run(String statements, String options) {
        return BringUp.of(TestBus.bus(statements, options)).seed(1).run();
    }

    @ParameterizedTest
    @ValueSource(strings = {"skipping", "every-tick"})
    void resetThatAPortSensesFromItsOwnDriveEndsSelfId(String engine) {
        BringUpResult result = run("a [force_root=true]; a -- b", "--cable 100m --time-limit 400us --engine " + engine);
        assertThat(result.election().outcome()).isEqualTo(Outcome.ELECTED);
        assertThat(result.phyIds()).isEmpty();
        assertThat(result.warnings())
                .anyMatch(warning -> warning.startsWith("self-ID gave no IDs: the bus reset itself"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"skipping", "every-tick"})
    void unpluggedLoopLeavesNoAlarm(String engine) {
        BringUpResult result = run("a--b--c; c--a [unplug_at=\"1ms\"]", "--engine " + engine);
        assertThat(result.generations())
                .extracting(generation -> generation.election().outcome())
                .containsExactly(Outcome.LOOP, Outcome.ELECTED);
        assertThat(result.warnings()).isEmpty();
    }

    @Test
    void roundsAreThoseOfTheElectionThoughSelfIdResetsTheBus() {
        BringUpResult result = run("a -- b", "--cable 120m");
        assertThat(result.warnings()).anyMatch(warning -> warning.contains("the bus reset itself"));
        assertThat(result.election().rounds())
                .isNotEmpty()
                .hasSize(result.election().figures().rounds());
    }

    @Test
    void cableThatIsOutForLessThanATickResetsTheBus() {
        BringUpResult result = run("a--b [unplug_at=\"1ms\", plug_at=\"1.000001ms\"]", "");
        assertThat(result.generations()).hasSize(3);
        assertThat(result.election().outcome()).isEqualTo(Outcome.ELECTED);
        assertThat(result.phyIds().values()).containsExactlyInAnyOrder(0, 1);
        assertThat(result.end()).isGreaterThan(Time.parse("1ms").plus(Time.ofTicks(Timers.RESET_TIME)));
    }

    @Test
    void settingThatReachesNothingGetsAWarning() {
        assertThat(run("a -- b [length=\"2m\"]", "--cable 90m").warnings())
                .containsExactly("every cable states its length, so 'cable' changes nothing");
        assertThat(run("a -- b [length=\"2m\"]; b -- c", "--cable 3m").warnings())
                .isEmpty();
    }

    @Test
    void cableThatIsNamedTwiceByItsKeyIsNoLoop() {
        assertThat(run("a--b [key=1]; a--b [key=1]", "").election().outcome()).isEqualTo(Outcome.ELECTED);
    }

    @Test
    void waitOfNoTicksIsRefused() {
        BringUp run = BringUp.of(TestBus.of("a -- b").bus())
                .replacePhys(standard -> StandardPhy.factory(node -> new Backoff() {
                    @Override
                    public void powerUp(long coinSeed) {}

                    @Override
                    public Coin toss() {
                        return Coin.FAST;
                    }

                    @Override
                    public int waitTicks(Coin coin, int fastTicks, int slowTicks) {
                        return 0;
                    }
                }));
        assertThatThrownBy(run::run)
                .isInstanceOf(InputException.class)
                .hasMessage("the back-off rule of a chose a wait of 0 ticks; waitTicks must return at least 1");
    }

    @ParameterizedTest
    @CsvSource({"skipping, true", "skipping, false", "every-tick, true", "every-tick, false"})
    void trialAfterAnExceptionIsClean(String stepping, boolean toGoal) {
        // One bus ends at the goal and the other at rest, so either mode would show if it were kept.
        for (String statements : List.of("a -- b -- c", "a -- b -- c -- a")) {
            Bus bus = TestBus.bus(statements, "--engine " + stepping);
            Engine used = Engine.create(bus, StandardPhy.factory(Backoff::of));
            AtomicBoolean armed = new AtomicBoolean(true);
            used.listen((before, after) -> {
                if (after.state() == PhyState.T0_TREE_ID_START && armed.getAndSet(false))
                    throw new IllegalStateException("broken");
            });
            used.powerUp(1, 0);
            used.schedule(Time.parse("900us"), () -> {
                throw new AssertionError("an event of the last trial");
            });
            StopCondition limit = StopCondition.at(Time.parse("500us"));
            assertThatThrownBy(() -> used.runTo(toGoal ? limit.orGoal() : limit.orRest()))
                    .hasMessage("broken");

            Engine fresh = Engine.create(bus, StandardPhy.factory(Backoff::of));
            fresh.listen((before, after) -> {});
            for (Engine engine : List.of(used, fresh)) {
                engine.powerUp(1, 1);
                engine.run();
            }
            assertThat(List.of(used.stop(), used.now(), used.steps()))
                    .isEqualTo(List.of(fresh.stop(), fresh.now(), fresh.steps()));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "; a [at=\"9ms config root=a\"]", "; c -- d [plug_at=9ms]"})
    void laterEventLeavesTheGapCountsBeforeItAlone(String later) {
        List<Generation> generations = run("node [gap_count=7]; a--b; b--c [plug_at=1ms, unplug_at=2ms]" + later, "")
                .generations();
        assertThat(generations.subList(0, 3))
                .extracting(generation -> generation
                        .partOf("a")
                        .identities()
                        .orElseThrow()
                        .selfId(0)
                        .chip()
                        .gapCount())
                .containsExactly(7, 63, 63);
    }
}
