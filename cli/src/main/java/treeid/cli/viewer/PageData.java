package treeid.cli.viewer;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import treeid.cli.shell.Fields;
import treeid.cli.shell.Json;
import treeid.phy.ArbitrationStatus;
import treeid.phy.Coin;
import treeid.phy.PhyState;
import treeid.phy.Ports;
import treeid.phy.Time;
import treeid.phy.bus.Bus;
import treeid.phy.bus.Link;
import treeid.phy.engine.Snapshot;
import treeid.phy.trace.LineNames;
import treeid.support.Words;

/** A recording as the JSON that {@code run.js} reads. Times are nanoseconds. */
final class PageData {
    /** One clock edge of one node, with its sentence, which is empty if the edge is not worth a step. */
    record NarratedEdge(Snapshot before, Snapshot after, String sentence) {}

    /** A run repeats few port settings many times, so each is written once and then named by its number. */
    private final Map<List<String>, Integer> ports = new LinkedHashMap<>();

    /** The gap count and the root hold-off bit change only between generations, so a run with one does not show them. */
    private final boolean showsArbitration;

    private PageData(boolean showsArbitration) {
        this.showsArbitration = showsArbitration;
    }

    /** Safe inside a script element: it holds no {@code <}. */
    static String json(Bus bus, RunSummary account, List<NarratedEdge> changes, Time end, boolean cut)
            throws IOException {
        PageData data = new PageData(account.generations().size() > 1);
        Map<Integer, List<Object>> initial = new LinkedHashMap<>();
        for (NarratedEdge change : changes)
            initial.computeIfAbsent(change.before().node(), node -> data.frame(change.before(), change.before(), ""));
        List<List<Object>> frames = new ArrayList<>();
        for (NarratedEdge change : changes) frames.add(data.frame(change.before(), change.after(), change.sentence()));
        List<List<Object>> cables = new ArrayList<>();
        for (Link cable : bus.cables())
            cables.add(List.of(cable.node(), cable.port(), cable.peer(), cable.peerPort(), cable.delay()));
        List<RunSummary.GenerationSummary> shown = new ArrayList<>(account.generations());
        shown.removeIf(generation -> generation.start().compareTo(end) > 0);
        Fields states = new Fields();
        for (PhyState state : PhyState.values()) states.put(state.code(), state.title());
        Fields page = new Fields()
                .put("endNs", end)
                .put("cut", cut)
                .put("stuck", account.stuck() && !cut)
                .put("names", printable(bus.names(node -> true)))
                .put("cables", cables)
                .put("warnings", printable(account.warnings()))
                .putEach("generations", shown, generation -> fields(bus, generation))
                .put("initial", initial.values())
                .put("frames", frames)
                .put("ports", data.ports.keySet())
                .put("states", states);
        return Json.compact(page).replace("<", "\\u003c");
    }

    private static List<String> printable(List<String> texts) {
        return texts.stream().map(Words::printable).toList();
    }

    private static Fields fields(Bus bus, RunSummary.GenerationSummary generation) {
        return new Fields()
                .put("ns", generation.start())
                .put("opening", Words.printable(generation.opening()))
                .put("outcome", Words.printable(generation.outcome()))
                .put("cables", CableMark.of(bus, generation.parts()));
    }

    /** A port's sensed state is the one that the node acted on: the new one heard, against its own old drive. */
    private List<Object> frame(Snapshot before, Snapshot node, String sentence) {
        Optional<ArbitrationStatus> arbitration = node.arbitration().filter(status -> showsArbitration);
        List<Object> cells = new ArrayList<>(List.of(
                node.time(),
                node.node(),
                node.state().code(),
                node.loop(),
                node.lastCoin().map(Coin::word).orElse(""),
                node.phyId().orElse(-1),
                Words.printable(sentence),
                arbitration.map(ArbitrationStatus::gapCount).orElse(-1),
                arbitration.map(ArbitrationStatus::rootHoldOff).orElse(false)));
        for (int port = 0; port < node.portCount(); port++) {
            List<String> setting = List.of(
                    node.port(port).connected() ? node.port(port).role().name() : "UNPLUGGED",
                    signal(node.port(port).transmitted(), LineNames.driven(node, port)),
                    signal(node.port(port).received(), LineNames.sensed(before, node, port)));
            cells.add(ports.computeIfAbsent(setting, key -> ports.size()));
        }
        return cells;
    }

    /** A packet hides the line state. A self-ID quadlet begins with a one, and a configuration quadlet with a zero. */
    private static String signal(long packet, String lineState) {
        if (packet == Ports.NO_PACKET) return lineState;
        return packet < 0 ? "SELF_ID_PACKET" : "CONFIG_PACKET";
    }
}
