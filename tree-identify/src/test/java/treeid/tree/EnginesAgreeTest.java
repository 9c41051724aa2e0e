package treeid.tree;

import static org.assertj.core.api.Assertions.assertThat;
import static treeid.phy.bus.BusSettings.Stepping.EVERY_TICK;
import static treeid.phy.bus.BusSettings.Stepping.SKIPPING;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import treeid.phy.Time;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Setting;
import treeid.phy.engine.Engine;
import treeid.phy.engine.Snapshot;
import treeid.phy.engine.Stop;
import treeid.phy.engine.StopCondition;

/** The every-tick engine is the oracle of the skipping one. */
class EnginesAgreeTest {
    private record Run(List<Snapshot> trace, Stop stop, Time end) {}

    @Property(seed = "1", tries = 12)
    void onSafeTrees(@ForAll @IntRange(min = 1, max = 63) int size, @ForAll long seed) {
        assertAgree(RandomBus.safeTree(size, seed), seed, Engine::run);
    }

    @Property(seed = "2", tries = 30)
    void onLoops(@ForAll @IntRange(min = 1, max = 8) int size, @ForAll long seed) {
        assertAgree(RandomBus.safeTree(size, seed).withLoops(2), seed, Engine::run);
    }

    @Property(seed = "3", tries = 40)
    void onBusesBeyondEveryLimit(@ForAll @IntRange(min = 2, max = 5) int size, @ForAll long seed) {
        assertAgree(RandomBus.wild(size, seed), seed, Engine::run);
    }

    @Property(seed = "4", tries = 12)
    void whenStoppedAndResumedPastGoalAndRest(@ForAll @IntRange(min = 2, max = 4) int size, @ForAll long seed) {
        RandomBus bus = RandomBus.wild(size, seed);
        Time end = Time.ofTicks(30_000);
        Run inOneGo = run(bus.engine(SKIPPING), seed, engine -> engine.runTo(StopCondition.at(end)));
        Run inPieces = assertAgree(bus, seed, engine -> {
            // These stops fall among the handshakes, while changes are in the cables.
            new SplittableRandom(seed)
                    .longs(20, 8190 * Time.TICK_FS, 8600 * Time.TICK_FS)
                    .sorted()
                    .forEach(fs -> engine.runTo(StopCondition.at(new Time(fs))));
            engine.run();
            engine.runTo(StopCondition.at(end));
        });
        assertThat(inPieces).isEqualTo(inOneGo);
    }

    @Property(seed = "5", tries = 100)
    void trialDoesNotDependOnTheOneBefore(@ForAll @IntRange(min = 1, max = 12) int size, @ForAll long seed) {
        RandomBus bus = RandomBus.wild(size, seed);
        Engine used = bus.engine();
        used.powerUp(seed, 7);
        used.runTo(StopCondition.at(Time.ofTicks(8200 + Math.floorMod(seed, 200))));
        assertThat(run(used, seed, Engine::run)).isEqualTo(run(bus.engine(), seed, Engine::run));
    }

    @ParameterizedTest
    @ValueSource(strings = {"pair", "tree:63"})
    @Tag("slow")
    void skippingRunsAtLeast300TimesFewerSteps(String shape) {
        assertThat(steps(shape, EVERY_TICK)).isGreaterThanOrEqualTo(300 * steps(shape, SKIPPING));
    }

    private static long steps(String shape, BusSettings.Stepping stepping) {
        Engine engine = TestBus.shape(shape)
                .freeClocks()
                .with(s -> s.with(Setting.ENGINE, stepping))
                .engine();
        long steps = 0;
        for (int trial = 0; trial < 400 / engine.bus().size(); trial++) {
            engine.powerUp(1, trial);
            assertThat(engine.run()).isEqualTo(Stop.GOAL);
            steps += engine.steps();
        }
        return steps;
    }

    private static Run assertAgree(RandomBus bus, long seed, Consumer<Engine> drive) {
        Run plain = run(bus.engine(EVERY_TICK), seed, drive);
        assertThat(plain.trace())
                .isNotEmpty()
                .isSortedAccordingTo(Comparator.comparing(Snapshot::time).thenComparingInt(Snapshot::node));
        assertThat(run(bus.engine(SKIPPING), seed, drive)).isEqualTo(plain);
        return plain;
    }

    private static Run run(Engine engine, long seed, Consumer<Engine> drive) {
        List<Snapshot> trace = new ArrayList<>();
        engine.listen((before, after) -> trace.add(after));
        engine.powerUp(seed, 0);
        drive.accept(engine);
        return new Run(trace, engine.stop(), engine.now());
    }
}
