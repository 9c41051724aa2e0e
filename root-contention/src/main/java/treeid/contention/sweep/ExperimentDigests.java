package treeid.contention.sweep;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import treeid.phy.Time;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Cable;
import treeid.phy.bus.Node;
import treeid.phy.bus.Topology;

/**
 * Digests of all that decides a result: not labels, file names, threads or the engine. Checkpoints store them, so what
 * goes in must stay as it is; a new setting may be added only where it differs from its default.
 */
final class ExperimentDigests {
    private final Map<Topology, UUID> topologies = new HashMap<>();

    UUID of(Sweep sweep, List<SweepPoint> points) {
        MessageDigest digest = sha256();
        digest.update(text(sweep));
        for (SweepPoint point : points) digest.update(text(point));
        return shortened(digest);
    }

    UUID of(Task task) {
        MessageDigest digest = sha256();
        digest.update(text(task.sweep()));
        digest.update(text(task.point()));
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

    private byte[] text(SweepPoint point) {
        BusSettings bus = point.settings();
        return line(
                topologies.computeIfAbsent(point.topology(), ExperimentDigests::of),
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
                bus.timeLimit().femtos());
    }

    private static UUID of(Topology topology) {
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
        return shortened(digest);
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
