package treeid.contention.sweep;

import java.util.List;
import java.util.Map;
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
    private final BiConsumer<SweepPoint, Digest> points;
    private final Map<Topology, UUID> topologies = new WeakHashMap<>();

    /** For a checkpoint of the given format. */
    ExperimentDigests(int format) {
        points = format == 1 ? new Format1Digests()::add : this::add;
    }

    UUID of(Sweep sweep, List<SweepPoint> grid) {
        return digest(sweep, grid).shortened();
    }

    UUID of(Task task) {
        byte tilted = (byte) (task.tilted() ? 1 : 0);
        return digest(task.sweep(), List.of(task.point())).bytes(tilted).shortened();
    }

    private Digest digest(Sweep sweep, List<SweepPoint> grid) {
        String precision = Double.toHexString(sweep.precision().orElse(0));
        long deadlineFs = grid.isEmpty() ? -1 : deadlineFs(grid.get(0));
        Digest digest = new Digest().line(sweep.seed(), sweep.trials(), precision, deadlineFs);
        for (SweepPoint point : grid) points.accept(point, digest);
        return digest;
    }

    private void add(SweepPoint point, Digest digest) {
        digest.line(topologies.computeIfAbsent(point.topology(), ExperimentDigests::of), deadlineFs(point));
        for (Setting.Value<?> value : point.settings().stated()) {
            if (value.setting().decidesResults()) digest.line(value.setting(), Digest.text(value));
        }
    }

    private static long deadlineFs(SweepPoint point) {
        return point.deadline().map(Time::femtos).orElse(-1L);
    }

    private static UUID of(Topology topology) {
        return new Digest().line(BusText.of(topology, Digest::text)).shortened();
    }
}
