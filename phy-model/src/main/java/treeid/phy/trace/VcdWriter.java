package treeid.phy.trace;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import treeid.phy.ArbitrationStatus;
import treeid.phy.Coin;
import treeid.phy.Level;
import treeid.phy.PhyState;
import treeid.phy.Ports;
import treeid.phy.Time;
import treeid.phy.bus.Bus;
import treeid.phy.bus.Link;
import treeid.phy.bus.NodeSettings;
import treeid.phy.engine.BusListener;
import treeid.phy.engine.Snapshot;
import treeid.support.InputException;

/**
 * Writes one trial as a value change dump for GTKWave, Surfer and sigrok, with a scope for each node and port. Sensed values
 * are those that the state machine sees, after the synchroniser. A fault of the output is an
 * {@link UncheckedIOException}. Ref: IEEE 1364, with GTKWave's string variables.
 */
public final class VcdWriter implements BusListener {
    private record Variable(String code, boolean text, Function<Snapshot, Object> value) {
        String change(Object to) {
            return text ? "s" + to + " " + code + "\n" : to + code + "\n";
        }
    }

    private static final List<String> UNITS = List.of("fs", "ps", "ns", "us", "ms", "s");

    private final Appendable out;
    private final long stepFs;
    private final boolean qualifiedNames;
    private final List<List<Variable>> variablesByNode = new ArrayList<>();

    private int declared;
    private long nowSteps;

    /** Writes the header and the values at power-up. It has no date, so that one trial always gives the same bytes. */
    public VcdWriter(Bus bus, Appendable out) {
        this(bus, new Time(1), false, out);
    }

    /**
     * Times are rounded down to the timescale, so a reader sees only the last of the changes within one step. Each
     * name repeats its scopes, as in {@code n0_port0_tx}, since sigrok ignores scopes.
     *
     * @throws InputException unless the timescale is 1, 10 or 100 of a unit
     */
    public VcdWriter(Bus bus, Time timescale, Appendable out) {
        this(bus, timescale, true, out);
    }

    private VcdWriter(Bus bus, Time timescale, boolean qualifiedNames, Appendable out) {
        this.out = out;
        this.qualifiedNames = qualifiedNames;

        stepFs = checkTimescale(timescale).femtos();
        int zeros = Long.toString(stepFs).length() - 1;
        write("$version treeid $end\n$timescale 1" + "0".repeat(zeros % 3) + " " + UNITS.get(zeros / 3)
                + " $end\n$scope module bus $end\n");
        List<String> scopes = VcdNames.scopes(bus.names(node -> true));
        for (int node = 0; node < bus.size(); node++) declareNode(scopes.get(node), bus, node);
        write("$upscope $end\n$enddefinitions $end\n#0\n$dumpvars\n");
        for (NodeSettings node : bus.nodes()) {
            Snapshot idle = Snapshot.atPowerUp(node, PhyState.A0_IDLE);
            for (Variable variable : variablesByNode.get(node.index()))
                write(variable.change(variable.value().apply(idle)));
        }
        write("$end\n");
    }

    /** Returns the timescale, or throws an {@link InputException} if the format does not have it. */
    public static Time checkTimescale(Time timescale) {
        if (Long.toString(timescale.femtos()).matches("10{0,17}")) return timescale;
        throw new InputException("a timescale is 1, 10 or 100 of a unit, such as 1ns, and not " + timescale.exact());
    }

    @Override
    public void changed(Snapshot before, Snapshot after) {
        for (Variable variable : variablesByNode.get(after.node())) {
            Object value = variable.value().apply(after);
            if (value.equals(variable.value().apply(before))) continue;
            advance(after.time());
            write(variable.change(value));
        }
    }

    /** Extends the dump to the end of the run. The output is neither flushed nor closed. */
    public void finish(Time end) {
        advance(end);
    }

    private void declareNode(String scope, Bus bus, int index) {
        NodeSettings settings = bus.nodes().get(index);
        ArbitrationStatus first =
                new ArbitrationStatus(settings.chip().gapCount(), settings.forceRoot(), ArbitrationStatus.Gap.NONE);
        variablesByNode.add(new ArrayList<>());
        String prefix = qualifiedNames ? scope + "_" : "";
        write("$scope module " + scope + " $end\n");
        text(prefix + "state", Snapshot::state);
        text(prefix + "coin", node -> node.lastCoin().map(Coin::word).orElse("none"));
        wire(prefix + "loop", node -> node.loop() ? 1 : 0);
        text(prefix + "phy_id", node -> node.phyId().isPresent() ? node.phyId().getAsInt() : "none");
        text(prefix + "gap_count", node -> node.arbitration().orElse(first).gapCount());
        text(prefix + "gap", node -> node.arbitration().orElse(first).gap());
        wire(prefix + "root_hold_off", node -> node.arbitration().orElse(first).rootHoldOff() ? 1 : 0);
        for (Link link : bus.links(index))
            declarePort(qualifiedNames ? scope + "_port" + link.port() + "_" : "", link.port());
        write("$upscope $end\n");
    }

    private void declarePort(String prefix, int port) {
        write("$scope module port" + port + " $end\n");
        wire(prefix + "tx_tpa", node -> level(node.port(port).driven().tpa()));
        wire(prefix + "tx_tpb", node -> level(node.port(port).driven().tpb()));
        wire(prefix + "rx_tpa", node -> level(node.port(port).sensed().tpa()));
        wire(prefix + "rx_tpb", node -> level(node.port(port).sensed().tpb()));
        text(prefix + "tx", node -> LineNames.driven(node, port));
        text(prefix + "rx", node -> LineNames.sensed(node, port));
        text(prefix + "packet", node -> packet(node.port(port)));
        text(prefix + "role", node -> node.port(port).role());
        write("$upscope $end\n");
    }

    private static String packet(Snapshot.Port port) {
        long packet = port.transmitted() | port.received();
        return packet == Ports.NO_PACKET ? "none" : LineNames.quadlet(packet);
    }

    private static char level(Level level) {
        return Character.toLowerCase(level.symbol());
    }

    private void text(String name, Function<Snapshot, Object> value) {
        declare(name, true, value);
    }

    private void wire(String name, Function<Snapshot, Object> value) {
        declare(name, false, value);
    }

    private void declare(String name, boolean text, Function<Snapshot, Object> value) {
        Variable variable = new Variable(VcdNames.code(declared++), text, value);
        variablesByNode.get(variablesByNode.size() - 1).add(variable);
        write("$var " + (text ? "string" : "wire") + " 1 " + variable.code() + " " + name + " $end\n");
    }

    private void advance(Time time) {
        long steps = time.femtos() / stepFs;
        if (steps <= nowSteps) return;
        nowSteps = steps;
        write("#" + steps + "\n");
    }

    private void write(String text) {
        try {
            out.append(text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
