package treeid.lab.algorithms;

import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import treeid.lab.Algorithm;
import treeid.lab.Profile;
import treeid.lab.protocol.Host;
import treeid.lab.protocol.MessagePassing;
import treeid.lab.protocol.Protocol;
import treeid.lab.protocol.Role;

/** Ref: IEEE 1394 tree identification, without time. Requests move in from the leaves, and coins part the last two nodes. */
record FireWire(Contention contention, double pFast) implements Protocol.Anonymous<FireWire.State, FireWire.Message> {
    private static final Profile PROFILE = Profile.of("firewire", Profile.Needs.ANY)
            .assuming("a tree of unknown size, anonymous nodes, FIFO channels; a cycle ends in a time-out")
            .costing("2(N-1) messages without contention; with it, 2N-1 + 1/(p(1-p)) on average");
    private static final Profile RETRYING = PROFILE.costing(
                    "2(N-1) messages without contention; with it, as many as the schedule causes")
            .alwaysAbleToFinish();

    static final Algorithm ALGORITHM = of(PROFILE, Contention.COINS);
    static final Algorithm RETRY_OR_WAIT = of(RETRYING.asVariant("retry-or-wait"), Contention.RETRY_OR_WAIT);
    static final Algorithm NO_TIMEOUT = of(
            RETRYING.asVariant("no-timeout").brokenBy("a contender that waits never asks again, and both may wait"),
            Contention.RETRY_OR_WAIT_FOR_EVER);

    enum Contention {
        COINS,
        RETRY_OR_WAIT,
        RETRY_OR_WAIT_FOR_EVER
    }

    enum Message {
        REQUEST,
        ACK,
        FAST,
        SLOW
    }

    enum Phase {
        LISTENING,
        ASKED,
        TOSSED_FAST,
        TOSSED_SLOW,
        WAITING,
        CHILD,
        ROOT,
        TIMED_OUT
    }

    /**
     * @param candidates how many neighbours are not children
     * @param port the exclusive-or of their ports, which is the port itself once only one is left
     */
    record State(Phase phase, int candidates, int port) {
        State in(Phase next) {
            return new State(next, candidates, port);
        }

        @Override
        public String toString() {
            String words = phase.name().toLowerCase(Locale.ROOT).replace('_', ' ');
            return phase == Phase.LISTENING ? words + ", possible parents: " + candidates : words;
        }
    }

    private static final State ROOT = new State(Phase.ROOT, 0, 0);

    private static Algorithm of(Profile profile, Contention contention) {
        return MessagePassing.of(profile, setup -> new FireWire(contention, setup.pFast()));
    }

    @Override
    public State start(Host<Message> host) {
        if (host.ports() == 0) return ROOT;
        return new State(
                Phase.LISTENING, host.ports(), IntStream.range(0, host.ports()).reduce(0, (a, b) -> a ^ b));
    }

    @Override
    public @Nullable State act(State state, Host<Message> host) {
        boolean mayAsk = state.phase() == Phase.LISTENING
                ? state.candidates() == 1
                : state.phase() == Phase.WAITING && contention == Contention.RETRY_OR_WAIT;
        return mayAsk ? ask(state, host) : null;
    }

    @Override
    public @Nullable State receive(State state, int port, Message message, Host<Message> host) {
        return switch (state.phase()) {
            case LISTENING, WAITING -> message == Message.REQUEST ? adopt(state, port, host) : null;
            case ASKED ->
                switch (message) {
                    case ACK -> state.in(Phase.CHILD);
                    case REQUEST -> contend(state, host);
                    case FAST, SLOW -> null;
                };
            case TOSSED_FAST, TOSSED_SLOW -> {
                if (message != Message.FAST && message != Message.SLOW) yield null;
                boolean fast = state.phase() == Phase.TOSSED_FAST;
                if (fast == (message == Message.FAST)) yield contend(state, host);
                yield fast ? state.in(Phase.ASKED) : adopt(state, port, host);
            }
            case CHILD, ROOT, TIMED_OUT -> null;
        };
    }

    private static State ask(State state, Host<Message> host) {
        host.send(state.port(), Message.REQUEST);
        return state.in(Phase.ASKED);
    }

    private static State adopt(State state, int port, Host<Message> host) {
        host.send(port, Message.ACK);
        return state.candidates() == 1 ? ROOT : new State(Phase.LISTENING, state.candidates() - 1, state.port() ^ port);
    }

    private State contend(State state, Host<Message> host) {
        boolean fast = host.toss(pFast);
        if (contention != Contention.COINS) return fast ? ask(state, host) : state.in(Phase.WAITING);
        host.send(state.port(), fast ? Message.FAST : Message.SLOW);
        return state.in(fast ? Phase.TOSSED_FAST : Phase.TOSSED_SLOW);
    }

    @Override
    public @Nullable State timeOut(State state) {
        return state.phase() == Phase.LISTENING ? state.in(Phase.TIMED_OUT) : null;
    }

    @Override
    public Role role(State state) {
        return state.phase() == Phase.ROOT ? Role.LEADER : state.phase() == Phase.CHILD ? Role.LOST : Role.ACTIVE;
    }
}
