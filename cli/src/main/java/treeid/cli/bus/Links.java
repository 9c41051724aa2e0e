package treeid.cli.bus;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import treeid.cli.shell.Arguments;
import treeid.cli.shell.Flag;
import treeid.cli.shell.OutputFile;
import treeid.cli.shell.Outputs;
import treeid.cli.shell.Terminal;
import treeid.phy.Time;
import treeid.serial.Line;
import treeid.serial.LinkListener;
import treeid.serial.Rig;
import treeid.serial.link.FrameLog;
import treeid.support.InputException;

/** The links of one command to its rigs, with their options and their log. Close it before its {@link Outputs}. */
public final class Links implements AutoCloseable {
    public static final String PORTS =
            "A PORT is a serial port, tcp:HOST:PORT, exec:COMMAND (on its standard input and output) or pty.";
    public static final Flag BAUD = Flag.of("baud", "N", "the serial line's speed (115200)");
    public static final Flag TIMEOUT =
            Flag.of("timeout", "TIME", "the longest wait for a reply (5s); none for a debugger");
    public static final Flag FRAMES = Flag.of("frames", "F", "log every frame, and the bytes between them");
    public static final List<Flag> FLAGS = List.of(BAUD, TIMEOUT, FRAMES);

    private final Terminal terminal;
    private final int baud;
    private final Optional<Duration> timeout;
    private final Optional<OutputFile> frames;
    private final long startNs = System.nanoTime();
    private final List<Line> lines = new ArrayList<>();
    private final List<FrameLog> logs = new ArrayList<>();
    private final Map<String, Rig> greeted = new LinkedHashMap<>();

    /** Reads the options and opens the log, but no port yet. */
    public Links(Arguments arguments, Terminal terminal, Outputs outputs) {
        this.terminal = terminal;
        baud = baud(arguments);
        timeout = arguments.get(TIMEOUT, Links::timeout);
        frames = outputs.openGrowing(FRAMES);
    }

    public static int baud(Arguments arguments) {
        return (int) arguments.count(BAUD, 300, 20_000_000, 115_200);
    }

    private static Duration timeout(String text) {
        if (text.strip().equalsIgnoreCase("none")) return ChronoUnit.FOREVER.getDuration();
        Duration timeout = Duration.ofNanos((long) Time.parse(text).nanos());
        if (timeout.toMillis() > 0) return timeout;
        throw new InputException(InputException.quote(text) + " is under 1ms; to wait without limit, say none");
    }

    /** Greets the one rig of a command. */
    public Rig greet(String port) {
        return requireNonNull(greet(Map.of("rig", port), terminal::warn).get("rig"));
    }

    /** Opens every port before it greets any, so that all pseudo-terminals are named, and all programs start together. */
    Map<String, Rig> greet(Map<String, String> portsByLabel, Consumer<String> warnings) {
        Map<String, Line> opened = new LinkedHashMap<>();
        portsByLabel.forEach((label, port) -> {
            Line line = Line.open(port, baud, text -> terminal.note(label + ": " + text));
            lines.add(line);
            opened.put(label, line);
        });
        opened.forEach((label, line) -> {
            LinkListener listener = listener(label, warnings::accept);
            greeted.put(
                    label, timeout.isPresent() ? Rig.greet(line, timeout.get(), listener) : Rig.greet(line, listener));
        });
        return greeted;
    }

    private LinkListener listener(String label, LinkListener warned) {
        if (frames.isEmpty()) return warned;
        FrameLog log = new FrameLog(label, startNs, text -> append(frames.get(), text), warned);
        logs.add(log);
        return log;
    }

    /** Unbuffered, so that the log can be followed while a rig stands at a breakpoint. */
    private synchronized void append(OutputFile file, String line) {
        file.append(unused -> file.stream().write((line + "\n").getBytes(UTF_8)));
    }

    @Override
    public void close() {
        lines.forEach(Line::close);
        logs.forEach(FrameLog::close);
        if (logs.isEmpty()) return;
        boolean failed = greeted.size() < lines.size()
                || greeted.values().stream().anyMatch(rig -> rig.link().failed());
        if (failed) frames.orElseThrow().keepPartial(terminal);
        else frames.orElseThrow().commit();
    }
}
