package treeid.diagnostics.log;

import org.jspecify.annotations.Nullable;

/** One sign that has come again and again, with no long pause. Without times, lines stand for them. */
final class Recurrence {
    private static final int LONGEST_PERIOD_SECONDS = 120;

    /** Plugging by hand leaves such pauses, so they count only if they are regular. */
    private static final int LONGEST_IRREGULAR_SECONDS = 30;

    private static final double REGULAR_RATIO = 1.1;

    private Place first;
    private Place beforeLast;
    private Place last;
    private long count = 1;
    private double shortestGap = Double.POSITIVE_INFINITY;
    private double longestGap;

    Recurrence(Place place) {
        first = beforeLast = last = place;
    }

    void add(Place place) {
        double gap = gap(last, place);
        // A trace that is appended to a dmesg goes back in time.
        if (gap < 0 || gap > LONGEST_PERIOD_SECONDS) {
            first = last = place;
            count = 1;
            shortestGap = Double.POSITIVE_INFINITY;
            longestGap = 0;
        } else {
            count++;
            shortestGap = Math.min(shortestGap, gap);
            longestGap = Math.max(longestGap, gap);
        }
        beforeLast = last;
        last = place;
    }

    private static double gap(Place earlier, Place later) {
        double seconds = later.moment().secondsSince(earlier.moment());
        return Double.isNaN(seconds) ? (double) (later.line() - earlier.line()) : seconds;
    }

    long count() {
        return count;
    }

    Place last() {
        return last;
    }

    /** As by a clock, and more slowly than the resets of one plugging. */
    boolean isRegular() {
        return last.moment().isTimed()
                && count > (longestGap > LONGEST_IRREGULAR_SECONDS ? 3 : 2)
                && shortestGap > 0.5
                && longestGap <= REGULAR_RATIO * shortestGap;
    }

    /** Whether nothing shows that it has stopped: the log ends before it could have come twice more, and its last round found no new device. */
    boolean lastsUntil(Place end, @Nullable Place newDevice) {
        return count > 1
                && (isRegular() || longestGap <= LONGEST_IRREGULAR_SECONDS)
                && gap(last, end) <= 2 * longestGap
                && (newDevice == null || newDevice.line() < beforeLast.line());
    }

    ResetStormDetector.Burst asBurst() {
        return new ResetStormDetector.Burst(first, last, count);
    }
}
