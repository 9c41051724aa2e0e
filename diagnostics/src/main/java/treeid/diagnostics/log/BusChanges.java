package treeid.diagnostics.log;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import treeid.phy.bus.Chip;
import treeid.support.Words;
import treeid.tree.selfid.SelfId;

/** Puts into words what differs between two trees of one controller. */
final class BusChanges {
    private BusChanges() {}

    static List<String> between(LoggedTree before, LoggedTree after, NodeMatch match) {
        List<String> changes = new ArrayList<>();
        for (SelfId node : before.nodes()) {
            if (match.later(node.phyId()) < 0)
                changes.add("the former " + name(node) + " left" + joint(before, node, match::later, " "));
        }
        Map<String, List<String>> gaps = new LinkedHashMap<>();
        for (SelfId node : after.nodes()) {
            int id = node.phyId();
            if (match.earlier(id) < 0) {
                changes.add(name(node) + " came"
                        + joint(after, node, peer -> match.earlier(peer) < 0 ? -1 : peer, ", on "));
                continue;
            }
            Chip was = before.nodes().get(match.earlier(id)).chip();
            Chip is = node.chip();
            if (was.link() != is.link()) changes.add("the link of phy " + id + (is.link() ? " came on" : " went off"));
            if (was.gapCount() != is.gapCount())
                gaps.computeIfAbsent(was.gapCount() + " to " + is.gapCount(), unused -> new ArrayList<>())
                        .add("phy " + id);
        }
        int oldRoot = match.later(before.root());
        int rootWas = match.earlier(after.root());
        if (oldRoot != after.root())
            changes.add((match.isSameBus() ? "the same bus under another root: " : "") + "the root moved to "
                    + (rootWas < 0 ? "a new node" : "the former phy " + rootWas)
                    + (oldRoot < 0 ? "" : ", and the old root is now phy " + oldRoot));
        gaps.forEach((step, nodes) -> changes.add("the gap count of " + Words.list(nodes) + " went from " + step));
        return changes;
    }

    private static String name(SelfId node) {
        Chip.Speed speed = node.chip().speed();
        return "phy " + node.phyId() + " (" + (speed == Chip.Speed.BETA ? "1394b" : speed.name()) + ")";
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
