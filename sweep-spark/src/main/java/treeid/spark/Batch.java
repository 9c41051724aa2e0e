package treeid.spark;

import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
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
    private @Nullable Future<List<byte[]>> job;
    private @Nullable List<byte[]> summaries;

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
        return new Share(chunks.size() - 1);
    }

    private Future<List<byte[]>> launch() {
        int size = (chunks.size() + slots - 1) / slots;
        List<Serializable> parcels = new ArrayList<>();
        for (int from = 0; from < chunks.size(); from += size)
            parcels.add(ChunkCodec.encode(chunks.subList(from, Math.min(from + size, chunks.size()))));
        return driver.launch(parcels);
    }

    private Future<List<byte[]>> started() {
        if (job == null) job = launch();
        return job;
    }

    /** One chunk's part of the job. */
    private final class Share implements Future<Summary> {
        private final int index;
        private boolean cancelled;

        Share(int index) {
            this.index = index;
        }

        @Override
        public Summary get() throws InterruptedException {
            if (cancelled) throw new CancellationException();
            if (summaries == null) summaries = driver.await(started());
            try {
                return Summary.decode(summaries.get(index));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        @Override
        public Summary get(long timeout, TimeUnit unit)
                throws InterruptedException, ExecutionException, TimeoutException {
            if (!cancelled) summaries = started().get(timeout, unit);
            return get();
        }

        @Override
        public boolean cancel(boolean interrupt) {
            if (isDone()) return false;
            cancelled = true;
            if (++cancelledCount == chunks.size() && job != null) job.cancel(interrupt);
            return true;
        }

        @Override
        public boolean isCancelled() {
            return cancelled;
        }

        @Override
        public boolean isDone() {
            return cancelled || (job != null && job.isDone());
        }
    }
}
