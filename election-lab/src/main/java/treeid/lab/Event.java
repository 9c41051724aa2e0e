package treeid.lab;

import java.util.List;
import java.util.Optional;

/**
 * One step of a run, for telling or drawing it.
 *
 * @param cause what the node did if it received nothing, such as "starts"
 * @param state the node's state after the step
 * @param news how its role changed, if it did
 */
public record Event(
        int node,
        Optional<Letter> received,
        String cause,
        List<Integer> draws,
        List<Letter> sent,
        String state,
        Optional<RoleChange> news) {
    public enum RoleChange {
        ELECTED("is the leader"),
        LEADS_FOR_NOW("is a leader"),
        STOPS_LEADING("is no longer a leader"),
        LOST("has lost"),
        ACTIVE_AGAIN("is active again");

        private final String words;

        RoleChange(String words) {
            this.words = words;
        }

        /** What follows the node's name in a sentence. */
        public String words() {
            return words;
        }

        public boolean makesLeader() {
            return this == ELECTED || this == LEADS_FOR_NOW;
        }
    }

    /** A message between this node and a peer. Its number is the same where it is sent and where it is received. */
    public record Letter(long number, int peer, String text) {}
}
