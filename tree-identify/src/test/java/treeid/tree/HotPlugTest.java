package treeid.tree;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import treeid.phy.Coin;
import treeid.phy.Time;
import treeid.phy.bus.Bus;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Chip;
import treeid.phy.bus.Setting;
import treeid.phy.bus.Shapes;
import treeid.phy.dot.DotReader;
import treeid.tree.selfid.GapCount;
import treeid.tree.selfid.SelfId;

class HotPlugTest {
    /** Neighbours throw unlike coins, so every contention takes one round. */
    private static BringUp bringUp(String cables, BusSettings settings) {
        Bus bus = Bus.of(
                DotReader.inline(cables, warning -> {}), settings.with(Setting.CLOCKS, BusSettings.Clocks.LOCKED));
        BringUp run = BringUp.of(bus).seed(1);
        bus.nodes()
                .forEach(node -> run.stageCoins(
                        node.name(), Collections.nCopies(9, node.index() % 2 == 0 ? Coin.FAST : Coin.SLOW)));
        return run;
    }

    private static List<Boolean> initiators(Election part) {
        return part.identities().orElseThrow().quadlets().stream()
                .map(quadlet -> SelfId.decode(List.of(quadlet)).initiatedReset())
                .toList();
    }

    @Test
    void closingALoopTakesTheBusDownAndOpeningItBringsItBack() {
        BringUp run = bringUp("a -- b -- c; c -- a [plug_at=1ms, unplug_at=2ms]", BusSettings.ideal());
        List<Election> stages = run.run().generations().stream()
                .map(generation -> generation.parts().get(0))
                .toList();
        assertThat(stages)
                .extracting(Election::outcome)
                .containsExactly(Outcome.ELECTED, Outcome.LOOP, Outcome.ELECTED);
        assertThat(stages.get(2).warnings()).as("the Loop flags are cleared").isEmpty();
        assertThat(stages.get(2).figures().resets()).isZero();
        assertThat(stages.get(2).figures().electionTime().orElseThrow()).isLessThan(Time.parse("5us"));
        assertThat(stages.get(2).identities().orElseThrow().quadlets()).hasSize(3);
        assertThat(run.run().end()).as("the run ends at rest").isLessThan(Time.parse("2.2ms"));
    }

    @Test
    void partsComeLargestFirstWithTheirOwnNumbers() {
        BringUp run = bringUp("a -- b [unplug_at=1ms]; b -- c -- d; d [force_root=true]", BusSettings.ideal());
        List<Election> parts = run.run().generations().get(1).parts();
        assertThat(parts).extracting(part -> part.bus().name(0)).containsExactly("b", "a");
        assertThat(parts.get(0).node(1).parent()).hasValue(2);
        assertThat(parts.get(0).identities().orElseThrow().maxHops()).isEqualTo(2);
        assertThat(initiators(parts.get(0)))
                .as("only the node that lost a cable began the reset")
                .containsExactly(true, false, false);
    }

    @Test
    void onePartCanElectWhileAnotherHasALoop() {
        BringUp run = bringUp("a -- b -- c -- a; c -- d [plug_at=2ms]; d -- e", BusSettings.ideal());
        List<Generation> generations = run.until(Time.parse("2ms")).run().generations();
        assertThat(generations).hasSize(1);
        assertThat(generations.get(0).parts())
                .extracting(Election::outcome)
                .containsExactly(Outcome.LOOP, Outcome.ELECTED);
    }

    @Test
    void eventAtPowerUpIsNoGeneration() {
        BringUp run = bringUp("a -- b [plug_at=0ns]", BusSettings.ideal());
        assertThat(run.bus().topology().hasPlugEvents()).isTrue();
        assertThat(Shapes.parse("pair", 0).hasPlugEvents()).isFalse();
        assertThat(run.run().generations())
                .singleElement()
                .satisfies(only -> assertThat(only.parts()).hasSize(1));
    }

    @Test
    void changesInAnUnpluggedCableAreLost() {
        for (BusSettings.Stepping stepping : BusSettings.Stepping.values()) {
            // At 50 ns each end's reset is in the other's synchroniser.
            BringUp run = bringUp(
                    "a -- b [unplug_at=50ns, plug_at=51ns]", BusSettings.ideal().with(Setting.ENGINE, stepping));
            assertThat(run.run().generations().get(2).parts().get(0).identities())
                    .isPresent();
            assertThat(run.run().end()).isLessThan(Time.parse("200us"));
        }
    }

    @Test
    void packetsAndSpeedSignalTakeTheirTime() {
        BringUp run = bringUp("a -- b", BusSettings.ideal());
        Map<String, Long> firstTicks = new HashMap<>();
        run.listen((before, after) -> {
            if (after.state() != before.state())
                firstTicks.put(after.node() + after.state().code(), after.tick());
            firstTicks.putIfAbsent(after.node() + Long.toHexString(after.port(0).transmitted()), after.tick());
            firstTicks.putIfAbsent(after.node() + after.port(0).driven().name(), after.tick());
        });
        run.run();
        assertThat(firstTicks.get("0807f80827f807f7d") - firstTicks.get("0S4")).isEqualTo(17);
        assertThat(firstTicks.get("0DATA_END") - firstTicks.get("0S4")).isEqualTo(17 + 32);
        assertThat(firstTicks.get("0CHILD_NOTIFY") - firstTicks.get("0DATA_END"))
                .isEqualTo(12);
        assertThat(firstTicks.get("0DATA_PREFIX")).isEqualTo(firstTicks.get("0S1"));
        assertThat(firstTicks.get("1DATA_PREFIX") - firstTicks.get("1S3")).isEqualTo(5);
    }

    @Test
    void decodedChipKeepsItsHolesAndGapCountsFollowTheTable() {
        Chip chip = SelfId.decode(List.of(0x807f8021, 0x80810000)).chip();
        assertThat(List.of(chip.ports(), chip.absentPorts())).containsExactly(4, 0b101);
        assertThat(SelfId.decode(List.of(0x807f8080)).chip().ports()).isEqualTo(1);
        assertThat(IntStream.of(0, 1, 15, 23, 24).map(GapCount::best)).containsExactly(63, 5, 40, 62, 63);
    }
}
