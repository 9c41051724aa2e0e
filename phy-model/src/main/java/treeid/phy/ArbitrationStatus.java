package treeid.phy;

import org.jspecify.annotations.Nullable;

/**
 * What a PHY that takes part in arbitration tells its link layer.
 *
 * @param gap the longest that it has seen since the bus last fell idle
 */
public record ArbitrationStatus(int gapCount, boolean rootHoldOff, Gap gap) {
    /** In the order in which an idle bus reaches them. */
    public enum Gap {
        NONE,
        SUBACTION,
        ARBITRATION_RESET
    }

    // Equality is written out, since linking a record's own slows every short run.
    @Override
    public boolean equals(@Nullable Object other) {
        if (!(other instanceof ArbitrationStatus that)) return false;
        return gapCount == that.gapCount && rootHoldOff == that.rootHoldOff && gap == that.gap;
    }

    @Override
    public int hashCode() {
        return gapCount;
    }
}
