package treeid.phy.dot;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import treeid.phy.Length;
import treeid.phy.Time;
import treeid.phy.bus.Bus;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Cable;
import treeid.phy.bus.Node;
import treeid.phy.bus.Setting;
import treeid.phy.bus.Topology;
import treeid.support.TextInput;

class DotWriterTest {
    private static Bus bus(String cables) {
        return Bus.of(DotReader.inline(cables, warning -> {}), BusSettings.ideal());
    }

    private static String write(Bus bus, int... parents) throws IOException {
        StringBuilder out = new StringBuilder();
        DotWriter.write(bus, node -> parents[node], out);
        return out.toString();
    }

    @Test
    void putsParentsFirstAndMarksTheRoot() throws IOException {
        String dot = write(bus("a--b; b--c [delay=30ns]"), 1, -1, 1);
        assertThat(dot)
                .contains("b:0:s -- a:0:n [length=\"4.5m\"];", "b:1:s -- c:0:n [delay=\"30ns\"];")
                .doesNotContain("dashed");
        assertThat(dot.lines().filter(line -> line.contains("<b>root</b>")))
                .singleElement()
                .asString()
                .startsWith("  b [");
    }

    @Test
    void dashesALoopAndMarksNoRoot() throws IOException {
        String dot = write(bus("a--b--c--a; c--tail"), -1, -1, -1, 2);
        assertThat(dot.lines().filter(line -> line.contains("dashed")))
                .hasSize(3)
                .noneMatch(line -> line.contains("tail"));
        assertThat(dot).doesNotContain("root");
    }

    @Test
    void aCableInContentionIsNotInTheTree() throws IOException {
        assertThat(write(bus("a--b"), 1, 0)).contains("dashed").doesNotContain("root");
    }

    @Property(seed = "2", tries = 300)
    void readsBackAsTheSameBus(@ForAll("names") List<String> names, @ForAll long seed) throws IOException {
        Random random = new Random(seed);
        List<Node> nodes = new ArrayList<>();
        List<Cable> cables = new ArrayList<>();
        int[] parents = new int[names.size()];
        for (int i = 0; i < names.size(); i++) {
            Node node = Node.named(names.get(i)).with(Setting.FORCE_ROOT, random.nextBoolean());
            if (random.nextBoolean()) node = node.with(Setting.P_FAST, Math.pow(random.nextDouble(), 20));
            if (random.nextBoolean())
                node = node.with(Setting.FORCE_ROOT_TIMEOUT, Time.ofTicks(1 + random.nextInt(100_000)));
            nodes.add(node);
            parents[i] = i == 0 ? -1 : random.nextInt(i);
            // The first node's cable closes a loop.
            Cable.End peer = new Cable.End(i == 0 ? random.nextInt(names.size()) : parents[i], Cable.End.ANY_PORT);
            Cable cable = Cable.between(new Cable.End(i, random.nextInt(16)), peer);
            if (random.nextBoolean())
                cable = cable.with(Setting.DELAY, new Time(random.nextLong(1L << random.nextInt(50))));
            else cable = cable.with(Setting.LENGTH, new Length(1000L * random.nextInt(10_000)));
            cables.add(cable);
        }
        Bus bus = Bus.of(Topology.of(nodes, cables), BusSettings.ideal());

        List<String> warnings = new ArrayList<>();
        InputStream file = new ByteArrayInputStream(write(bus, parents).getBytes(UTF_8));
        Bus back = Bus.of(DotReader.read(TextInput.of(file), "tree.dot", warnings::add), BusSettings.ideal());

        assertThat(warnings).isEmpty();
        assertThat(facts(back)).isEqualTo(facts(bus));
    }

    private static List<List<Object>> facts(Bus bus) {
        return bus.nodes().stream()
                .map(node -> List.<Object>of(
                        node.name(),
                        node.forceRoot(),
                        node.pFast(),
                        node.forceRootTimeoutTicks(),
                        bus.links(node.index())))
                .toList();
    }

    @Provide
    Arbitrary<List<String>> names() {
        return Arbitraries.of(
                        "a",
                        "Node",
                        "1",
                        "\\",
                        "\"",
                        "\n",
                        "\r",
                        " ",
                        "<",
                        ">",
                        "&",
                        "--",
                        "#",
                        "//",
                        "é",
                        "😀",
                        "“",
                        "\uFEFF",
                        "x".repeat(1999))
                .list()
                .ofMaxSize(5)
                .map(parts -> String.join("", parts))
                .list()
                .uniqueElements()
                .ofMinSize(1)
                .ofMaxSize(10);
    }
}
