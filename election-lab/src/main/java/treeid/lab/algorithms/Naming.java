package treeid.lab.algorithms;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import treeid.lab.Algorithm;
import treeid.lab.Profile;
import treeid.lab.protocol.Host;
import treeid.lab.protocol.MessagePassing;
import treeid.lab.protocol.Protocol;
import treeid.lab.protocol.Role;
import treeid.lab.protocol.View;
import treeid.support.Lists;

/** Given a leader, a token that holds the next free name walks the network depth first. */
final class Naming implements Protocol.Led<Naming.State, Integer> {
    static final Algorithm ALGORITHM = MessagePassing.of(
            Profile.of("naming", Profile.Needs.ANY)
                    .assuming("anonymous network of unknown size, in which node 0 leads")
                    .costing("2 messages a link")
                    .inTheory("2|E|", setup -> 2.0 * setup.network().edges())
                    .alwaysTerminating(),
            setup -> new Naming());

    private static final int NONE = -1;

    /** Only the leader learns the size. */
    record State(int name, int parent, List<Integer> sentOn, int size) {}

    @Override
    public State start(boolean leader, Host<Integer> host) {
        return leader ? pass(new State(0, NONE, List.of(), 0), 1, host) : new State(NONE, NONE, List.of(), 0);
    }

    @Override
    public State receive(State state, int port, Integer free, Host<Integer> host) {
        if (state.name() == NONE) return pass(new State(free, port, List.of(), 0), free + 1, host);
        return state.sentOn().contains(port) ? pass(state, free, host) : send(state, port, free, host);
    }

    private static State pass(State state, int free, Host<Integer> host) {
        Set<Integer> used = Set.copyOf(state.sentOn());
        IntPredicate unused = one -> one != state.parent() && !used.contains(one);
        int port = IntStream.range(0, host.ports()).filter(unused).min().orElse(state.parent());
        return port == NONE ? new State(0, NONE, state.sentOn(), free) : send(state, port, free, host);
    }

    private static State send(State state, int port, int free, Host<Integer> host) {
        host.send(port, free);
        return new State(state.name(), state.parent(), Lists.concat(state.sentOn(), List.of(port)), 0);
    }

    @Override
    public Role role(State state) {
        return state.name() == 0 ? Role.LEADER : Role.LOST;
    }

    @Override
    public Optional<Answer> answer(View<State, Integer> end) {
        int size = end.states().size();
        int learnt = end.states().stream().mapToInt(State::size).max().orElseThrow();
        boolean distinct = Arrays.equals(
                end.states().stream().mapToInt(State::name).sorted().toArray(),
                IntStream.range(0, size).toArray());
        String names = distinct ? "the nodes are named 0 to " + (size - 1) : "the names are not distinct";
        return Optional.of(new Answer(names + ", and the leader counts " + learnt, distinct && learnt == size));
    }
}
