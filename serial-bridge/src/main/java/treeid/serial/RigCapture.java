package treeid.serial;

import static java.nio.charset.StandardCharsets.UTF_8;
import static treeid.support.InputException.quote;

import java.io.IOException;
import java.io.OutputStream;
import java.io.Reader;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import treeid.phy.Ports;
import treeid.phy.bus.BackoffRule;
import treeid.phy.bus.Location;
import treeid.phy.bus.NodeSettings;
import treeid.phy.bus.Topology;
import treeid.phy.dot.BusText;
import treeid.phy.engine.PhyFactory;
import treeid.serial.protocol.Playback;
import treeid.serial.protocol.RecordedEdge;
import treeid.serial.protocol.RigFault;
import treeid.serial.protocol.Status;
import treeid.serial.protocol.WatchedPhy;
import treeid.support.InputException;
import treeid.support.SettingNames;
import treeid.support.TextInput;
import treeid.tree.BringUp;
import treeid.tree.BringUpResult;

/** A run with rigs, stored so that it can be shown again without them. The manual gives the file's format. */
public final class RigCapture {
    static final String MAGIC = "treeid capture ";
    static final int FORMAT = 1;
    private static final int MAX_BYTES = 128 << 20;
    private static final Pattern RIG = Pattern.compile("rig (\\d{1,6}).*", Pattern.DOTALL);
    private static final Pattern EDGE = Pattern.compile(
            "edge (\\d{1,6}) (\\d{1,12}) in:((?:\\p{XDigit}{2}){0,27}) out:((?:\\p{XDigit}{2}){2,29}) (busy|rest)");

    private final String source;
    private final List<String> options = new ArrayList<>();
    private final StringJoiner dot = new StringJoiner("\n");
    private final Map<Integer, List<RecordedEdge>> changes = new HashMap<>();
    private String label = "";
    private int lastNode;
    private boolean started;
    private boolean ended;

    private RigCapture(String source) {
        this.source = source;
    }

    /**
     * Runs a bus with rigs in the named nodes, and writes the capture as it goes. If a rig fails, the stream holds the run so
     * far. A node whose back-off rule is code is recorded as a rig is, so that a replay needs no code.
     *
     * @param label what to call the bus in a replay
     * @param out should not buffer, and stays open; a fault of it, as of a rig, is an {@link java.io.UncheckedIOException}
     */
    public static BringUpResult record(BringUp run, Map<String, Rig> rigs, String label, OutputStream out) {
        return new CaptureWriter(out).record(run, rigs, label);
    }

    /** Reads up to the last whole record. Any other damage is an {@link InputException}. */
    public static RigCapture read(Path file) throws IOException {
        RigCapture capture = new RigCapture(file.toString());
        String text;
        try (Reader input = TextInput.open(file)) {
            text = TextInput.readAll(input, MAX_BYTES)
                    .orElseThrow(() -> capture.error(1, "a capture may have " + (MAX_BYTES >> 20) + " MB at most"));
        }
        List<String> lines = text.stripTrailing().lines().map(String::strip).toList();
        String first = lines.isEmpty() ? "" : lines.get(0);
        if (!first.startsWith(MAGIC))
            throw capture.error(
                    1, "this is not a capture in UTF-8; treeid run " + SettingNames.shown("record") + " F writes one");
        if (!first.equals(MAGIC + FORMAT))
            throw capture.error(1, "this treeid reads captures of format " + FORMAT + " only; use a newer one");

        for (int i = 1; i < lines.size(); i++) {
            boolean torn = i == lines.size() - 1 && !text.endsWith("\n");
            if (capture.take(lines.get(i)) || torn) continue;
            throw capture.error(
                    i + 1, quote(lines.get(i)) + " is not a record that can stand here; the file is damaged");
        }
        if (!capture.started) throw capture.error(lines.size(), "the capture ends before its run starts");
        return capture;
    }

    private InputException error(int line, String message) {
        return new Location(source, line, 1).error(message);
    }

    private boolean take(String line) {
        if (line.isEmpty()) return true;
        if (started) return !ended && takeRun(line);
        String[] parts = line.split(" ", 2);
        try {
            String value = URLDecoder.decode(parts.length == 2 ? parts[1] : "", UTF_8);
            switch (parts[0]) {
                case "label" -> label = value;
                case "option" -> options.add(value);
                case "bus" -> dot.add(value);
                case "start" -> started = !changes.isEmpty();
                default -> {
                    Matcher rig = RIG.matcher(line);
                    if (!rig.matches()) return false;
                    lastNode = Integer.parseInt(rig.group(1));
                    changes.put(lastNode, new ArrayList<>());
                }
            }
            return true;
        } catch (IllegalArgumentException e) {
            return false;
        }
    }

    private boolean takeRun(String line) {
        ended = line.equals("end");
        Matcher edge = EDGE.matcher(line);
        if (!edge.matches()) return ended;
        int node = Integer.parseInt(edge.group(1));
        long tick = Long.parseLong(edge.group(2));
        List<RecordedEdge> earlier = changes.get(node);
        Optional<Status> status = Status.parse(
                HexFormat.of().parseHex(edge.group(4)), edge.group(3).length() / 2);
        if (earlier == null
                || status.isEmpty()
                || (!earlier.isEmpty() && earlier.get(earlier.size() - 1).tick() >= tick)) return false;
        earlier.add(new RecordedEdge(
                tick, edge.group(3), status.get(), edge.group(5).equals("busy")));
        lastNode = node;
        return true;
    }

    public String label() {
        return label;
    }

    /**
     * The run, ready for listeners and for {@link BringUp#run}. That throws an {@link java.io.UncheckedIOException} where the capture
     * was cut short, or if the bus departs from it.
     */
    public BringUp replay() {
        Topology topology = BusText.topology(dot.toString(), "the bus in " + source);
        Supplier<BringUp> run = () -> CaptureOptions.read(options, topology).replacePhys(this::phys);
        return InputException.at("the options in " + source, run);
    }

    /** Puts the recorded PHYs in their nodes, and others in the rest. */
    private PhyFactory phys(PhyFactory others) {
        return node -> {
            List<RecordedEdge> recorded = changes.get(node.index());
            if (recorded != null) {
                Replayed replayed = new Replayed(node, recorded);
                return node.backoff() instanceof BackoffRule.JavaFile ? replayed : WatchedPhy.recorded(replayed, node);
            }
            // A capture may come from anyone, so it must not make this process compile and run code.
            if (!(node.backoff() instanceof BackoffRule.JavaFile)) return others.create(node);
            String name = quote(node.name());
            throw error(1, "node " + name + " has a back-off rule from a file, but no edges; the file is damaged");
        };
    }

    private final class Replayed extends Playback {
        private final NodeSettings node;

        Replayed(NodeSettings node, List<RecordedEdge> recorded) {
            super(recorded);
            this.node = node;
        }

        @Override
        public long step(long tick, Ports ports) {
            boolean cutHere = !ended && node.index() == lastNode;
            boolean pastTheEnd = !ended && exhausted();
            long wakeTick = super.step(tick, ports);
            boolean agrees = current()
                    .map(change -> change.inputs().equals(RecordedEdge.inputsOf(ports)))
                    .orElse(!ended);
            String where = " at tick " + tick + " of " + node.name();
            if (pastTheEnd && (cutHere || !agrees))
                throw RigFault.of(source, "the capture was cut short" + where + ", as the run was");
            if (!agrees)
                throw RigFault.of(source, "the bus departs from the capture" + where + "; was the file edited?");
            if (!cutHere || !exhausted()) return wakeTick;
            busy = true;
            return tick + 1;
        }
    }
}
