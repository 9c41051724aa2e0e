package treeid.contention.proof;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import treeid.contention.analysis.LimitException;
import treeid.contention.proof.NodeState.Change;
import treeid.contention.proof.NodeState.Pending;
import treeid.phy.Lines;
import treeid.phy.PhyState;
import treeid.phy.TickRange;
import treeid.phy.Tx;
import treeid.phy.bus.Link;
import treeid.support.Lists;
import treeid.support.Words;

/** What the adversary can make of one node in one tick: which changes reach it, and whether its clock or its reset lags. */
final class NodeRules {
    /** The ways in which many ports can get their changes grow quickly. */
    private static final int MOST_WAYS = 20_000;

    private static final List<Tx> NOTIFIES = List.of(Tx.IDLE, Tx.PARENT_NOTIFY, Tx.CHILD_NOTIFY);
    private static final int MOST_PORTS_OF_A_FINISHED_NODE = 7;

    /** A node's next state, and whether it has just taken the moment that it was free to choose. */
    record Move(NodeState to, boolean began) {}

    /** What is heard after some changes have arrived, and those that are left. */
    private record Delivery(Lines heard, List<Change> left) {}

    final PhyRunner runner;

    private final TickRange[] latencies;
    private final Set<Reduction> reductions;
    private final List<List<Integer>> alikePorts;
    private final Map<PhyImage, Boolean> finished = new HashMap<>();

    /** A state stands for all that differ from it only in which of some {@code alikePorts} is which. */
    NodeRules(ProofSetup setup, int node, Set<Reduction> reductions, List<List<Integer>> alikePorts) {
        this.alikePorts = alikePorts;
        this.reductions = reductions;
        runner = new PhyRunner(setup, node, reductions);
        latencies = new TickRange[setup.bus().nodes().get(node).portCount()];
        for (Link link : setup.bus().links(node))
            latencies[link.port()] = setup.grid().latency(link.reversed());
    }

    int portCount() {
        return latencies.length;
    }

    /** In how many ticks something can first happen; {@link NodeState#UNBOUNDED} if nothing can. */
    int quietTicks(NodeState node) {
        if (node.choosesItsMoment()) return 1;
        PhyImage phy = node.phy();
        int ticks =
                phy.counting() ? Math.max(1, phy.wakeTicks() - (phy.slackTicks() > 0 ? 1 : 0)) : NodeState.UNBOUNDED;
        for (Change change : node.inbound()) ticks = Math.min(ticks, Math.max(1, change.earliestTicks()));
        return ticks;
    }

    /** After fewer ticks than {@link #quietTicks}. */
    NodeState aged(NodeState node, int ticks) {
        return node.later(ticks, runner.aged(node.phy(), ticks));
    }

    /** One tick later. */
    List<Move> moves(NodeState before) {
        NodeState node = before.later(1, before.phy());
        Set<Move> moves = new LinkedHashSet<>();
        for (Delivery delivery : deliveries(node)) {
            boolean prompted = !delivery.heard().equals(node.heard());
            if (node.pending() == Pending.RESET_END) {
                NodeState waiting = node.settled(node.phy(), delivery.heard(), delivery.left());
                if (node.freeTicks() > 0)
                    moves.add(new Move(waiting.awaiting(Pending.RESET_END, node.freeTicks()), false));
                moves.add(new Move(edge(node, delivery, false), true));
            } else if (node.pending() == Pending.START && !prompted) {
                NodeState waiting = edge(node, delivery, false);
                if (node.freeTicks() > 0) waiting = waiting.awaiting(Pending.START, node.freeTicks());
                moves.add(new Move(waiting, false));
                moves.add(new Move(node.settled(runner.poweredUp(true), delivery.heard(), delivery.left()), true));
            } else {
                moves.add(new Move(edge(node, delivery, false), node.pending() == Pending.START));
                if (node.phy().counting()
                        && node.phy().wakeTicks() == 2
                        && node.phy().slackTicks() > 0) moves.add(new Move(edge(node, delivery, true), false));
            }
        }
        List<Move> mostLeftFirst = new ArrayList<>(moves);
        mostLeftFirst.sort(Comparator.comparingInt(one -> -one.to().inbound().size()));
        boolean deliversLate = reductions.contains(Reduction.LATE_DELIVERY);
        List<Move> kept = new ArrayList<>();
        for (Move move : mostLeftFirst) {
            if (!deliversLate || kept.stream().noneMatch(other -> canCatchUp(other, move))) kept.add(move);
        }
        if (alikePorts.isEmpty()) return kept;
        return kept.stream().map(this::sorted).distinct().toList();
    }

    /** Among alike ports, those with the fewest changes to come stand first. */
    private Move sorted(Move move) {
        NodeState node = move.to();
        for (List<Integer> ports : alikePorts) {
            for (int next = 1; next < ports.size(); next++) {
                for (int at = next; at > 0; at--) {
                    if (count(node.inbound(), ports.get(at - 1)) <= count(node.inbound(), ports.get(at))) break;
                    node = Objects.requireNonNull(swapped(node, ports.get(at - 1), ports.get(at)));
                }
            }
        }
        return new Move(node, move.began());
    }

    private static int count(List<Change> changes, int port) {
        int count = 0;
        for (Change change : changes) count += change.port() == port ? 1 : 0;
        return count;
    }

    /** Whether one move's state differs from another's only in changes that it can still get at its next edge. */
    private static boolean canCatchUp(Move slower, Move faster) {
        NodeState behind = slower.to();
        NodeState ahead = faster.to();
        return slower.began() == faster.began()
                && behind.inbound().size() > ahead.inbound().size()
                && behind.pending() == ahead.pending()
                && ahead.pending() != Pending.THROW
                && behind.phy().equals(ahead.phy())
                && behind.inbound().containsAll(ahead.inbound())
                && behind.inbound().stream()
                        .allMatch(change -> !change.timed() || ahead.inbound().contains(change));
    }

