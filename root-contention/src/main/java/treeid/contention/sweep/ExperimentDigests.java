package treeid.contention.sweep;

import java.security.MessageDigest;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.WeakHashMap;
import java.util.function.BiConsumer;
import treeid.phy.Time;
import treeid.phy.bus.Setting;
import treeid.phy.bus.Topology;
import treeid.phy.dot.BusText;

/**
 * Digests of all that decides a result: not labels, file names, threads or the engine. Checkpoints store them. A setting
 * counts only where it differs from its default, so a new setting needs no change here, and a new default needs a new format.
 */
final class ExperimentDigests {
    private final BiConsumer<SweepPoint, MessageDigest> points;
    private final Map<Topology, UUID> topologies = new WeakHashMap<>();

    /** For a checkpoint of the given format. */
    ExperimentDigests(int format) {
        points = format == 1 ? new Format1Digests()::add : this::add;
    }

    UUID of(Sweep sweep, List<SweepPoint> grid) {
        MessageDigest digest =
                begin(sweep, grid.isEmpty() ? Optional.empty() : grid.get(0).deadline());
        for (SweepPoint point : grid) points.accept(point, digest);
        return Digests.shortened(digest);
    }

    UUID of(Task task) {
        MessageDigest digest = begin(task.sweep(), task.point().deadline());
        points.accept(task.point(), digest);
        digest.update((byte) (task.tilted() ? 1 : 0));
        return Digests.shortened(digest);
    }

    private static MessageDigest begin(Sweep sweep, Optional<Time> deadline) {
        MessageDigest digest = Digests.sha256();
        digest.update(Digests.line(
                sweep.seed(),
                sweep.trials(),
                Double.toHexString(sweep.precision().orElse(0)),
                deadline.map(Time::femtos).orElse(-1L)));
        return digest;
    }

    private void add(SweepPoint point, MessageDigest digest) {
        digest.update(Digests.line(
                topologies.computeIfAbsent(point.topology(), ExperimentDigests::of),
                point.deadline().map(Time::femtos).orElse(-1L)));
        for (Setting.Value<?> value : point.settings().stated()) {
            if (value.setting().decidesResults()) digest.update(Digests.line(value.setting(), Digests.text(value)));
        }
    }

    private static UUID of(Topology topology) {
        MessageDigest digest = Digests.sha256();
        digest.update(Digests.line(BusText.of(topology, Digests::text)));
        return Digests.shortened(digest);
    }
}
