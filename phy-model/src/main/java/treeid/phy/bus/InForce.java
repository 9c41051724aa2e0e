package treeid.phy.bus;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import treeid.phy.Coin;
import treeid.phy.TickRange;
import treeid.phy.Time;
import treeid.phy.ValueRange;
import treeid.support.Lists;

/**
 * The coin and the waits that really hold on a bus: those of the nodes that follow the bus's setting, or if none does, what
 * all nodes have in common. Each is empty where no one value holds.
 */
public final class InForce {
    private InForce() {}

    public static Optional<Double> pFast(Bus bus) {
        return common(bus, Setting.P_FAST, NodeSettings::pFast);
    }

    public static Optional<ValueRange<Time>> wait(Bus bus, Coin coin) {
        Optional<TickRange> ticks = coin == Coin.FAST
                ? common(bus, Setting.FAST, NodeSettings::fastRange)
                : common(bus, Setting.SLOW, NodeSettings::slowRange);
        return ticks.map(range -> ValueRange.of(Time.ofTicks(range.min()), Time.ofTicks(range.max())));
    }

    private static <V> Optional<V> common(Bus bus, Setting<?> setting, Function<NodeSettings, V> value) {
        List<NodeSettings> following = bus.nodes().stream()
                .filter(node -> node.backoff() instanceof BackoffRule.Standard && !node.states(setting))
                .toList();
        List<NodeSettings> nodes = following.isEmpty() ? bus.nodes() : following;
        return nodes.stream().allMatch(NodeSettings::hasTwoWaitBackoff) ? Lists.common(nodes, value) : Optional.empty();
    }
}
