package treeid.cli.viewer;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import treeid.phy.ArbitrationStatus;
import treeid.phy.Coin;
import treeid.phy.PhyState;
import treeid.phy.PortRole;
import treeid.phy.Ports;
import treeid.phy.Tx;
import treeid.phy.bus.Bus;
import treeid.phy.bus.Link;
import treeid.phy.engine.Snapshot;

/** Says in one plain sentence what a change means. What every node does alike is told for the first and the last. */
final class Narrator {
    private static final int MOST_NAMES = 3;

    private final Bus bus;
    private final PhyState[] states;

    // When each node last began to ask for a parent, and last saw a clash, counted in changes.
    private final long[] asked;
    private final long[] clashed;
    private long changes;

    Narrator(Bus bus) {
        asked = new long[bus.size()];
        clashed = new long[bus.size()];
        this.bus = bus;
        states = new PhyState[bus.size()];
        Arrays.fill(states, PhyState.A0_IDLE);
    }

    /** To be called for every change, in order. The sentence is empty if the change is not worth a step. */
    String tell(Snapshot before, Snapshot after) {
        states[after.node()] = after.state();
        changes++;
        if (!peers(after, port -> after.driven(port) == Tx.PARENT_NOTIFY && before.driven(port) != Tx.PARENT_NOTIFY)
                .isEmpty()) asked[after.node()] = changes;
        if (after.state() == PhyState.T3_ROOT_CONTENTION && before.state() != after.state())
            clashed[after.node()] = changes;
        String news = Stream.of(news(before, after), registers(before, after))
                .filter(clause -> !clause.isEmpty())
                .collect(Collectors.joining(", and "));
        return news.isEmpty() ? "" : bus.name(after.node()) + " " + news + ".";
    }

    private static String registers(Snapshot before, Snapshot after) {
        ArbitrationStatus old = before.arbitration().orElse(null);
        ArbitrationStatus now = after.arbitration().orElse(null);
        if (old == null || now == null) return "";
        if (old.gapCount() == now.gapCount() && old.rootHoldOff() == now.rootHoldOff()) return "";
        String values =
                "gap count " + now.gapCount() + " and its root hold-off bit " + (now.rootHoldOff() ? "set" : "clear");
        if (after.state() == PhyState.TX_TRANSMIT) return "now has " + values;
        boolean packet =
                IntStream.range(0, after.portCount()).anyMatch(port -> after.received(port) != Ports.NO_PACKET);
        return (packet ? "obeys a configuration packet, so it has " : "now has ") + values;
    }

    private String news(Snapshot before, Snapshot after) {
        String gained = peers(after, port -> after.connected(port) && !before.connected(port));
        if (!gained.isEmpty()) return "notices a new cable to " + gained;
        String lost = peers(after, port -> before.connected(port) && !after.connected(port));
        if (!lost.isEmpty()) return "notices that its cable to " + lost + " is unplugged";
        if (after.loop() && !before.loop()) {
            return "has waited too long for " + peers(after, PortRole.UNDECIDED) + ", and reports a loop";
        }
        if (after.state() != before.state()) return entry(before, after);
        String adopted =
                peers(after, port -> after.role(port) == PortRole.CHILD && before.role(port) != PortRole.CHILD);
        if (!adopted.isEmpty()) {
            String open = peers(after, PortRole.UNDECIDED);
            return "hears a parent notify from " + adopted + (open.isEmpty() ? "" : ", but nothing yet from " + open);
        }
        return sending(before, after);
    }

    private String entry(Snapshot before, Snapshot after) {
        String parent = peers(after, PortRole.PARENT);
        boolean contended = before.state() == PhyState.T3_ROOT_CONTENTION;
        return switch (after.state()) {
            case R0_RESET_START -> reset(before, after);
            case R1_RESET_WAIT ->
                count(PhyState.R1_RESET_WAIT) == 1 && count(PhyState.T0_TREE_ID_START) == 0
                        ? "ends its reset signal and waits for its cables to fall quiet"
                        : "";
            case T0_TREE_ID_START -> treeStart(after);
            case T1_CHILD_HANDSHAKE -> childHandshake(after, parent, contended);
            case T2_PARENT_HANDSHAKE ->
                contended ? "ends its wait, finds the line idle and asks " + parent + " again to be its parent" : "";
            case T3_ROOT_CONTENTION ->
                "finds that " + peers(before, PortRole.PARENT) + " is asking too: it backs off, and its coin picks the "
                        + after.lastCoin().map(Coin::word).orElse("next") + " wait";
            case S0_SELF_ID_START ->
                before.state() != PhyState.T2_PARENT_HANDSHAKE
                        ? ""
                        : parent.isEmpty()
                                ? "has finished tree identify as the root"
                                : "is accepted as a child of " + parent + ", and waits for self-ID";
            case S1_SELF_ID_GRANT -> grant(after);
            case S3_SEND_SPEED -> "hears that a child is identified, and the two exchange speeds";
            case A1_REQUEST ->
                peers(after, port -> after.role(port) == PortRole.CHILD && after.driven(port) == Tx.IDLE)
                                .isEmpty()
                        ? "asks " + parent + " for the bus"
                        : "passes a request for the bus on to " + parent;
            case A2_GRANT ->
                "grants the bus to "
                        + peers(after, port -> after.role(port) == PortRole.CHILD && after.driven(port) == Tx.GRANT);
            case TX_TRANSMIT -> "has the bus, and sends a prefix, which makes every other node listen";
            case A0_IDLE ->
                parent.isEmpty() && before.state() == PhyState.S4_SELF_ID_TRANSMIT
                        ? "has spoken last, as the root does, and self-ID is complete"
                        : "";
            default -> "";
        };
    }

