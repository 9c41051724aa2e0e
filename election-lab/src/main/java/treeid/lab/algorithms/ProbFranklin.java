package treeid.lab.algorithms;

import static treeid.lab.Network.BACK;
import static treeid.lab.Network.NEXT;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import treeid.lab.Algorithm;
import treeid.lab.Channels;
import treeid.lab.Profile;
import treeid.lab.protocol.Host;
import treeid.lab.protocol.MessagePassing;
import treeid.lab.protocol.Protocol;
import treeid.lab.protocol.Role;
import treeid.lab.protocol.View;

/** Ref: Bakhshi, Fokkink, Pang and van de Pol, 2008. Franklin's rounds with drawn identities and a round bit. */
record ProbFranklin(int size, int range, boolean roundBit)
        implements Protocol.Anonymous<ProbFranklin.State, ProbFranklin.Token> {
    private static final Profile PROFILE = Profile.of("prob-franklin", Profile.Needs.RING)
            .assuming("anonymous two-way ring of known size")
            .using(Profile.Identities.DRAWN)
            .costing("2N messages a round, in O(log N) rounds on average")
            .over(Channels.UNORDERED);
    static final Algorithm ALGORITHM =
            MessagePassing.of(PROFILE, setup -> new ProbFranklin(setup.size(), setup.idRange(), true));
    static final Algorithm NO_ROUND_BIT = MessagePassing.of(
            PROFILE.asVariant("no-round-bit")
                    .brokenBy("a message that overtakes is taken for one of the present round"),
            setup -> new ProbFranklin(setup.size(), setup.idRange(), false));

    /** A slot holds the identity heard from that side, or 0. */
    record State(Role role, int id, int bit, int back, int next) {}

    record Token(int id, int hop, int bit) {}

    private static final State LOST = new State(Role.LOST, 0, 0, 0, 0);

    @Override
    public State start(Host<Token> host) {
        return round(0, host);
    }

    private State round(int bit, Host<Token> host) {
        int id = host.draw(range);
        host.sendAll(new Token(id, 1, bit));
        return new State(Role.ACTIVE, id, bit, 0, 0);
    }

    @Override
    public @Nullable State receive(State state, int port, Token token, Host<Token> host) {
        if (state.role() == Role.LOST && token.hop() < size)
            host.send(1 - port, new Token(token.id(), token.hop() + 1, token.bit()));
        if (state.role() != Role.ACTIVE) return state;
        if (token.bit() != state.bit() || (port == BACK ? state.back() : state.next()) != 0) return null;
        if (token.hop() == size) return new State(Role.LEADER, 0, 0, 0, 0);
        int back = port == BACK ? token.id() : state.back();
        int next = port == NEXT ? token.id() : state.next();
        if (back == 0 || next == 0) return new State(Role.ACTIVE, state.id(), state.bit(), back, next);
        return Math.min(back, next) < state.id() ? LOST : round(roundBit ? 1 - state.bit() : 0, host);
    }

    @Override
    public Role role(State state) {
        return state.role();
    }

    @Override
    public Map<String, Predicate<View<State, Token>>> invariants() {
        return roundBit ? Map.of("two-messages", ProbFranklin::twoMessages) : Map.of();
    }

    /**
     * Until there is a leader, exactly two messages lie between an active node and the
     * next, counting the slots that face that stretch. If they travel opposite ways, both and both nodes have one bit; if the
     * same way, their bits differ and so do the nodes'.
     */
    private static boolean twoMessages(View<State, Token> ring) {
        List<State> states = ring.states();
        if (states.stream().anyMatch(state -> state.role() == Role.LEADER)) return true;
        return IntStream.range(0, states.size())
                .allMatch(node -> states.get(node).role() != Role.ACTIVE || twoMessagesFrom(node, ring));
    }

    private static boolean twoMessagesFrom(int start, View<State, Token> ring) {
        List<Integer> onward = new ArrayList<>(2);
        List<Integer> homeward = new ArrayList<>(2);
        int node = start;
        do {
            for (Token token : ring.underWay(node, NEXT)) homeward.add(token.bit());
            node = ring.network().peer(node, NEXT);
            for (Token token : ring.underWay(node, BACK)) onward.add(token.bit());
        } while (ring.states().get(node).role() != Role.ACTIVE);
        State from = ring.states().get(start);
        State to = ring.states().get(node);
        if (from.next() != 0) homeward.add(from.bit());
        if (to.back() != 0) onward.add(to.bit());

        if (onward.size() + homeward.size() != 2) return false;
        if (onward.size() == 1)
            return from.bit() == to.bit() && onward.get(0) == from.bit() && homeward.get(0) == from.bit();
        List<Integer> both = onward.isEmpty() ? homeward : onward;
        return from.bit() != to.bit() && !both.get(0).equals(both.get(1));
    }
}
