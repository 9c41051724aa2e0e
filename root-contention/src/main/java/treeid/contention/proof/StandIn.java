package treeid.contention.proof;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import treeid.contention.proof.NodeState.Change;
import treeid.phy.TickRange;
import treeid.phy.Tx;

/**
 * All that one port can hear of what lies behind its cable, as long as its own node does nothing but end its reset and answer.
 * Tick 0 is that at which this node's reset has counted to its end.
 *
 * @param resetEnd when the line falls idle
 * @param asks each tick at which a parent notify can come, with how long ago a node behind the cable then first entered T0. It comes
 *     by the last of them. There are none behind a cable that leads to a loop
 * @param letGo how long after this node's answer the line falls idle again. All behind the cable are in S0 by then
 * @param alarms whether a node behind the cable may have set its Loop flag
 */
record StandIn(TickRange resetEnd, NavigableMap<Integer, TickRange> asks, TickRange letGo, boolean alarms) {
    /** A node's states grow exponentially with the kinds of stand-in at its ports, but only slowly with the ports of one kind. */
    private static final int MOST_MIXES = 250;

    /** A stand-in for kinds that ask so far apart, as with force_root, would be open at every tick between. */
    private static final int FARTHEST_MERGED_TICKS = 2000;

    static StandIn silent(TickRange resetEnd) {
        return new StandIn(resetEnd, new TreeMap<>(), new TickRange(1, 1), false);
    }

    /** Gives the most similar ports one stand-in that covers them all, until few kinds are left. */
    static Map<StandIn, List<Integer>> inKinds(Map<Integer, StandIn> byPort) {
        Map<StandIn, List<Integer>> kinds = new LinkedHashMap<>();
        byPort.forEach((port, standIn) ->
                kinds.computeIfAbsent(standIn, key -> new ArrayList<>()).add(port));
        while (mixes(kinds.values()) > MOST_MIXES) {
            List<StandIn> closest = kinds.keySet().stream()
                    .flatMap(one -> kinds.keySet().stream()
                            .filter(other -> !other.equals(one)
                                    && other.asks.isEmpty() == one.asks.isEmpty()
                                    && one.distanceTo(other) <= FARTHEST_MERGED_TICKS)
                            .map(other -> List.of(one, other)))
                    .min(Comparator.comparingInt(pair -> pair.get(0).distanceTo(pair.get(1))))
                    .orElse(List.of());
            if (closest.isEmpty()) break;
            List<Integer> ports = new ArrayList<>();
            closest.forEach(kind -> ports.addAll(Objects.requireNonNull(kinds.remove(kind))));
            kinds.computeIfAbsent(closest.get(0).or(closest.get(1)), key -> new ArrayList<>())
                    .addAll(ports);
        }
        kinds.values().forEach(Collections::sort);
        return kinds;
    }

    /** In how many ways the ports can stand, each with two, one or no changes to come. */
    private static double mixes(Collection<List<Integer>> kinds) {
        return kinds.stream()
                .mapToDouble(ports -> (ports.size() + 1) * (ports.size() + 2) / 2.0)
                .reduce(1, (one, other) -> one * other);
    }

    private int distanceTo(StandIn other) {
        return asks.isEmpty()
                ? 0
                : Math.abs(asks.firstKey() - other.asks.firstKey()) + Math.abs(asks.lastKey() - other.asks.lastKey());
    }

    private StandIn or(StandIn other) {
        NavigableMap<Integer, TickRange> either = new TreeMap<>(asks);
        other.asks.forEach((tick, age) -> either.merge(tick, age, TickRange::span));
        return new StandIn(resetEnd.span(other.resetEnd), either, letGo.span(other.letGo), alarms || other.alarms);
    }

    /** What is on its way to a port at a tick before all of it. */
    List<Change> changes(int port, int nowTick) {
        Change idle = new Change(port, Tx.IDLE, resetEnd.min(), resetEnd.max(), false).later(nowTick);
        if (asks.isEmpty()) return List.of(idle);
        Change ask = new Change(port, Tx.PARENT_NOTIFY, asks.firstKey(), asks.lastKey(), true).later(nowTick);
        return List.of(idle, ask);
    }
}
