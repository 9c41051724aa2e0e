package treeid.contention.sweep;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.WeakHashMap;
import treeid.phy.Time;
import treeid.phy.bus.BackoffRule;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Cable;
import treeid.phy.bus.Node;
import treeid.phy.bus.Topology;
import treeid.phy.bus.internal.Attribute;
import treeid.phy.bus.internal.Attributes;

/**
 * Digests of all that decides a result: not labels, file names, threads or the engine. Checkpoints store them, so the
 * digest of a bus that format 1 could describe must stay as it is. A bus that states any later attribute gets all its
 * attributes added, so that a new one needs no change here.
 */
final class ExperimentDigests {
    private static final Set<String> NODE_ATTRIBUTES_OF_FORMAT_1 = Set.of(
            "force_root",
            "p_fast",
            "force_root_timeout",
            "initiator",
            "speed",
            "link",
            "contender",
            "power_class",
            "gap_count",
            "delay_code",
            "ports",
            "absent_ports");
    private static final Set<String> CABLE_ATTRIBUTES_OF_FORMAT_1 = Set.of("delay", "plug_at", "unplug_at");
    private static final Set<String> BUS_ATTRIBUTES_OF_FORMAT_1 = Set.of(
            "p_fast",
            "edition",
            "cable",
            "fast",
            "slow",
            "config_timeout",
            "force_root_timeout",
            "clocks",
            "waits",
            "sync_ticks",
            "time_limit",
            "engine",
            "force_root",
            "initiator");

    private record TopologyDigest(UUID digest, boolean fitsFormat1) {}

    private final Map<Topology, TopologyDigest> topologies = new WeakHashMap<>();

    UUID of(Sweep sweep, List<SweepPoint> points) {
        MessageDigest digest = sha256();
        digest.update(text(sweep));
        for (SweepPoint point : points) add(point, digest);
        return shortened(digest);
    }

    UUID of(Task task) {
        MessageDigest digest = sha256();
        digest.update(text(task.sweep()));
        add(task.point(), digest);
        digest.update((byte) (task.tilted() ? 1 : 0));
        return shortened(digest);
    }

    private static byte[] text(Sweep sweep) {
        return line(
                sweep.seed(),
                sweep.trials(),
                Double.toHexString(sweep.precision().orElse(0)),
                femtos(sweep.deadline()));
    }

    private void add(SweepPoint point, MessageDigest digest) {
        BusSettings bus = point.settings();
        TopologyDigest topology = topologies.computeIfAbsent(point.topology(), ExperimentDigests::of);
        digest.update(line(
                topology.digest(),
                bus.edition().label(),
                Double.toHexString(bus.pFast()),
                bus.cable().micrometres(),
                bus.fastRange().min(),
                bus.fastRange().max(),
                bus.slowRange().min(),
                bus.slowRange().max(),
                bus.configTimeoutTicks(),
                bus.forceRootTimeoutTicks(),
                indices(point, bus.forceRoots()),
                indices(point, bus.initiators()),
                bus.clocks().name(),
                bus.syncTicks(),
                bus.timeLimit().femtos()));
        if (topology.fitsFormat1() && statesOnly(BUS_ATTRIBUTES_OF_FORMAT_1, bus, Attributes.OF_BUS)) return;
        addStated(bus, Attributes.OF_BUS, Optional.of(bus.backoff()), digest);
    }

    private static TopologyDigest of(Topology topology) {
        MessageDigest digest = sha256();
        for (Node node : topology.nodes()) {
            digest.update(line(
                    node.forceRoot(), Double.toHexString(node.pFast().orElse(-1)), femtos(node.forceRootTimeout())));
            if (node.initiator() || node.chip().absentPorts() != 0)
                digest.update(line(node.initiator(), node.chip().absentPorts()));
        }
        for (Cable cable : topology.cables()) {
            digest.update(line(
                    cable.from().node(),
                    cable.from().port(),
                    cable.to().node(),
                    cable.to().port(),
                    femtos(cable.delay())));
        }
        if (topology.isAnyTree()) digest.update(line("any-tree"));
        boolean fitsFormat1 = topology.nodes().stream()
                        .allMatch(node -> statesOnly(NODE_ATTRIBUTES_OF_FORMAT_1, node, Attributes.OF_NODES))
                && topology.cables().stream()
                        .allMatch(cable -> statesOnly(CABLE_ATTRIBUTES_OF_FORMAT_1, cable, Attributes.OF_CABLES));
        if (!fitsFormat1) {
            topology.nodes().forEach(node -> addStated(node, Attributes.OF_NODES, node.backoff(), digest));
            topology.cables().forEach(cable -> addStated(cable, Attributes.OF_CABLES, Optional.empty(), digest));
        }
        return new TopologyDigest(shortened(digest), fitsFormat1);
    }

    private static <T, B> boolean statesOnly(Set<String> names, T holder, List<Attribute<T, B>> table) {
        return table.stream()
                .allMatch(attribute -> names.contains(attribute.name())
                        || attribute.stated(holder).isEmpty());
    }

    /** A rule from a file counts by its text, wherever the file lies. */
    private static <T, B> void addStated(
            T holder, List<Attribute<T, B>> table, Optional<BackoffRule> rule, MessageDigest digest) {
        List<Map.Entry<String, String>> stated = new ArrayList<>(Attributes.stated(holder, table));
        stated.removeIf(entry -> entry.getKey().equals("engine"));
        if (rule.orElse(null) instanceof BackoffRule.JavaFile file)
            stated.replaceAll(entry -> entry.getKey().equals("backoff") ? Map.entry("backoff", file.text()) : entry);
        digest.update(line(stated.toArray()));
    }

    private static List<Integer> indices(SweepPoint point, List<String> names) {
        return names.stream().map(point.topology()::indexOf).sorted().distinct().toList();
    }

    private static long femtos(Optional<Time> time) {
        return time.map(Time::femtos).orElse(-1L);
    }

    private static byte[] line(Object... values) {
        return Arrays.toString(values).getBytes(UTF_8);
    }

    private static UUID shortened(MessageDigest digest) {
        ByteBuffer bytes = ByteBuffer.wrap(digest.digest());
        return new UUID(bytes.getLong(), bytes.getLong());
    }

    private static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("every Java has SHA-256", e);
        }
    }
}
