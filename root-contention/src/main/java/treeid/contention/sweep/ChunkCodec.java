package treeid.contention.sweep;

import java.io.ByteArrayInputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import treeid.phy.Time;
import treeid.phy.bus.Topology;

/** Chunks as plain bytes, for another process to run. Neighbours that share their tasks or a topology state it once. */
public final class ChunkCodec {
    private static final int ENCODING = 3;

    private ChunkCodec() {}

    /** Refuses a sweep with code of its own (PHYs, or a back-off rule from a file), or that keeps rows, which a summary's encoding lacks. */
    public static byte[] encode(List<Chunk> chunks) {
        return Bytes.of(out -> {
            out.writeByte(ENCODING);
            out.writeInt(chunks.size());
            List<Task> last = List.of();
            for (Chunk chunk : chunks) {
                out.writeBoolean(!chunk.tasks().equals(last));
                if (!chunk.tasks().equals(last))
                    write(
                            chunk.tasks(),
                            last.isEmpty()
                                    ? null
                                    : last.get(last.size() - 1).point().topology(),
                            out);
                out.writeLong(chunk.firstTrial());
                out.writeLong(chunk.endTrial());
                last = chunk.tasks();
            }
        });
    }

    public static List<Chunk> decode(byte[] encoded) throws IOException {
        DataInput in = new DataInputStream(new ByteArrayInputStream(encoded));
        int encoding = in.readByte();
        if (encoding != ENCODING) throw new IOException("chunks have encoding " + encoding + ", not " + ENCODING);
        List<Chunk> chunks = new ArrayList<>();
        List<Task> tasks = List.of();
        for (int left = in.readInt(); left > 0; left--) {
            if (in.readBoolean())
                tasks = readTasks(
                        tasks.isEmpty()
                                ? null
                                : tasks.get(tasks.size() - 1).point().topology(),
                        in);
            if (tasks.isEmpty()) throw new IOException("a chunk has no bus");
            chunks.add(new Chunk(tasks, in.readLong(), in.readLong()));
        }
        return chunks;
    }

    private static void write(List<Task> tasks, @Nullable Topology before, DataOutput out) throws IOException {
        out.writeInt(tasks.size());
        Topology last = before;
        for (Task task : tasks) {
            Topology topology = task.point().topology();
            out.writeBoolean(!topology.equals(last));
            if (!topology.equals(last)) BusCodec.write(topology, out);
            write(task, out);
            last = topology;
        }
    }

    private static List<Task> readTasks(@Nullable Topology before, DataInput in) throws IOException {
        List<Task> tasks = new ArrayList<>();
        Topology topology = before;
        for (int left = in.readInt(); left > 0; left--) {
            if (in.readBoolean()) topology = BusCodec.readTopology(in);
            if (topology == null) throw new IOException("a chunk has no bus");
            tasks.add(readTask(topology, in));
        }
        return tasks;
    }

    private static void write(Task task, DataOutput out) throws IOException {
        Sweep sweep = task.sweep();
        if (!sweep.standard())
            throw new IllegalArgumentException("a sweep with its own PHYs cannot leave this process");
        if (sweep.keepsRows()) throw new IllegalArgumentException("a sweep that keeps rows cannot leave this process");
        out.writeLong(sweep.seed());
        out.writeLong(sweep.trials());
        out.writeDouble(sweep.precision().orElse(0));
        out.writeBoolean(sweep.deadline().isPresent());
        if (sweep.deadline().isPresent()) out.writeLong(sweep.deadline().get().femtos());
        BusCodec.write(task.point().label(), out);
        BusCodec.write(task.point().settings(), out);
        out.writeBoolean(task.tilted());
    }

    private static Task readTask(Topology topology, DataInput in) throws IOException {
        Sweep.Builder sweep = Sweep.withSeed(in.readLong()).trials(in.readLong());
        double precision = in.readDouble();
        if (precision > 0) sweep.precision(precision);
        if (in.readBoolean()) sweep.deadline(new Time(in.readLong()));
        SweepPoint point = new SweepPoint(BusCodec.readText(in), topology, BusCodec.readSettings(in));
        return new Task(sweep.build(), point, in.readBoolean());
    }
}
