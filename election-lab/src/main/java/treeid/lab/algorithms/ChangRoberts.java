package treeid.lab.algorithms;

import static treeid.lab.Network.NEXT;

import java.util.stream.IntStream;
import treeid.lab.Algorithm;
import treeid.lab.Profile;
import treeid.lab.Setup;
import treeid.lab.protocol.Host;
import treeid.lab.protocol.MessagePassing;
import treeid.lab.protocol.Protocol;
import treeid.lab.protocol.Role;

/** Ref: Chang and Roberts, 1979. Each identity travels the ring until it meets a smaller one. */
final class ChangRoberts implements Protocol.Identified<ChangRoberts.State, Integer> {
    static final Algorithm ALGORITHM = MessagePassing.of(
            Profile.of("chang-roberts", Profile.Needs.RING)
                    .assuming("one-way ring, unique identities")
                    .using(Profile.Identities.COMPARED)
                    .costing("N H(N) messages on average, N(N+1)/2 at worst")
                    .inTheory("N H(N)", setup -> setup.identities().isEmpty() ? meanMessages(setup) : Double.NaN)
                    .alwaysTerminating(),
            setup -> new ChangRoberts());

    record State(int identity, Role role) {}

    static double meanMessages(Setup setup) {
        int size = setup.size();
        return size * IntStream.rangeClosed(1, size).mapToDouble(i -> 1.0 / i).sum();
    }

    @Override
    public State start(int identity, Host<Integer> host) {
        host.send(NEXT, identity);
        return new State(identity, Role.ACTIVE);
    }

    @Override
    public State receive(State state, int port, Integer identity, Host<Integer> host) {
        if (identity == state.identity()) return new State(identity, Role.LEADER);
        if (identity > state.identity()) return state;
        host.send(NEXT, identity);
        return state.role() == Role.LOST ? state : new State(state.identity(), Role.LOST);
    }

    @Override
    public Role role(State state) {
        return state.role();
    }
}
