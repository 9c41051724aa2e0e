package treeid.serial;

/**
 * How long the host waits before it repeats a request. Lost bytes call for a short wait and a slow rig for a long one.
 * The two are told apart by whether the extra copies are answered too.
 */
final class RetryInterval {
    private static final long MILLISECOND_NS = 1_000_000;
    private static final long LEAST_NS = 10 * MILLISECOND_NS;

    /** Short enough for a dozen tries in 5 s. */
    private static final long STEADY_NS = 400 * MILLISECOND_NS;

    private final long timeoutNs;
    private long roundTripNs = 50 * MILLISECOND_NS;

    RetryInterval(long timeoutNs) {
        this.timeoutNs = timeoutNs;
    }

    /** The wait after a copy that was sent so long after the first. */
    long afterNs(long waitedNs) {
        // It doubles at first, and later grows slowly, so that an hour at a breakpoint piles up under 100 copies.
        long backOffNs = Math.max(Math.min(waitedNs, STEADY_NS), waitedNs / 8);
        long waitNs = Math.max(Math.max(LEAST_NS, 3 * roundTripNs), backOffNs);
        return Math.min(waitNs, Math.max(STEADY_NS, (timeoutNs - waitedNs) / 2));
    }

    /** A reply after a repeat may answer any copy, so it only hints that the wait is too short. */
    void answered(long tookNs, int copies) {
        roundTripNs = copies == 1
                ? (roundTripNs + tookNs) / 2
                : Math.max(roundTripNs, Math.min(tookNs, STEADY_NS) / (copies + 1));
    }

    /** A second copy was answered as well, so the rig really took this long. */
    void answeredTwice(long tookNs) {
        roundTripNs = Math.max(roundTripNs, tookNs);
    }
}
