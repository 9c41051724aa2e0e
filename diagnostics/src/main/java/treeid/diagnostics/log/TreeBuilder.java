package treeid.diagnostics.log;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import treeid.support.Words;
import treeid.tree.selfid.SelfId;
import treeid.tree.selfid.SelfId.Port;

/** Rebuilds a tree from a set. A node speaks after all its children, so they are the last nodes without a parent. */
final class TreeBuilder {

    private static final int MOST_PACKETS = 4;

    private final List<SelfId> nodes = new ArrayList<>();
    private final List<Problem> faults = new ArrayList<>();
    private final List<List<Integer>> peers = new ArrayList<>();
    private Optional<String> unfinished = Optional.empty();

    TreeBuilder(List<Integer> quadlets) {
        readNodes(quadlets);
        checkIds();
        if (faults.isEmpty()) link();
    }

    static boolean makesTree(List<Integer> quadlets) {
        return new TreeBuilder(quadlets).tree().isPresent();
    }

    private void readNodes(List<Integer> quadlets) {
        for (int at = 0; at < quadlets.size(); ) {
            int start = at++;
            int first = quadlets.get(start);
            String name = "phy " + SelfId.phyIdOf(first);
            if (!Quadlets.opensNode(first)) {
                String orphan = " is an extended packet of " + name + ", but the packet before it is missing";
                addFault(Quadlets.hex(first) + (SelfId.isSelfId(first) ? orphan : " is not a self-ID packet"));
                continue;
            }
            while (at < quadlets.size() && at - start < MOST_PACKETS && follows(quadlets.get(at - 1), quadlets.get(at)))
                at++;
            if (SelfId.continues(quadlets.get(at - 1))) {
                String fault = name + " announces an extended packet, which is missing";
                if (at == quadlets.size()) {
                    unfinished = Optional.of(fault);
                    return;
                }
                addFault(fault);
            }
            nodes.add(SelfId.decode(quadlets.subList(start, at)));
        }
    }

    private static boolean follows(int before, int quadlet) {
        return SelfId.continues(before)
                && SelfId.isSelfId(quadlet)
                && SelfId.phyIdOf(quadlet) == SelfId.phyIdOf(before)
                && SelfId.packetNumberOf(quadlet) == SelfId.packetNumberOf(before) + 1;
    }

    private void checkIds() {
        int due = 0;
        for (SelfId node : nodes) {
            int id = node.phyId();
            if (id == due + 1) addFault("the packet of phy " + due + " is missing");
            else if (id > due) addFault("the packets of phy " + due + " to " + (id - 1) + " are missing");
            else if (id == SelfId.BROADCAST_ID)
                faults.add(new Problem(
                        Problem.Kind.BEYOND_LIMITS,
                        "phy ID 63 is the broadcast address: the bus has more than 63 nodes"));
            else if (id < due) addFault("phy " + id + " comes again or out of order, after phy " + (due - 1));
            due = id + 1;
        }
    }

    private void link() {
        Deque<SelfId> orphans = new ArrayDeque<>();
        for (SelfId node : nodes) {
            int children = Collections.frequency(node.ports(), Port.CHILD);
            int up = Collections.frequency(node.ports(), Port.PARENT);
            boolean last = node.phyId() == nodes.size() - 1 && unfinished.isEmpty();
            String disagree = "parent and child counts disagree: phy " + node.phyId();
            if (children > orphans.size())
                addFault(disagree + " has " + Words.count(children, "child port") + ", but the packets before it leave "
                        + Words.count(orphans.size(), "node") + " without a parent");
            if (up > 1) addFault(disagree + " has " + up + " parent ports");
            if (up == 0 && !last)
                addFault(disagree + " has no parent port, as only the root may, yet other packets follow it");
            if (up == 0 && last && children < orphans.size())
                addFault(disagree + " is the root, but no child port is left for "
                        + Words.count(orphans.size() - children, "node"));
            if (!faults.isEmpty()) return;
            if (up == 1 && last)
                unfinished = Optional.of(
                        "phy " + node.phyId() + " is last but has a parent port, so the root's packet is missing");
            peers.add(new ArrayList<>(Collections.nCopies(node.ports().size(), -1)));
            for (int port = node.ports().size() - 1; port >= 0; port--) {
                if (node.ports().get(port) != Port.CHILD) continue;
                SelfId child = orphans.pop();
                peers.get(node.phyId()).set(port, child.phyId());
                peers.get(child.phyId()).set(child.ports().indexOf(Port.PARENT), node.phyId());
            }
            orphans.push(node);
        }
    }

    List<SelfId> nodes() {
        return nodes;
    }

    List<Problem> faults() {
        return Stream.concat(faults.stream(), unfinished.stream().map(Problem::other))
                .toList();
    }

    /** Whether all is well so far, and more packets could complete the tree. */
    boolean onlyUnfinished() {
        return faults.isEmpty() && unfinished.isPresent();
    }

    Optional<LoggedTree> tree() {
        if (!faults.isEmpty() || unfinished.isPresent()) return Optional.empty();
        return Optional.of(new LoggedTree(
                List.copyOf(nodes), peers.stream().map(List::copyOf).toList()));
    }

    private void addFault(String text) {
        faults.add(Problem.other(text));
    }
}
