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
        return broken("the rules gave different results for the same arguments. Make states and messages records, "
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
        String news = !changed
                ? ""
                : role == Role.LEADER ? "is the leader" : role == Role.LOST ? "has lost" : "is active again";
        String cause = port == Move.START ? "starts" : port == Move.OWN ? "acts" : "";
        return new Event(node, received, cause, List.copyOf(draws), List.copyOf(sent), after.toString(), news);
    }
}
