package treeid.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What only a process of its own can show: redirections, closed pipes, limits and signals. */
@Tag("slow")
@Timeout(120)
class OutputsInAShellTest {
    @TempDir
    Path folder;

    private Path file(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"/dev/stderr", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/2", "job.log", "/dev/fd/7 7>>job.log"})
    void openDescriptorIsAppendedTo(String path) throws IOException {
        Path log = file("job.log", "earlier\n");
        assertThat(Shell.run(folder, "treeid run pair --dot " + path + " >>job.log 2>&1")
                        .exit())
                .isZero();
        assertThat(log).content().startsWith("earlier\n").contains("graph bus {", "is root");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            treeid decode - --dot d.log <d.log                | is also an input
            treeid run - --vcd d.log <d.log                   | is also an input
            ln d.log e.log; treeid decode d.log --dot e.log   | is also an input
            treeid decode d.log >>d.log                       | standard output is also an input
            treeid decode d.log --dot /dev/fd/7 7>>d.log      | is also an input
            treeid run pair --dot /dev/stdin <d.log           | not open for writing
            treeid run pair --dot /dev/fd/99                  | not open for writing
            treeid sweep pair --checkpoint /dev/fd/7 7>>new   | cannot be read back
            """)
    void inputUnderAnotherNameIsLeftAlone(String script, String message) throws IOException {
        Path original = Path.of("../examples/dmesg.log");
        Path log = Files.copy(original, folder.resolve("d.log"));
        Shell.run(folder, script).isRefused(message);
        assertThat(log).hasSameBinaryContentAs(original);
    }

    @ParameterizedTest
    @ValueSource(strings = {"--trace --vcd g.vcd", "--vcd - --dot g.vcd", "--trace --html g.vcd"})
    void readerThatLeavesCostsNoFileAndNoMessageInAnyLanguage(String options) throws IOException {
        Path old = file("g.vcd", "good");
        Cli run = Shell.run(
                folder,
                "export LANGUAGE=de LC_ALL=C.UTF-8; treeid run tree:63 --seed 1 " + options
                        + " | head -1; exit ${PIPESTATUS[0]}");
        assertThat(run.err()).isEmpty();
        assertThat(run.exit()).isEqualTo(3);
        assertThat(old).hasContent("good");
        assertThat(folder.toFile().list()).containsExactly("g.vcd");
    }

    @Test
    void diskThatFillsHalfWayKeepsTheOldFile() throws IOException {
        Path old = file("g.vcd", "good");
        Cli run = Shell.run(folder, "ulimit -f 100; treeid run tree:63 --vcd g.vcd");
        assertThat(run.err()).contains("cannot write g.vcd");
        assertThat(run.exit()).isEqualTo(3);
        assertThat(old).hasContent("good");
        assertThat(folder.toFile().list()).containsExactly("g.vcd");
    }

    private Process longSweep() throws IOException {
        Process sweep = Shell.of(folder, "RUN=exec treeid sweep pair --trials 1e11 --out p.csv --checkpoint c")
                .start();
        while (sweep.isAlive() && folder.resolve("c").toFile().length() == 0) LockSupport.parkNanos(10_000_000);
        return sweep;
    }

    @Test
    void nextRunRemovesTheDraftOfAKilledOneButNotOfALiveOne() throws IOException {
        Path old = file("p.csv", "good");
        Process sweep = longSweep();
        assertThat(old).hasContent("good");
        Cli.run("sweep pair --trials 1 --out", old);
        assertThat(folder.toFile().list()).hasSize(3);
        sweep.destroyForcibly().onExit().join();
        assertThat(folder.toFile().list()).hasSize(3);
        Cli.run("sweep pair --trials 1 --out", old);
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("p.csv", "c");
    }

    @Test
    void interruptedSweepSaysSoAndKeepsTheOldFile() throws IOException {
        Path old = file("p.csv", "good");
        assertInterrupted(longSweep());
        assertThat(old).hasContent("good");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("p.csv", "c");
    }

    @Test
    void interruptedServerDoesNotBlameTheBoard() throws IOException {
        try (NullModem cable = NullModem.clean()) {
            Process server = Shell.of(folder, "RUN=exec treeid rig serve " + cable.rigPath())
                    .start();
            assertThat(server.getInputStream().read()).isEqualTo('S');
            assertInterrupted(server);
        }
    }

    /** A process started in the background ignores SIGINT, so this sends SIGTERM, which Java treats alike. */
    private static void assertInterrupted(Process process) throws IOException {
        process.toHandle().destroy();
        Cli run = Shell.finish(process);
        assertThat(run.err()).isEqualTo("treeid: interrupted\n");
        assertThat(run.exit()).isEqualTo(128 + 15);
    }
}
