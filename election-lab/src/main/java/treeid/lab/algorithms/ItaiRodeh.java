package treeid.lab.algorithms;

import static treeid.lab.Network.NEXT;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import treeid.lab.Algorithm;
import treeid.lab.Channels;
import treeid.lab.Profile;
import treeid.lab.protocol.Host;
import treeid.lab.protocol.MessagePassing;
import treeid.lab.protocol.Protocol;
import treeid.lab.protocol.Role;

/**
 * Ref: Itai and Rodeh, 1981; Fokkink and Pang's algorithm A, 2006, is the same without levels. Nodes draw identities,
 * and those who tie for the least draw again.
 */
record ItaiRodeh(int size, int range, boolean levels) implements Protocol.Anonymous<ItaiRodeh.State, ItaiRodeh.Token> {
    static final Algorithm WITH_LEVELS = MessagePassing.of(
            Profile.of("itai-rodeh", Profile.Needs.RING)
                    .assuming("anonymous one-way ring of known size")
                    .using(Profile.Identities.DRAWN)
                    .costing("O(N log N) messages on average")
                    .over(Channels.UNORDERED),
            setup -> new ItaiRodeh(setup.size(), setup.idRange(), true));
    private static final Profile PROFILE_A = Profile.of("itai-rodeh-a", Profile.Needs.RING)
            .assuming("anonymous one-way FIFO ring of known size")
            .using(Profile.Identities.DRAWN)
            .costing("as itai-rodeh, with finitely many states");
    static final Algorithm A =
            MessagePassing.of(PROFILE_A, setup -> new ItaiRodeh(setup.size(), setup.idRange(), false));
    static final Algorithm EQUAL_DRAWS = MessagePassing.of(
            PROFILE_A.asVariant("equal-draws").brokenBy("every draw gives 1, so the symmetry is never broken"),
            setup -> new ItaiRodeh(setup.size(), 1, false));

    /** The level of every state and token of the algorithm that has no levels. */
    private static final int NO_LEVEL = -1;

    record State(Role role, int level, int id) {
        @Override
        public String toString() {
            return "State[role=" + role + ", " + levelText(level) + "id=" + id + "]";
        }
    }

    record Token(int level, int id, int hop, boolean dirty) {
        @Override
        public String toString() {
            return "Token[" + levelText(level) + "id=" + id + ", hop=" + hop + ", dirty=" + dirty + "]";
        }
    }

    private static String levelText(int level) {
        return level == NO_LEVEL ? "" : "level=" + level + ", ";
    }

    private State decided(Role role) {
        return new State(role, levels ? 0 : NO_LEVEL, 0);
    }

    @Override
    public State start(Host<Token> host) {
        return draw(levels ? 1 : NO_LEVEL, host);
    }

    private State draw(int level, Host<Token> host) {
        int id = host.draw(range);
        host.send(NEXT, new Token(level, id, 1, false));
        return new State(Role.ACTIVE, level, id);
    }

    @Override
    public State receive(State state, int port, Token token, Host<Token> host) {
        if (state.role() == Role.LEADER) return state;
        boolean active = state.role() == Role.ACTIVE;
        if (token.hop() == size) {
            if (!active) return state;
            return token.dirty() ? draw(levels ? state.level() + 1 : NO_LEVEL, host) : decided(Role.LEADER);
        }
        int lead =
                !active ? 1 : token.level() != state.level() ? token.level() - state.level() : state.id() - token.id();
        if (lead >= 0)
            host.send(NEXT, new Token(token.level(), token.id(), token.hop() + 1, token.dirty() || lead == 0));
        return active && lead > 0 ? decided(Role.LOST) : state;
    }

    @Override
    public Role role(State state) {
        return state.role();
    }

    /** Only differences of level matter, and all levels below the lowest active one are alike. */
    @Override
    public @Nullable Rebase<State, Token> rebase(List<State> states) {
        if (!levels) return null;
        Stream<State> active = states.stream().filter(state -> state.role() == Role.ACTIVE);
        int shift = active.mapToInt(State::level).min().orElse(1) - 1;
        if (shift == 0) return null;
        return new Rebase<>(
                state -> new State(state.role(), Math.max(0, state.level() - shift), state.id()),
                token -> new Token(Math.max(0, token.level() - shift), token.id(), token.hop(), token.dirty()));
    }
}
