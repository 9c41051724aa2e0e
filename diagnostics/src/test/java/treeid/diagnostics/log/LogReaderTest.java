package treeid.diagnostics.log;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import treeid.phy.Edition;
import treeid.phy.bus.Bus;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Setting;

class LogReaderTest {
    private static final String CHAIN = "807f0880 813f8477 81816000 827f80b4 837fcc74";

    private static String lines(String format, String quadlets) {
        return Arrays.stream(quadlets.split(" "))
                .map(hex -> format.replace("QQ", hex).replace("II", Quadlets.hex(~Integer.parseUnsignedInt(hex, 16)))
                        + "\n")
                .collect(joining());
    }

    private static String problemsOf(String log) throws IOException {
        List<Reset> resets = ReadLog.of(log).resets();
        return resets.stream()
                .flatMap(reset -> reset.problems().stream())
                .map(Problem::text)
                .collect(joining("\n"));
    }

    private static String resetsAt(String... clockTimes) {
        return Arrays.stream(clockTimes)
                .map(time -> lines("May  4 " + time + " pc kernel: firewire_ohci: selfID 0: QQ, phy 0", "807f8c52"))
                .collect(joining());
    }

    @Test
    void stormIsJudgedByTheClockAcrossAnHour() throws IOException {
        assertThat(problemsOf(resetsAt("09:59:57", "09:59:58", "09:59:59", "10:00:00", "10:00:01", "10:00:02")))
                .contains("storm");
        assertThat(problemsOf(resetsAt("09:59:56", "09:59:58", "09:59:59", "10:00:00", "10:00:01", "10:00:02")))
                .isEmpty();
    }

    @Test
    void withoutTimesAStormIsALongRunOfRepeats() throws IOException {
        assertThat(problemsOf("807f8c52\n".repeat(9))).isEmpty();
        assertThat(problemsOf("807f8c52\n".repeat(10))).contains("storm");
    }

    @Test
    void missingRunAndRepeatedPacketAreNamed() throws IOException {
        assertThat(problemsOf("807f8080 837f80c0 807f8c52")).contains("phy 1 to 2 are missing");
        assertThat(problemsOf("807f8080 817f80e0 817f80e0 827f80c0 807f8c52")).contains("phy 1 comes again");
    }

    @Test
    void manyControllersAndLongHexStreamsLoseNoSet() throws IOException {
        String controllers = IntStream.range(0, 200)
                .mapToObj(host -> lines("ohci1394: fw-host" + host + ": SelfID packet 0xQQ received", "807f8c52"))
                .collect(joining());
        assertThat(ReadLog.of(controllers).sets()).hasSize(200);
        assertThat(ReadLog.of(lines("QQ II", CHAIN).repeat(1000)).sets())
                .hasSize(1000)
                .containsOnly(CHAIN);
    }

    private static final List<String> DRIVERS = List.of(
            "[   12.000001] firewire_ohci 0000:05:00.0: selfID 0: QQ, phy 0 [p..] S100 gc=63 +0W Lc",
            "May  4 10:00:01 pc kernel: ohci1394: fw-host0: SelfID packet 0xQQ received\nieee1394: Including SelfID 0x80087f80",
            "pcilynx0: SelfID packet 0xQQ rcvd",
            "001:0002:0003  Self-ID  QQ  Node=0  Link=1\n001:0002:0004  CycleStart from ffc2, value 812c800e = 064:4808:0014",
            " irq/16-fw-9 [001] ...1. 55.000001: self_id_sequence: card_index=1 generation=7 phy_id=0x00 link_active=true gap_count=63 scode=3 contender=true"
                    + " power_class=4 initiated_reset=true port_status={0x1,0x1,0x1} self_id_sequence={0xQQ}");

