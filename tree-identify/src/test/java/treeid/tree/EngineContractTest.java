package treeid.tree;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import treeid.phy.Ports;
import treeid.phy.Time;
import treeid.phy.TrialDraws;
import treeid.phy.bus.Bus;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Setting;
import treeid.phy.engine.Engine;
import treeid.phy.engine.Stop;
import treeid.phy.engine.StopCondition;

/** What either engine promises to any PHY. */
class EngineContractTest {
    @ParameterizedTest
    @EnumSource
    void packetAloneWakesThePeerAndIsGoneInTheNextTrial(BusSettings.Stepping stepping) {
        List<String> seen = new ArrayList<>();
        Bus bus =
                TestBus.of("a -- b").with(s -> s.with(Setting.ENGINE, stepping)).bus();
        Engine engine = Engine.create(bus, node -> new ScriptedPeer(Map.of()) {
            private long last;

            @Override
            public long step(long tick, Ports ports) {
                if (ports.received(0) != last) seen.add(tick + " " + node.name() + " receives " + ports.received(0));
                last = ports.received(0);
                if (node.index() == 0 && tick == 10) ports.transmit(ports.connected(), 42);
                return tick < 10 ? 10 : NEVER;
            }
        });
        for (int trial = 0; trial < 2; trial++) {
            engine.powerUp(1, trial);
            assertThat(engine.run()).isEqualTo(Stop.REST);
        }
        assertThat(seen).containsExactly("14 b receives 42", "0 b receives 0", "14 b receives 42");
    }

    @ParameterizedTest
    @EnumSource
    void phyThatAsksForThePastIsRefused(BusSettings.Stepping stepping) {
        Engine engine = Engine.create(
                TestBus.of("a").with(s -> s.with(Setting.ENGINE, stepping)).bus(), node -> new ScriptedPeer(Map.of()) {
                    @Override
                    public long step(long tick, Ports ports) {
                        return tick;
                    }
                });
        engine.powerUp(1, 0);
        assertThatThrownBy(engine::run).hasMessage("the PHY of a asked at tick 0 to run at tick 0");
    }

    @Test
    void wakesMinutesApartComeInOrderOfTimeThenIndex() {
        record Wake(long tick, int node) {}
        List<Wake> wakes = new ArrayList<>();
        long minute = Time.parse("60s").toTicks();
        Engine engine = Engine.create(TestBus.shape("chain:1000").bus(), node -> new ScriptedPeer(Map.of()) {
            @Override
            public long step(long tick, Ports ports) {
                wakes.add(new Wake(tick, node.index()));
                return tick + minute * (3 - node.index() % 3);
            }
        });
        engine.powerUp(1, 0);
        engine.runTo(StopCondition.at(Time.ofTicks(6 * minute)));
        assertThat(wakes)
                .hasSize(334 * 3 + 333 * 4 + 333 * 7)
                .isSortedAccordingTo(Comparator.comparingLong(Wake::tick).thenComparingInt(Wake::node));
    }

    @Test
    void spreadWaitsTakeEveryLegalPairOfValues() {
        Set<List<Integer>> drawn = new HashSet<>();
        Bus bus = TestBus.of("a")
                .with(s -> s.with(Setting.WAITS, BusSettings.Waits.SPREAD))
                .bus();
        Engine engine = Engine.create(bus, node -> new ScriptedPeer(Map.of()) {
            @Override
            public void powerUp(TrialDraws draws) {
                drawn.add(List.of(draws.fastTicks(), draws.slowTicks()));
            }
        });
        for (int trial = 0; trial < 300; trial++) engine.powerUp(1, trial);
        assertThat(drawn).hasSize(16).allSatisfy(waits -> {
            assertThat(waits.get(0)).isBetween(38, 41);
            assertThat(waits.get(1)).isBetween(79, 82);
        });
    }

    @Test
    void freeClocksFillTheirToleranceAndEveryPhase() {
        Engine engine = TestBus.of("a").freeClocks().engine();
        var periods = LongStream.builder();
        var phases = LongStream.builder();
        for (int trial = 0; trial < 1000; trial++) {
            engine.powerUp(1, trial);
            engine.run();
            // A lone node enters T0 at tick 8193 and T1 at the next.
            long periodFs = engine.node(0).lastT1Fs() - engine.node(0).firstT0Fs();
            periods.add(periodFs - Time.TICK_FS);
            phases.add(Math.floorDiv(100 * (engine.node(0).firstT0Fs() - 8193 * periodFs), periodFs));
        }
        var offsetFs = periods.build().summaryStatistics();
        assertThat(offsetFs.getMin()).isBetween(-2034L, -2000L);
        assertThat(offsetFs.getMax()).isBetween(2000L, 2034L);
        var percent = phases.build().summaryStatistics();
        assertThat(List.of(percent.getMin(), percent.getMax())).containsExactly(0L, 99L);
    }
}
