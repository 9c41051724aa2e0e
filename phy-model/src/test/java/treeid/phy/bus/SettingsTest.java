package treeid.phy.bus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import treeid.phy.Length;
import treeid.phy.TickRange;
import treeid.phy.Time;
import treeid.phy.dot.DotReader;
import treeid.support.InputException;
import treeid.support.SplitMix;

class SettingsTest {
    private static Bus bus(String cables, BusSettings settings) {
        return Bus.of(DotReader.inline(cables, warning -> {}), settings);
    }

    private static NodeSettings node(BusSettings settings) {
        return bus("a -- b", settings).nodes().get(0);
    }

    @Test
    void defaultsAreTheModels() {
        NodeSettings usual = node(BusSettings.ideal());
        assertThat(List.of(usual.configTimeoutTicks(), usual.forceRootTimeoutTicks(), usual.syncTicks()))
                .containsExactly(8192, 4096, 2);
        assertThat(List.of(usual.fastRange(), usual.slowRange()))
                .containsExactly(new TickRange(40, 40), new TickRange(80, 80));
    }

    @Test
    void nodeMayStateTheDefaultAgainstItsBus() {
        assertThat(bus("a [sync_ticks=2]; a -- b", BusSettings.ideal().with(Setting.SYNC_TICKS, 5))
                        .nodes())
                .extracting(NodeSettings::syncTicks)
                .containsExactly(2, 5);
        assertThat(BusSettings.defaults()
                        .with(Setting.SYNC_TICKS, 5)
                        .with(Setting.SYNC_TICKS, 2)
                        .stated())
                .isEmpty();
    }

    @Test
    void settingIsRefusedWhereItDoesNotBelong() {
        assertThatThrownBy(() -> Node.named("a").with(Setting.CABLE, Length.STANDARD))
                .hasMessage("cable is no setting of a node");
    }

    @Test
    void laterOfLengthAndDelayHolds() {
        assertThat(bus(
                                "edge [length=2m]; a -- b [delay=7ns]; edge [length=\"\"]; edge [delay=9ns]; b -- c [length=1m]",
                                BusSettings.ideal())
                        .cables())
                .extracting(Link::delay)
                .containsExactly(Time.parse("7ns"), Time.parse("5.05ns"));
    }

    @Test
    void onlyAWaitThatWasNotSetIsSpread() {
        BusSettings spread = BusSettings.ideal().with(Setting.WAITS, BusSettings.Waits.SPREAD);
        NodeSettings fastSet = node(spread.with(Setting.FAST, Time.ofTicks(1)));
        NodeSettings slowSet = node(spread.with(Setting.SLOW, Time.ofTicks(90)));
        assertThat(List.of(fastSet.fastRange(), fastSet.slowRange()))
                .containsExactly(new TickRange(1, 1), new TickRange(79, 82));
        assertThat(List.of(slowSet.fastRange(), slowSet.slowRange()))
                .containsExactly(new TickRange(38, 41), new TickRange(90, 90));
    }

    @Test
    void endsOfARangeAreInIt() {
        assertThat(node(BusSettings.ideal()
                                .with(Setting.P_FAST, 0.0)
                                .with(Setting.P_FAST, 1.0)
                                .with(Setting.CONFIG_TIMEOUT, Time.parse("1s")))
                        .configTimeoutTicks())
                .isEqualTo(49_152_000);
        assertThat(Node.named("a").with(Setting.POWER_CLASS, 7).get(Setting.POWER_CLASS))
                .isEqualTo(7);
        assertThatThrownBy(() -> Setting.POWER_CLASS.of(8)).hasMessage("'8' is not a whole number from 0 to 7");
        for (double chance : new double[] {-0.1, 1.1, Double.NaN})
            assertThatThrownBy(() -> Setting.P_FAST.of(chance)).hasMessageContaining("is not a probability");
        assertThat(Time.parse("1.5us").plus(Time.parse("2ns")).nanos()).isEqualTo(1502);
    }

    @Test
    void namedInitiatorsOverrideTheFiles() {
        String cables = "a -- b -- c; b [initiator=true]";
        assertThat(bus(cables, BusSettings.ideal()).nodes())
                .extracting(NodeSettings::alwaysInitiates)
                .containsExactly(false, true, false);
        assertThat(bus(cables, BusSettings.ideal().with(Setting.INITIATORS, List.of("c")))
                        .nodes())
                .extracting(NodeSettings::alwaysInitiates)
                .containsExactly(false, false, true);
    }

    @Test
    void cableSkipsAbsentPorts() {
        assertThat(bus("a [absent_ports=\"0,2\", ports=4]; a -- {b c}", BusSettings.ideal())
                        .links(0))
                .extracting(Link::port)
                .containsExactly(1, 3);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a [absent_ports=2]; a:2 -- b         | among its absent_ports
            a [ports=2]; a:2 -- b                | which has ports=2
            a [ports=1]; a -- {b c}              | takes port 1 of 'a'
            b -- a:3; c -- a:3                   | port 3 of 'a' already has a cable
            a:16 -- b                            | at most 16 ports, numbered from 0, so pick a lower one (edition 1995 allows 27)
            a -- b [plug_at=1ms, unplug_at=1ms]  | one thing at a time
            a [speed=S300]                       | give S100, S200, S400 or beta
            """)
    void impossibleChipOrCableIsRefused(String cables, String message) {
        assertThatThrownBy(() -> bus(cables, BusSettings.ideal()))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    /** Every seeded result, and so every stored checkpoint and capture, depends on these. */
    @Test
    void keysAreOutputsOfSplitMixStreams() {
        long trialKey = new SplittableRandom(new SplittableRandom(5).nextLong())
                .longs()
                .skip(2)
                .findFirst()
                .orElseThrow();
        assertThat(SplitMix.trialKey(5, 3)).isEqualTo(trialKey);
        SplittableRandom stream = new SplittableRandom(trialKey);
        assertThat(SplitMix.key(trialKey, 2, SplitMix.Purpose.COINS))
                .isEqualTo(LongStream.generate(stream::nextLong).limit(19).toArray()[18]);
    }
}
