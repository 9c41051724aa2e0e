package treeid.tree;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import treeid.phy.Length;
import treeid.phy.bus.Bus;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Setting;
import treeid.phy.bus.Shapes;
import treeid.phy.dot.DotReader;
import treeid.phy.engine.Engine;
import treeid.tree.diagnosis.ElectionFigures;

class DrawnBusTest {
    private static Bus bus(String statements) {
        return Bus.of(DotReader.inline(statements, warning -> {}), BusSettings.defaults());
    }

    private static List<Bus> trials(Bus bus) {
        return LongStream.range(0, 3000).mapToObj(trial -> bus.drawn(7, trial)).toList();
    }

    @Test
    void eachSeparatePartHasOneInitiatorAndEachNodeTheSameChance() {
        List<List<String>> initiators = trials(bus("a--b--c; d--e; c--d [plug_at=1ms]")).stream()
                .map(Bus::initiators)
                .toList();
        Map<List<String>, Long> counts =
                initiators.stream().collect(Collectors.groupingBy(pair -> pair, Collectors.counting()));
        assertThat(counts.keySet())
                .hasSize(6)
                .allMatch(pair -> pair.size() == 2 && "abc".contains(pair.get(0)) && "de".contains(pair.get(1)));
        assertThat(counts.values()).allMatch(count -> Math.abs(count - 500) < 70);
    }

    @Test
    void namedInitiatorDecidesItsOwnPartAlone() {
        assertThat(trials(bus("b [initiator=true]; a--b; c--d; b--c [plug_at=1ms]")).stream()
                        .map(Bus::initiators)
                        .distinct())
                .containsExactlyInAnyOrder(List.of("b", "c"), List.of("b", "d"));
    }

    @Test
    void lengthsAreUniformInTheirRangesAndIndependent() {
        List<double[]> metres = trials(bus("a--b--c; c--d [length=10m..30m]; d--e [length=3m]")).stream()
                .map(bus -> bus.cables().stream()
                        .mapToDouble(cable -> Length.of(cable.delay()).metres().doubleValue())
                        .toArray())
                .toList();
        assertThat(metres)
                .allMatch(one -> one[0] >= 0.5 && one[0] <= 4.5 && one[2] >= 10 && one[2] <= 30 && one[3] == 3);
        assertThat(metres.stream().filter(one -> one[0] < 1.5).count()).isBetween(670L, 830L);
        assertThat(metres.stream().filter(one -> one[2] > 25).count()).isBetween(670L, 830L);
        assertThat(metres.stream().filter(one -> one[0] < 2.5 && one[1] < 2.5).count())
                .isBetween(670L, 830L);
    }

    @ParameterizedTest
    @EnumSource(BusSettings.Stepping.class)
    void engineThatDrawsRunsAsOneOnTheDrawnBus(BusSettings.Stepping stepping) {
        Bus bus = Bus.of(Shapes.parse("random:5", 3), BusSettings.defaults().with(Setting.ENGINE, stepping));
        Engine reused = Engine.create(bus, StandardPhy.factory(Backoff::of));
        for (long trial = 0; trial < 40; trial++) {
            reused.powerUp(7, trial);
            reused.run();
            assertThat(ElectionFigures.of(reused))
                    .isEqualTo(BringUp.of(bus).seed(7).trial(trial).run().figures());
        }
    }

    @Test
    void falseAlarmIsAFlagOffEveryLoop() {
        Function<String, Boolean> alarm =
                statements -> BringUp.of(bus(statements)).run().figures().falseAlarm();
        assertThat(alarm.apply("a--b--c--a; c--d--e--f--g--e")).isFalse();
        assertThat(alarm.apply("a--b--c--a; c--d--e; d [config_timeout=21ns]; e [force_root=true]"))
                .isTrue();
        assertThat(alarm.apply("a--b--c--a [unplug_at=1ms]")).isFalse();
    }
}
