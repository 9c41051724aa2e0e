package treeid.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import treeid.serial.Line;
import treeid.serial.SerialLine;

class DecodeTest {
    private static final String PAIR = "807f0882\n817f8c74\n";
    private static final String CHAIN = "807f0880 813f8477 81816000 827f80b4 837fcc74\n";
    private static final String BROKEN = "807f8c80 827fcc76\n";

    @TempDir
    Path folder;

    private Path file(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    @Test
    void jsonHasTheTreeOfEachReset() {
        Cli run = Cli.on("", BROKEN + CHAIN, "decode - --json");
        assertThat(run.exit()).isZero();
        JsonNode resets = run.json().get("resets");
        assertThat(resets.findValuesAsText("status")).containsExactly("broken", "ok");
        assertThat(resets.findValuesAsText("root")).containsExactly("null", "3");
        assertThat(resets.get(1).findValuesAsText("parent")).containsExactly("1", "2", "3", "null");
        assertThat(resets.get(1).get("max_hops").asInt()).isEqualTo(3);
    }

    @Test
    void exitStatusFollowsTheVerdict() {
        assertThat(Cli.on("", PAIR + BROKEN, "decode -").exit()).isEqualTo(1);
        assertThat(Cli.on("", PAIR + BROKEN, "decode - --reset 1").exit()).isZero();
        Cli cut = Cli.on("", PAIR + "807f0880\n", "decode -");
        assertThat(cut.exit()).isEqualTo(1);
        assertThat(cut.err()).contains("cut off");
        Cli errors = Cli.on("", "firewire_core: topology build failed\n", "decode -");
        assertThat(errors.exit()).isEqualTo(1);
        assertThat(errors.out()).contains("make no tree");
    }

    @Test
    void everyKindOfLogSucceedsOnlyIfHealthy() {
        assertThat(Cli.run("decode ../examples/dmesg.log").exit()).isEqualTo(1);
        assertThat(Cli.run("decode ../examples/camera-found.log").exit()).isZero();
        assertThat(Cli.run("decode ../examples/camera-silent.log").exit()).isEqualTo(1);
        String handled = "bus_reset_handle: card_index=0 generation=1 node_id=0xffc0 bm_abdicate=false self_ids=";
        assertThat(Cli.on("", handled + "{0x807f0882,0x817f8c74}", "decode -").exit())
                .isZero();
        assertThat(Cli.on("", handled + "{0x807f8c52}", "decode -").exit()).isEqualTo(1);
        Cli alone = Cli.on("", "807f8c52", "decode -");
        assertThat(alone.exit()).isEqualTo(1);
        assertThat(alone.out()).contains("Verdict: host-alone").doesNotContain(": ok");
    }

    @Test
    void jsonHasTheVerdictTheChangesAndTheUnknownLines() {
        JsonNode result = Cli.on(
                        "",
                        "[1.000000] selfID 0: 807f8c52\n[3.500000] selfID 0: 807f0882\n[3.500000] selfID 0: 817f8cd2\n[4.000000] firewire_ohci: Novel Words\n",
                        "decode - --json")
                .json();
        assertThat(result.at("/verdict/kind").asText()).isEqualTo("healthy");
        assertThat(result.at("/verdict/next_step").asText()).contains("dmesg");
        assertThat(result.at("/resets/1/changes/0").asText()).isEqualTo("phy 0 (S100) came, on port 0 of phy 1");
        assertThat(result.at("/resets/1/since_previous_ns").asLong()).isEqualTo(2_500_000_000L);
        assertThat(result.at("/unknown_lines/0/text").asText()).isEqualTo("firewire_ohci: Novel Words");
    }

    @Test
    void verdictOnOneResetLeavesOutWhatFollows() {
        assertThat(Cli.on("", PAIR + BROKEN, "decode - --reset 1").out()).contains("Verdict: healthy");
        assertThat(Cli.on("", PAIR + BROKEN, "decode -").out()).contains("Verdict: broken-self-ids");
    }

    @Test
    void badInputIsRefused() {
        Cli.on("", "hello\n", "decode - --json")
                .isRefused("no message of a FireWire driver", "sudo dmesg | treeid decode -");
        Cli.on("", PAIR, "decode - --reset 2").isRefused("has 1 set");
        Cli.run("decode", folder.resolve("none.log")).isRefused("no such file");
        Cli.run("run pair --reset 1").isRefused("not a log");
        Cli.on("", BROKEN, "run -").isRefused("no usable set", "phy 1 is missing");
    }

    @Test
    void brokenGraphKeepsItsOwnErrorUnderAnyName() throws IOException {
        Cli.run("run", file("bus.txt", "// mine\ngraph { a -- }")).isRefused("bus.txt:2:");
        Cli.run("run", file("typo.txt", "grph { a -- b }")).isRefused("typo.txt:1:1", "'graph'");
        Cli.run("run", file("log.dot", PAIR)).isRefused("log.dot:1:");
    }

    @Test
    void logIsABus() throws IOException {
        Path log = file("dmesg", PAIR + CHAIN + BROKEN);
        Cli last = Cli.run("run --json --seed 1", log);
        assertThat(last.json().get("nodes").findValuesAsText("name")).containsExactly("phy0", "phy1", "phy2", "phy3");
        assertThat(last.err()).contains("reset 2 of 3");
        assertThat(Cli.run("run --json --reset 1", log).json().get("nodes")).hasSize(2);
        assertThat(Cli.run("sweep --reset 1 --trials 10 --p-fast 0.5 --force-root phy0 --json", log)
                        .json()
                        .at("/points/0/roots/phy0")
                        .asInt())
                .isEqualTo(10);
        assertThat(Cli.run("elect firewire --json --reset 2 --network", log)
                        .json()
                        .get("edges")
                        .asInt())
                .isEqualTo(3);
    }

    @Test
    void dotFileIsTheLoggedBus() throws IOException {
        Path dot = folder.resolve("bus.dot");
        Path log = file("log", CHAIN);
        assertThat(Cli.run("decode", log, "--dot", dot).exit()).isZero();
        assertThat(Files.readString(dot)).contains("--force-root phy3 --initiator phy1");
        assertThat(Cli.run("run --json --seed 1 --initiator phy1", dot).json().get("nodes"))
                .isEqualTo(Cli.run("run --json --seed 1", log).json().get("nodes"));
    }

    @Test
    @Timeout(60)
    void consoleIsReadLive() throws Exception {
        try (NullModem cable = NullModem.clean();
                Line board = SerialLine.open(cable.rigPath(), 115_200)) {
            CompletableFuture<Cli> decode = CompletableFuture.supplyAsync(
                    () -> Cli.run("decode --json --reset 2 --port", cable.hostPath()), NullModem::start);
            // Opening a port drops what came before, so the board keeps resetting. Its read is the pause.
            while (!decode.isDone()) {
                board.write(CHAIN.getBytes(UTF_8));
                for (int i = 0; i < 3; i++) board.read(new byte[64]);
            }
            assertThat(decode.get().exit()).isZero();
            assertThat(decode.get().json().at("/resets/0/root").asInt()).isEqualTo(3);
        }
    }
}
