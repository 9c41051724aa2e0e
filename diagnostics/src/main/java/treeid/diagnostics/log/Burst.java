package treeid.diagnostics.log;

import org.jspecify.annotations.Nullable;
import treeid.support.Words;

/** Resets in succession. Without times they may be far apart. */
record Burst(Place first, Place last, long count) {
    /** The burst with one more reset, or else the first reset of a new one. */
    static Burst adding(@Nullable Burst burst, Place place) {
        return burst == null ? new Burst(place, place, 1) : new Burst(burst.first, place, burst.count + 1);
    }

    double seconds() {
        return last.secondsSince(first);
    }

    boolean isTimed() {
        return last.isTimed();
    }

    String words() {
        // The first reset may have no time though the last has one.
        String span = Double.isNaN(seconds()) ? "a row" : Elapsed.words(seconds());
        return Words.count(count, "reset") + " in " + span + " (lines " + first.line() + " to " + last.line() + ")";
    }
}
