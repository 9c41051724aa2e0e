package treeid.lab.algorithms;

import treeid.lab.Algorithm;
import treeid.lab.Profile;
import treeid.lab.Setup;
import treeid.lab.protocol.Host;
import treeid.lab.protocol.MessagePassing;
import treeid.lab.protocol.Protocol;
import treeid.lab.protocol.Role;

/** Each candidate probes twice as many peers in each phase, until one outranks it or none is left. */
final class RandomNntComplete implements Protocol.Identified<RandomNntComplete.State, RandomNntComplete.Message> {
    static final Algorithm ALGORITHM = MessagePassing.of(
            Profile.of("random-nnt-complete", Profile.Needs.COMPLETE)
                    .assuming("complete network, unique identities, random ranks")
                    .using(Profile.Identities.COMPARED)
                    .costing("about 2N log2 N messages on average, and N - 1 to announce the leader")
                    .inTheory("2N sum(b_i / 2^(i-1)) + N - 1", RandomNntComplete::meanMessages)
                    .alwaysTerminating(),
            setup -> new RandomNntComplete());

    record State(Rank rank, Role role, int probed, int awaited) {}

    sealed interface Message {}

    record Probe() implements Message {}

    record Reply(Rank rank) implements Message {}

    record Elected(int identity) implements Message {}

    private static double meanMessages(Setup setup) {
        int size = setup.size();
        double sum = 0;
        for (int batch = 1; batch < size; batch *= 2) sum += (double) Math.min(batch, size - batch) / batch;
        return 2 * size * sum + size - 1;
    }

    @Override
    public State start(int identity, Host<Message> host) {
        return nextPhase(new Rank(host.rank(), identity), 0, host);
    }

    private static State nextPhase(Rank rank, int probed, Host<Message> host) {
        if (probed == host.ports()) {
            host.sendAll(new Elected(rank.identity()));
            return new State(rank, Role.LEADER, 0, 0);
        }
        int end = Math.min(2 * probed + 1, host.ports());
        for (int port = probed; port < end; port++) host.send(port, new Probe());
        return new State(rank, Role.ACTIVE, end, end - probed);
    }

    @Override
    public State receive(State state, int port, Message message, Host<Message> host) {
        // Even a node that has lost must answer, or a better one would wait for ever.
        if (message instanceof Probe) host.send(port, new Reply(state.rank()));
        if (!(message instanceof Reply reply) || state.role() != Role.ACTIVE) return state;
        if (reply.rank().beats(state.rank())) return new State(state.rank(), Role.LOST, 0, 0);
        if (state.awaited() == 1) return nextPhase(state.rank(), state.probed(), host);
        return new State(state.rank(), Role.ACTIVE, state.probed(), state.awaited() - 1);
    }

    @Override
    public Role role(State state) {
        return state.role();
    }
}
