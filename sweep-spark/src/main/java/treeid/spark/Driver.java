package treeid.spark;

import java.io.Serializable;
import java.io.UncheckedIOException;
import java.net.URL;
import java.security.CodeSource;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.util.Utils;
import treeid.contention.sweep.Chunk;
import treeid.phy.bus.Bus;
import treeid.tree.StandardPhy;

/** The connection to a master. It turns Spark's failures, and its endless waits, into faults with a cause. */
final class Driver implements AutoCloseable {
    private static final String LOOPBACK = "127.0.0.1";

    /** How long a cluster may go without executors. With starting and stopping, it comes to under a minute. */
    private static final int WAIT_SECONDS = Integer.getInteger("treeid.spark.waitSeconds", 45);

    private final MasterUrl master;
    private final JavaSparkContext context;
    private long deadlineNs = deadlineFromNow();

    Driver(MasterUrl master) {
        this.master = master;
        master.probe();
        FutureTask<JavaSparkContext> start = new FutureTask<>(() -> new JavaSparkContext(settings(master)));
        Thread thread = new Thread(start, "spark-start");
        thread.setDaemon(true);
        thread.start();
        try {
            // A local master has nobody to wait for, however slowly it starts.
            long limitNs = master.local() ? Long.MAX_VALUE : deadlineNs - System.nanoTime();
            context = start.get(limitNs, TimeUnit.NANOSECONDS);
        } catch (TimeoutException e) {
            start.cancel(true);
            throw master.fault(
                    "gave no executors in " + WAIT_SECONDS + " s; check that this is the master's port,"
                            + " not its web page's, and that it has workers and the same version of Spark",
                    e);
        } catch (ExecutionException e) {
            throw failure(master, e);
        } catch (InterruptedException e) {
            start.cancel(true);
            Thread.currentThread().interrupt();
            throw new CancellationException("the sweep was interrupted");
        }
    }

    private static long deadlineFromNow() {
        return System.nanoTime() + TimeUnit.SECONDS.toNanos(WAIT_SECONDS);
    }

    /** Starts from the system properties, which is where spark-submit puts its options. */
    private static SparkConf settings(MasterUrl master) {
        // Spares Spark its search for this machine's outward name.
        if (master.onThisMachine()) Utils.setCustomHostname(LOOPBACK);
        SparkConf conf = new SparkConf()
                .setMaster(master.text())
                .setIfMissing("spark.app.name", "treeid sweep")
                .set("spark.ui.enabled", "false")
                .set("spark.ui.showConsoleProgress", "false");
        if (master.onThisMachine()) conf.set("spark.driver.host", LOOPBACK).set("spark.driver.bindAddress", LOOPBACK);
        if (!master.local() && !conf.contains("spark.jars")) conf.setJars(jars());
        return conf;
    }

    /** What an executor needs to run a chunk. In the command's jar, all but the first are one file. */
    private static String[] jars() {
        return Stream.of(Driver.class, Chunk.class, StandardPhy.class, Bus.class, Histogram.class)
                .map(type -> type.getProtectionDomain().getCodeSource())
                .filter(Objects::nonNull)
                .map(CodeSource::getLocation)
                .map(URL::toString)
                .distinct()
                .toArray(String[]::new);
    }

    /** The tasks that can run at once. It changes as executors come and go. */
    int slots() {
        return context.sc().isStopped() ? 1 : context.defaultParallelism();
    }

    /** Starts a job with a task for each parcel of chunks. */
    Future<List<byte[][]>> launch(List<Serializable> parcels) {
        try {
            return context.parallelize(parcels, parcels.size())
                    .flatMap(new RunChunks())
                    .collectAsync();
        } catch (IllegalStateException e) {
            throw failure(master, e);
        }
    }

    /** Waits for a job, for as long as there are executors to do it. */
    List<byte[][]> await(Future<List<byte[][]>> job) throws InterruptedException {
        while (true) {
            try {
                List<byte[][]> summaries = job.get(1, TimeUnit.SECONDS);
                deadlineNs = deadlineFromNow();
                return summaries;
            } catch (ExecutionException e) {
                throw failure(master, e);
            } catch (TimeoutException e) {
                // Spark lists the driver among the executors.
                if (master.local() || context.sc().statusTracker().getExecutorInfos().length > 1)
                    deadlineNs = deadlineFromNow();
                if (deadlineNs - System.nanoTime() <= 0) {
                    throw master.fault(
                            "gave no executors in " + WAIT_SECONDS + " s; check that it has workers"
                                    + " with free cores and memory, and that they can reach this machine",
                            e);
                }
            }
        }
    }

    private static UncheckedIOException failure(MasterUrl master, Exception fault) {
        Throwable cause = fault;
        while (cause.getCause() != null) cause = cause.getCause();
        return master.fault("failed: " + cause.toString().lines().findFirst().orElse(""), fault);
    }

    @Override
    public void close() {
        context.close();
    }
}
