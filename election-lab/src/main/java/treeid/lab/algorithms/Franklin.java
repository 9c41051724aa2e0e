package treeid.lab.algorithms;

import static treeid.lab.Network.BACK;

import org.jspecify.annotations.Nullable;
import treeid.lab.Algorithm;
import treeid.lab.Profile;
import treeid.lab.Setup;
import treeid.lab.protocol.Host;
import treeid.lab.protocol.MessagePassing;
import treeid.lab.protocol.Protocol;
import treeid.lab.protocol.Role;

/** Ref: Franklin, 1982. In each round only the local minima among the active nodes stay active. */
final class Franklin implements Protocol.Identified<Franklin.State, Integer> {
    static final Algorithm ALGORITHM = MessagePassing.of(
            Profile.of("franklin", Profile.Needs.RING)
                    .assuming("two-way FIFO ring, unique identities")
                    .using(Profile.Identities.COMPARED)
                    .costing("2N messages a round, in at most log2 N + 1 rounds")
                    .inTheory("at most 2N (floor(log2 N) + 1)", Franklin::mostMessages)
                    .alwaysTerminating(),
            setup -> new Franklin());

    record State(
            int identity,
            Role role,
            @Nullable Integer back,
            @Nullable Integer next) {}

    static double mostMessages(Setup setup) {
        return 2.0 * setup.size() * (Integer.SIZE - Integer.numberOfLeadingZeros(setup.size()));
    }

    @Override
    public State start(int identity, Host<Integer> host) {
        host.sendAll(identity);
        return new State(identity, Role.ACTIVE, null, null);
    }

    @Override
    public @Nullable State receive(State state, int port, Integer heard, Host<Integer> host) {
        if (state.role() == Role.LOST) host.send(1 - port, heard);
        if (state.role() != Role.ACTIVE) return state;
        // One message from each side: a second from the same side belongs to the next round.
        if ((port == BACK ? state.back() : state.next()) != null) return null;
        Integer back = port == BACK ? heard : state.back();
        Integer next = port == BACK ? state.next() : heard;
        if (back == null || next == null) return new State(state.identity(), Role.ACTIVE, back, next);
        int least = Math.min(back, next);
        if (least > state.identity()) return start(state.identity(), host);
        return new State(state.identity(), least == state.identity() ? Role.LEADER : Role.LOST, null, null);
    }

    @Override
    public Role role(State state) {
        return state.role();
    }
}
