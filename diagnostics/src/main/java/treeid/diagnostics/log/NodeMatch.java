package treeid.diagnostics.log;

import java.util.Arrays;
import treeid.phy.bus.Chip;

/**
 * Which node of one reset is which node of the next. Phy IDs change with the root and packets carry no name, so nodes
 * are known by their chips and by the ports that join them.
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
        Chip was = before.nodes().get(old).chip();
        Chip is = after.nodes().get(now).chip();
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
            if (oldPeer >= 0
                    && peer >= 0
                    && earlier[peer] < 0
                    && before.portTo(oldPeer, old) == after.portTo(peer, now)) grow(oldPeer, peer);
        }
    }

    /** A node's phy ID before, or -1 if it is new. */
    int earlier(int phyId) {
        return earlier[phyId];
    }

    /** A node's phy ID now, or -1 if it has left. */
    int later(int earlierId) {
        for (int now = 0; now < earlier.length; now++) {
            if (earlier[now] == earlierId) return now;
        }
        return -1;
    }

    boolean isSameBus() {
        return earlier.length == before.nodes().size() && Arrays.stream(earlier).allMatch(old -> old >= 0);
    }
}
