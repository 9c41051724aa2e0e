package treeid.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The C firmware shares no code with the emulator, so where they agree, the manual describes both. */
@Tag("interop")
class FirmwareTest {
    @TempDir
    static Path build;

    enum Board {
        POSIX,
        UNO
    }

    @BeforeAll
    static void make() throws Exception {
        Path log = build.resolve("make.log");
        Process make =
                start(log, "make", "-C", "../serial-bridge/firmware", "BUILD=" + build, "posix", "uno", "uno-sim");
        assertThat(exitOf(make)).as(Files.readString(log)).isZero();
    }

    @ParameterizedTest
    @CsvSource({"POSIX, 1394a", "POSIX, 1995", "UNO, 1394a", "UNO, 1995"})
    void passesEveryCheck(Board board, String edition) throws Exception {
        try (NullModem cable = NullModem.clean();
                Rig rig = Rig.on(board, cable)) {
            Cli check = Cli.run("rig check --json --seed 1 --edition " + edition, cable.hostPath());
            assertThat(check.exit()).as("%s%n%s", check, rig.printed()).isZero();
            assertThat(check.json().findValuesAsText("status")).as(check.out()).containsOnly("passed");
        }
    }

    @ParameterizedTest
    @CsvSource({"POSIX, 0", "POSIX, 0.005", "UNO, 0", "UNO, 0.005"})
    void keepsTheRulesOfTheLink(Board board, double damage) throws Exception {
        try (NullModem cable = NullModem.noisy(damage);
                Rig rig = Rig.on(board, cable)) {
            cable.assertLinkRulesAreKept();
            assertSameTrace(rig, cable, "n0", "pair --seed 1");
        }
    }

    @Test
    void posixRigRunsOnItsStandardStreams() {
        String run = "run pair --seed 1 --trace --no-self-id";
        assertThat(Cli.run(run, "--rig", "n0=exec:" + built("rig-posix") + " -"))
                .isEqualTo(Cli.run(run));
    }

    @ParameterizedTest
    @EnumSource
    void tracesRandomBusesAsTheEmulatorDoes(Board board) throws Exception {
        List<String> options = List.of(
                "--p-fast 0.5",
                "--edition 1995",
                "--waits spread",
                "--initiator n1",
                "--force-root n2",
                "--clocks locked");
        try (NullModem cable = NullModem.clean();
                Rig rig = Rig.on(board, cable)) {
            for (int seed = 0; seed < 30; seed++) {
                int nodes = 3 + seed % 7;
                String run = "random:%d --seed %d %s".formatted(nodes, seed, options.get(seed % options.size()));
                assertSameTrace(rig, cable, "n" + seed / 2 % nodes, run);
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void tracesTheRarePathsAsTheEmulatorDoes(Board board) throws Exception {
        try (NullModem cable = NullModem.clean();
                Rig rig = Rig.on(board, cable)) {
            for (int seed = 0; seed < 6; seed++) {
                assertSameTrace(rig, cable, "n0", "pair --p-fast 0.9 --seed " + seed);
                assertSameTrace(rig, cable, "n1", "pair --cable 200m --waits nominal --time-limit 1ms --seed " + seed);
            }
            assertSameTrace(rig, cable, "n0", "pair --ideal --p-fast 1 --clocks locked --time-limit 180us --seed 1");
            assertSameTrace(rig, cable, "n0", "pair --ideal --p-fast 0 --clocks locked --time-limit 180us --seed 1");
            assertSameTrace(rig, cable, "n0", "star:17 --seed 1");
            assertSameTrace(rig, cable, "hub", "a--hub:3;hub:9--b --seed 1");
            for (String node : List.of("mac", "disk", "scanner", "printer")) {
                assertSameTrace(rig, cable, node, "../examples/loop-with-tail.dot --until 2ms --seed 1");
            }
            for (String node : List.of("mac", "hub", "disk")) {
                assertSameTrace(rig, cable, node, "../examples/false-loop-alarm.dot --ideal --seed 1");
            }
        }
    }

    @Test
    void unoShowsItsStateOnPins() throws Exception {
        try (NullModem cable = NullModem.clean();
                Rig rig = Rig.on(Board.UNO, cable)) {
            Cli run = Cli.run("run pair --seed 1 --force-root n0 --rig", "n0=" + cable.hostPath());
            assertThat(run.exit()).as(run.toString()).isZero();
            String resetting = "high: D2 D7 D9 D11";
            String rootNotifyingItsChild = "high: D4 D9 D13";
            String rootInS0 = "high: D2 D3 D4 D13";
            assertThat(rig.printed().lines()).containsSubsequence(resetting, rootNotifyingItsChild, rootInS0);
        }
    }

    @ParameterizedTest
    @EnumSource
    void exitsWhenTheLineGoesAway(Board board) throws Exception {
        try (NullModem cable = NullModem.clean();
                Rig rig = Rig.on(board, cable)) {
            Cli run = Cli.run("run pair --seed 1 --rig", "n0=" + cable.hostPath());
            assertThat(run.exit()).as(run.toString()).isZero();
            cable.unplug();
            assertThat(exitOf(rig.process())).isEqualTo(3);
            assertThat(rig.printed()).contains("the line went away");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "missing, 115200, 3, No such file",
        "make.log, 115200, 3, not a serial port",
        "missing, 7, 2, unsupported baud rate 7"
    })
    void posixRigSaysWhyItCannotStart(String port, String baud, int exit, String cause) throws Exception {
        Path log = build.resolve("refusal.log");
        assertThat(exitOf(start(log, built("rig-posix"), built(port), baud))).isEqualTo(exit);
        assertThat(log).content().contains(cause);
    }

    private static void assertSameTrace(Rig rig, NullModem cable, String node, String run) {
        Cli alone = Cli.run("run --trace --no-self-id " + run);
        assertThat(alone.out()).as(alone.toString()).contains("enters tree-ID start");
        Cli rigged = Cli.run("run --trace --no-self-id " + run, "--rig", node + "=" + cable.hostPath());
        assertThat(rigged.out())
                .as("%s with the rig as %s%n%s%s", run, node, rigged.err(), rig.process())
                .isEqualTo(alone.out());
        assertThat(rigged.exit()).isEqualTo(alone.exit());
    }

    private static String built(String name) {
        return build.resolve(name).toString();
    }

    private static Process start(Path log, String... command) throws IOException {
        return new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
    }

    /** The limit only keeps a hang from stopping the build. */
    private static int exitOf(Process process) throws InterruptedException {
        if (!process.waitFor(2, TimeUnit.MINUTES)) {
            process.destroyForcibly();
            throw new AssertionError("never ended: " + process);
        }
        return process.exitValue();
    }

    private record Rig(Process process, Path log) implements AutoCloseable {
        static Rig on(Board board, NullModem cable) throws IOException {
            Path log = Files.createTempFile(build, "rig", ".log");
            String port = cable.rigPath();
            return new Rig(
                    switch (board) {
                        case POSIX -> start(log, built("rig-posix"), port);
                        case UNO -> start(log, built("uno-sim"), built("rig-uno.elf"), port, "--pins");
                    },
                    log);
        }

        String printed() throws IOException {
            return Files.readString(log);
        }

        @Override
        public void close() {
            process.destroyForcibly().onExit().join();
        }
    }
}
