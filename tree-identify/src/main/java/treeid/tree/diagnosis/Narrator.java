package treeid.tree.diagnosis;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import treeid.phy.ArbitrationStatus;
import treeid.phy.Coin;
import treeid.phy.PhyState;
import treeid.phy.PortRole;
import treeid.phy.Ports;
import treeid.phy.Rx;
import treeid.phy.Time;
import treeid.phy.Tx;
import treeid.phy.bus.Bus;
import treeid.phy.bus.Chip;
import treeid.phy.bus.Link;
import treeid.phy.engine.Snapshot;
import treeid.phy.engine.Snapshot.Port;
import treeid.phy.trace.LineNames;
import treeid.support.Numbers;
import treeid.support.Words;

/** Says in one plain sentence what a change means, from what has happened and not from what will. What every node does alike is told for the first and the last. */
public final class Narrator {
    private static final int MOST_NAMES = 3;

    /** Only a time-out ends a handshake after so long. */
    private static final Time TIMED_OUT = Time.ofNanos(10_000);

    private final Bus bus;

    private final Time[] entered;
    private final Snapshot[] latest;
    private final DriveHistory drives = new DriveHistory();

    public Narrator(Bus bus) {
        entered = new Time[bus.size()];
        Arrays.fill(entered, new Time(0));
        latest = new Snapshot[bus.size()];
        Arrays.setAll(latest, node -> Snapshot.atPowerUp(bus.nodes().get(node), PhyState.A0_IDLE));
        this.bus = bus;
    }

    /** To be called for every change, in order. The sentence is empty if the change is not worth a step. */
    public String tell(Snapshot before, Snapshot after) {
        latest[after.node()] = after;
        drives.add(before, after);
        String news = Stream.of(news(before, after), registers(before, after))
                .filter(clause -> !clause.isEmpty())
                .collect(Collectors.joining(", and "));
        if (after.state() != before.state()) entered[after.node()] = after.time();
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
        boolean packet = after.ports().stream().anyMatch(port -> port.received() != Ports.NO_PACKET);
        if (packet) return "obeys a configuration packet, so it has " + values;
        return now.gapCount() == Chip.MAX_GAP_COUNT && old.gapCount() != now.gapCount()
                ? "has counted two resets since its gap count was set, so it goes back to gap count " + now.gapCount()
                : "now has " + values;
    }

