package treeid.tree;

import java.util.List;
import java.util.Optional;
import treeid.phy.Coin;
import treeid.phy.Time;

/**
 * One round of root contention on one cable.
 *
 * @param number its place in the election, from 1
 * @param throwsMade one for each end that backed off, in the order of the nodes; a rival may not see the clash
 */
public record ContentionRound(long number, List<Throw> throwsMade, Ending ending) {
    /**
     * One node's back-off.
     *
     * @param coin empty for a PHY that reports none
     * @param waitTime in nominal ticks; empty if a PHY of another kind did not get to the end of it
     */
    public record Throw(String node, Optional<Coin> coin, Optional<Time> waitTime) {}

    /** What the nodes did when their waits were over. */
    public enum Ending {
        /** Both asked again. */
        TIE,
        /** A node found its rival asking, and declared itself root. */
        ROOT_CLAIMED,
        /** Neither: a reset or the end of the run came first, or a lone node asked again. */
        OPEN
    }
}
