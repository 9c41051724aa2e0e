package treeid.cli.viewer;

import java.io.IOException;
import java.math.BigDecimal;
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
import treeid.phy.engine.Snapshot;
import treeid.phy.trace.LineNames;
import treeid.support.Words;

/** A recording as the JSON that {@code run.js} reads. Times are nanoseconds. */
final class PageData {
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
        changes.forEach(change -> initial.computeIfAbsent(
                change.before().node(), node -> data.frame(change.before(), change.before(), "")));
        Fields states = new Fields();
        for (PhyState state : PhyState.values()) states.put(state.code(), state.title());
        Fields page = new Fields()
                .put("endNs", end)
                .put("cut", cut)
                .put("stuck", account.stuck() && !cut)
                .put(
                        "names",
                        bus.nodes().stream()
                                .map(node -> Words.printable(node.name()))
                                .toList())
                .put(
                        "cables",
                        bus.cables().stream()
                                .map(cable -> List.of(
                                        cable.node(),
                                        cable.port(),
                                        cable.peer(),
                                        cable.peerPort(),
                                        cable.delay().nanos()))
                                .toList())
                .put(
                        "warnings",
                        account.warnings().stream().map(Words::printable).toList())
                .put(
                        "generations",
                        account.generations().stream()
                                .filter(generation -> generation.start().compareTo(end) <= 0)
                                .map(generation -> fields(bus, generation))
                                .toList())
                .put("initial", initial.values())
                .put(
                        "frames",
                        changes.stream()
                                .map(change -> data.frame(change.before(), change.after(), change.sentence()))
                                .toList())
                .put("ports", data.ports.keySet())
                .put("states", states);
        return Json.compact(page).replace("<", "\\u003c");
    }

    private static Fields fields(Bus bus, RunSummary.GenerationSummary generation) {
        return new Fields()
                .put("ns", generation.start())
                .put("opening", Words.printable(generation.opening()))
                .put("outcome", Words.printable(generation.outcome()))
                .put(
                        "cables",
                        CableMark.of(bus, generation.parts()).stream()
                                .map(Words::word)
                                .toList());
    }

    /** A port's sensed state is the one that the node acted on: the new one heard, against its own old drive. */
    private List<Object> frame(Snapshot before, Snapshot node, String sentence) {
        Optional<ArbitrationStatus> arbitration = node.arbitration().filter(status -> showsArbitration);
        List<Object> cells = new ArrayList<>(List.of(
                BigDecimal.valueOf(node.time().femtos(), 6),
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