    private String news(Snapshot before, Snapshot after) {
        String gained = newly(before, after, Port::connected);
        if (!gained.isEmpty()) return "notices a new cable to " + gained;
        String lost = newly(before, after, port -> !port.connected());
        if (!lost.isEmpty()) return "notices that its cable to " + lost + " is unplugged";
        if (after.loop() && !before.loop()) {
            return "has waited too long for " + peers(after, PortRole.UNDECIDED) + ", and reports a loop";
        }
        if (after.state() != before.state()) return entry(before, after);
        String adopted = newly(before, after, port -> port.role() == PortRole.CHILD);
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
            case T1_CHILD_HANDSHAKE ->
                contended ? victory(after, contested(before, after)) : childHandshake(after, parent);
            case T2_PARENT_HANDSHAKE -> contended ? retry(after, contested(before, after)) : "";
            case T3_ROOT_CONTENTION ->
                clash(after, contested(before, after)) + ": it backs off, and its coin picks the "
                        + after.lastCoin().map(Coin::word).orElse("next") + " wait";
            case S0_SELF_ID_START -> before.state() == PhyState.T2_PARENT_HANDSHAKE ? finish(after, parent) : "";
            case S1_SELF_ID_GRANT -> grant(after);
            case S3_SEND_SPEED -> "hears that a child is identified, and the two exchange speeds";
            case A1_REQUEST ->
                childrenSent(after, Tx.IDLE).isEmpty()
                        ? "asks " + parent + " for the bus"
                        : "passes a request for the bus on to " + parent;
            case A2_GRANT -> "grants the bus to " + childrenSent(after, Tx.GRANT);
            case TX_TRANSMIT -> "has the bus, and sends a prefix, which makes every other node listen";
            case A0_IDLE ->
                parent.isEmpty() && before.state() == PhyState.S4_SELF_ID_TRANSMIT
                        ? "has spoken last, as the root does, and self-ID is complete"
                        : "";
            default -> "";
        };
    }

    private String reset(Snapshot before, Snapshot after) {
        String source = peers(after, port -> port.heard() == Tx.BUS_RESET);
        long resetting = count(PhyState.R0_RESET_START);
        for (Link link : bus.links(after.node())) {
            Port port = after.port(link.port());
            if (source.isEmpty()
                    && port.connected()
                    && before.port(link.port()).driven().against(port.heard()) == Rx.BUS_RESET)
                return "senses a reset that nobody sent, and joins it: its own signal and one from " + name(link)
                        + " collide on the cable";
        }
        if (before.state() == PhyState.TX_TRANSMIT && source.isEmpty())
            return "starts a short reset, which makes every node forget the tree";
        if (before.state() == PhyState.R1_RESET_WAIT && !source.isEmpty())
            return "still senses a reset from " + source + ", so it starts a long reset";
        Time waited = new Time(after.time().femtos() - entered[after.node()].femtos());
        if (source.isEmpty() && before.state() != PhyState.A0_IDLE && waited.compareTo(TIMED_OUT) > 0)
            return "gives up after " + waited + " in " + before.state().code() + ", and starts a bus reset";
        if (resetting == 1 && source.isEmpty()) return "starts a bus reset, which makes every node forget the tree";
        if (resetting == bus.size()) return "is the last to join the reset, and every node now holds the reset signal";
        return source.isEmpty() ? "" : "hears the reset from " + source + " and joins it";
    }

    private String treeStart(Snapshot node) {
        boolean last = count(PhyState.A0_IDLE) + count(PhyState.R0_RESET_START) + count(PhyState.R1_RESET_WAIT) == 0;
        boolean forceRoot = bus.nodes().get(node.node()).forceRoot();
        if (node.arbitration().map(ArbitrationStatus::rootHoldOff).orElse(forceRoot))
            return "has " + (forceRoot ? "force_root" : "its root hold-off bit")
                    + " set, so it holds back and lets the others ask first";
        return last
                ? "is the last to leave the reset; a node may ask for a parent once only one neighbour is undecided"
                : "";
    }

    private String childHandshake(Snapshot node, String parent) {
        String children = peers(node, PortRole.CHILD);

        if (parent.isEmpty() && children.isEmpty()) return "has no neighbour, so it is the root";
        if (parent.isEmpty()) return "has been asked by every neighbour, so it is the root";
        return children.isEmpty()
                ? "is a leaf, so it asks " + parent + " to be its parent"
                : "accepts " + children + " and asks " + parent + ", the only neighbour left, to be its parent";
    }

    /** The cable on which a contender notifies, or else the one on which it has just answered. */
    private Link contested(Snapshot before, Snapshot after) {
        return bus.links(after.node()).stream()
                .max(Comparator.comparing(
                                (Link link) -> before.port(link.port()).driven() == Tx.PARENT_NOTIFY
                                        || after.port(link.port()).driven() == Tx.PARENT_NOTIFY)
                        .thenComparing(link -> before.port(link.port()).driven()
                                != after.port(link.port()).driven()))
                .orElseThrow();
    }

    private String clash(Snapshot node, Link link) {
        Optional<Time> until = drives.source(node, link, Tx.PARENT_NOTIFY).flatMap(DriveHistory.Drive::until);
        if (until.isEmpty()) return "finds that " + name(link) + " is asking too";
        return "finds that " + name(link) + " was asking too, until " + ago(node, until.get());
    }

    private String victory(Snapshot node, Link link) {
        DriveHistory.Drive notify = drives.source(node, link, Tx.PARENT_NOTIFY).orElseGet(() -> drives.peerNow(link));
        String sent = ago(node, notify.from());
        if (notify.until().isPresent())
            return "ends its wait, senses a stale parent notify, and so becomes the root: " + name(link) + " sent it "
                    + sent + " and withdrew it " + ago(node, notify.until().get())
                    + ", but that news is still on its way, through "
                    + Numbers.fixed(link.delay().nanos(), 0) + " ns of cable and the synchroniser";
        String wins = "ends its wait, senses the parent notify that " + name(link) + " sent " + sent
                + ", and so becomes the root";
        boolean unaware = notify.from().plus(link.delays().least()).compareTo(entered[node.node()]) < 0;
        return unaware ? wins + ": " + name(link) + " has not seen the clash, and is still asking" : wins;
    }

    private String retry(Snapshot node, Link link) {
        DriveHistory.Drive now = drives.peerNow(link);
        String asks = "ends its wait, finds the line idle and asks " + name(link) + " again to be its parent";
        if (latest[link.peer()].state().followsTreeIdentify())
            return asks + ", but " + name(link) + " has left tree identify";
        if (now.signal() == Tx.IDLE) return asks;
        return asks + "; the " + Words.word(now.signal()).replace('-', ' ') + " that " + name(link) + " sent "
                + ago(node, now.from()) + " has not come through yet";
    }

    private String finish(Snapshot node, String parent) {
        if (!parent.isEmpty())
            return "is accepted as a child of " + parent
                    + (isParentResetting(node) ? ", which has reset since" : ", and waits for self-ID");
        String unaware = across(node, link -> node.port(link.port()).role() == PortRole.CHILD && !isAccepted(link));
        String done = "has finished tree identify as the root";
        if (unaware.isEmpty()) return done;
        return done + ": it takes an idle line for the end of the handshake, but is not yet the parent of " + unaware;
    }

    private boolean isParentResetting(Snapshot node) {
        return bus.links(node.node()).stream()
                .anyMatch(link -> node.port(link.port()).role() == PortRole.PARENT
                        && latest[link.peer()].state() == PhyState.R0_RESET_START);
    }

    private boolean isAccepted(Link link) {
        Snapshot peer = latest[link.peer()];
        return peer.state().followsTreeIdentify() && peer.port(link.peerPort()).role() == PortRole.PARENT;
    }

    private static String ago(Snapshot node, Time then) {
        return Numbers.fixed(node.time().nanos() - then.nanos(), 0) + " ns ago";
    }

    private String name(Link link) {
        return link.peer() == link.node() ? "itself" : bus.name(link.peer());
    }

    private String grant(Snapshot node) {
        String child = peers(node, port -> port.driven() == Tx.GRANT);
        return child.isEmpty()
                ? "has the turn and no child left to identify, so it may speak"
                : "grants the turn to " + child + ", its first child without an ID";
    }

    private String sending(Snapshot before, Snapshot after) {
        if (after.state() != PhyState.S4_SELF_ID_TRANSMIT && after.state() != PhyState.TX_TRANSMIT) return "";
        for (Link link : bus.links(after.node())) {
            int port = link.port();
            long packet = after.port(port).transmitted();
            if (packet != Ports.NO_PACKET && packet != before.port(port).transmitted()) {
                String quadlet = "0x" + LineNames.quadlet(packet);
                if (after.state() == PhyState.TX_TRANSMIT) return "sends configuration packet " + quadlet;
                return "sends self-ID packet " + quadlet + " as phy ID "
                        + after.phyId().orElseThrow() + ", the number of nodes that spoke before it";
            }
            if (after.port(port).driven() == Tx.CHILD_NOTIFY
                    && before.port(port).driven() != Tx.CHILD_NOTIFY) {
                return "tells " + bus.name(link.peer()) + " that it is identified";
            }
        }
        return "";
    }

    private long count(PhyState state) {
        return Arrays.stream(latest).filter(node -> node.state() == state).count();
    }

    private String peers(Snapshot node, PortRole role) {
        return peers(node, port -> port.connected() && port.role() == role);
    }

    private String childrenSent(Snapshot node, Tx signal) {
        return peers(node, port -> port.role() == PortRole.CHILD && port.driven() == signal);
    }

    private String peers(Snapshot node, Predicate<Port> test) {
        return across(node, link -> test.test(node.port(link.port())));
    }

    /** The neighbours on the ports that pass a test now, and did not before. */
    private String newly(Snapshot before, Snapshot after, Predicate<Port> test) {
        return across(after, link -> test.test(after.port(link.port())) && !test.test(before.port(link.port())));
    }

    /** The neighbours on some cables, in words. */
    private String across(Snapshot node, Predicate<Link> cables) {
        List<Link> links = bus.links(node.node());
        List<String> names =
                links.stream().filter(cables).map(this::name).distinct().toList();
        return names.size() > MOST_NAMES ? names.size() + " neighbours" : Words.list(names);
    }
}
