package treeid.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import treeid.phy.Coin;
import treeid.serial.Line;
import treeid.serial.RigServer;
import treeid.serial.SerialLine;
import treeid.tree.Backoff;
import treeid.tree.StandardPhy;

/** The real serial library, over pseudo-terminals. */
@Timeout(120)
class RigTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"'', 0, 12", "' --edge-by-edge', 0, 12", "'', 0.01, 3", "' --edge-by-edge', 0.01, 3"})
    @Tag("slow")
    void nodeOnARigGivesTheSameTrace(String stepping, double damage, int buses) {
        try (NullModem cable = NullModem.noisy(damage).serving(stepping)) {
            for (int seed = 0; seed < buses; seed++) {
                String bus = seed % 4 == 3 ? "n0--n1--n2--n0--n3" : "random:" + (2 + seed);
                String run = "run " + bus + " --no-self-id --trace --waits spread --seed " + seed
                        + (seed % 3 == 1 ? " --initiator n1" : "");
                Cli rigged = Cli.run(run + " --rig n" + seed % 2 + "=" + cable.hostPath());
                String err =
                        damage == 0 ? rigged.err() : rigged.err().replaceFirst("warning: .* the line is noisy\n", "");
                assertThat(new Cli(rigged.exit(), rigged.out(), err)).isEqualTo(Cli.run(run));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " --edge-by-edge"})
    void resetCostsAFewFrames(String stepping) {
        try (NullModem cable = NullModem.clean().serving(stepping)) {
            assertThat(Cli.run("run pair --seed 1 --rig n0=" + cable.hostPath()).exit())
                    .isZero();
            assertThat(cable.bytesToRig()).isLessThan(2000);
        }
    }

    @Test
    void twoRigsAreCapturedAndReplayedWithoutThem() throws IOException {
        Path capture = folder.resolve("run.capture");
        String run = "run ../examples/studio.dot --seed 3 --sync-ticks 1 --coins raid=fast --trace --no-self-id";
        Cli live;
        try (NullModem one = NullModem.clean().serving("");
                NullModem two = NullModem.clean().serving(" --edge-by-edge")) {
            live = Cli.run(
                    run + " --rig mac=" + one.hostPath() + " --rig hub=" + two.hostPath() + " --record", capture);
        }
        assertThat(live).isEqualTo(Cli.run(run));
        assertThat(Cli.run("rig replay --trace", capture)).isEqualTo(live);

        String whole = Files.readString(capture);
        Files.writeString(capture, "\uFEFF" + whole.replace("\n", "\r\n"));
        assertThat(Cli.run("rig replay --trace", capture)).isEqualTo(live);

        Files.writeString(capture, whole.substring(0, whole.length() - 300));
        Cli cut = Cli.run("rig replay --trace", capture);
        assertThat(cut.exit()).isEqualTo(3);
        assertThat(cut.err()).contains("cut short");
        assertThat(live.out()).startsWith(cut.out());

        Files.writeString(capture, whole.replace("option 3\n", "option 4\n"));
        assertThat(Cli.run("rig replay", capture).err()).contains("departs from the capture");
        Files.writeString(capture, whole.replace("capture 1", "capture 2"));
        Cli.run("rig replay", capture).isRefused("format 1 only");
    }

    /** Written by the first release. It must replay in every later one. */
    @Test
    void storedCaptureOfFormat1Replays() {
        JsonNode run =
                Cli.run("rig replay src/test/resources/format1.capture --json").json();
        assertThat(run.get("root").asText()).isEqualTo("n1");
        assertThat(run.get("election_ns").asDouble()).isCloseTo(1912.9, within(0.1));
    }

    @Test
    void sweepOnARigEqualsOneWithout() {
        try (NullModem cable = NullModem.clean().serving("")) {
            String sweep = "sweep pair chain:3 --p-fast 0.2,0.7 --trials 15 --seed 2 --json";
            String rig = " --rig n1=" + cable.hostPath() + " --timeout 30s";
            Cli rigged = Cli.run(sweep + rig);
            assertThat(rigged.json().findValuesAsText("run")).hasSize(4).allMatch(command -> command.endsWith(rig));
            assertThat(new Cli(rigged.exit(), rigged.out().replace(rig, ""), rigged.err()))
                    .isEqualTo(Cli.run(sweep));
        }
    }

    @Test
    void checkReportsSkipsAndWritesJunit() {
        Path junit = folder.resolve("rig.xml");
        try (NullModem cable = NullModem.clean().serving(" --ports 1")) {
            Cli check = Cli.run(
                    "rig check --json --seed 1 --only leaf --only branch " + cable.hostPath() + " --junit", junit);
            assertThat(check.exit()).isZero();
            assertThat(check.json().findValuesAsText("status")).containsExactly("passed", "skipped");
            assertThat(junit).content().contains("tests=\"2\"", "<skipped message=");
            Cli.run("run chain:3 --rig n1=" + cable.hostPath()).isRefused("has 1 port");
        }
    }

    @Test
    void failedCheckLeavesAWaveform() {
        RigServer hasty = new RigServer(
                "hasty",
                1,
                Set.of(),
                node -> new StandardPhy(node, new Backoff() {
                    @Override
                    public void powerUp(long coinSeed) {}

                    @Override
                    public Coin toss() {
                        return Coin.FAST;
                    }

                    @Override
                    public int waitTicks(Coin coin, int fastTicks, int slowTicks) {
                        return 30;
                    }
                }));
        try (NullModem cable = NullModem.clean()) {
            NullModem.start(() -> assertThatThrownBy(() -> hasty.serve(SerialLine.open(cable.rigPath(), 115_200)))
                    .isInstanceOf(IOException.class));
            Cli check = Cli.run(
                    "rig check --only fast-wait " + cable.hostPath() + " --vcd-dir",
                    folder,
                    "--junit",
                    folder.resolve("rig.xml"));
            assertThat(check.exit()).isEqualTo(1);
            assertThat(folder.resolve("rig.xml"))
                    .content()
                    .containsPattern("<failure message=\"([^\"]*saw it after 30[^\"]*)\">\\1</failure>");
            assertThat(check.out())
                    .contains(
                            "A fast coin waits ROOT_CONTEND_FAST",
                            "after a fast wait of 38 to 41 ticks; saw it after 30 (610.4 ns)",
                            "how sure: good",
                            "replay: treeid rig check " + cable.hostPath() + " --replay 'power-up ports=0");
            String episode = check.out().replaceFirst("(?s).*--replay '([^']*)'.*", "$1");
            Cli again = Cli.run("rig check --json " + cable.hostPath() + " --vcd-dir", folder, "--replay", episode);
            assertThat(again.exit()).isEqualTo(1);
            assertThat(again.json().at("/checks/0/name").asText()).isEqualTo("fast-wait");
            assertThat(again.json().at("/checks/0/port").asInt(-1)).isZero();

            Cli run = Cli.run("run pair --seed 1 --rig n0=" + cable.hostPath());
            assertThat(run.out()).contains("is root", "rig, broke ");
            assertThat(run.exit()).isEqualTo(1);
            assertThat(run.err()).contains("the rig in n0 broke the rule ");
            Cli sweep = Cli.run("sweep pair --p-fast 0.5 --trials 5 --seed 1 --rig n0=" + cable.hostPath());
            assertThat(sweep.err()).containsPattern("the rig in n0 broke the rule fast-wait in [1-5] of 5 trials");
            assertThat(sweep.out()).contains("not those of a sound bus");
            assertThat(sweep.exit()).isEqualTo(1);
            assertThat(folder.resolve("fast-wait.vcd")).content().contains("TX_PARENT_NOTIFY", "T3");
        }
    }

    @Test
    void unpluggingKeepsWhatWasTraced() {
        Path vcd = folder.resolve("cut.vcd");
        Path capture = folder.resolve("cut.capture");
        try (NullModem cable = NullModem.clean().serving("")) {
            NullModem.start(() -> {
                while (capture.toFile().length() < 2000) Thread.onSpinWait();
                cable.unplug();
            });
            Cli run = Cli.run(
                    "run pair --ideal --seed 1 --p-fast 1 --clocks locked --time-limit 1s --rig n0=" + cable.hostPath()
                            + " --vcd",
                    vcd,
                    "--record",
                    capture);
            assertThat(run.exit()).isEqualTo(3);
            assertThat(run.err()).contains("unplugged");
        }
        assertThat(vcd).content().contains("T3");
        assertThat(Cli.run("rig replay --trace", capture).out()).contains("throws fast");
    }

    @Test
    void portsThatCannotBeHadAreFaults() throws IOException {
        Path junit = folder.resolve("rig.xml");
        Cli missing = Cli.run("rig check --json", folder.resolve("null"), "--junit", junit);
        assertThat(missing.exit()).isEqualTo(3);
        assertThat(missing.err()).contains("no such port");
        assertThat(missing.json().findValuesAsText("status")).containsOnly("skipped");
        assertThat(junit).content().contains("<error message=");
        assertThat(Cli.run("run pair --rig", "n0=" + Files.createFile(folder.resolve("plain")))
                        .err())
                .contains("not a serial port");
        try (NullModem cable = NullModem.clean();
                Line held = SerialLine.open(cable.hostPath(), 115_200)) {
            Cli busy = Cli.run("run pair --rig n0=" + held.name());
            assertThat(busy.exit()).isEqualTo(3);
            assertThat(busy.err()).contains("busy");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            run pair --rig n0                       | is not NODE=PORT
            run pair --rig n7=x                     | no node 'n7'
            run pair --rig n0=x --rig n1=x          | named twice
            run pair --rig n0=x --coins n0=fast     | cannot stage a rig's coins
            run pair --record x                     | --record needs --rig
            sweep pair --rig n0=x --checkpoint y    | cannot be used with
            run pair --rig n0=tcp:5555              | is not tcp:HOST:PORT
            rig check tcp:127.0.0.1:70000           | is not tcp:HOST:PORT
            rig check exec:                         | exec: needs a command
            run pair --rig n7=exec:x=1              | no node 'n7'
            run pair --timeout 1s                   | --timeout needs --rig
            sweep pair --frames x                   | --frames needs --rig
            rig check x --timeout 0s                | say none
            rig check x --timeout 5                 | --timeout
            rig serve tcp:elsewhere.invalid:1       | 127.0.0.1 only
            rig chek x                              | did you mean check?
            rig check x --only fast-wiat            | did you mean fast-wait?
            rig replay pom.xml                      | not a capture
            """)
    void badUsageIsRefusedBeforeAnyPortIsOpened(String command, String message) {
        Cli.run(command).isRefused(message);
    }

    @Test
    void chipsThatDifferReachTheRigAndItsCapture() throws IOException {
        Path capture = folder.resolve("mixed.capture");
        Path rule = Files.writeString(folder.resolve("Patient.java"), ChipsTest.RULE);
        String run =
                "run pair --seed 2 --trace --no-self-id --set n0.backoff=300ns@3/900ns@1 --set n0.ppm=80 --set n0.sync_ticks=1 --set n1.backoff="
                        + rule;
        Cli live;
        try (NullModem cable = NullModem.clean().serving("")) {
            live = Cli.run(run + " --rig n0=" + cable.hostPath() + " --record", capture);
            Cli.run(run + " --rig n1=" + cable.hostPath()).isRefused("a rig is told only two waits");
        }
        assertThat(live).isEqualTo(Cli.run(run));
        Files.delete(rule);
        assertThat(Cli.run("rig replay --trace", capture)).isEqualTo(live);

        Files.writeString(capture, Files.readString(capture).replaceAll("(?m)^(rig|edge) 1 .*\n", ""));
        Cli.run("rig replay", capture).isRefused("has a back-off rule from a file, but no edges");
    }

    @Test
    void runThatIsCutShortLeavesOlderFilesAsTheyWere() throws IOException {
        Path vcd = Files.writeString(folder.resolve("good.vcd"), "good");
        Path cut = Files.writeString(
                folder.resolve("cut.capture"),
                Files.readString(Path.of("src/test/resources/format1.capture")).replaceFirst("(?s)edge 0 8241.*", ""));
        Cli run = Cli.run("rig replay", cut, "--vcd", vcd);
        assertThat(run.err()).contains("good.vcd.partial is partial");
        assertThat(vcd).hasContent("good");
        assertThat(folder.resolve("good.vcd.partial")).content().contains("T3");

        assertThat(Cli.run("run pair --record", vcd, "--rig", "n0=" + folder.resolve("none"))
                        .exit())
                .isEqualTo(3);
        assertThat(vcd).hasContent("good");
    }
}
