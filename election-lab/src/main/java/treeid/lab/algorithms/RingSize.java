package treeid.lab.algorithms;

import static java.util.stream.Collectors.joining;
import static treeid.lab.Network.NEXT;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import treeid.lab.Algorithm;
import treeid.lab.Profile;
import treeid.lab.protocol.Host;
import treeid.lab.protocol.MessagePassing;
import treeid.lab.protocol.Protocol;
import treeid.lab.protocol.Role;
import treeid.lab.protocol.View;

/** Ref: Itai and Rodeh, 1981. Each node tests its estimate with a token that should come home after so many hops. */
record RingSize(int range) implements Protocol.Anonymous<RingSize.State, RingSize.Token> {
    static final Algorithm ALGORITHM = MessagePassing.of(
            Profile.of("ring-size", Profile.Needs.RING)
                    .assuming("anonymous one-way ring of unknown size")
                    .using(Profile.Identities.DRAWN)
                    .costing("O(N^3) messages at worst; the estimate may be too small")
                    .alwaysTerminating()
                    .asMonteCarlo(),
            setup -> new RingSize(setup.idRange()));

    record State(int estimate, int id) {}

    record Token(int estimate, int id, int hop) {}

    @Override
    public State start(Host<Token> host) {
        return restart(2, host);
    }

    private State restart(int estimate, Host<Token> host) {
        int id = host.draw(range);
        host.send(NEXT, new Token(estimate, id, 1));
        return new State(estimate, id);
    }

    @Override
    public State receive(State state, int port, Token token, Host<Token> host) {
        if (token.estimate() < state.estimate()) return state;
        boolean larger = token.estimate() > state.estimate();
        if (token.hop() == token.estimate())
            return larger || token.id() != state.id() ? restart(token.estimate() + 1, host) : state;
        host.send(NEXT, new Token(token.estimate(), token.id(), token.hop() + 1));
        return larger ? restart(token.estimate(), host) : state;
    }

    @Override
    public Role role(State state) {
        return Role.ACTIVE;
    }

    @Override
    public Optional<Answer> answer(View<State, Token> end) {
        List<Integer> estimates =
                end.states().stream().map(State::estimate).distinct().toList();
        int size = end.states().size();
        boolean right = estimates.equals(List.of(size));
        String words =
                "the nodes estimate " + estimates.stream().map(String::valueOf).collect(joining(" and "));
        return Optional.of(new Answer(words + (right ? ", which is right" : ", but the ring has " + size), right));
    }

    @Override
    public Map<String, Predicate<View<State, Token>>> invariants() {
        return Map.of(
                "never-too-large",
                ring -> ring.states().stream()
                        .allMatch(state -> state.estimate() <= ring.states().size()));
    }
}
