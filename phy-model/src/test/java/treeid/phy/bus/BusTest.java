package treeid.phy.bus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import treeid.phy.Edition;
import treeid.phy.Length;
import treeid.phy.dot.DotReader;
import treeid.support.InputException;

class BusTest {
    private static Bus bus(String cables, BusSettings settings) {
        return Bus.of(DotReader.inline(cables, warning -> {}), settings);
    }

    @Test
    void unnumberedEndsTakeTheLowestPortsThatNoCableAsksFor() {
        Bus bus = bus("a--b; a:0--c:5; a--a", BusSettings.ideal());
        assertThat(bus.cables()).map(bus::describe).containsExactly("a:1 -- b:0", "a:0 -- c:5", "a:2 -- a:3");
        assertThat(bus.links(0)).map(Link::port).containsExactly(0, 1, 2, 3);
    }

    @Test
    void whatTheTopologyStatesOverridesTheSettings() {
        Bus bus = bus(
                "a [p_fast=0.9]; a--b [delay=1ns]; b--c",
                BusSettings.ideal().with(Setting.P_FAST, 0.2).with(Setting.CABLE, Length.parse("2m")));
        assertThat(bus.nodes()).map(NodeSettings::pFast).containsExactly(0.9, 0.2, 0.2);
        assertThat(bus.cables()).map(cable -> cable.delay().exact()).containsExactly("1ns", "10.1ns");
    }

    @Test
    void settingsNameForcedRootsAndInitiators() {
        Bus bus = bus(
                "a [force_root=true]; a--b--c",
                BusSettings.ideal().with(Setting.FORCE_ROOTS, List.of("c")).with(Setting.INITIATORS, List.of("b")));
        assertThat(bus.nodes()).map(NodeSettings::forceRoot).containsExactly(true, false, true);
        assertThat(bus.nodes()).map(NodeSettings::alwaysInitiates).containsExactly(false, true, false);
        assertThatThrownBy(() -> bus("mac--hub", BusSettings.ideal().with(Setting.FORCE_ROOTS, List.of("hbu"))))
                .hasMessageEndingWith("did you mean hub?");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a:0--b; a:0--c | inline:1:9: port 0 of 'a' already has a cable (line 1)
            a:16--b        | inline:1:1: port 16 of 'a' does not exist
            a--b; c--d     | inline:1:7: 'c' is not connected to 'a' (the graph has 2 parts)
            """)
    void refusesBadWiring(String cables, String message) {
        assertThatThrownBy(() -> bus(cables, BusSettings.ideal()))
                .isInstanceOf(InputException.class)
                .hasMessageStartingWith(message);
    }

    @ParameterizedTest
    @CsvSource({"IEEE_1394A, 16", "IEEE_1394_1995, 27"})
    void theEditionLimitsThePorts(Edition edition, int ports) {
        BusSettings settings = BusSettings.ideal().with(Setting.EDITION, edition);
        assertThat(Bus.of(Shapes.parse("star:" + (ports + 1), 0), settings).links(0))
                .hasSize(ports);
        assertThatThrownBy(() -> Bus.of(Shapes.parse("star:" + (ports + 2), 0), settings))
                .hasMessageContaining("more than " + ports + " cables");
    }
}
