package treeid.diagnostics.audit;

/**
 * A reset on the cable: the union of both ends' resets.
 *
 * @param leadPs how long before {@code startPs} it may have begun, hidden by a 1 that was already on one pair
 * @param errorPs of the length
 */
record SeenReset(long startPs, long lengthPs, long leadPs, long errorPs, Start start, boolean endSeen) {
    enum Start {
        SEEN,
        /** Within a glitch of the first sample, which may itself be one. */
        DOUBTFUL,
        UNSEEN
    }

    long endPs() {
        return startPs + lengthPs;
    }

    /** The same reset, followed to its end or as far as it was seen. */
    SeenReset until(long endPs, long blurPs, boolean seen) {
        return new SeenReset(startPs, endPs - startPs, leadPs, errorPs + blurPs, start, seen);
    }
}
