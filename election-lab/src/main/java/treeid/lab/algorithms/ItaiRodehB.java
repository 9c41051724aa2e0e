package treeid.lab.algorithms;

import static treeid.lab.Network.NEXT;

import treeid.lab.Algorithm;
import treeid.lab.Profile;
import treeid.lab.protocol.Host;
import treeid.lab.protocol.MessagePassing;
import treeid.lab.protocol.Protocol;
import treeid.lab.protocol.Role;

/** Ref: Fokkink and Pang's algorithm B, 2006. A node that meets its own identity draws again at once. */
record ItaiRodehB(int size, int range) implements Protocol.Anonymous<ItaiRodehB.State, ItaiRodehB.Token> {
    static final Algorithm ALGORITHM = MessagePassing.of(
            Profile.of("itai-rodeh-b", Profile.Needs.RING)
                    .assuming("anonymous one-way FIFO ring of known size")
                    .using(Profile.Identities.DRAWN)
                    .costing("fewer messages than itai-rodeh-a"),
            setup -> new ItaiRodehB(setup.size(), setup.idRange()));

    record State(Role role, int id) {}

    record Token(int id, int hop) {}

    private static final State LOST = new State(Role.LOST, 0);

    @Override
    public State start(Host<Token> host) {
        int id = host.draw(range);
        host.send(NEXT, new Token(id, 1));
        return new State(Role.ACTIVE, id);
    }

    @Override
    public State receive(State state, int port, Token token, Host<Token> host) {
        boolean active = state.role() == Role.ACTIVE;
        if (token.hop() == size || state.role() == Role.LEADER) return active ? new State(Role.LEADER, 0) : state;
        if (active && token.id() == state.id()) return start(host);
        if (active && token.id() > state.id()) return state;
        host.send(NEXT, new Token(token.id(), token.hop() + 1));
        return LOST;
    }

    @Override
    public Role role(State state) {
        return state.role();
    }
}
