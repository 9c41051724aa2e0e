package treeid.contention.sweep;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import treeid.phy.InputException;
import treeid.phy.bus.BackoffRule;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Cable;
import treeid.phy.bus.Node;
import treeid.phy.bus.Topology;
import treeid.phy.bus.internal.Attributes;

/** The bus within a {@link ChunkCodec}'s bytes: its graph, and each stated attribute as text. */
final class BusCodec {
    private BusCodec() {}

    static void write(Topology topology, DataOutput out) throws IOException {
        out.writeInt(topology.nodes().size());
        for (Node node : topology.nodes()) {
            node.backoff().ifPresent(BusCodec::refuseCode);
            write(node.name(), out);
            write(Attributes.stated(node, Attributes.OF_NODES), out);
        }
        out.writeBoolean(topology.isAnyTree());
        out.writeInt(topology.cables().size());
        for (Cable cable : topology.cables()) {
            for (Cable.End end : List.of(cable.from(), cable.to())) {
                out.writeInt(end.node());
                out.writeInt(end.port());
            }
            write(Attributes.stated(cable, Attributes.OF_CABLES), out);
        }
    }

    static Topology readTopology(DataInput in) throws IOException {
        List<Node> nodes = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--)
            nodes.add(Attributes.set(Node.named(readText(in)), readStated(in), Attributes.OF_NODES)
                    .build());
        boolean anyTree = in.readBoolean();
        List<Cable> cables = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            Cable.Builder cable =
                    Cable.between(new Cable.End(in.readInt(), in.readInt()), new Cable.End(in.readInt(), in.readInt()));
            cables.add(
                    Attributes.set(cable, readStated(in), Attributes.OF_CABLES).build());
        }
        return anyTree ? Topology.anyTree(nodes) : Topology.of(nodes, cables);
    }

    static void write(BusSettings bus, DataOutput out) throws IOException {
        refuseCode(bus.backoff());
        write(Attributes.stated(bus, Attributes.OF_BUS), out);
    }

    static BusSettings readSettings(DataInput in) throws IOException {
        return Attributes.set(BusSettings.builder(), readStated(in), Attributes.OF_BUS)
                .build();
    }

    private static void refuseCode(BackoffRule rule) {
        if (rule instanceof BackoffRule.JavaFile)
            throw new InputException("the back-off rule in " + rule + " is code, and cannot leave this process");
    }

    private static void write(List<Map.Entry<String, String>> stated, DataOutput out) throws IOException {
        out.writeInt(stated.size());
        for (Map.Entry<String, String> entry : stated) {
            out.writeUTF(entry.getKey());
            write(entry.getValue(), out);
        }
    }

    private static List<Map.Entry<String, String>> readStated(DataInput in) throws IOException {
        List<Map.Entry<String, String>> stated = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) stated.add(Map.entry(in.readUTF(), readText(in)));
        return stated;
    }

    /** Users' text may be longer than {@code writeUTF} allows. */
    static void write(String text, DataOutput out) throws IOException {
        out.writeInt(text.length());
        out.writeChars(text);
    }

    static String readText(DataInput in) throws IOException {
        StringBuilder text = new StringBuilder();
        for (int left = in.readInt(); left > 0; left--) text.append(in.readChar());
        return text.toString();
    }
}
