package treeid.contention.sweep;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.WeakHashMap;
import java.util.stream.Stream;
import treeid.phy.Time;
import treeid.phy.bus.Bus;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Cable;
import treeid.phy.bus.Node;
import treeid.phy.bus.NodeSettings;
import treeid.phy.bus.Setting;
import treeid.phy.bus.Shapes;
import treeid.phy.bus.Topology;

/**
 * The digest of a point as checkpoints of format 1 store it, so that they can be resumed. Its bytes must never change. A
 * fixed list of figures comes first; a bus that states a setting outside that list adds all its settings as text. The
 * defaults of that format are {@link BusSettings#ideal}.
 */
final class Format1Digests {
    private static final List<String> NODE_ORDER = words(
            "force_root p_fast force_root_timeout initiator edition fast slow backoff config_timeout"
                    + " sync_ticks ppm phase speed link contender power_class gap_count delay_code ports absent_ports counts_doubled_reset at manager repair cycle_master");
    private static final List<String> BUS_ORDER =
            words("p_fast edition cable fast slow backoff config_timeout force_root_timeout clocks waits"
                    + " sync_ticks time_limit engine force_root initiator");
    private static final List<String> NODE_FIGURES =
            words("force_root p_fast force_root_timeout initiator speed link contender power_class gap_count"
                    + " delay_code ports absent_ports");

    private record TopologyDigest(UUID digest, boolean figuresSuffice) {}

    private final Map<Topology, TopologyDigest> topologies = new WeakHashMap<>();

    void add(SweepPoint point, Digest digest) {
        BusSettings bus = point.settings();
        List<Setting.Value<?>> stated = bus.without(Setting.ENGINE).changesFrom(BusSettings.ideal());
        TopologyDigest topology = topologies.computeIfAbsent(point.topology(), Format1Digests::of);
        BusSettings ofAnyPair =
                bus.without(Setting.BACKOFF).without(Setting.FORCE_ROOTS).without(Setting.INITIATORS);
        NodeSettings plain = Bus.of(Shapes.parse("pair", 0), ofAnyPair).nodes().get(0);
        digest.line(
                topology.digest(),
                plain.edition().label(),
                Double.toHexString(plain.pFast()),
                bus.get(Setting.CABLE).greatest().micrometres(),
                plain.fastRange().min(),
                plain.fastRange().max(),
                plain.slowRange().min(),
                plain.slowRange().max(),
                plain.configTimeoutTicks(),
                plain.forceRootTimeoutTicks(),
                indices(point, Setting.FORCE_ROOTS),
                indices(point, Setting.INITIATORS),
                bus.get(Setting.CLOCKS).name(),
                plain.syncTicks(),
                bus.get(Setting.TIME_LIMIT).femtos());
        if (!topology.figuresSuffice()
                || !statesOnly(BUS_ORDER, stated)
                || stated.stream().anyMatch(value -> value.isRange() || value.setting() == Setting.BACKOFF))
            addStated(stated, BUS_ORDER, digest);
    }

    private static TopologyDigest of(Topology topology) {
        Digest digest = new Digest();
        for (Node node : topology.nodes()) {
            String pFast = Double.toHexString(node.find(Setting.P_FAST).orElse(-1.0));
            long timeoutFs =
                    node.find(Setting.FORCE_ROOT_TIMEOUT).map(Time::femtos).orElse(-1L);
            digest.line(node.get(Setting.FORCE_ROOT), pFast, timeoutFs);
            if (node.get(Setting.INITIATOR) || node.get(Setting.ABSENT_PORTS) != 0)
                digest.line(node.get(Setting.INITIATOR), node.get(Setting.ABSENT_PORTS));
        }
        for (Cable cable : topology.cables()) {
            Cable.End from = cable.from();
            Cable.End to = cable.to();
            Optional<Object> delay =
                    cable.delay().map(range -> range.isExact() ? range.least().femtos() : (Object) range);
            digest.line(from.node(), from.port(), to.node(), to.port(), delay.orElse(-1L));
        }
        if (topology.isAnyTree()) digest.line("any-tree");
        boolean figuresSuffice = topology.nodes().stream().allMatch(node -> statesOnly(NODE_FIGURES, node.stated()));
        if (!figuresSuffice) {
            for (Node node : topology.nodes()) addStated(node.stated(), NODE_ORDER, digest);
            for (Cable cable : topology.cables()) {
                Optional<Cable> longest = cable.delay().map(delay -> cable.with(Setting.DELAY, delay.greatest()));
                addStated(longest.orElse(cable).stated(), words("delay plug_at unplug_at"), digest);
            }
        }
        return new TopologyDigest(digest.shortened(), figuresSuffice);
    }

    private static boolean statesOnly(List<String> names, List<Setting.Value<?>> stated) {
        return stated.stream().allMatch(value -> names.contains(value.setting().name()));
    }

    private static void addStated(List<Setting.Value<?>> stated, List<String> order, Digest digest) {
        digest.line(stated.stream()
                .sorted(Comparator.comparingInt(
                        value -> order.indexOf(value.setting().name())))
                .flatMap(
                        value -> (value.setting().repeatable() ? value.texts().stream() : Stream.of(Digest.text(value)))
                                .map(text -> value.setting() + "=" + text))
                .toArray());
    }

    private static List<Integer> indices(SweepPoint point, Setting<List<String>> nodes) {
        Stream<Integer> indices = point.settings().get(nodes).stream().map(point.topology()::indexOf);
        return indices.sorted().distinct().toList();
    }

    private static List<String> words(String text) {
        return List.of(text.split(" ", -1));
    }
}