    @Property(seed = "1", tries = 300)
    void everyDriverSurvivesMail(
            @ForAll @IntRange(max = 4) int driver,
            @ForAll @IntRange(min = 30, max = 100) int width,
            @ForAll boolean upper)
            throws IOException {
        String mail = lines(DRIVERS.get(driver), CHAIN + " " + CHAIN)
                .replaceAll("(?m)(.{1," + width + "})(?: |\n)", "> > $1\r\n");
        assertThat(ReadLog.of(upper ? mail.toUpperCase(Locale.ROOT) : mail).sets())
                .containsExactly(CHAIN, CHAIN);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "QQ",
                "0xQQ,",
                "QQ II",
                "0xQQ\n0xII",
                "[  1.500000] QQ II",
                "May  4 10:00:01 pc kernel: QQ",
                "> QQ # a node"
            })
    void bareQuadlets(String format) throws IOException {
        ReadLog reading = ReadLog.of(lines(format, CHAIN + " 807f8c52 " + CHAIN));
        assertThat(reading.sets()).containsExactly(CHAIN, "807f8c52", CHAIN);
        assertThat(reading.resets()).allMatch(reset -> reset.problems().isEmpty());
    }

    @Test
    void interleavedControllersAreKeptApart() throws IOException {
        ReadLog reading = ReadLog.of(
                lines("fw-host0: SelfID packet 0xQQ received\nfw-host1: SelfID packet\n0xQQ received", CHAIN));
        assertThat(reading.sets()).containsExactly(CHAIN, CHAIN);
        assertThat(reading.resets()).extracting(reset -> reset.controller()).containsExactly("fw-host0", "fw-host1");
    }

    @ParameterizedTest
    @CsvSource({
        "807f8c80 827fcc76, BROKEN, phy 1 is missing",
        "817f0880 827fcc76, BROKEN, phy 0 is missing",
        "807f0880 813f8477 827f80b4 837fcc74, BROKEN, extended packet",
        "807f8c52 7f8073ac, BROKEN, bad inverse",
        "568c7f80, BROKEN, reads 807f8c56",
        "80087f80 748c7f81, BROKEN, reads 807f0880 817f8c74",
        "807f0880 817f8cf0, BROKEN, has 2 child ports",
        "807f0880 817f8c54, BROKEN, no child port is left",
        "807f08a0 817f8c74, BROKEN, 2 parent ports",
        "807f0840 817f8c74, BROKEN, no parent port",
        "807fc458 816c08c2, GAP_MISMATCH, 44 in phy 1",
        "80450880 814580b4 8245ccd4, OK, too small for 2 hops",
        "807f0880 813f8c74, OK, link off"
    })
    void faultIsNamed(String quadlets, Reset.Status status, String words) throws IOException {
        assertThat(ReadLog.of(quadlets).resets()).singleElement().satisfies(reset -> {
            assertThat(reset.status()).isEqualTo(status);
            assertThat(reset.problems()).anyMatch(problem -> problem.text().contains(words));
        });
    }

    @Test
    void onlyTheEndOfTheLogExcusesAMissingRoot() throws IOException {
        String log = "2 selfIDs, generation 1\nselfID 0: 807f0880, phy 0\n";
        ReadLog reading = ReadLog.of(log + log);
        assertThat(reading.resets())
                .singleElement()
                .satisfies(reset -> assertThat(reset.problems().get(0).text()).contains("root's packet is missing"));
        assertThat(reading.log().warnings()).singleElement().asString().contains("line 4 is cut off");
    }

    @ParameterizedTest
    @CsvSource({"0.5, true", "2, false"})
    void stormDependsOnTime(double stepSeconds, boolean storm) throws IOException {
        String log = IntStream.range(0, 12)
                .mapToObj(i -> String.format(Locale.ROOT, "[%12.6f] selfID 0: 807f8c52, phy 0\n", i * stepSeconds))
                .collect(joining());
        assertThat(ReadLog.of(log).resets().get(11).problems().toString().contains("storm"))
                .isEqualTo(storm);
    }

    @ParameterizedTest
    @CsvSource({
        "PHY ID mismatch in self ID: 2 != 3, phy 2 is missing",
        "bad self ID 0/3 (807f8c52 != ~7f8073ac), 1 wrong bit",
        "SelfID is inconsistent [0x807f8c52/0x00000000], bad inverse",
        "Parent port inconsistency for node 4: parent_count=2, claims 2 parents",
        "SelfIDs failed monotony check with 1/0, extended",
        "topology stack underflow, more child ports"
    })
    void errorIsExplainedOnce(String line, String words) throws IOException {
        assertThat(ReadLog.of(line + "\n" + line).log().errors())
                .singleElement()
                .satisfies(error -> {
                    assertThat(error.count()).isEqualTo(2);
                    assertThat(error.explanation()).contains(words);
                });
    }

    @Test
    void longLinesAndMemoryDumpsAreSkipped() throws IOException {
        assertThat(ReadLog.of("x".repeat(1_000_000) + "\n[ 1.000000] 00000001 c0123456 80000000 00000000\n" + CHAIN)
                        .sets())
                .containsExactly(CHAIN);
    }

    @Test
    void endlessLogGivesItsResetsAsTheyCome() throws IOException {
        String entry = "selfID 0: 807f8c52, phy 0\n";
        LogReader log = new LogReader(buffer -> new StringReader(entry).read(buffer));
        for (int i = 1; i <= 1000; i++)
            assertThat(log.next().orElseThrow().number()).isEqualTo(i);
    }

    /** With JAZZER_FUZZ=1 this explores. The input is tried as text, and as the quadlets of a bare and a driver's log. */
    @Tag("interop")
    @FuzzTest(maxDuration = "20s")
    void anyLogGivesTreesOrReasons(byte[] input) throws IOException {
        String hex = HexFormat.of().formatHex(input);
        List<Reset> resets = new ArrayList<>(ReadLog.of(input).resets());
        assertThat(ReadLog.of(input).log().verdict().nextStep()).isNotEmpty();
        resets.addAll(ReadLog.of(hex.replaceAll(".{8}", "$0\n")).resets());
        resets.addAll(ReadLog.of(hex.replaceAll(".{8}", "selfID 0: $0,\n")).resets());
        for (Reset reset : resets) {
            if (reset.tree().isEmpty()) {
                assertThat(reset.problems()).isNotEmpty();
                continue;
            }
            LoggedTree tree = reset.tree().get();
            Bus bus = Bus.of(tree.topology(), BusSettings.ideal().with(Setting.EDITION, Edition.IEEE_1394_1995));
            assertThat(bus.cables()).hasSize(tree.root());
        }
    }
}
