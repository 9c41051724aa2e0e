package treeid.tree.diagnosis;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import treeid.phy.Time;
import treeid.phy.Tx;
import treeid.phy.bus.Link;
import treeid.phy.engine.Snapshot;

/** What each port has driven and heard lately, so that a node's step can be traced to its peer's signal. */
final class DriveHistory {
    /** A cable holds no more changes than this, unless it is far too long to work. */
    private static final int MOST_KEPT = 64;

    /** A signal, and when its port went on to the next. */
    record Drive(Tx signal, Time from, Optional<Time> until) {}

    private record End(int node, int port) {}

    private final Map<End, Deque<Drive>> newestFirst = new HashMap<>();
    private final Map<End, Time> heardSince = new HashMap<>();

    void add(Snapshot before, Snapshot after) {
        for (int port = 0; port < after.portCount(); port++) {
            End end = new End(after.node(), port);
            if (before.port(port).heard() != after.port(port).heard()) heardSince.put(end, after.time());
            if (before.port(port).driven() == after.port(port).driven()) continue;
            Deque<Drive> drives = drives(end);
            Drive last = drives.pop();
            drives.push(new Drive(last.signal(), last.from(), Optional.of(after.time())));
            drives.push(new Drive(after.port(port).driven(), after.time(), Optional.empty()));
            if (drives.size() > MOST_KEPT) drives.removeLast();
        }
    }

    private Deque<Drive> drives(End end) {
        return newestFirst.computeIfAbsent(
                end, unused -> new ArrayDeque<>(List.of(new Drive(Tx.IDLE, new Time(0), Optional.empty()))));
    }

    Drive peerNow(Link link) {
        return drives(new End(link.peer(), link.peerPort())).element();
    }

    /** The peer's last drive of a signal that can have crossed the cable by the time that the node began to hear it. */
    Optional<Drive> source(Snapshot node, Link link, Tx signal) {
        Time heard = node.port(link.port()).heard() == signal
                ? heardSince.getOrDefault(new End(link.node(), link.port()), node.time())
                : node.time();
        return drives(new End(link.peer(), link.peerPort())).stream()
                .filter(drive -> drive.signal() == signal
                        && drive.from().plus(link.delays().least()).compareTo(heard) <= 0)
                .findFirst();
    }
}
