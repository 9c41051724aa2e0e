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
    static String json(Bus bus, List<NarratedEdge> changes, Time end, boolean cut) throws IOException {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = new JsonFactory().createGenerator(text)) {
            PageData data = new PageData(json);
            json.writeStartObject();
            json.writeNumberField("endNs", end.nanos());
            json.writeBooleanField("cut", cut);
            data.bus(bus);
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
                Words.printable(sentence)));
        for (int port = 0; port < node.portCount(); port++) {
            List<String> setting = List.of(
                    node.connected(port) ? node.role(port).name() : "UNPLUGGED",
                    node.transmitted(port) == Ports.NO_PACKET ? LineNames.driven(node, port) : "PACKET");
            cells.add(ports.computeIfAbsent(setting, key -> ports.size()));
        }
        row(cells.toArray());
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
