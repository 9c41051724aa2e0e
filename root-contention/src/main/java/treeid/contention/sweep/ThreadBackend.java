package treeid.contention.sweep;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

record ThreadBackend(ExecutorService pool, int window) implements Backend {
    ThreadBackend(int threads) {
        this(Executors.newFixedThreadPool(threads, ThreadBackend::daemon), 3 * threads);
    }

    private static Thread daemon(Runnable work) {
        Thread thread = new Thread(work, "sweep");
        thread.setDaemon(true);
        return thread;
    }

    @Override
    public Future<Summary> submit(Chunk chunk) {
        return pool.submit(chunk::run);
    }

    @Override
    public void close() {
        pool.shutdownNow();
    }
}
