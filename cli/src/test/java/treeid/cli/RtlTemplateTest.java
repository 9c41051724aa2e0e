package treeid.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Uses a copy of examples/verilator as its manual page says to. */
@Tag("interop")
class RtlTemplateTest {
    private static final Path PROJECT = Path.of("..").toAbsolutePath().normalize();
    private static final List<String> NEVER_JUDGED = List.of(
            "given-timers",
            "reported-state",
            "reported-flags",
            "coin-seed",
            "link-greeting",
            "link-repeat",
            "link-framing",
            "link-errors",
            "link-lock-step");

    @TempDir
    Path folder;

    @BeforeEach
    void copyTheTemplate() throws IOException {
        Cli copy = Shell.run(
                PROJECT.resolve("examples/verilator"),
                "cp -r Makefile wrapper.v sample_phy.sv harness '" + folder + "'");
        assertThat(copy.exit()).as(copy.err()).isZero();
        Path launcher =
                Files.writeString(folder.resolve("treeid"), "#!/bin/sh\nexec \"$JAVA\" treeid.cli.Main \"$@\"\n");
        assertThat(launcher.toFile().setExecutable(true)).isTrue();
    }

    @Test
    void ourOwnPhyPasses() {
        assertPasses(make("-C '%s' check BUILD=$PWD/build ARGS='--json --seed 1'"
                .formatted(PROJECT.resolve("serial-bridge/rtl"))));
    }

    @Test
    void theSamplePassesAndIsANodeOfABus() {
        Cli check = make("ARGS='--json --seed 1 --junit phy.xml'");
        assertPasses(check);
        assertThat(check.err()).contains("from tick 503 after its reset", "no start_reset input");
        assertThat(folder.resolve("phy.xml")).content().contains("coin-independence");
        assertThat(run("a--n1;n1:2--b --force-root n1 --seed 1")).contains("n1 is root");
        assertThat(run("chain:3 --force-root n0 --initiator n0 --seed 1")).contains("n0 is root");

        String sweep = "sweep pair --pins-only --trials 3 --seed 1 --rig n0=" + port() + " --rig n1=" + port();
        assertThat(Cli.run(sweep + " --p-fast 0.5").err()).doesNotContain("warning");
        assertThat(Cli.run(sweep + " --p-fast 0.7 --fast 800ns").err())
                .contains("always throws a fair coin", "its own waits");

        // Its LFSR restarts at each reset, and yet either of two copies can win.
        List<String> stories = new ArrayList<>();
        for (int seed = 0; seed < 8; seed++)
            stories.add(run("pair --clocks locked --seed " + seed, "--rig", "n0=" + port()));
        assertThat(String.join("", stories)).contains("n0 is root", "n1 is root");
    }

    @Test
    void aModuleWithNothingButPinsPassesWithWhatItLacksSkipped() throws IOException {
        removeTheOptionalInputs();
        edit("wrapper.v", ".N(PORTS)", ".N(PORTS), .RESET_ON_WAKE(1), .WAKE_CLOCKS(20000)");
        Cli check = make("ARGS='--json --seed 1'");
        assertPasses(check, "force-root", "unconnected-ports");
        assertThat(check.err()).contains("no force_root input", "no connected input");
        assertThat(run("a--n1:1 --force-root a --seed 1")).contains("a is root");

        Cli forced = Cli.run("run pair --seed 1 --pins-only --force-root n1 --rig", "n1=" + port());
        assertThat(forced.err()).contains("force_root is asked for, but the wrapper has no such input");
        assertThat(forced.err()).contains("the rig in n1 broke the rule");
        assertThat(forced.exit()).isEqualTo(1);
    }

    @Test
    void aPlantedBugFailsMakeAndCanBeReplayed() throws IOException {
        edit("sample_phy.sv", "|rx_11 && state != ASLEEP", "|rx_11 && state != BACK_OFF && state != ASLEEP");
        edit("sample_phy.sv", "endmodule", "initial $display(\"sample is up\");\nendmodule");
        Cli check = make("ARGS='--json --seed 1'");
        assertThat(check.exit()).isNotZero();
        assertThat(named(check, "failed")).containsExactly("reset-spread");
        assertThat(check.err()).contains("sample is up");
        assertThat(folder.resolve("build/waves/reset-spread.vcd")).isNotEmptyFile();

        String replay =
                "REPLAY='" + check.json().get("checks").get(1).get("episode").asText() + "'";
        Cli again = make(replay);
        assertThat(again.exit()).isNotZero();
        assertThat(again.out()).containsPattern("FAILED +reset-spread");
        assertThat(folder.resolve("build/replay/module.vcd")).content().contains("next_children");

        edit("sample_phy.sv", "state != BACK_OFF && ", "");
        Cli mended = make(replay);
        assertThat(mended.exit()).as("%s", mended).isZero();
        assertThat(folder.resolve("build/replay/reset-spread.vcd")).doesNotExist();
    }

