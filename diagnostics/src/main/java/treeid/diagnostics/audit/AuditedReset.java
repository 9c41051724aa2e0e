package treeid.diagnostics.audit;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * A reset, and the election that followed it on this cable.
 *
 * @param startPs on the recording's clock; this and the length are as far as they were seen, and 0 if the reset was not
 * @param waits of the first {@link #MOST_LISTED_ROUNDS} rounds
 * @param parent the end that became the other's parent. After contention it is the root; otherwise the root may lie beyond it
 */
public record AuditedReset(
        Kind kind, long startPs, long lengthPs, long rounds, List<Round> waits, Optional<End> parent) {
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

    /** Each end's wait, if all of it was seen. */
    public record Round(OptionalLong nearPs, OptionalLong farPs) {
        static final Round UNSEEN = new Round(OptionalLong.empty(), OptionalLong.empty());

        public OptionalLong waitPs(End end) {
            return end == End.NEAR ? nearPs : farPs;
        }

        Round with(End end, long ps) {
            return end == End.NEAR ? new Round(OptionalLong.of(ps), farPs) : new Round(nearPs, OptionalLong.of(ps));
        }
    }
}
