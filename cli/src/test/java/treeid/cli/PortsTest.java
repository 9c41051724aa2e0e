package treeid.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import treeid.cli.shell.Terminal;

/** Rigs that are programs: exec:, tcp: and pty. */
@Timeout(120)
class PortsTest {
    private static final String RUN = "run pair --seed 1 --trace --no-self-id";
    private static final String SERVE =
            "'%s' -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -cp '%s' treeid.cli.Main rig serve"
                    .formatted(
                            Path.of(System.getProperty("java.home"), "bin", "java"),
                            System.getProperty("java.class.path"));

    @TempDir
    Path folder;

    /** A command in this process, whose lines of output and error can be awaited. */
    private record Running(BlockingQueue<String> lines, Thread thread, CompletableFuture<Integer> exit) {
        static Running start(String words) {
            BlockingQueue<String> lines = new LinkedBlockingQueue<>();
            OutputStream out = new ByteArrayOutputStream() {
                @Override
                public synchronized void flush() {
                    lines.addAll(toString(UTF_8).lines().toList());
                    reset();
                }
            };
            Terminal terminal = new Terminal(InputStream.nullInputStream(), out, out, "", false);
            CompletableFuture<Integer> exit = new CompletableFuture<>();
            return new Running(
                    lines, NullModem.start(() -> exit.complete(Main.run(List.of(words.split(" ")), terminal))), exit);
        }

        String nextPort() throws InterruptedException {
            return lines.take().replaceFirst(".* (/dev/\\S+?|tcp:\\S+?)(;.*)?$", "$1");
        }
    }

    @Test
    void twoNodesMayRunTheSameCommand() throws IOException {
        Path bus = Files.writeString(folder.resolve("bus.dot"), "graph { \"a=b\" -- c }");
        String port = "exec:" + SERVE + " - --name=x=y";
        Path frames = folder.resolve("frames.log");
        Cli rigged = Cli.run(
                "run --seed 1 --trace --timeout none",
                bus,
                "--rig",
                "a=b=" + port,
                "--rig",
                "c=" + port,
                "--frames",
                frames);
        assertThat(rigged).isEqualTo(Cli.run("run --seed 1 --trace --no-self-id", bus));
        assertThat(frames)
                .content()
                .contains(" a=b > HELLO    00 01 01 ", " c < POWER_UP 01 82\n", " c < STEP ", "78 3d 79");
    }

