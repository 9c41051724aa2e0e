package treeid.tree.selfid;

import treeid.phy.bus.Chip;

/** Ref: IEEE 1394a, table E-1. */
public final class GapCount {
    private static final int[] BY_HOPS = {
        63, 5, 7, 8, 10, 13, 16, 18, 21, 24, 26, 29, 32, 35, 37, 40, 43, 46, 48, 51, 54, 57, 59, 62
    };

    private GapCount() {}

    /** The least safe gap count for so many hops of 4.5 m. A lone node, and a bus beyond the table, keep 63. */
    public static int best(int maxHops) {
        return maxHops < BY_HOPS.length ? BY_HOPS[maxHops] : Chip.MAX_GAP_COUNT;
    }
}
