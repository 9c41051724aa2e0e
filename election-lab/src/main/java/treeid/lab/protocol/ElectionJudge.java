package treeid.lab.protocol;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import treeid.lab.Event;
import treeid.lab.Profile;
import treeid.lab.Run;

/** The properties of states and of ends, by which a simulation, a replay and a check are all judged. */
final class ElectionJudge<S, M> {
    private final ProtocolInstance<S, M> instance;
    private final boolean elects;
    private final Map<String, Predicate<View<S, M>>> invariants;

    /** The view is of a network whose nodes have just started. */
    ElectionJudge(ProtocolInstance<S, M> instance, View<S, M> started) {
        this.instance = instance;
        elects = instance.protocol().answer(started).isEmpty();
        invariants = new TreeMap<>(instance.protocol().invariants());
    }

    boolean elects() {
        return elects;
    }

    Map<String, Predicate<View<S, M>>> invariants() {
        return invariants;
    }

    boolean tooMany(int leaders) {
        return elects && leaders > 1;
    }

    boolean twoLeaders(View<S, M> view) {
        return tooMany(count(view, Role.LEADER));
    }

    boolean loserInDoubt(View<S, M> end) {
        return elects && count(end, Role.LEADER) > 0 && count(end, Role.ACTIVE) > 0;
    }

    boolean deadEnd(View<S, M> end, long waiting) {
        return waiting > 0 || (elects && count(end, Role.LEADER) == 0);
    }

    boolean wrongAnswer(View<S, M> end) {
        return answer(end).filter(answer -> !answer.right()).isPresent();
    }

    private Optional<Protocol.Answer> answer(View<S, M> end) {
        Optional<Protocol.Answer> answer = instance.protocol().answer(end);
        if (answer.isEmpty() != elects) throw instance.broken("answer must be present in every state, or in none");
        return answer;
    }

    /** What is wrong with a state that a run passes through. */
    Optional<String> breach(View<S, M> view) {
        if (twoLeaders(view)) return Optional.of(named(withRole(view.states(), Role.LEADER)) + " are each the leader");
        for (Map.Entry<String, Predicate<View<S, M>>> claim : invariants.entrySet()) {
            if (!claim.getValue().test(view)) return Optional.of("the invariant " + claim.getKey() + " is broken");
        }
        return Optional.empty();
    }

    /** Judges a network in which no step is possible. */
    Run end(View<S, M> end, long waiting, long messages, long rounds, @Nullable Consumer<Event> observer) {
        int[] leaders = withRole(end.states(), Role.LEADER);
        OptionalInt leader = leaders.length == 1 ? OptionalInt.of(leaders[0]) : OptionalInt.empty();
        Optional<Protocol.Answer> answer = answer(end);
        Optional<String> fault = breach(end).or(() -> endFault(end, waiting, leaders, observer));
        if (fault.isPresent()) return new Run(Run.Ending.FAILURE, leader, messages, rounds, fault.get());
        if (answer.isEmpty())
            return new Run(Run.Ending.SUCCESS, leader, messages, rounds, "node " + leaders[0] + " is the leader");
        Run.Ending ifWrong = instance.profile().has(Profile.Trait.MONTE_CARLO) ? Run.Ending.WRONG : Run.Ending.FAILURE;
        Run.Ending ending = answer.get().right() ? Run.Ending.SUCCESS : ifWrong;
        return new Run(ending, leader, messages, rounds, answer.get().words());
    }

    private Optional<String> endFault(View<S, M> end, long waiting, int[] leaders, @Nullable Consumer<Event> observer) {
        if (loserInDoubt(end)) {
            return Optional.of("node " + leaders[0] + " is the leader, but "
                    + named(withRole(end.states(), Role.ACTIVE)) + " will never know");
        }
        if (!deadEnd(end, waiting)) return Optional.empty();
        if (elects && leaders.length == 0) return Optional.of(leaderless(end.states(), observer));
        return Optional.of("no node will take the messages that are left (" + waiting + ")");
    }

    private String leaderless(List<S> states, @Nullable Consumer<Event> observer) {
        int[] active = withRole(states, Role.ACTIVE);
        IntStream.Builder expired = IntStream.builder();
        for (int node : active) {
            S after = instance.protocol().timeOut(states.get(node));
            if (after == null) continue;
            expired.add(node);
            if (observer != null)
                observer.accept(new Event(
                        node, Optional.empty(), "times out", List.of(), List.of(), after.toString(), Optional.empty()));
        }
        int[] timedOut = expired.build().toArray();
        if (timedOut.length > 0)
            return "there is no leader: " + named(timedOut) + " timed out"
                    + (instance.network().isTree() ? "" : ", as nodes on a cycle do");
        return active.length == 0
                ? "every node has lost, so there is no leader"
                : "there is no leader: " + named(active) + " will wait for ever";
    }

    private static String named(int[] nodes) {
        String first = Arrays.stream(nodes).limit(10).mapToObj(String::valueOf).collect(joining(", "));
        return (nodes.length == 1 ? "node " : "nodes ")
                + first
                + (nodes.length > 10 ? " and " + (nodes.length - 10) + " more" : "");
    }

    int count(View<S, M> view, Role role) {
        int count = 0;
        for (S state : view.states()) count += instance.role(state) == role ? 1 : 0;
        return count;
    }

    private int[] withRole(List<S> states, Role role) {
        return IntStream.range(0, states.size())
                .filter(node -> instance.role(states.get(node)) == role)
                .toArray();
    }
}
