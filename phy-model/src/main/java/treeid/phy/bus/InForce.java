package treeid.phy.bus;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import treeid.phy.Coin;
import treeid.phy.Time;
import treeid.phy.ValueRange;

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
        return common(
                        bus,
                        coin == Coin.FAST ? Setting.FAST : Setting.SLOW,
                        coin == Coin.FAST ? NodeSettings::fastRange : NodeSettings::slowRange)
                .map(ticks -> ValueRange.of(Time.ofTicks(ticks.min()), Time.ofTicks(ticks.max())));
    }

    private static <V> Optional<V> common(Bus bus, Setting<?> setting, Function<NodeSettings, V> value) {
        List<NodeSettings> following = bus.nodes().stream()
                .filter(node -> node.backoff() instanceof BackoffRule.Standard
                        && bus.topology()
                                .nodes()
                                .get(node.index())
                                .find(setting)
                                .isEmpty())
                .toList();
        List<Optional<V>> values = (following.isEmpty() ? bus.nodes() : following)
                .stream()
                        .map(node -> Optional.of(node)
                                .filter(NodeSettings::hasTwoWaitBackoff)
                                .map(value))
                        .distinct()
                        .toList();
        return values.size() == 1 ? values.get(0) : Optional.empty();
    }
}
