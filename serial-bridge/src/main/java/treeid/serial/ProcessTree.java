package treeid.serial;

import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * A shell command and all that it starts, none of which outlives this process. Java knows neither a child's orphans nor
 * its own death by SIGKILL. So the command gets a process group, and a watchdog ends that group once a pipe from this
 * process closes. A system without {@code setsid} has no such group, and Windows no watchdog.
 */
final class ProcessTree {
    private static final boolean WINDOWS = File.separatorChar == '\\';
    private static final long GRACE_MS = 1000;
    private static final String WATCHDOG = """
            trap '' HUP INT QUIT TERM
            read -r nothing
            kill -s TERM -- "$1" || exit
            for tenth in 0 1 2 3 4 5 6 7 8 9; do sleep 0.1; kill -s 0 -- "$1" || exit; done
            kill -s KILL -- "$1"
            """;

    private final Process root;
    private final @Nullable Process watchdog;
    private final Thread atExit = new Thread(() -> end(false));
    private boolean ended;

    private ProcessTree(Process root, @Nullable Process watchdog) {
        this.root = root;
        this.watchdog = watchdog;
    }

    static ProcessTree start(String command) throws IOException {
        Optional<String> setsid = Stream.of("/usr/bin/setsid", "/bin/setsid")
                .filter(path -> !WINDOWS && Files.isExecutable(Path.of(path)))
                .findFirst();
        Process root = (WINDOWS ? new ProcessBuilder("cmd", "/c", command) : shell(setsid, command)).start();
        try {
            Process watchdog = WINDOWS
                    ? null
                    : shell(setsid, WATCHDOG, "watchdog", (setsid.isPresent() ? "-" : "") + root.pid())
                            .redirectOutput(Redirect.DISCARD)
                            .redirectError(Redirect.DISCARD)
                            .start();
            ProcessTree tree = new ProcessTree(root, watchdog);
            Runtime.getRuntime().addShutdownHook(tree.atExit);
            return tree;
        } catch (IOException e) {
            root.destroyForcibly();
            throw e;
        }
    }

    private static ProcessBuilder shell(Optional<String> setsid, String... scriptAndArguments) {
        List<String> words = new ArrayList<>(setsid.stream().toList());
        words.addAll(List.of("/bin/sh", "-c"));
        words.addAll(List.of(scriptAndArguments));
        return new ProcessBuilder(words);
    }

    Process root() {
        return root;
    }

    /** Waits a little for the command to end by itself. */
    boolean exitsSoon() {
        return exits(root, GRACE_MS);
    }

    /** First comes the end of its input, so that a simulator can finish its files; then SIGTERM, and then SIGKILL. */
    void end() {
        end(true);
        try {
            Runtime.getRuntime().removeShutdownHook(atExit);
        } catch (IllegalStateException exiting) {
            // The hook finds nothing left to do.
        }
    }

    private synchronized void end(boolean closeInput) {
        if (ended) return;
        ended = true;
        // These may have left the group, and cannot be found once their parent is gone.
        List<ProcessHandle> descendants = new ArrayList<>(root.descendants().toList());
        if (closeInput) {
            IOUtils.closeQuietly(root.getOutputStream());
            if (!exitsSoon()) descendants.addAll(root.descendants().toList());
        }
        if (watchdog == null) {
            root.toHandle().destroy();
        } else {
            IOUtils.closeQuietly(watchdog.getOutputStream());
            exits(watchdog, 5 * GRACE_MS);
        }
        descendants.forEach(ProcessHandle::destroyForcibly);
        root.toHandle().destroyForcibly();
        exitsSoon();
    }

    private static boolean exits(Process process, long withinMs) {
        try {
            return process.waitFor(withinMs, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}
