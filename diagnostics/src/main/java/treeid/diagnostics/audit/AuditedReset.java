package treeid.diagnostics.audit;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A reset, and the election that followed it on this cable.
 *
 * @param startPs on the recording's clock; this and the length are as far as they were seen, and 0 if the reset was not
 * @param waitsPs for each of the first {@link #MOST_LISTED_ROUNDS} rounds, the waits that were seen whole
 * @param parent the end that became the other's parent. After contention it is the root; otherwise the root may lie beyond it
 */
public record AuditedReset(
        Kind kind, long startPs, long lengthPs, long rounds, List<Map<End, Long>> waitsPs, Optional<End> parent) {
    public static final int MOST_LISTED_ROUNDS = 1000;

    /** What the length makes of a reset. */
    public enum Kind {
        SHORT,
        LONG,
        /** A short reset that a long one follows with no gap. */
        DOUBLED,
        /** Resets that follow each other, or one that an end joined late while it waited out the reset before. */
        OVERLAPPING,
        ILLEGAL,
        /** Its start or end is not in the recording. */
        CUT_OFF,
        /** The recording begins in mid-election. */
        UNSEEN
    }
}
