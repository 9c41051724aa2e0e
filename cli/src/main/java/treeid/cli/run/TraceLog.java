package treeid.cli.run;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.IntFunction;
import treeid.cli.shell.Style;
import treeid.cli.shell.Terminal;
import treeid.cli.shell.Text;
import treeid.phy.ArbitrationStatus;
import treeid.phy.ArbitrationStatus.Gap;
import treeid.phy.PhyState;
import treeid.phy.PortRole;
import treeid.phy.Ports;
import treeid.phy.bus.Bus;
import treeid.phy.engine.BusListener;
import treeid.phy.engine.Snapshot;
import treeid.phy.engine.Snapshot.Port;
import treeid.phy.trace.LineNames;
import treeid.support.Numbers;
import treeid.support.Words;

/** Tells a run as it happens, a line for each clock edge at which a node changed. */
final class TraceLog implements BusListener {
    private static final int TIME_WIDTH = 13;
    private static final int WIDEST_NAME = 24;

    private final Bus bus;
    private final Terminal terminal;
    private final int nameWidth;

    TraceLog(Bus bus, Terminal terminal) {
        this.bus = bus;
        this.terminal = terminal;
        nameWidth = Math.min(
                WIDEST_NAME,
                bus.nodes().stream().mapToInt(node -> Text.width(node.name())).reduce(4, Math::max));
        terminal.line(Style.STRONG, line("time (ns)", "node", "state", "event"));
    }

    @Override
    public void changed(Snapshot before, Snapshot after) {
        List<String> events = new ArrayList<>();
        Edge edge = new Edge(before, after, events);
        edge.addPorts(Port::heard, port -> "senses " + LineNames.sensed(before, after, port));
        for (int port = 0; port < after.portCount(); port++) {
            if (after.port(port).connected() != before.port(port).connected())
                events.add("p" + port + (after.port(port).connected() ? " is plugged in" : " is unplugged"));
        }
        edge.addPorts(
                Port::received, port -> packet("receives", after.port(port).received()));
        if (after.loop() && !before.loop()) events.add("CONFIG_TIMEOUT sets the Loop flag");
        if (after.state() != before.state()) events.add(entry(after));
        edge.addPorts(Port::role, port -> role(after.port(port).role()));
        edge.addPorts(Port::driven, port -> "drives " + LineNames.driven(after, port));
        edge.addPorts(
                Port::transmitted, port -> packet("sends", after.port(port).transmitted()));
        if (before.arbitration().isPresent() && after.arbitration().isPresent())
            addArbitration(
                    events, before.arbitration().get(), after.arbitration().get());
        if (events.isEmpty()) return;
        String time = Numbers.fixed(after.time().nanos(), 3);
        terminal.line(line(time, bus.name(after.node()), after.state().code(), String.join("; ", events)));
    }

    private static void addArbitration(List<String> events, ArbitrationStatus before, ArbitrationStatus after) {
        if (after.gapCount() != before.gapCount()) events.add("takes gap count " + after.gapCount());
        if (after.rootHoldOff() != before.rootHoldOff())
            events.add((after.rootHoldOff() ? "sets" : "clears") + " its root hold-off bit");
        if (after.gap() != before.gap() && after.gap() != Gap.NONE)
            events.add(after.gap() == Gap.SUBACTION ? "sees a subaction gap" : "sees an arbitration reset gap");
    }

    private static String packet(String verb, long packet) {
        return packet == Ports.NO_PACKET ? "" : verb + " " + LineNames.quadlet(packet);
    }

    private static String role(PortRole role) {
        return role == PortRole.UNDECIDED ? "" : "is a " + Words.word(role) + " port";
    }

    private static String entry(Snapshot node) {
        String entered = "enters " + node.state().title();
        if (node.state() == PhyState.T3_ROOT_CONTENTION) {
            return entered
                    + node.lastCoin().map(coin -> ", throws " + coin.word()).orElse("");
        }
        if (node.state() == PhyState.S4_SELF_ID_TRANSMIT)
            return entered + " as ID " + node.phyId().orElseThrow();
        boolean root = node.state() == PhyState.T1_CHILD_HANDSHAKE
                && node.ports().stream().noneMatch(port -> port.role() == PortRole.PARENT);
        return root ? entered + " as root" : entered;
    }

    /** The events of one clock edge. */
    private record Edge(Snapshot before, Snapshot after, List<String> events) {
        /** Adds the news of the ports on which something changed, naming together those with the same news. */
        void addPorts(Function<Port, Object> what, IntFunction<String> news) {
            Map<String, StringJoiner> ports = new LinkedHashMap<>();
            for (int port = 0; port < after.portCount(); port++) {
                boolean changed = !what.apply(before.port(port)).equals(what.apply(after.port(port)));
                String told = changed && after.port(port).connected() ? news.apply(port) : "";
                if (!told.isEmpty())
                    ports.computeIfAbsent(told, key -> new StringJoiner(",")).add("p" + port);
            }
            ports.forEach((told, names) -> events.add(names + " " + told));
        }
    }

    private String line(String time, String node, String state, String event) {
        return Text.rightAligned(time, TIME_WIDTH) + "  " + Text.padded(node, nameWidth) + "  " + Text.padded(state, 5)
                + "  " + event;
    }
}