    @Test
    void nodeWhoseNameLooksLikeACommandKeepsItsPort() throws IOException {
        Path bus = Files.writeString(folder.resolve("bus.dot"), "graph { \"a=exec:b\" -- a }");
        Path port = folder.resolve("missing");
        assertThat(Cli.run("run", bus, "--rig", "a=exec:b=" + port).err()).contains(port + ": no such port");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            printf 'no licence\\033[2J' >&2; exit 7 | rig: no licence\\u001b[2J | ended with exit status 7
            ./no-such-rig                           | no-such-rig               | status 127, which means that it was not found
            kill -s SEGV $$                         | status 139                | signal 11
            echo HardFault; exit 1                  | exit status 1             | the rig printed: HardFault
            """)
    void deadProgramIsReportedAtOnce(String command, String first, String then) {
        Cli check = Cli.run("rig check --timeout none", "exec:" + command);
        assertThat(check.exit()).isEqualTo(3);
        assertThat(check.err()).containsSubsequence(first, then);
    }

    @Test
    void framesOutlastAFailedLinkButReplaceNoOlderLog() throws IOException {
        Path frames = Files.writeString(folder.resolve("frames.log"), "good");
        Cli check =
                Cli.run("rig check", "exec:printf '\\370\\200\\0boot\\r\\n'; head -c 1 >/dev/null", "--frames", frames);
        assertThat(check.exit()).isEqualTo(3);
        assertThat(frames).hasContent("good");
        assertThat(folder.resolve("frames.log.partial"))
                .content()
                .contains("> HELLO", "< bytes    f8 80\n", "< text     boot\\r\\n\n");
    }

    /** The command leaves an orphan and a child, which ignore SIGTERM, and writes their numbers and its own. */
    private static String stubborn(Path pids) {
        return "exec:trap \"\" TERM; (sleep 600 & echo $! >>%1$s.new); sleep 600 & echo $! $$ >>%1$s.new; mv %1$s.new %1$s; wait"
                .formatted(pids);
    }

    /** A process that has ended may stay listed until it is reaped, but no longer has a command. */
    private static void awaitEndOfAll(Path pids) throws Exception {
        List<String> numbers = List.of(Files.readString(pids).strip().split("\\s+"));
        assertThat(numbers).hasSize(3);
        for (String pid : numbers) {
            while (ProcessHandle.of(Long.parseLong(pid))
                    .flatMap(process -> process.info().command())
                    .isPresent()) Thread.sleep(20);
        }
    }

    @Tag("slow")
    @ParameterizedTest
    @ValueSource(strings = {"", "TERM", "KILL"})
    void nothingOutlivesTreeid(String signal) throws Exception {
        Path pids = folder.resolve("pids");
        Process treeid = Shell.of(
                        folder,
                        "RUN=exec treeid rig check '" + stubborn(pids) + "' --timeout "
                                + (signal.isEmpty() ? "1s" : "none"))
                .start();
        while (!Files.exists(pids)) Thread.sleep(20);
        // By now the watchdog has been started too.
        Thread.sleep(300);
        if (signal.equals("TERM")) treeid.toHandle().destroy();
        if (signal.equals("KILL")) treeid.toHandle().destroyForcibly();
        assertThat(Shell.finish(treeid).exit())
                .isEqualTo(Map.of("", 3, "TERM", 143, "KILL", 137).get(signal));
        awaitEndOfAll(pids);
    }

    @Tag("slow")
    @Test
    void onlyASerialPortOrAPtyLoadsNativeCode() {
        Cli loaded = Shell.run(
                folder,
                "export JAVA_TOOL_OPTIONS=-Xlog:class+load:file=%p.classes; treeid rig check --only leaf"
                        + " 'exec:\"$JAVA\" treeid.cli.Main rig serve -' --timeout none >&2 && cat *.classes");
        assertThat(loaded.out())
                .as(loaded.err())
                .contains("ProcessLine", "RigServer")
                .doesNotContain("com.fazecast", "com.sun.jna");
    }

    @Test
    void serverOnStandardStreamsEndsWithItsInput() {
        assertThat(Cli.run("rig serve -")).isEqualTo(new Cli(0, "", ""));
    }

    @Test
    void serverOnTcpTakesOneHostAfterAnother() throws Exception {
        Running server = Running.start("rig serve tcp:127.0.0.1:0");
        try {
            String port = server.nextPort();
            assertThat(port).startsWith("tcp:127.0.0.1:");
            for (int host = 0; host < 2; host++)
                assertThat(Cli.run(RUN + " --rig n0=" + port)).isEqualTo(Cli.run(RUN));
            assertThat(Cli.run("rig serve " + port).exit()).isEqualTo(3);
        } finally {
            server.thread().interrupt();
        }
        server.exit().get();
    }

    @Test
    void closedConnectionIsNamed() throws IOException {
        try (ServerSocket listener = new ServerSocket(0, 1, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}))) {
            NullModem.start(() ->
                    assertThatNoException().isThrownBy(() -> listener.accept().close()));
            Cli check = Cli.run("rig check --timeout none tcp:127.0.0.1:" + listener.getLocalPort());
            assertThat(check.exit()).isEqualTo(3);
            assertThat(check.err()).contains("closed the connection");
        }
    }

    @Test
    void ptyIsNamedAndWaitsForItsRig() throws Exception {
        Running run = Running.start(RUN + " --rig n0=pty --rig n1=pty");
        for (String path : List.of(run.nextPort(), run.nextPort())) NullModem.start(() -> Cli.run("rig serve " + path));
        assertThat(run.exit().get()).as(run.lines().toString()).isZero();
        assertThat(run.lines())
                .containsExactlyElementsOf(Cli.run(RUN).out().lines().toList());
    }

    @Test
    void ptyThatNobodyOpensEndsAtAGivenTimeout() {
        Cli check = Cli.run("rig check pty --timeout 50ms");
        assertThat(check.exit()).isEqualTo(3);
        assertThat(check.err()).contains("no program opened it and answered within 0.05 s");
    }

    @Test
    void replayHasNoSelfIdsToWrite() {
        assertThat(Cli.run("rig replay --help").out()).contains("--vcd").doesNotContain("self-id");
        Cli replay = Cli.run("rig replay src/test/resources/format1.capture --self-ids", folder.resolve("ids"));
        replay.isRefused("unknown option '--self-ids'");
    }
}