    private List<Delivery> deliveries(NodeState node) {
        List<Delivery> ways = List.of(new Delivery(node.heard(), List.of()));
        for (int port = 0; port < latencies.length; port++) {
            List<Change> changes = node.inbound(port);
            if (changes.isEmpty()) continue;
            int twin = twin(node, port);
            List<Delivery> next = new ArrayList<>();
            for (int arrived = 0; arrived <= changes.size(); arrived++) {
                Change last = arrived == 0 ? null : changes.get(arrived - 1);
                if (last != null && last.earliestTicks() > 0) break;
                List<Change> left = changes.subList(arrived, changes.size());
                if (left.stream().anyMatch(change -> change.latestTicks() == 0)) continue;
                for (Delivery way : ways) {
                    if (twin >= 0 && count(way.left(), twin) > left.size()) continue;
                    List<Change> all = new ArrayList<>(way.left());
                    all.addAll(left);
                    next.add(new Delivery(
                            last == null ? way.heard() : way.heard().with(1 << port, last.state()), all));
                }
            }
            if (next.size() > MOST_WAYS)
                throw new LimitException(
                        "a node's ports can get their changes in over " + Words.count(MOST_WAYS, "way") + " at once");
            ways = next;
        }
        return ways;
    }

    /** The alike port before this one, if nothing tells the two apart just now; or else -1. It need never get fewer changes. */
    private int twin(NodeState node, int port) {
        for (List<Integer> ports : alikePorts) {
            if (ports.indexOf(port) < 1) continue;
            int other = ports.get(ports.indexOf(port) - 1);
            List<Change> moved =
                    node.inbound(other).stream().map(change -> change.at(port)).toList();
            boolean same = node.heard().at(port) == node.heard().at(other)
                    && node.inbound(port).equals(moved)
                    && node.phy().equals(runner.swapped(node.phy(), other, port));
            return same ? other : -1;
        }
        return -1;
    }

    /** The PHY runs only if it asked to or hears something new, as in the emulator. */
    private NodeState edge(NodeState node, Delivery delivery, boolean late) {
        PhyImage phy = node.phy();
        boolean due = phy.counting() && phy.wakeTicks() == 1;
        if (!due && delivery.heard().equals(node.heard()))
            return node.settled(
                    late ? phy.withSlack(phy.slackTicks() - 1) : runner.aged(phy, 1), node.heard(), delivery.left());
        Optional<PhyImage> next = runner.step(phy, delivery.heard(), late, null);
        if (next.isEmpty()) return new NodeState(phy, delivery.heard(), delivery.left(), Pending.THROW, 0);
        return withoutIgnored(node.settled(next.get(), delivery.heard(), delivery.left()));
    }

    NodeState thrown(NodeState node, PhyRunner.Throw thrown) {
        PhyImage next = runner.step(node.phy(), node.heard(), false, thrown).orElseThrow();
        return withoutIgnored(node.settled(next, node.heard(), node.inbound()));
    }

    /** With a change that the peer made just now or some ticks ago, and that has yet to arrive. */
    NodeState sent(NodeState node, int port, Tx state, int ticksAgo) {
        Change change = new Change(port, state, latencies[port].min(), latencies[port].max(), false).later(ticksAgo);
        return withoutIgnored(node.withInbound(Lists.concat(node.inbound(), List.of(change))));
    }

    private NodeState withoutIgnored(NodeState node) {
        if (node.pending() != Pending.NOTHING || !isFinished(node.phy())) return node;
        // Any other line state could wake the node, which would then need what it was not sent.
        if (!node.inbound().stream().map(Change::state).allMatch(NOTIFIES::contains)
                || !IntStream.range(0, latencies.length)
                        .mapToObj(node.heard()::at)
                        .allMatch(NOTIFIES::contains)) throw new Reduction.DoesNotApply(Reduction.FINISHED_NODES);
        return NodeState.of(node.phy(), Lines.IDLE, Pending.NOTHING);
    }

    /** Asks the PHY itself, with every mix of notifies on its ports. */
    private boolean isFinished(PhyImage phy) {
        boolean restsInS0 = phy.state() == PhyState.S0_SELF_ID_START && !phy.counting() && !phy.busy();
        boolean fewPorts = Integer.bitCount(runner.connected()) <= MOST_PORTS_OF_A_FINISHED_NODE;
        if (!reductions.contains(Reduction.FINISHED_NODES) || !restsInS0 || !fewPorts) return false;
        return finished.computeIfAbsent(
                phy, key -> mixesOf(NOTIFIES).allMatch(heard -> runner.leadsTo(phy, heard, phy)));
    }

    /** Every way to give each connected port one of some states. */
    Stream<Lines> mixesOf(List<Tx> states) {
        Stream<Lines> mixes = Stream.of(Lines.IDLE);
        for (int port = 0; port < latencies.length; port++) {
            int at = port;
            if (latencies[port] != null)
                mixes = mixes.flatMap(mix -> states.stream().map(state -> mix.with(1 << at, state)));
        }
        return mixes;
    }

    /** Null if the PHY tells its ports apart. */
    @Nullable
    NodeState swapped(NodeState node, int one, int other) {
        PhyImage phy = runner.swapped(node.phy(), one, other);
        if (phy == null) return null;
        List<Change> inbound = node.inbound().stream()
                .map(change -> change.at(change.port() == one ? other : change.port() == other ? one : change.port()))
                .toList();
        return new NodeState(phy, node.heard().swapped(one, other), List.of(), node.pending(), node.freeTicks())
                .withInbound(inbound);
    }
}
