package treeid.diagnostics.log;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import treeid.phy.bus.Chip;
import treeid.support.Words;
import treeid.tree.selfid.SelfId;

/**
 * Which node of one reset is which node of the next, and what has changed. Phy IDs change with the root and packets
 * carry no name, so nodes are known by their chips and by the ports that join them.
 */
final class NodeMatch {
    // Each weight outweighs all that the smaller ones can add up to.
    private static final long HOST = 1L << 40;
    private static final long NODE = 1L << 20;
    private static final long SAME_SETTING = 1L << 8;

    /** For each node of the later tree, its earlier phy ID, or -1 if it is new. */
    private final int[] earlier;

    private final LoggedTree before;
    private final LoggedTree after;
    private long score;

    private NodeMatch(LoggedTree before, LoggedTree after) {
        this.before = before;
        this.after = after;
        earlier = new int[after.nodes().size()];
        Arrays.fill(earlier, -1);
    }

    /** The match that keeps the most nodes. A host's phy ID is -1 if the log does not give it. */
    static NodeMatch of(LoggedTree before, int hostBefore, LoggedTree after, int hostAfter) {
        NodeMatch best = new NodeMatch(before, after);
        for (int old = 0; old <= before.root(); old++) {
            for (int now = 0; now <= after.root(); now++) {
                NodeMatch match = new NodeMatch(before, after);
                match.grow(old, now);
                if (old == hostBefore && now == hostAfter && match.score > 0) match.score += HOST;
                if (match.score > best.score) best = match;
            }
        }
        return best;
    }

    private void grow(int old, int now) {
        Chip was = before.chip(old);
        Chip is = after.chip(now);
        int ports = before.nodes().get(old).ports().size();
        if (was.speed() != is.speed() || ports != after.nodes().get(now).ports().size()) return;
        earlier[now] = old;
        score += NODE + (old == now ? 1 : 0);
        if (was.powerClass() == is.powerClass()) score += SAME_SETTING;
        if (was.contender() == is.contender()) score += SAME_SETTING;
        if (was.link() == is.link()) score += SAME_SETTING;
        for (int port = 0; port < ports; port++) {
            int oldPeer = before.peer(old, port);
            int peer = after.peer(now, port);
            boolean open = oldPeer >= 0 && peer >= 0 && earlier[peer] < 0;
            if (open && before.portTo(oldPeer, old) == after.portTo(peer, now)) grow(oldPeer, peer);
        }
    }

    /** A node's phy ID now, or -1 if it has left. */
    private int later(int earlierId) {
        for (int now = 0; now < earlier.length; now++) {
            if (earlier[now] == earlierId) return now;
        }
        return -1;
    }

    boolean isSameBus() {
        return earlier.length == before.nodes().size() && Arrays.stream(earlier).allMatch(old -> old >= 0);
    }

    /** What differs between the two trees, in words. */
    List<String> changes() {
        List<String> changes = new ArrayList<>();
        for (SelfId node : before.nodes()) {
            if (later(node.phyId()) < 0)
                changes.add(
                        "the former " + name(before, node.phyId()) + " left" + joint(before, node, this::later, " "));
        }
        Map<String, List<String>> gaps = new LinkedHashMap<>();
        for (SelfId node : after.nodes()) {
            int id = node.phyId();
            if (earlier[id] < 0) {
                changes.add(
                        name(after, id) + " came" + joint(after, node, peer -> earlier[peer] < 0 ? -1 : peer, ", on "));
                continue;
            }
            Chip was = before.chip(earlier[id]);
            Chip is = node.chip();
            if (was.link() != is.link()) changes.add("the link of phy " + id + (is.link() ? " came on" : " went off"));
            if (was.gapCount() != is.gapCount())
                gaps.computeIfAbsent(was.gapCount() + " to " + is.gapCount(), unused -> new ArrayList<>())
                        .add("phy " + id);
        }
        int oldRoot = later(before.root());
        int rootWas = earlier[after.root()];
        if (oldRoot != after.root())
            changes.add((isSameBus() ? "the same bus under another root: " : "") + "the root moved to "
                    + (rootWas < 0 ? "a new node" : "the former phy " + rootWas)
                    + (oldRoot < 0 ? "" : ", and the old root is now phy " + oldRoot));
        gaps.forEach((step, nodes) -> changes.add("the gap count of " + Words.list(nodes) + " went from " + step));
        return List.copyOf(changes);
    }

    private static String name(LoggedTree tree, int phyId) {
        return "phy " + phyId + " (" + tree.speed(phyId) + ")";
    }

    /** The port by which a node hangs on one that stayed. The operator gives that one's present ID, or -1. */
    private static String joint(LoggedTree tree, SelfId node, IntUnaryOperator stayedAs, String lead) {
        for (int port = 0; port < node.ports().size(); port++) {
            int peer = tree.peer(node.phyId(), port);
            if (peer >= 0 && stayedAs.applyAsInt(peer) >= 0)
                return lead + "port " + tree.portTo(peer, node.phyId()) + " of phy " + stayedAs.applyAsInt(peer);
        }
        return "";
    }
}