    private String reset(Snapshot before, Snapshot after) {
        String source = peers(after, port -> after.heard(port) == Tx.BUS_RESET);
        long resetting = count(PhyState.R0_RESET_START);
        if (before.state() == PhyState.TX_TRANSMIT && source.isEmpty())
            return "starts a short reset, which makes every node forget the tree";
        if (before.state() == PhyState.R1_RESET_WAIT && after.arbitration().isPresent())
            return "finds " + source + " still resetting, so it starts a long reset";
        if (resetting == 1 && source.isEmpty()) {
            return (before.state() == PhyState.A0_IDLE ? "starts" : "gives up waiting and starts")
                    + " a bus reset, which makes every node forget the tree";
        }
        if (resetting == bus.size()) return "is the last to join the reset, and every node now holds the reset signal";
        return source.isEmpty() ? "" : "hears the reset from " + source + " and joins it";
    }

    private String treeStart(Snapshot node) {
        boolean last = count(PhyState.R0_RESET_START) + count(PhyState.R1_RESET_WAIT) == 0;
        if (node.arbitration()
                .map(ArbitrationStatus::rootHoldOff)
                .orElse(bus.nodes().get(node.node()).forceRoot()))
            return "has " + (node.arbitration().isPresent() ? "its root hold-off bit" : "force_root")
                    + " set, so it holds back and lets the others ask first";
        return last
                ? "is the last to leave the reset; a node may ask for a parent once only one neighbour is undecided"
                : "";
    }

    private String childHandshake(Snapshot node, String parent, boolean contended) {
        String children = peers(node, PortRole.CHILD);
        if (contended) return victory(node);
        if (parent.isEmpty()) {
            return children.isEmpty()
                    ? "has no neighbour, so it is the root"
                    : "has been asked by every neighbour, so it is the root";
        }
        return children.isEmpty()
                ? "is a leaf, so it asks " + parent + " to be its parent"
                : "accepts " + children + " and asks " + parent + ", the only neighbour left, to be its parent";
    }

    private String victory(Snapshot node) {
        boolean rivalThrew =
                bus.links(node.node()).stream().anyMatch(link -> clashed[link.peer()] > asked[node.node()]);
        return rivalThrew
                ? "ends its wait, finds its rival already asking, and so becomes the root"
                : "becomes the root whatever its coin: its rival never saw the clash, so it did not back off and is still asking";
    }

    private String grant(Snapshot node) {
        String child = peers(node, port -> node.driven(port) == Tx.GRANT);
        return child.isEmpty()
                ? "has the turn and no child left to identify, so it may speak"
                : "grants the turn to " + child + ", its first child without an ID";
    }

    private String sending(Snapshot before, Snapshot after) {
        if (after.state() != PhyState.S4_SELF_ID_TRANSMIT && after.state() != PhyState.TX_TRANSMIT) return "";
        for (Link link : bus.links(after.node())) {
            int port = link.port();
            long packet = after.transmitted(port);
            if (packet != Ports.NO_PACKET && packet != before.transmitted(port)) {
                if (after.state() == PhyState.TX_TRANSMIT)
                    return String.format(Locale.ROOT, "sends configuration packet 0x%08x", packet >>> Integer.SIZE);
                return String.format(
                        Locale.ROOT,
                        "sends self-ID packet 0x%08x as phy ID %d, the number of nodes that spoke before it",
                        packet >>> Integer.SIZE,
                        after.phyId().orElseThrow());
            }
            if (after.driven(port) == Tx.CHILD_NOTIFY && before.driven(port) != Tx.CHILD_NOTIFY) {
                return "tells " + bus.name(link.peer()) + " that it is identified";
            }
        }
        return "";
    }

    private long count(PhyState state) {
        return Arrays.stream(states).filter(state::equals).count();
    }

    private String peers(Snapshot node, PortRole role) {
        return peers(node, port -> node.connected(port) && node.role(port) == role);
    }

    /** The neighbours on some ports, in words. */
    private String peers(Snapshot node, IntPredicate ports) {
        List<String> names = bus.links(node.node()).stream()
                .filter(link -> ports.test(link.port()))
                .map(link -> link.peer() == link.node() ? "itself" : bus.name(link.peer()))
                .distinct()
                .toList();
        if (names.size() > MOST_NAMES) return names.size() + " neighbours";
        if (names.size() <= 1) return String.join("", names);
        return String.join(", ", names.subList(0, names.size() - 1)) + " and " + names.get(names.size() - 1);
    }
}
