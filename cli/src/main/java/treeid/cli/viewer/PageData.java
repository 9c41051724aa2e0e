package treeid.cli.viewer;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import treeid.phy.ArbitrationStatus;
import treeid.phy.Coin;
import treeid.phy.PhyState;
import treeid.phy.Ports;
import treeid.phy.Time;
import treeid.phy.bus.Bus;
import treeid.phy.bus.Link;
import treeid.phy.engine.Snapshot;
import treeid.phy.internal.Words;
import treeid.phy.trace.internal.LineNames;

/** A recording as the JSON that {@code run.js} reads. Times are nanoseconds. */
final class PageData {
    private final JsonGenerator json;

    /** A run repeats few port settings many times, so each is written once and then named by its number. */
    private final Map<List<String>, Integer> ports = new LinkedHashMap<>();

    private PageData(JsonGenerator json) {
        this.json = json;
    }

    /** Safe inside a script element: it holds no {@code <}. */
    static String json(Bus bus, Account account, List<NarratedEdge> changes, Time end, boolean cut) throws IOException {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = new JsonFactory().createGenerator(text)) {
            PageData data = new PageData(json);
            json.writeStartObject();
            json.writeNumberField("endNs", end.nanos());
            json.writeBooleanField("cut", cut);
            data.bus(bus);
            data.account(bus, account, end);
            data.changes(changes);
            data.tables();
            json.writeEndObject();
        }
        return text.toString().replace("<", "\\u003c");
    }

    private void bus(Bus bus) throws IOException {
        json.writeArrayFieldStart("names");
        for (int node = 0; node < bus.size(); node++) json.writeString(Words.printable(bus.name(node)));
        json.writeEndArray();
        json.writeArrayFieldStart("cables");
        for (Link cable : bus.cables()) {
            row(
                    cable.node(),
                    cable.port(),
                    cable.peer(),
                    cable.peerPort(),
                    cable.delay().nanos());
        }
        json.writeEndArray();
    }

    private void account(Bus bus, Account account, Time end) throws IOException {
        json.writeArrayFieldStart("warnings");
        for (String warning : account.warnings()) json.writeString(Words.printable(warning));
        json.writeEndArray();
        json.writeArrayFieldStart("generations");
        for (Account.Told generation : account.generations()) {
            if (generation.start().compareTo(end) > 0) break;
            json.writeStartObject();
            json.writeNumberField("ns", generation.start().nanos());
            json.writeStringField("opening", Words.printable(generation.opening()));
            json.writeStringField("outcome", Words.printable(generation.outcome()));
            json.writeFieldName("cables");
            row(CableMark.of(bus, generation.parts()).stream().map(Words::word).toArray());
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private void changes(List<NarratedEdge> changes) throws IOException {
        BitSet seen = new BitSet();
        json.writeArrayFieldStart("initial");
        for (NarratedEdge change : changes) {
            if (!seen.get(change.before().node())) frame(change.before(), "");
            seen.set(change.before().node());
        }
        json.writeEndArray();
        json.writeArrayFieldStart("frames");
        for (NarratedEdge change : changes) frame(change.after(), change.sentence());
        json.writeEndArray();
    }

    private void frame(Snapshot node, String sentence) throws IOException {
        List<Object> cells = new ArrayList<>(List.of(
                node.time().nanos(),
                node.node(),
                node.state().code(),
                node.loop(),
                node.lastCoin().map(Coin::word).orElse(""),
                node.phyId().orElse(-1),
                Words.printable(sentence),
                node.arbitration().map(ArbitrationStatus::gapCount).orElse(-1),
                node.arbitration().map(ArbitrationStatus::rootHoldOff).orElse(false)));
        for (int port = 0; port < node.portCount(); port++) {
            List<String> setting = List.of(
                    node.connected(port) ? node.role(port).name() : "UNPLUGGED",
                    signal(node.transmitted(port), LineNames.driven(node, port)),
                    signal(node.received(port), LineNames.sensed(node, port)));
            cells.add(ports.computeIfAbsent(setting, key -> ports.size()));
        }
        row(cells.toArray());
    }

    /** A packet hides the line state. A self-ID quadlet begins with a one, and a configuration quadlet with a zero. */
    private static String signal(long packet, String lineState) {
        if (packet == Ports.NO_PACKET) return lineState;
        return packet < 0 ? "SELF_ID_PACKET" : "CONFIG_PACKET";
    }

    private void tables() throws IOException {
        json.writeArrayFieldStart("ports");
        for (List<String> setting : ports.keySet()) row(setting.toArray());
        json.writeEndArray();
        json.writeObjectFieldStart("states");
        for (PhyState state : PhyState.values()) json.writeStringField(state.code(), state.title());
        json.writeEndObject();
    }

    private void row(Object... cells) throws IOException {
        json.writeStartArray();
        for (Object cell : cells) json.writeObject(cell);
        json.writeEndArray();
    }
}
