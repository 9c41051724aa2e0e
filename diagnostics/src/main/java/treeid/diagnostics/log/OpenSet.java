package treeid.diagnostics.log;

import java.util.ArrayList;
import java.util.List;
import treeid.tree.selfid.SelfId;

/** The packets of one reset, as they are being read. */
final class OpenSet implements LogEvent {
    /** Twice what 63 nodes with four packets each can send. */
    private static final int MOST_QUADLETS = 504;

    final Place place;
    final List<Integer> quadlets = new ArrayList<>();
    final List<Problem> damage = new ArrayList<>();
    final LogEntry.Boundary announced;
    boolean closed;

    /** Whether one entry listed all of it, so that nothing can be cut off. */
    final boolean listedWhole;

    OpenSet(Place place, LogEntry.Boundary announced, boolean listedWhole) {
        this.place = place;
        this.announced = announced;
        this.listedWhole = listedWhole;
    }

    void add(LogEntry.Packet packet) {
        quadlets.add(packet.quadlet());
        if (packet.inverse() != ~packet.quadlet())
            damage.add(Problem.other(SelfIdChecks.badInverse(packet.quadlet(), packet.inverse())));
        closed = quadlets.size() == announced.quadlets() || quadlets.size() == MOST_QUADLETS;
    }

    /** Whether a packet belongs to the next reset. Many logs have nothing else between two sets. */
    boolean endsBefore(int quadlet) {
        if (Quadlets.opensSet(quadlet) || Quadlets.opensSet(Integer.reverseBytes(quadlet))) {
            List<Integer> all = new ArrayList<>(quadlets);
            all.add(quadlet);
            if (Quadlets.opensSet(Quadlets.lookSwapped(all) ? Integer.reverseBytes(quadlet) : quadlet)) return true;
        }
        return Quadlets.opensNode(quadlet)
                && SelfId.phyIdOf(quadlet) <= SelfId.phyIdOf(quadlets.get(quadlets.size() - 1))
                && isWhole();
    }

    boolean isWhole() {
        return TreeBuilder.makesTree(quadlets) || TreeBuilder.makesTree(Quadlets.swapped(quadlets));
    }
}
