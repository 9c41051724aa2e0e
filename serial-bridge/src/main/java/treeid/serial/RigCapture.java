package treeid.serial;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import treeid.phy.bus.BackoffRule;
import treeid.phy.bus.Bus;
import treeid.phy.bus.NodeSettings;
import treeid.support.InputException;
import treeid.tree.Backoff;
import treeid.tree.BringUp;
import treeid.tree.BringUpResult;

/** A run with rigs, stored so that it can be shown again without them. The manual gives the file's format. */
public final class RigCapture {

    private final CaptureReader capture;

    private RigCapture(CaptureReader capture) {

        this.capture = capture;
    }

    /**
     * Runs a bus with rigs in the named nodes, and writes the capture as it goes. If a rig fails, the stream holds the run so
     * far. A node whose back-off rule is code is recorded as a rig is, so that a replay needs no code.
     *
     * @param label what to call the bus in a replay
     * @param out should not buffer, and stays open; a fault of it, as of a rig, is an {@link UncheckedIOException}
     */
    public static BringUpResult record(BringUp run, Map<String, Rig> rigs, String label, OutputStream out) {
        Bus bus = run.bus();
        SortedMap<Integer, String> recorded = new TreeMap<>();
        for (NodeSettings node : bus.nodes()) {
            if (node.backoff() instanceof BackoffRule.JavaFile rule) recorded.put(node.index(), rule.toString());
        }
        rigs.forEach((node, rig) -> recorded.put(bus.topology().indexOf(node), rig.name()));
        // A rule that does not compile is refused before anything is written.
        bus.nodes().forEach(Backoff::of);
        CaptureWriter writer = new CaptureWriter(out, label, run, recorded);
        BringUpResult result = run.replacePhys(others -> Rig.inNodes(rigs, others))
                .replacePhys(phys -> node -> recorded.containsKey(node.index())
                        ? writer.watch(node.index(), phys.create(node))
                        : phys.create(node))
                .run();
        writer.finish();
        return result;
    }

    /** Reads up to the last whole record. Any other damage is an {@link InputException}. */
    public static RigCapture read(Path file) throws IOException {
        return new RigCapture(CaptureReader.read(file));
    }

    public String label() {
        return capture.label();
    }

    /**
     * The run, ready for listeners and for {@link BringUp#run}. That throws an {@link UncheckedIOException} where the capture
     * was cut short, or if the bus departs from it.
     */
    public BringUp replay() {
        return capture.run();
    }
}
