package treeid.lab.protocol;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import treeid.lab.Channels;
import treeid.lab.Event;
import treeid.lab.Move;
import treeid.lab.Network;
import treeid.lab.Profile;
import treeid.lab.Run;
import treeid.lab.Setup;

/** An algorithm's rules under one setup, and what the simulator and the checker both ask of them. */
record ProtocolInstance<S, M>(Profile profile, Setup setup, Protocol<S, M> protocol) {
    Network network() {
        return setup.network();
    }

    boolean fifo() {
        return profile.channels(setup) == Channels.FIFO;
    }

    S start(int node, int identity, Host<M> host) {
        if (protocol instanceof Protocol.Identified<S, M> identified) return identified.start(identity, host);
        if (protocol instanceof Protocol.Led<S, M> led) return led.start(node == 0, host);
        return ((Protocol.Anonymous<S, M>) protocol).start(host);
    }

    boolean identified() {
        return protocol instanceof Protocol.Identified;
    }

    int[] withRole(List<S> states, Role role) {
        return IntStream.range(0, states.size())
                .filter(node -> protocol.role(states.get(node)) == role)
                .toArray();
    }

    /** Judges a network in which no step is possible. */
    Run judge(View<S, M> end, long waiting, long messages, long rounds, @Nullable Consumer<Event> observer) {
        int[] leaders = withRole(end.states(), Role.LEADER);
        OptionalInt leader = leaders.length == 1 ? OptionalInt.of(leaders[0]) : OptionalInt.empty();
        Optional<Protocol.Answer> answer = protocol.answer(end);
        String fault = answer.isPresent() ? "" : electionFault(end.states(), leaders, observer);
        if (fault.isEmpty() && waiting > 0) fault = "no node will take the messages that are left (" + waiting + ")";
        if (!fault.isEmpty()) return new Run(Run.Ending.FAILURE, leader, messages, rounds, fault);
        if (answer.isEmpty())
            return new Run(Run.Ending.SUCCESS, leader, messages, rounds, "node " + leaders[0] + " is the leader");
        Run.Ending ending = answer.get().right()
                ? Run.Ending.SUCCESS
                : profile.monteCarlo() ? Run.Ending.WRONG : Run.Ending.FAILURE;
        return new Run(ending, leader, messages, rounds, answer.get().words());
    }

    private String electionFault(List<S> states, int[] leaders, @Nullable Consumer<Event> observer) {
        if (leaders.length > 1) return named(leaders) + " are each the leader";
        int[] active = withRole(states, Role.ACTIVE);
        if (leaders.length == 1)
            return active.length == 0
                    ? ""
                    : "node " + leaders[0] + " is the leader, but " + named(active) + " will never know";
        IntStream.Builder expired = IntStream.builder();
        for (int node : active) {
            S after = protocol.timeOut(states.get(node));
            if (after == null) continue;
            expired.add(node);
            if (observer != null)
                observer.accept(
                        new Event(node, Optional.empty(), "times out", List.of(), List.of(), after.toString(), ""));
        }
        int[] timedOut = expired.build().toArray();
        if (timedOut.length > 0)
            return "there is no leader: " + named(timedOut) + " timed out"
                    + (network().isTree() ? "" : ", as nodes on a cycle do");
        return active.length == 0
                ? "every node has lost, so there is no leader"
                : "there is no leader: " + named(active) + " will wait for ever";
    }

    static String named(int[] nodes) {
        String first = Arrays.stream(nodes).limit(10).mapToObj(String::valueOf).collect(joining(", "));
        return (nodes.length == 1 ? "node " : "nodes ")
                + first
                + (nodes.length > 10 ? " and " + (nodes.length - 10) + " more" : "");
    }

    Event event(
            int node,
            int port,
            Optional<Event.Letter> received,
            List<Integer> draws,
            List<Event.Letter> sent,
            @Nullable S before,
            S after) {
        Role role = protocol.role(after);
        boolean changed = role != (before == null ? Role.ACTIVE : protocol.role(before));
        String news = !changed
                ? ""
                : role == Role.LEADER ? "is the leader" : role == Role.LOST ? "has lost" : "is active again";
        String cause = port == Move.START ? "starts" : port == Move.OWN ? "acts" : "";
        return new Event(node, received, cause, List.copyOf(draws), List.copyOf(sent), after.toString(), news);
    }
}
