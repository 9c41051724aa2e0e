package treeid.diagnostics.log;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import treeid.phy.bus.Chip;
import treeid.support.Words;
import treeid.tree.selfid.SelfId;

/** The nodes that gscanbus describes in words, one window for each and in any order. Their packets are rebuilt. */
final class GscanbusReport {
    private static final String KEYWORD = "physical id:";

    private static final Pattern FIELD = Pattern.compile(
            "(physical id|link active|gap count|phy speed|phy delay|irm capable|power class|port \\d{1,2}|init\\. reset): (.{1,40})");
    private static final Pattern NUMBER = Pattern.compile("(?:6[0-3]|[1-5]?\\d)\\b");

    private static final Map<String, Chip.Speed> SPEEDS =
            Map.of("s100", Chip.Speed.S100, "s200", Chip.Speed.S200, "s400", Chip.Speed.S400);

    private static final Map<String, SelfId.Port> PORTS = Map.of(
            "connected to parent node", SelfId.Port.PARENT,
            "connected to child node", SelfId.Port.CHILD,
            "not connected", SelfId.Port.UNCONNECTED);

    /** In the order of the packet's codes. */
    private static final List<String> POWER_CLASSES =
            List.of("none", "+15w", "+30w", "+45w", "-1w", "-3w", "-6w", "-10w");

    private final BiConsumer<LogEntry, Long> sink;
    private final Map<String, String> fields = new HashMap<>();
    private final SortedMap<Integer, SelfId> nodes = new TreeMap<>();
    private long firstLine;

    GscanbusReport(BiConsumer<LogEntry, Long> sink) {
        this.sink = sink;
    }

    /** Returns whether the line belongs to a node's description. */
    boolean offer(String text, long line) {
        if (text.startsWith(KEYWORD)) fields.clear();
        else if (fields.isEmpty()) return false;
        Matcher field = FIELD.matcher(text);
        if (!field.matches()) {
            fields.clear();
            return false;
        }
        if (fields.isEmpty() && nodes.isEmpty()) firstLine = line;
        fields.put(field.group(1), field.group(2));
        if (field.group(1).equals("init. reset")) {
            node().ifPresent(node -> add(node, line));
            fields.clear();
        }
        return true;
    }

    private void add(SelfId node, long line) {
        SelfId known = nodes.get(node.phyId());
        if (known != null && !known.quadlets().equals(node.quadlets())) {
            flush();
            firstLine = line;
        }
        nodes.put(node.phyId(), node);
    }

    private Optional<SelfId> node() {
        Matcher id = NUMBER.matcher(field("physical id"));
        Matcher gap = NUMBER.matcher(field("gap count"));
        int power = POWER_CLASSES.indexOf(field("power class"));
        if (!id.lookingAt() || !gap.lookingAt() || power < 0) return Optional.empty();

        Chip.Speed speed = SPEEDS.getOrDefault(field("phy speed"), Chip.Speed.BETA);
        boolean link = field("link active").equals("yes");
        boolean contender = field("irm capable").equals("yes");
        Chip chip = new Chip(speed, link, contender, power, Integer.parseInt(gap.group()), 0, 0, 0);
        List<SelfId.Port> ports = new ArrayList<>();
        for (int port = 0; port < Chip.MAX_PORTS; port++)
            ports.add(PORTS.getOrDefault(field("port " + port), SelfId.Port.ABSENT));
        while (ports.size() > 1 && ports.get(ports.size() - 1) == SelfId.Port.ABSENT) ports.remove(ports.size() - 1);
        return Optional.of(new SelfId(
                Integer.parseInt(id.group()), chip, field("init. reset").equals("yes"), ports));
    }

    private String field(String name) {
        return fields.getOrDefault(name, "");
    }

    /** People paste only some of the windows, so a missing node is no fault of the bus. */
    void flush() {
        if (nodes.isEmpty()) return;
        List<Integer> quadlets = nodes.values().stream()
                .flatMap(node -> node.quadlets().stream())
                .toList();
        if (TreeBuilder.makesTree(quadlets)) {
            sink.accept(new LogEntry.Boundary(quadlets.size(), -1, false), firstLine);
            quadlets.forEach(quadlet -> sink.accept(LogEntry.Packet.checked(quadlet), firstLine));
        } else {
            String doubt = "the report of gscanbus describes " + Words.count(nodes.size(), "node")
                    + ", not a whole bus; it needs the window of every node";
            sink.accept(Symptom.DOUBT.saying(doubt), firstLine);
        }
        nodes.clear();
    }
}
