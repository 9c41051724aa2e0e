package treeid.phy.dot;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import treeid.phy.Time;
import treeid.phy.bus.Bus;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Chip;
import treeid.phy.bus.Setting;
import treeid.phy.bus.Topology;

class DrawingTest {
    private static String written(Topology topology, int... parents) throws IOException {
        StringBuilder dot = new StringBuilder();
        DotWriter.write(Bus.of(topology, BusSettings.ideal()), node -> parents[node], dot);
        return dot.toString();
    }

    private static Topology inline(String cables) {
        return DotReader.inline(cables, warning -> {
            throw new AssertionError(warning);
        });
    }

    @Test
    void selfIdFieldsAndPlugEventsReadBack() throws IOException {
        Topology first = inline(
                "a [speed=S200, link=false, contender=true, power_class=5, gap_count=7, delay_code=2, ports=6, absent_ports=\"1,4\", initiator=true]; a -- b [plug_at=1ms, unplug_at=2.5ms]");
        Topology again = DotReader.parse(written(first, -1, 0), "again", warning -> {});
        Chip chip = Chip.of(again.nodes().get(0));
        assertThat(List.of(
                        chip.speed(),
                        chip.link(),
                        chip.contender(),
                        chip.powerClass(),
                        chip.gapCount(),
                        chip.delayCode(),
                        chip.ports(),
                        chip.absentPorts()))
                .containsExactly(Chip.Speed.S200, false, true, 5, 7, 2, 6, 0b10010);
        assertThat(again.nodes().get(1).stated()).isEmpty();
        assertThat(again.nodes())
                .extracting(node -> node.get(Setting.INITIATOR))
                .containsExactly(true, false);
        assertThat(again.cables().get(0).find(Setting.PLUG_AT)).hasValue(Time.parse("1ms"));
        assertThat(again.cables().get(0).find(Setting.UNPLUG_AT)).hasValue(Time.parse("2.5ms"));
    }

    @Test
    void parentPortIsAboveTheNameAndTheOthersBelow() throws IOException {
        List<String> lines = written(inline("a -- \"b&\"; c -- \"b&\":0"), -1, 0, 1)
                .lines()
                .filter(line -> line.contains("label="))
                .toList();
        assertThat(lines.get(0)).containsSubsequence("gold", ">a<", "root", "port=\"0\"");
        assertThat(lines.get(1))
                .containsSubsequence("port=\"1\"", ">b&amp;<", "port=\"0\"")
                .containsOnlyOnce("port=\"1\"")
                .doesNotContain("gold");
        assertThat(lines.get(2)).containsSubsequence("port=\"0\"", ">c<").doesNotContain("<tr></tr>");
    }

    @Test
    void strictMergesACableWithItsReverseOnlyInAGraph() {
        assertThat(DotReader.parse("strict graph { a -- b -- c; b -- a; c -- b; a -- c }", "", warning -> {})
                        .cables())
                .hasSize(3);
        assertThat(DotReader.parse("strict digraph { a -> b; b -> a; a -> b }", "", warning -> {})
                        .cables())
                .hasSize(2);
    }

    @Test
    void subgraphsSideBySideAreNotNested() {
        assertThat(inline("{a}".repeat(150)).nodes()).hasSize(1);
    }
}
