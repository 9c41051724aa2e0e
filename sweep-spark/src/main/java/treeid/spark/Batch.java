package treeid.spark;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;
import treeid.contention.sweep.Chunk;
import treeid.contention.sweep.ChunkCodec;
import treeid.contention.sweep.Summary;

/** The chunks of one Spark job, which starts once it is full or a result is wanted. For the sweep's thread alone. */
final class Batch {
    /** A chunk takes some milliseconds, and so does starting a task. */
    private static final int CHUNKS_IN_TASK = 64;

    private final Driver driver;
    private final int slots;
    private final List<Chunk> chunks = new ArrayList<>();
    private int cancelledCount;
    private @Nullable Future<List<byte[][]>> job;
    private @Nullable List<byte[][]> summaries;

    Batch(Driver driver) {
        this.driver = driver;
        slots = driver.slots();
    }

    int capacity() {
        return slots * CHUNKS_IN_TASK;
    }

    boolean open() {
        return job == null && cancelledCount == 0;
    }

    Future<Summary> add(Chunk chunk) {
        chunks.add(chunk);
        if (chunks.size() == capacity()) job = launch();
        int index = chunks.size() - 1;
        return new Share(() -> Summary.decode(Objects.requireNonNull(summaries).get(index)));
    }

    private Future<List<byte[][]>> launch() {
        int size = (chunks.size() + slots - 1) / slots;
        List<Serializable> parcels = new ArrayList<>();
        for (int from = 0; from < chunks.size(); from += size)
            parcels.add(ChunkCodec.encode(chunks.subList(from, Math.min(from + size, chunks.size()))));
        return driver.launch(parcels);
    }

    /** One chunk's part of the job. */
    private final class Share extends FutureTask<Summary> {
        Share(Callable<Summary> decoding) {
            super(decoding);
        }

        @Override
        public Summary get() throws InterruptedException, ExecutionException {
            if (isCancelled()) throw new CancellationException();
            if (job == null) job = launch();
            if (summaries == null) summaries = driver.await(job);
            run();
            return super.get();
        }

        @Override
        protected void done() {
            if (isCancelled() && ++cancelledCount == chunks.size() && job != null) job.cancel(true);
        }
    }
}
