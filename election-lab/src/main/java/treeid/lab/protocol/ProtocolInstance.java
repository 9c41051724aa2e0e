package treeid.lab.protocol;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import treeid.lab.Channels;
import treeid.lab.Event.RoleChange;
import treeid.lab.Network;
import treeid.lab.Profile;
import treeid.lab.Setup;
import treeid.lab.UnsuitableException;

/** An algorithm's rules under one setup, and what the simulator and the checker both ask of them. */
record ProtocolInstance<S, M>(Profile profile, Setup setup, Protocol<S, M> protocol) {
    /** Beyond the numbers that people take for "none yet", and those whose boxes Java shares. */
    private static final int LEAST_IDENTITY = 1000;

    private static final int[] IDENTITY_STEPS = {0, 1, 4, 6};

    Network network() {
        return setup.network();
    }

    boolean fifo() {
        return profile.channels(setup) == Channels.FIFO;
    }

    UnsuitableException broken(String how) {
        return new UnsuitableException(profile.name() + ": " + how);
    }

    UnsuitableException unrepeatable() {
        return broken(
                "the rules gave different results for the same arguments. Make states and messages records, with lists and no arrays so that equal ones compare equal, "
                        + "change nothing in place, and take chance only from the host");
    }

    Role role(S state) {
        Role role = protocol.role(state);
        if (role == null) throw broken("role returned null for the state " + state);
        return role;
    }

    boolean identified() {
        return protocol instanceof Protocol.Identified;
    }

    /** How a step changed a node's role, if it did. A node is active before its start. */
    Optional<RoleChange> news(@Nullable S before, S after) {
        Role role = role(after);
        if (role == (before == null ? Role.ACTIVE : role(before))) return Optional.empty();
        return Optional.of(
                switch (role) {
                    case LEADER -> RoleChange.ELECTED;
                    case LOST -> RoleChange.LOST;
                    case ACTIVE -> RoleChange.ACTIVE_AGAIN;
                });
    }

    /** The identity or random rank that has a place in the order, from 1. They are all above N and unevenly apart, so that no rule can count on their values. */
    int identity(int rank) {
        if (profile.identities() == Profile.Identities.COMPARED) return rank;
        int aboveLeast = 9 * ((rank - 1) / IDENTITY_STEPS.length) + IDENTITY_STEPS[(rank - 1) % IDENTITY_STEPS.length];
        return LEAST_IDENTITY + network().size() + aboveLeast;
    }

    /** Whether a step takes back a decision. */
    boolean revokes(S before, S after) {
        Role decided = role(before);
        return decided != Role.ACTIVE && role(after) != decided;
    }

    String revocation(int node, S before, S after) {
        return "node " + node + (role(before) == Role.LEADER ? " was the leader, and " : " had lost, and ")
                + switch (role(after)) {
                    case LEADER -> "now leads";
                    case LOST -> "has now lost";
                    case ACTIVE -> "is active again";
                };
    }
}
