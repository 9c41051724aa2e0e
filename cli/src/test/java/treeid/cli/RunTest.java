package treeid.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RunTest {
    @TempDir
    Path folder;

    @Test
    void tellsTheTreeAndEachRound() {
        Cli run = Cli.run("run mac--cam --ideal --seed 1 --clocks locked --coins mac=fast,slow --coins cam=fast,fast");
        assertThat(run.out()).isEqualTo("""
                mac--cam: 2 nodes, edition 1394a, seed 1
                Drawn: the coins. Fixed: a reset in all nodes at once; cables of exactly 4.5 m; nominal waits; locked clocks.

                mac (root, ID 1)
                └─ cam (ID 0)

                mac is root, 2808 ns after tree identify began.
                Root contention took 2 rounds and 2523 ns:
                  round 1: mac fast, cam fast (a tie)
                  round 2: mac slow, cam fast
                """);
        assertThat(run.exit()).isZero();
        assertThat(run.err()).isEmpty();
    }

    @Test
    void traceTellsEachEvent() {
        assertThat(Cli.run("run a--b --ideal --clocks locked --coins a=slow --coins b=fast --trace")
                        .out())
                .contains("0.000  a     R0     enters reset start; p0 drives BUS_RESET")
                .contains(
                        "a     T3     p0 senses RX_ROOT_CONTENTION; enters root contention, throws slow; p0 drives IDLE")
                .contains("a     T1     enters child handshake as root; p0 is a child port; p0 drives TX_CHILD_NOTIFY");
    }

    @Test
    void chosenSeedIsPrintedAndRepeatsTheRun() {
        Cli first = Cli.run("run random:20 --json --trace");
        assertThat(Cli.run("run random:20 --json --trace --seed " + first.json().get("seed")))
                .isEqualTo(first);
    }

    @Test
    void bothEnginesTellTheSameStory() {
        assertThat(Cli.run("run tree:7 --seed 3 --trace --engine every-tick"))
                .isEqualTo(Cli.run("run tree:7 --seed 3 --trace"));
    }

    @Test
    void jsonOfALoop() {
        Cli run = Cli.run("run a--b--c--a--tail --json");
        JsonNode json = run.json();
        assertThat(run.exit()).isEqualTo(1);
        assertThat(json.get("format").asInt()).isEqualTo(1);
        assertThat(json.get("outcome").asText()).isEqualTo("loop");
        assertThat(json.get("root").isNull()).isTrue();
        assertThat(json.get("election_ns").isNull()).isTrue();
        assertThat(json.get("nodes").findValuesAsText("loop_timeout")).containsExactly("true", "true", "true", "false");
    }

    @Test
    void unsettledContentionIsToldInAFewLines() {
        Cli run = Cli.run("run pair --ideal --p-fast 1 --clocks locked");
        assertThat(run.exit()).isEqualTo(1);
        assertThat(run.out()).contains("was unsettled", "more rounds").hasLineCount(21);
    }

    @Test
    void untilShowsTheResetThatFreesAStuckHandshake() {
        String stuck = "run pair --cable 80m --initiator n0 --seed 3 --json --coins n0=fast --coins n1=slow";
        assertThat(Cli.run(stuck).json().get("cause").asText()).startsWith("stuck handshake");
        JsonNode retried = Cli.run(stuck + " --until 20ms").json();
        assertThat(retried.get("outcome").asText()).isEqualTo("elected");
        assertThat(retried.get("resets").asInt()).isPositive();
    }

    @Test
    void coinsThatWereNeverThrownGetAWarning() {
        assertThat(Cli.run("run pair --force-root n0 --coins n1=fast").err())
                .contains("n1 threw 0 of its 1 staged coin");
    }

    @Test
    void electedTreeReadsBackAsTheSameBus() {
        Path dot = folder.resolve("tree.dot");
        JsonNode first =
                Cli.run("run ../examples/studio.dot --seed 4 --json --dot", dot).json();
        JsonNode again = Cli.run("run --seed 4 --json", dot).json();
        assertThat(again.get("nodes")).isEqualTo(first.get("nodes"));
        assertThat(again.get("election_ns")).isEqualTo(first.get("election_ns"));
    }

    @Test
    void waveformIsWrittenEvenWhenNoRootIsElected() {
        Path vcd = folder.resolve("ring.vcd");
        assertThat(Cli.run("run ring:3 --vcd", vcd).exit()).isEqualTo(1);
        assertThat(vcd).content().contains("$enddefinitions");
    }

    @Test
    void badRunLosesNoFile() throws IOException {
        Path bus = Files.writeString(folder.resolve("bus.dot"), "graph { a -- b }");
        Path old = Files.writeString(folder.resolve("old.vcd"), "old");
        Cli.run("run", bus, "--vcd", old, "--dot", bus).isRefused("is also an input");
        Cli.run("run pair --vcd", old, "--dot", folder.resolve("./old.vcd")).isRefused("is also the file of --vcd");
        assertThat(old).hasContent("old");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("bus.dot", "old.vcd");
    }

    @Test
    void namesCannotSteerTheTerminal() {
        Cli run = Cli.on("", "graph { \"a\u001b[2J\" -- \"カメラ\" }", "run - --trace");
        assertThat(run.out()).contains("a\\u001b[2J", "カメラ").doesNotContain("\u001b");
    }

    @Test
    void badFileGetsItsPlace() {
        Cli.on("", "graph {\n  a:0 -- b\n  a:0 -- c\n}", "run -").isRefused("stdin:3:", "already has a cable (line 2)");
    }

    @Test
    void selfIdsComeWithTheirInverses() {
        Path file = folder.resolve("ids.txt");
        JsonNode json = Cli.run("run pair --force-root n0 --initiator n1 --json --self-ids", file)
                .json();
        assertThat(json.get("nodes").findValuesAsText("phy_id")).containsExactly("1", "0");
        assertThat(json.get("self_ids").toString()).isEqualTo("[\"807f8082\",\"817f80c0\"]");
        assertThat(file).hasContent("807f8082 7f807f7d\n817f80c0 7e807f3f\n");
    }

    @Test
    void longChainIsDrawnShort() {
        Cli run = Cli.run("run chain:3000 --seed 1");
        assertThat(run.exit()).isZero();
        assertThat(run.out()).contains("2,900 more nodes");
        assertThat(run.err()).contains("the standard allows 63", "the standard allows 16");
    }

    @Test
    void linksAreFollowedAndKept() throws IOException {
        Path link = Files.createSymbolicLink(folder.resolve("latest.dot"), Path.of("run1.dot"));
        assertThat(Cli.run("run pair --dot", link).exit()).isZero();
        assertThat(link).isSymbolicLink().content().startsWith("graph bus");
        Cli.run("run", link, "--vcd", Files.createLink(folder.resolve("hard"), folder.resolve("run1.dot")))
                .isRefused("is also an input");
        Cli.run("run pair --dot", Files.createSymbolicLink(folder.resolve("self"), Path.of("self")))
                .isRefused("form a loop");
    }

    @ParameterizedTest
    @CsvSource({
        "chain:300, 2",
        "pair --no-self-id, 2",
        "pair --rig n0=exec:false, 2",
        "ring:3, 1",
        "pair --until 1us, 1"
    })
    void runWithoutSelfIdsLeavesTheirFileAlone(String bus, int exit) throws IOException {
        Path file = Files.writeString(folder.resolve("ids.txt"), "precious");
        assertThat(Cli.run("run " + bus + " --self-ids", file).exit()).isEqualTo(exit);
        assertThat(file).hasContent("precious");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "star:20 --edition 1995",
                "pair --backoff 300ns/900ns/2us",
                "chain:4 --p-fast 0.9 --fast 500ns --slow 3us --sync-ticks 5 --set n1.p_fast=0.2",
                "a[initiator=true];a--b--c --initiator c --cable 2m",
                "chain:3 --force-root n0 --force-root n2 --force-root-timeout 3us --config-timeout 2us"
            })
    void writtenBusRunsAsTheOneThatWasWritten(String bus) {
        Path file = folder.resolve("tree.dot");
        JsonNode first = Cli.run("run " + bus + " --seed 4 --json --dot", file).json();
        assertThat(Cli.run("run --seed 4 --json", file).json().get("generations"))
                .isNotNull()
                .isEqualTo(first.get("generations"));
    }

    @ParameterizedTest
    @CsvSource({
        "run, binary data",
        "decode, binary data",
        "rig replay, 128 MB at most",
        "elect --replay, too large",
        "audit --tpa a --tpb b, not text"
    })
    void endlessDeviceIsRefused(String command, String cause) {
        Cli.run(command + " /dev/zero").isRefused(cause);
    }

    @Test
    void gapCountIsToldWhereOneWasSet() {
        assertThat(Cli.run("run ../examples/dmesg.log --seed 1").out())
                .contains("resource manager", "The best gap count for 2 hops is 7.");
    }

    /** Over so long a cable the ends back off alone, each in rounds of its own. */
    @Test
    void sentenceCountsTheRoundsThatAreListed() {
        assertThat(Cli.run("run pair --cable 20km --seed 12").out())
                .contains("round 16: ", "unsettled after 16 rounds")
                .doesNotContain("round 17");
    }

    @Test
    void aLoopWithNoNodeOutsideItBlamesNone() {
        assertThat(Cli.run("run --seed 1", "a--b--c; c--a [plug_at=\"1ms\"]").out())
                .contains("the bus reset itself 1 time.")
                .doesNotContain("outside");
    }
}
