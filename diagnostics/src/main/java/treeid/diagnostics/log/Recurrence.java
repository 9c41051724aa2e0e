package treeid.diagnostics.log;

import org.jspecify.annotations.Nullable;

/** One sign that has come again and again, with no long pause. Without times, lines stand for them. */
record Recurrence(Burst run, Place beforeLast, double shortestGap, double longestGap) {
    private static final int LONGEST_PERIOD_SECONDS = 120;

    /** Plugging by hand leaves such pauses, so they count only if they are regular. */
    private static final int LONGEST_IRREGULAR_SECONDS = 30;

    private static final double REGULAR_RATIO = 1.1;

    /** The recurrence with one more sign, or else the first sign of a new one. */
    static Recurrence adding(@Nullable Recurrence known, Place place) {
        double gap = known == null ? 0 : known.gapTo(place);
        // A trace that is appended to a dmesg goes back in time.
        if (known == null || gap < 0 || gap > LONGEST_PERIOD_SECONDS)
            return new Recurrence(Burst.adding(null, place), place, Double.POSITIVE_INFINITY, 0);
        Burst run = Burst.adding(known.run, place);
        return new Recurrence(run, known.run.last(), Math.min(known.shortestGap, gap), Math.max(known.longestGap, gap));
    }

    private double gapTo(Place later) {
        double seconds = later.secondsSince(run.last());
        return Double.isNaN(seconds) ? (double) (later.line() - run.last().line()) : seconds;
    }

    /** As by a clock, and more slowly than the resets of one plugging. */
    boolean isRegular() {
        boolean enough = run.count() > (longestGap > LONGEST_IRREGULAR_SECONDS ? 3 : 2);
        return run.isTimed() && enough && shortestGap > 0.5 && longestGap <= REGULAR_RATIO * shortestGap;
    }

    /** Whether nothing shows that it has stopped: the log ends before it could have come twice more, and its last round found no new device. */
    boolean lastsUntil(Place end, @Nullable Place newDevice) {
        return run.count() > 1
                && (isRegular() || longestGap <= LONGEST_IRREGULAR_SECONDS)
                && gapTo(end) <= 2 * longestGap
                && (newDevice == null || newDevice.line() < beforeLast.line());
    }
}
