package treeid.phy.dot;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.regex.Pattern;
import treeid.phy.Length;
import treeid.phy.Time;
import treeid.phy.bus.BackoffRule;
import treeid.phy.bus.Bus;
import treeid.phy.bus.Cable;
import treeid.phy.bus.Link;
import treeid.phy.bus.Node;
import treeid.phy.bus.Setting;
import treeid.support.Words;

/** Writes a bus and its elected tree as DOT, which Graphviz draws and {@link DotReader} reads back. Each node states all that it takes from the bus's settings. */
public final class DotWriter {
    private static final Pattern PLAIN_NAME =
            Pattern.compile("(?!(?i:strict|graph|digraph|subgraph|node|edge)$)[A-Za-z_]\\w*");
    private static final long MILLIMETRE = 1000;
    private static final Length LONGEST_WRITTEN = Length.parse("1000km");

    /** Graphviz refuses a single string of more than 16 kB. */
    private static final int LONGEST_PIECE = 2000;

    private static final int LONGEST_LABEL = 80;

    private final Bus bus;
    private final IntUnaryOperator parentOf;
    private final Appendable out;

    /** Each node's port on its cable of the tree that leads up, or -1. */
    private final int[] parentPorts;

    private DotWriter(Bus bus, IntUnaryOperator parentOf, Appendable out) {
        this.bus = bus;
        this.parentOf = parentOf;
        this.out = out;
        parentPorts = new int[bus.size()];
        Arrays.setAll(parentPorts, this::findParentPort);
    }

    /**
     * Draws parents above their children, and dashes the cables that are not in the tree. A node with a child on every
     * cable is marked as root.
     *
     * @param parentOf each node's parent, or -1 for none
     */
    public static void write(Bus bus, IntUnaryOperator parentOf, Appendable out) throws IOException {
        DotWriter writer = new DotWriter(bus, parentOf, out);
        out.append(
                "graph bus {\n  ranksep=0.8;\n  node [shape=plain, fontname=Helvetica];\n  edge [fontname=Helvetica, fontsize=10];\n");
        for (int node = 0; node < bus.size(); node++) writer.node(node);
        for (int i = 0; i < bus.cables().size(); i++)
            writer.cable(bus.cables().get(i), bus.topology().cables().get(i));
        out.append("}\n");
    }

    private int findParentPort(int node) {
        int parent = parentOf.applyAsInt(node);
        // Two nodes in contention each take the other for parent; neither has one yet.
        if (parent < 0 || parentOf.applyAsInt(parent) == node) return -1;
        for (Link link : bus.links(node)) {
            if (link.peer() == parent) return link.port();
        }
        return -1;
    }

    private boolean leadsUp(Link link) {
        return parentPorts[link.node()] == link.port();
    }

    private void node(int index) throws IOException {
        Node node = bus.nodes().get(index).standalone();
        // The file may be read from any folder.
        if (node.get(Setting.BACKOFF) instanceof BackoffRule.JavaFile rule)
            node = node.with(
                    Setting.BACKOFF, new BackoffRule.JavaFile(rule.path().toAbsolutePath()));
        List<String> list = new ArrayList<>();
        for (Setting.Value<?> value : node.stated()) list.add(attribute(value.setting(), value.text()));
        list.add("label=<" + label(index) + ">");
        out.append("  " + id(node.name()) + " [" + String.join(", ", list) + "];\n");
    }

    static String attribute(Setting<?> setting, String text) {
        return setting + "=" + (text.matches("\\d{1,9}") ? text : id(text));
    }

    /** A table with a cell for each port, since Graphviz warns of ports that a node's label does not declare. */
    private String label(int node) {
        List<Link> links = bus.links(node);
        boolean root = links.stream().allMatch(link -> leadsUp(link.reversed()));
        List<Link> below = links.stream().filter(link -> !leadsUp(link)).toList();
        String span = " colspan=\"" + Math.max(1, below.size()) + "\"";
        StringBuilder table = new StringBuilder("<table border=\"0\" cellborder=\"1\" cellspacing=\"0\"");
        table.append(root ? " bgcolor=\"gold\">" : ">");
        if (parentPorts[node] >= 0)
            table.append("<tr>").append(portCell(parentPorts[node], span)).append("</tr>");
        table.append("<tr><td cellpadding=\"6\"").append(span).append('>').append(html(bus.name(node)));
        table.append(root ? "<br/><b>root</b>" : "").append("</td></tr>");
        if (!below.isEmpty()) {
            table.append("<tr>");
            for (Link link : below) table.append(portCell(link.port(), ""));
            table.append("</tr>");
        }
        return table.append("</table>").toString();
    }

    private static String portCell(int port, String span) {
        return "<td port=\"" + port + "\"" + span + "><font point-size=\"9\">" + port + "</font></td>";
    }

    private void cable(Link cable, Cable described) throws IOException {
        Link down = leadsUp(cable) ? cable.reversed() : cable;
        boolean inTree = leadsUp(down.reversed());
        out.append("  " + id(bus.name(down.node())) + ":" + down.port() + ":s -- ");
        out.append(
                id(bus.name(down.peer())) + ":" + down.peerPort() + (inTree ? ":n [" : " [") + extent(cable.delay()));
        for (Setting.Value<?> value :
                described.without(Setting.LENGTH).without(Setting.DELAY).stated())
            out.append(", ").append(attribute(value.setting(), value.text()));
        if (!inTree) {
            out.append(", style=dashed");
            // Graphviz must not rank nodes by this cable, or it could lift a child above its parent.
            if (parentPorts[cable.node()] >= 0 || parentPorts[cable.peer()] >= 0) out.append(", constraint=false");
        }
        out.append("];\n");
    }

    private static String extent(Time delay) {
        Length length = Length.of(delay);
        boolean exact = length.micrometres() % MILLIMETRE == 0
                && length.micrometres() <= LONGEST_WRITTEN.micrometres()
                && length.delay().equals(delay);
        return exact ? "length=\"" + length.metres().toPlainString() + "m\"" : "delay=\"" + delay.exact() + "\"";
    }

    static String id(String name) {
        if (name.length() <= LONGEST_PIECE && PLAIN_NAME.matcher(name).matches()) return name;
        StringBuilder id = new StringBuilder("\"");
        int pieceStart = 0;
        for (int i = 0; i < name.length(); i++) {
            char c = name.charAt(i);
            // An unbroken CRLF would read back as one line end.
            boolean crlf = c == '\n' && i > 0 && name.charAt(i - 1) == '\r';
            if (crlf || (i - pieceStart >= LONGEST_PIECE && !Character.isLowSurrogate(c))) {
                id.append("\" + \"");
                pieceStart = i;
            }
            if (c == '"' || c == '\\') id.append('\\');
            id.append(c);
        }
        return id.append('"').toString();
    }

    private static String html(String name) {
        String text = Words.printable(name);
        if (text.codePointCount(0, text.length()) > LONGEST_LABEL) {
            text = text.substring(0, text.offsetByCodePoints(0, LONGEST_LABEL)) + "...";
        }
        return Words.inMarkup(text).replace("]", "&#93;").replace("\\", "\\\\");
    }
}
