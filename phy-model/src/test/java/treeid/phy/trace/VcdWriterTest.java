package treeid.phy.trace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import treeid.phy.Time;
import treeid.phy.Tx;
import treeid.phy.bus.Bus;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Shapes;
import treeid.phy.dot.DotReader;
import treeid.phy.engine.Engine;
import treeid.phy.engine.StopCondition;

class VcdWriterTest {
    private static String handshake() {
        Engine engine = ScriptedPhy.pair(
                List.of(Tx.PARENT_NOTIFY, Tx.PARENT_NOTIFY, Tx.IDLE), List.of(Tx.IDLE, Tx.CHILD_NOTIFY));
        StringBuilder out = new StringBuilder();
        VcdWriter writer = new VcdWriter(engine.bus(), out);
        engine.listen(writer);
        engine.powerUp(0, 0);
        engine.runTo(StopCondition.at(Time.ofNanos(100)));
        writer.finish(engine.now());
        return out.toString();
    }

    /** Each variable's changes, as {@code tick=value}, under its full name. */
    private static Map<String, List<String>> waves(String vcd) {
        Map<String, List<String>> byName = new HashMap<>();
        Map<String, List<String>> byCode = new HashMap<>();
        Deque<String> scopes = new ArrayDeque<>();
        long tick = 0;
        for (String line : vcd.lines().toList()) {
            String[] words = line.split(" ", -1);
            switch (words[0]) {
                case "$scope" -> scopes.addLast(words[2]);
                case "$upscope" -> scopes.removeLast();
                case "$var" ->
                    byName.put(
                            String.join(".", scopes) + "." + words[4],
                            byCode.computeIfAbsent(words[3], code -> new ArrayList<>()));
                default -> {
                    if (line.startsWith("#")) tick = new Time(Long.parseLong(line.substring(1))).toTicks();
                    else if (line.startsWith("s")) byCode.get(words[1]).add(tick + "=" + words[0].substring(1));
                    else if (!line.startsWith("$"))
                        byCode.get(line.substring(1)).add(tick + "=" + line.charAt(0));
                }
            }
        }
        return byName;
    }

    @Test
    void recordsEachChangeOnceAtItsTime() {
        assertThat(waves(handshake()))
                .containsEntry("bus.n0.state", List.of("0=A0_IDLE", "0=T2_PARENT_HANDSHAKE", "3=S0_SELF_ID_START"))
                .containsEntry("bus.n0.port0.tx_tpa", List.of("0=z", "0=0", "2=z"))
                .containsEntry("bus.n0.port0.tx_tpb", List.of("0=z"))
                .containsEntry("bus.n1.port0.tx", List.of("0=IDLE", "1=TX_CHILD_NOTIFY"))
                .containsEntry("bus.n1.port0.rx_tpa", List.of("0=z", "1=1"))
                .containsEntry("bus.n1.port0.rx_tpb", List.of("0=z", "1=0", "3=z"))
                .containsEntry("bus.n1.port0.rx", List.of("0=IDLE", "1=NOTIFY_OVERLAP", "3=RX_CHILD_HANDSHAKE"));
    }

    @Test
    void timeRisesInFemtosecondsToTheEnd() {
        String vcd = handshake();
        assertThat(vcd).contains("$timescale 1 fs $end").doesNotContain("$date");
        assertThat(vcd.lines().filter(line -> line.startsWith("#")))
                .containsExactly("#0", "#20345052", "#40690104", "#61035156", "#100000000");
    }

    @Test
    void scopesAreSafeAndDistinct() {
        assertThat(VcdNames.scopes(List.of("a b", "a_b", "a.b", "$end", "", "1", "é", "mac")))
                .containsExactly("a_b_2", "a_b", "a_b_3", "_end", "_", "_1", "ue9", "mac");
    }

    @Test
    void codesAreDistinctAndNeverLookLikeKeywords() {
        List<String> codes = IntStream.range(0, 10_000).mapToObj(VcdNames::code).toList();
        assertThat(new HashSet<>(codes)).hasSize(10_000).allMatch(code -> code.matches("[%-~&&[^01xXzZbBrRs]]+"));
    }

    @Test
    void reportsAFaultOfTheOutput() throws IOException {
        Writer closed = Writer.nullWriter();
        closed.close();
        Bus bus = Bus.of(Shapes.parse("pair", 0), BusSettings.ideal());
        assertThatThrownBy(() -> new VcdWriter(bus, closed)).isInstanceOf(UncheckedIOException.class);
    }

    @ParameterizedTest
    @CsvSource({"100fs, 100 fs, 1239990", "1ns, 1 ns, 123", "10ns, 10 ns, 12"})
    void countsTimeInTheTimescale(String timescale, String declared, long end) {
        StringBuilder out = new StringBuilder();
        new VcdWriter(Bus.of(Shapes.parse("pair", 0), BusSettings.ideal()), Time.parse(timescale), out)
                .finish(Time.parse("123.999ns"));
        assertThat(out).contains("$timescale " + declared + " $end").endsWith("#" + end + "\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"0ns", "2ns", "11fs", "1000s"})
    void refusesOtherTimescales(String timescale) {
        assertThatThrownBy(() -> VcdWriter.checkTimescale(Time.parse(timescale)))
                .hasMessageContaining("1, 10 or 100");
    }

    @Test
    void noTwoVariablesShareAName() {
        StringBuilder out = new StringBuilder();
        new VcdWriter(
                        Bus.of(DotReader.inline("a--a_port0--a_phy--a_port0_tx", warning -> {}), BusSettings.ideal()),
                        Time.parse("1ns"),
                        out)
                .finish(new Time(0));
        assertThat(out.toString()
                        .lines()
                        .filter(line -> line.startsWith("$var"))
                        .map(line -> line.split(" ", -1)[4]))
                .hasSize(4 * 7 + 6 * 8)
                .doesNotHaveDuplicates();
    }
}
