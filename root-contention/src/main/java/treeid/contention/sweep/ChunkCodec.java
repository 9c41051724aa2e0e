package treeid.contention.sweep;

import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import treeid.phy.Time;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Topology;
import treeid.phy.dot.BusText;
import treeid.support.InputException;

/** Chunks in a form that Java can send to another process. Buses travel as text, and what chunks share is sent once. */
public final class ChunkCodec {
    private record SentChunk(List<SentTask> tasks, long firstTrial, long endTrial) implements Serializable {}

    private record SentTask(
            long seed,
            long trials,
            double precision,
            String label,
            String topology,
            Map<String, List<String>> settings,
            long deadlineFs,
            boolean tilted)
            implements Serializable {
        static SentTask of(Task task, Map<Topology, String> topologies) {
            Sweep sweep = task.sweep();
            SweepPoint point = task.point();
            if (!sweep.standard())
                throw new IllegalArgumentException("a sweep with its own PHYs cannot leave this process");
            if (sweep.keepsRows())
                throw new IllegalArgumentException("a sweep that keeps rows cannot leave this process");
            List<Path> code = point.topology().ruleFiles(point.settings());
            if (!code.isEmpty())
                throw new InputException(
                        "the back-off rule in " + code.get(0) + " is code, and cannot leave this process");
            return new SentTask(
                    sweep.seed(),
                    sweep.trials(),
                    sweep.precision().orElse(0),
                    point.label(),
                    topologies.computeIfAbsent(point.topology(), BusText::of),
                    BusText.of(point.settings(), BusSettings.defaults()),
                    task.deadlineFs(),
                    task.tilted());
        }

        Task task(Map<String, Topology> topologies) {
            Sweep.Builder sweep = Sweep.withSeed(seed).trials(trials);
            if (precision > 0) sweep.precision(precision);
            Topology bus = topologies.computeIfAbsent(topology, text -> BusText.topology(text, "a chunk"));
            SweepPoint point = new SweepPoint(label, bus, BusText.settings(settings, BusSettings.defaults()));
            if (deadlineFs != Task.NO_DEADLINE) point = point.withDeadline(new Time(deadlineFs));
            return new Task(sweep.build(), point, tilted);
        }
    }

    private ChunkCodec() {}

    /** Refuses a sweep with code of its own (PHYs, or a back-off rule from a file), or that keeps rows, which a summary's encoding lacks. */
    public static Serializable encode(List<Chunk> chunks) {
        Map<Topology, String> topologies = new HashMap<>();
        Map<Task, SentTask> sent = new HashMap<>();
        Function<Task, SentTask> once = task -> sent.computeIfAbsent(task, key -> SentTask.of(task, topologies));
        Function<Chunk, SentChunk> sending =
                chunk -> new SentChunk(chunk.tasks().stream().map(once).toList(), chunk.firstTrial(), chunk.endTrial());
        return chunks.stream().map(sending).toArray(SentChunk[]::new);
    }

    public static List<Chunk> decode(Serializable encoded) {
        Map<String, Topology> topologies = new HashMap<>();
        List<Chunk> chunks = new ArrayList<>();
        for (SentChunk chunk : (SentChunk[]) encoded) {
            List<Task> tasks =
                    chunk.tasks().stream().map(task -> task.task(topologies)).toList();
            chunks.add(new Chunk(tasks, chunk.firstTrial(), chunk.endTrial()));
        }
        return chunks;
    }
}
