package treeid.serial;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.net.URLEncoder;
import java.util.HexFormat;
import java.util.Optional;
import java.util.SortedMap;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import treeid.phy.BrokenRule;
import treeid.phy.Phy;
import treeid.phy.Ports;
import treeid.phy.TrialDraws;
import treeid.phy.dot.BusText;
import treeid.serial.protocol.RecordedEdge;
import treeid.serial.protocol.ReportedPhy;
import treeid.serial.protocol.RigFault;
import treeid.tree.BringUp;

/** Writes a capture as a run goes, a line at a time, so that it is valid wherever it stops. */
final class CaptureWriter {

    private final OutputStream out;

    /**
     * @param out should not buffer, and stays the caller's to close
     * @param rigs the name of the rig in each recorded node
     */
    CaptureWriter(OutputStream out, String label, BringUp run, SortedMap<Integer, String> rigs) {
        this.out = out;
        StringJoiner head = new StringJoiner("\n");
        head.add(CaptureReader.MAGIC + CaptureReader.FORMAT).add("label " + escaped(label));
        CaptureOptions.of(run, rigs.keySet()).forEach(option -> head.add("option " + escaped(option)));
        for (String line : BusText.of(run.bus().topology()).split("\n", -1)) head.add("bus " + escaped(line));
        rigs.forEach((node, rig) -> head.add("rig " + node + " " + escaped(rig)));
        append(head + "\nstart");
    }

    /** The reader strips each line, since editors pad them, so white space at the end is escaped too. */
    private static String escaped(String text) {
        return Pattern.compile("[%+\\r\\n]|\\p{javaWhitespace}\\z")
                .matcher(text)
                .replaceAll(found -> URLEncoder.encode(found.group(), UTF_8));
    }

    /** The same PHY, with all that it hears and does written down. It serves one trial. */
    Phy watch(int node, Phy phy) {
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

    /** Says that the run came to its end. */
    void finish() {
        append("end");
    }

    private void append(String lines) {
        try {
            out.write((lines + "\n").getBytes(UTF_8));
        } catch (IOException e) {
            throw RigFault.of("the capture", "cannot be written: " + e.getMessage());
        }
    }
}