    @Test
    void anLfsrWithAFixedStartThatStepsOnlyAtAThrowFails() throws IOException {
        edit("sample_phy.sv", "lfsr <= {lfsr[21:0]", "if (next == BACK_OFF && state != BACK_OFF) lfsr <= {lfsr[21:0]");

        Cli check = make("ARGS='--json --seed 1'");

        assertThat(check.exit()).isNotZero();
        assertThat(named(check, "failed")).containsExactly("coin-variety", "twins");
    }

    /** The harness's leaves let go at once, and must not stand in for the slow child that shows this bug. */
    @Test
    void theStandInsHideNoBug() throws IOException {
        removeTheOptionalInputs();
        edit("sample_phy.sv", "(children & ~rx_1z) == 0", "children == 0 || |(children & rx_1z)");
        Cli check = make("ARGS='--json --seed 1'");
        assertThat(check.exit()).isNotZero();
        assertThat(named(check, "failed")).contains("child-handshake");
    }

    @Test
    void aResetThatBeginsUnderTheResetPinIsMeasuredInFull() throws IOException {
        edit("sample_phy.sv", "state <= ASLEEP;", "state <= RESET;");
        edit("sample_phy.sv", "{a_oe_n, b_oe_n} <= '1;", "{a_oe_n, b_oe_n} <= ~{2{bias_det}};");
        edit("sample_phy.sv", "{a_out, b_out} <= '0;", "{a_out, b_out} <= '1;");
        edit("sample_phy.sv", "WAKE_CLOCKS = 500", "WAKE_CLOCKS = 8191");
        Cli check = make("REPLAY='power-up ports=0 initiator; await R1'");
        assertThat(check.out()).containsPattern("FAILED +reset-length").contains("8193");
    }

    @Test
    void aWrongResetPolarityIsNamedAsTheLikelyCause() throws IOException {
        edit("wrapper.v", "!reset", "reset");
        Cli check = make("");
        assertThat(check.exit()).isNotZero();
        assertThat(check.err()).contains("the module drove nothing", "polarity");
        assertThat(check.out()).isEmpty();
    }

    private void removeTheOptionalInputs() throws IOException {
        edit("wrapper.v", "input wire [PORTS-1:0] connected,", "");
        edit("wrapper.v", "input wire force_root,", "");
        edit("wrapper.v", "(connected)", "({PORTS{1'b1}})");
        edit("wrapper.v", "(force_root)", "(1'b0)");
    }

    private void edit(String name, String from, String to) throws IOException {
        String text = Files.readString(folder.resolve(name));
        assertThat(text).containsOnlyOnce(from);
        Files.writeString(folder.resolve(name), text.replace(from, to));
    }

    /** Only the end of standard error is kept, since Verilator's warnings could fill its pipe. */
    private Cli make(String arguments) {
        return Shell.run(
                folder, "make -s TREEID=$PWD/treeid " + arguments + " 2>err; status=$?; tail err >&2; exit $status");
    }

    private String port() {
        return "exec:" + folder.resolve("build/rig");
    }

    /** With the module as n1. */
    private String run(String words, Object... more) {
        Cli run = Cli.run("run --pins-only --sync-ticks 0 --rig n1=" + port() + " " + words, more);
        assertThat(run.exit()).as("%s", run).isZero();
        return run.out();
    }

    private static void assertPasses(Cli check, String... alsoSkipped) {
        assertThat(check.exit()).as("%s", check).isZero();
        List<String> skipped = new ArrayList<>(NEVER_JUDGED);
        skipped.addAll(List.of(alsoSkipped));
        assertThat(named(check, "skipped")).containsExactlyInAnyOrderElementsOf(skipped);
    }

    private static List<String> named(Cli check, String status) {
        List<String> names = new ArrayList<>();
        for (JsonNode result : check.json().get("checks")) {
            if (result.get("status").asText().equals(status))
                names.add(result.get("name").asText());
        }
        return names;
    }
}
