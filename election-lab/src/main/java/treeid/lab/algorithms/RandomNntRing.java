package treeid.lab.algorithms;

import static treeid.lab.Network.NEXT;

import treeid.lab.Algorithm;
import treeid.lab.Profile;
import treeid.lab.protocol.Host;
import treeid.lab.protocol.MessagePassing;
import treeid.lab.protocol.Protocol;
import treeid.lab.protocol.Role;

/**  Chang-Roberts on random ranks, so no placement is bad. */
final class RandomNntRing implements Protocol.Identified<RandomNntRing.State, Rank> {
    static final Algorithm ALGORITHM = MessagePassing.of(
            Profile.of("random-nnt-ring", Profile.Needs.RING)
                    .assuming("one-way ring, unique identities, random ranks")
                    .using(Profile.Identities.COMPARED)
                    .costing("N H(N) messages on average, however the identities lie")
                    .inTheory("N H(N)", ChangRoberts::meanMessages)
                    .alwaysTerminating(),
            setup -> new RandomNntRing());

    record State(Rank rank, Role role) {}

    @Override
    public State start(int identity, Host<Rank> host) {
        Rank rank = new Rank(host.rank(), identity);
        host.send(NEXT, rank);
        return new State(rank, Role.ACTIVE);
    }

    @Override
    public State receive(State state, int port, Rank rank, Host<Rank> host) {
        if (rank.equals(state.rank())) return new State(rank, Role.LEADER);
        if (!rank.beats(state.rank())) return state;
        host.send(NEXT, rank);
        return state.role() == Role.LOST ? state : new State(state.rank(), Role.LOST);
    }

    @Override
    public Role role(State state) {
        return state.role();
    }
}
