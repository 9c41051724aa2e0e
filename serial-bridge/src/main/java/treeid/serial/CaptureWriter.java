package treeid.serial;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.net.URLEncoder;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import treeid.phy.BrokenRule;
import treeid.phy.Phy;
import treeid.phy.Ports;
import treeid.phy.TrialDraws;
import treeid.phy.bus.BackoffRule;
import treeid.phy.bus.Bus;
import treeid.phy.bus.NodeSettings;
import treeid.phy.dot.BusText;
import treeid.serial.protocol.RecordedEdge;
import treeid.serial.protocol.ReportedPhy;
import treeid.serial.protocol.RigFault;
import treeid.tree.Backoff;
import treeid.tree.BringUp;
import treeid.tree.BringUpResult;

/** Writes a capture as a run goes, a line at a time, so that it is valid wherever it stops. */
record CaptureWriter(OutputStream out) {

    /** See {@link RigCapture#record}. */
    BringUpResult record(BringUp run, Map<String, Rig> rigs, String label) {
        Bus bus = run.bus();
        SortedMap<Integer, String> recorded = new TreeMap<>();
        for (NodeSettings node : bus.nodes()) {
            if (node.backoff() instanceof BackoffRule.JavaFile rule) recorded.put(node.index(), rule.toString());
        }
        rigs.forEach((node, rig) -> recorded.put(bus.topology().indexOf(node), rig.name()));
        // A rule that does not compile is refused before anything is written.
        bus.nodes().forEach(Backoff::of);

        StringJoiner head = new StringJoiner("\n");
        head.add(RigCapture.MAGIC + RigCapture.FORMAT).add("label " + escaped(label));
        CaptureOptions.of(run, recorded.keySet()).forEach(option -> head.add("option " + escaped(option)));
        for (String line : BusText.of(bus.topology()).split("\n", -1)) head.add("bus " + escaped(line));
        recorded.forEach((node, rig) -> head.add("rig " + node + " " + escaped(rig)));
        append(head + "\nstart");

        BringUpResult result = run.replacePhys(others -> node -> {
                    Phy phy = Rig.inNodes(rigs, others).create(node);
                    return recorded.containsKey(node.index()) ? watch(node.index(), phy) : phy;
                })
                .run();
        append("end");
        return result;
    }

    /** The reader strips each line, since editors pad them, so white space at the end is escaped too. */
    private static String escaped(String text) {
        return Pattern.compile("[%+\\r\\n]|\\p{javaWhitespace}\\z")
                .matcher(text)
                .replaceAll(found -> URLEncoder.encode(found.group(), UTF_8));
    }

    /** The same PHY, with all that it hears and does written down. It serves one trial. */
    private Phy watch(int node, Phy phy) {
        return new ReportedPhy() {
            private @Nullable RecordedEdge last;

            @Override
            public void powerUp(TrialDraws draws) {
                phy.powerUp(draws);
            }

            @Override
            public long step(long tick, Ports ports) {
                long wakeTick = phy.step(tick, ports);
                RecordedEdge change = RecordedEdge.of(tick, phy, ports, wakeTick);
                if (change.differsFrom(last)) {
                    append("edge " + node + " " + tick + " in:" + change.inputs() + " out:"
                            + HexFormat.of().formatHex(change.status().bytes()) + (change.busy() ? " busy" : " rest"));
                }
                last = change;
                show(change.status(), ports);
                busy = change.busy();
                return wakeTick;
            }

            @Override
            public Optional<BrokenRule> brokenRule() {
                return phy.brokenRule();
            }
        };
    }

    private void append(String lines) {
        try {
            out.write((lines + "\n").getBytes(UTF_8));
        } catch (IOException e) {
            throw RigFault.of("the capture", "cannot be written: " + e.getMessage());
        }
    }
}
