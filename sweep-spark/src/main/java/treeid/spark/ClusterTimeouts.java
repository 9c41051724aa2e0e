package treeid.spark;

import java.time.Duration;

/** How long a cluster may go without executors. With starting and stopping, it comes to under a minute. */
final class ClusterTimeouts {
    static final int SECONDS = Integer.getInteger("treeid.spark.waitSeconds", 45);

    private long sinceNs = System.nanoTime();

    void renew() {
        sinceNs = System.nanoTime();
    }

    long leftNs() {
        return Duration.ofSeconds(SECONDS).toNanos() - (System.nanoTime() - sinceNs);
    }
}
