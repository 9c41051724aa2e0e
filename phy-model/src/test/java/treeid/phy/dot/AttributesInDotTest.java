package treeid.phy.dot;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import treeid.phy.Time;
import treeid.phy.bus.Bus;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Cable;
import treeid.phy.bus.Setting;
import treeid.phy.bus.Topology;

class AttributesInDotTest {
    /** A value for each attribute that is not its default. */
    private static final Map<String, String> SAMPLES = Stream.of(
                    ("force_root=true p_fast=0.123 force_root_timeout=7us initiator=true edition=1995 fast=500ns slow=3us "
                                    + "backoff=814ns@0.6/1628ns@0.4 config_timeout=90us sync_ticks=0 ppm=-37.5 phase=1234567fs speed=S200 link=false "
                                    + "contender=true power_class=4 gap_count=5 delay_code=1 ports=6 absent_ports=2,4 "
                                    + "counts_doubled_reset=true at=1ms~config~gap=7~root=a;~2ms~short-reset manager=linux repair=short cycle_master=false "
                                    + "length=12.3m delay=1234567fs plug_at=1.000001ms unplug_at=2ms")
                            .split(" ", -1))
            .map(sample -> sample.replace('~', ' ').split("=", 2))
            .collect(Collectors.toMap(sample -> sample[0], sample -> sample[1]));

    private final List<String> warnings = new ArrayList<>();

    static Stream<String> ofNodes() {
        return Setting.all(Setting.Scope.NODE).stream().map(Setting::name);
    }

    static Stream<String> ofCables() {
        return Setting.all(Setting.Scope.CABLE).stream().map(Setting::name);
    }

    @ParameterizedTest
    @MethodSource("ofNodes")
    void nodeAttributeSurvivesWritingAndReading(String name) throws IOException {
        Topology given = read("a " + sample(name) + "; a -- b");
        var stated = given.nodes().get(0).stated();
        assertThat(stated).extracting(value -> value.setting().name()).containsExactly(name);
        assertThat(again(given).nodes().get(0).stated()).isEqualTo(stated);
        assertThat(warnings).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("ofCables")
    void cableAttributeSurvivesWritingAndReading(String name) throws IOException {
        Topology given = read("a -- b " + sample(name));
        var stated = given.cables().get(0).stated();
        assertThat(stated).hasSize(1);
        assertThat(again(given).cables().get(0).stated()).containsAll(stated);
        assertThat(warnings).isEmpty();
    }

    @Test
    void attributeThatNobodyKnowsGetsAWarning() {
        read("a [flavour=mint, editon=1995]; a -- b [smell=rose]");
        assertThat(warnings).hasSize(3);
        assertThat(warnings.get(0))
                .contains("inline:1:4", "'flavour' is ignored; neither treeid nor Graphviz knows it");
        assertThat(warnings.get(1)).contains("'editon' is ignored", "edition");
    }

    @Test
    void graphvizAttributesGetNone() {
        read("rankdir=LR; a [shape=box, fillcolor=red, tooltip=x]; a -- b [penwidth=2, label=y]");
        assertThat(warnings).isEmpty();
    }

    @Test
    void attributeInTheWrongPlaceGetsAWarning() {
        read("a -- b [edition=1995]");
        assertThat(warnings).singleElement().asString().contains("it belongs to a node");
    }

    @ParameterizedTest
    @CsvSource({
        "a--b[key=1]; a--b[key=1], 1",
        "a--b[key=1]; b--a[key=1], 1",
        "a--b[key=1]; a--b[key=2], 2",
        "a--b[key=1]; a--b, 2",
        "a--b[key=1]; b--c[key=1], 2"
    })
    void keyNamesOneCableBetweenTwoNodes(String statements, int cables) {
        assertThat(read(statements).cables()).hasSize(cables);
        assertThat(warnings).isEmpty();
    }

    @Test
    void secondMentionOfAKeyAddsItsAttributes() {
        Cable cable = read("a--b[key=1, delay=\"5ns\"]; a--b[key=1, plug_at=\"1ms\"]")
                .cables()
                .get(0);
        assertThat(cable.delay()).contains(Time.parse("5ns"));
        assertThat(cable.find(Setting.PLUG_AT)).contains(Time.parse("1ms"));
    }

    private static String sample(String name) {
        assertThat(SAMPLES).containsKey(name);
        return "[" + name + "=\"" + SAMPLES.get(name) + "\"]";
    }

    private Topology read(String statements) {
        return DotReader.inline(statements, warnings::add);
    }

    private Topology again(Topology topology) throws IOException {
        StringBuilder text = new StringBuilder();
        DotWriter.write(Bus.of(topology, BusSettings.ideal()), node -> node - 1, text);
        return DotReader.parse(text.toString(), "written", warnings::add);
    }
}
