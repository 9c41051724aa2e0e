package treeid.lab.algorithms;

import static treeid.lab.Network.NEXT;

import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import treeid.lab.Algorithm;
import treeid.lab.Channels;
import treeid.lab.Profile;
import treeid.lab.protocol.Host;
import treeid.lab.protocol.MessagePassing;
import treeid.lab.protocol.Protocol;
import treeid.lab.protocol.Role;
import treeid.lab.protocol.View;

/**  Dolev-Klawe-Rodeh with drawn identities and numbered rounds. */
record ProbDkr(int size, int range, boolean modTwo) implements Protocol.Anonymous<ProbDkr.State, ProbDkr.Message> {
    private static final Profile PROFILE = Profile.of("prob-dkr", Profile.Needs.RING)
            .assuming("anonymous one-way ring of known size")
            .using(Profile.Identities.DRAWN)
            .costing("N messages fewer than prob-franklin on average")
            .over(Channels.UNORDERED);
    static final Algorithm ALGORITHM =
            MessagePassing.of(PROFILE, setup -> new ProbDkr(setup.size(), setup.idRange(), false));
    static final Algorithm MOD_2 = MessagePassing.of(
            PROFILE.asVariant("mod-2")
                    .brokenBy("a node can get two rounds ahead of its successor, which one bit cannot show"),
            setup -> new ProbDkr(setup.size(), setup.idRange(), true));

    /** {@code first} is the identity in this round's first message, or 0 until it comes. */
    record State(Role role, int id, int round, int first) {}

    sealed interface Message {
        int round();

        Message moved(int hops, int rounds);
    }

    record First(int id, int hop, int round) implements Message {
        @Override
        public Message moved(int hops, int rounds) {
            return new First(id, hop + hops, round + rounds);
        }
    }

    record Second(int id, int round) implements Message {
        @Override
        public Message moved(int hops, int rounds) {
            return new Second(id, round + rounds);
        }
    }

    private static final State LOST = new State(Role.LOST, 0, 0, 0);

    @Override
    public State start(Host<Message> host) {
        return round(0, host);
    }

    private State round(int round, Host<Message> host) {
        int id = host.draw(range);
        host.send(NEXT, new First(id, 1, round));
        return new State(Role.ACTIVE, id, round, 0);
    }

    @Override
    public @Nullable State receive(State state, int port, Message message, Host<Message> host) {
        boolean lapped = message instanceof First first && first.hop() == size;
        if (state.role() == Role.LOST && !lapped) host.send(NEXT, message.moved(1, 0));
        if (state.role() != Role.ACTIVE) return state;
        if (message.round() != state.round()) return null;
        if (message instanceof First first && state.first() == 0) {
            if (lapped) return new State(Role.LEADER, 0, 0, 0);
            host.send(NEXT, new Second(first.id(), state.round()));
            return new State(Role.ACTIVE, state.id(), state.round(), first.id());
        }
        if (!(message instanceof Second second) || state.first() == 0) return null;
        if (state.first() > Math.min(state.id(), second.id())) return LOST;
        return round(modTwo ? 1 - state.round() : state.round() + 1, host);
    }

    @Override
    public Role role(State state) {
        return state.role();
    }

    /** Messages would circle a ring of losers for ever, so that failure is no dead end. */
    @Override
    public Map<String, Predicate<View<State, Message>>> invariants() {
        return Map.of("not-all-lost", ring -> !ring.states().stream().allMatch(LOST::equals));
    }

    @Override
    public @Nullable Rebase<State, Message> rebase(List<State> states) {
        int lowest = Integer.MAX_VALUE;
        for (State state : states) lowest = state.role() == Role.ACTIVE ? Math.min(lowest, state.round()) : lowest;
        if (modTwo || lowest == 0 || lowest == Integer.MAX_VALUE) return null;
        int shift = lowest;
        return new Rebase<>(
                state -> state.role() == Role.ACTIVE
                        ? new State(Role.ACTIVE, state.id(), state.round() - shift, state.first())
                        : state,
                message -> message.moved(0, -shift));
    }
}
