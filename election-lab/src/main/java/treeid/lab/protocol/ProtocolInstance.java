package treeid.lab.protocol;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import treeid.lab.Channels;
import treeid.lab.Event;
import treeid.lab.Move;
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

    Event event(
            int node,
            int port,
            Optional<Event.Letter> received,
            List<Integer> draws,
            List<Event.Letter> sent,
            @Nullable S before,
            S after) {
        Role role = role(after);
        boolean changed = role != (before == null ? Role.ACTIVE : role(before));
        Optional<Event.RoleChange> news = !changed
                ? Optional.empty()
                : Optional.of(
                        switch (role) {
                            case LEADER -> Event.RoleChange.ELECTED;
                            case LOST -> Event.RoleChange.LOST;
                            case ACTIVE -> Event.RoleChange.ACTIVE_AGAIN;
                        });
        String cause = port == Move.START ? "starts" : port == Move.OWN ? "acts" : "";
        return new Event(node, received, cause, List.copyOf(draws), List.copyOf(sent), after.toString(), news);
    }

    /** The identity of a rank, from 1. They are all above N and unevenly apart, so that no rule can count on their values. */
    int identity(int rank) {
        if (profile.identities() == Profile.Identities.COMPARED) return rank;
        return LEAST_IDENTITY
                + network().size()
                + 9 * ((rank - 1) / IDENTITY_STEPS.length)
                + IDENTITY_STEPS[(rank - 1) % IDENTITY_STEPS.length];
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
