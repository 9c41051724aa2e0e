package treeid.lab.algorithms;

import static treeid.lab.Network.NEXT;

import org.jspecify.annotations.Nullable;
import treeid.lab.Algorithm;
import treeid.lab.Profile;
import treeid.lab.protocol.Host;
import treeid.lab.protocol.MessagePassing;
import treeid.lab.protocol.Protocol;
import treeid.lab.protocol.Role;

/**
 * Ref: Peterson, 1982; Dolev, Klawe and Rodeh, 1982. Franklin's rounds on a one-way ring: each active node judges its
 * predecessor's value, and carries it on if it is a local minimum.
 */
final class DolevKlaweRodeh implements Protocol.Identified<DolevKlaweRodeh.State, Integer> {
    static final Algorithm ALGORITHM = MessagePassing.of(
            Profile.of("dolev-klawe-rodeh", Profile.Needs.RING)
                    .assuming("one-way FIFO ring, unique identities")
                    .using(Profile.Identities.COMPARED)
                    .costing("N messages fewer than franklin")
                    .inTheory("at most 2N floor(log2 N) + N", setup -> Franklin.mostMessages(setup) - setup.size())
                    .alwaysTerminating(),
            setup -> new DolevKlaweRodeh());

    record State(int value, Role role, @Nullable Integer first) {}

    private static final State LOST = new State(0, Role.LOST, null);

    @Override
    public State start(int value, Host<Integer> host) {
        host.send(NEXT, value);
        return new State(value, Role.ACTIVE, null);
    }

    @Override
    public State receive(State state, int port, Integer heard, Host<Integer> host) {
        if (state.role() == Role.LOST) host.send(NEXT, heard);
        if (state.role() != Role.ACTIVE) return state;
        Integer first = state.first();
        if (first != null) return first < state.value() && first < heard ? start(first, host) : LOST;
        if (heard == state.value()) return new State(heard, Role.LEADER, null);
        host.send(NEXT, heard);
        return new State(state.value(), Role.ACTIVE, heard);
    }

    @Override
    public Role role(State state) {
        return state.role();
    }
}
