package treeid.phy;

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
}
