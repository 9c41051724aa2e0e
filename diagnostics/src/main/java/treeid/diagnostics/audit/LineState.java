package treeid.diagnostics.audit;

import org.jspecify.annotations.Nullable;

/** The two pairs from a moment on, without glitches. */
record LineState(long timePs, Pair near, Pair far) {
    /**
     * @param blurPs how far the edge and the glitches around its last change make that change's time uncertain
     * @param dropped the last short pulse of 0 that was taken for a glitch
     */
    record Pair(
            Reading reading,
            long blurPs,
            long risePs,
            @Nullable Pulse dropped) {}

    record Pulse(long startPs, long endPs, long blurPs) {}

    Pair pair(End end) {
        return end == End.NEAR ? near : far;
    }

    Reading reading(End end) {
        return pair(end).reading();
    }

    boolean both(Reading reading) {
        return near.reading() == reading && far.reading() == reading;
    }

    boolean either(Reading reading) {
        return near.reading() == reading || far.reading() == reading;
    }

    boolean readable() {
        return !either(Reading.TOGGLING) && !either(Reading.UNKNOWN);
    }

    long blurPs() {
        return Math.max(near.blurPs(), far.blurPs());
    }
}
