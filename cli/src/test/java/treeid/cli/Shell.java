package treeid.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Map;

/** Runs a shell line in a folder, with {@code treeid} as a command that starts a JVM of its own. */
final class Shell {
    private Shell() {}

    static ProcessBuilder of(Path folder, String script) {
        ProcessBuilder shell = new ProcessBuilder(
                        "bash",
                        "-c",
                        "treeid() { $RUN \"$JAVA\" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData treeid.cli.Main \"$@\"; }\n"
                                + script)
                .directory(folder.toFile());
        shell.environment()
                .putAll(Map.of(
                        "JAVA",
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "CLASSPATH",
                        System.getProperty("java.class.path")));
        return shell;
    }

    static Cli run(Path folder, String script) {
        try {
            return finish(of(folder, script).start());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Cli finish(Process process) throws IOException {
        String out = new String(process.getInputStream().readAllBytes(), UTF_8);
        String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
        return new Cli(process.onExit().join().exitValue(), out, err);
    }
}
