package treeid.lab.protocol;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import treeid.lab.Move;
import treeid.lab.search.BoundedSearch;
import treeid.lab.search.DrawEnumerator;
import treeid.lab.search.Numbering;

/**
 * Numbers each situation that a node is found in: its state with the messages on their way to it. There are few of
 * them, so the rules run once for each, and exploring the network is a matter of looking numbers up.
 */
final class LocalStateTable<S, M> {
    static final int BITS = 21;

    /** A message by its number, and the port that it leaves by. */
    record Send(int port, int message) {}

    /** One way a step can go, with the draws that make it go so and the node's next cell. */
    record Outcome(double chance, List<Integer> draws, int cell, List<Send> sends, boolean revokes) {}

    /** A step that a node can take. A step of its own has no message. */
    record Choice<M>(int port, @Nullable M message, List<Outcome> outcomes) {
        int label() {
            return message == null ? 0 : BoundedSearch.MESSAGE;
        }

        boolean revokes() {
            return outcomes.stream().anyMatch(Outcome::revokes);
        }
    }

    private record Cell<S>(S state, List<List<Integer>> channels) {}

    /** What is known of a cell so far. */
    private final class Known {
        /** By port. Invariants ask for these in every state. */
        @Nullable
        List<List<M>> underWay;

        @Nullable
        List<Choice<M>> choices;

        /** The cell after one more message, plus 1, at {@code message * ports + port}. */
        int[] posted = {};
    }

    private final ProtocolInstance<S, M> instance;
    private final Numbering<Cell<S>> localStates = new Numbering<>(1 << BITS);
    private final Numbering<M> messages = new Numbering<>(1 << BITS);
    private boolean anyRevokes;
    private final List<Known> known = new ArrayList<>();
    private final Map<Long, Integer> rarelyPosted = new HashMap<>();

    LocalStateTable(ProtocolInstance<S, M> instance) {
        this.instance = instance;
    }

    /** The cell of a node's state and of the messages at each of its ports. */
    int of(S state, List<List<M>> channels) {
        return number(state, eachMessage(channels, messages::of));
    }

    private static <A, B> List<List<B>> eachMessage(List<List<A>> channels, Function<A, B> change) {
        return channels.stream()
                .map(channel -> channel.stream().map(change).toList())
                .toList();
    }

    private int number(S state, List<List<Integer>> channels) {
        if (!instance.fifo())
            channels = channels.stream()
                    .map(channel -> channel.stream().sorted().toList())
                    .toList();
        int cell = localStates.of(new Cell<>(state, channels));
        if (cell == known.size()) known.add(new Known());
        return cell;
    }

    S state(int cell) {
        return localStates.get(cell).state();
    }

    List<M> underWay(int cell, int port) {
        Known facts = known.get(cell);
        if (facts.underWay == null)
            facts.underWay = eachMessage(localStates.get(cell).channels(), messages::get);
        return facts.underWay.get(port);
    }

    int waiting(int cell) {
        return localStates.get(cell).channels().stream().mapToInt(List::size).sum();
    }

    int posted(int cell, int ports, int port, int message) {
        long key = (long) message * ports + port;
        // A table for each cell is quickest, but would not fit where there are very many messages.
        if (key >= 256) return rarelyPosted.computeIfAbsent((key << BITS) | cell, absent -> pool(cell, port, message));
        Known facts = known.get(cell);
        if (key >= facts.posted.length) facts.posted = Arrays.copyOf(facts.posted, (int) key + 1);
        if (facts.posted[(int) key] == 0) facts.posted[(int) key] = 1 + pool(cell, port, message);
        return facts.posted[(int) key] - 1;
    }

    private int pool(int cell, int port, int message) {
        return number(state(cell), edited(cell, port, channel -> channel.add(message)));
    }

    private List<List<Integer>> edited(int cell, int port, Consumer<List<Integer>> edit) {
        List<List<Integer>> channels = new ArrayList<>(localStates.get(cell).channels());
        List<Integer> channel = new ArrayList<>(channels.get(port));
        edit.accept(channel);
        channels.set(port, List.copyOf(channel));
        return List.copyOf(channels);
    }

    /** Whether a step that has been worked out takes back a decision. */
    boolean anyRevokes() {
        return anyRevokes;
    }

    List<Choice<M>> knownChoices(int cell) {
        return Objects.requireNonNullElse(known.get(cell).choices, List.of());
    }

    List<Choice<M>> choices(int cell) {
        Known facts = known.get(cell);
        if (facts.choices != null) return facts.choices;
        List<Choice<M>> choices = new ArrayList<>();
        S state = state(cell);
        List<List<Integer>> channels = localStates.get(cell).channels();
        add(choices, state, channels, Move.OWN, null);
        for (int port = 0; port < channels.size(); port++) {
            List<Integer> channel = channels.get(port);
            int deliverable = instance.fifo() ? Math.min(1, channel.size()) : channel.size();
            for (Integer message : new LinkedHashSet<>(channel.subList(0, deliverable))) {
                add(choices, state, edited(cell, port, left -> left.remove(message)), port, messages.get(message));
            }
        }
        facts.choices = List.copyOf(choices);
        return facts.choices;
    }

    private void add(List<Choice<M>> choices, S state, List<List<Integer>> left, int port, @Nullable M message) {
        int hash = Objects.hash(state, message);
        List<Outcome> outcomes = outcomes(state, left, port, message);
        // An outcome is worked out once and trusted ever after, so rules that vary would get a false proof.
        if (hash != Objects.hash(state, message) || !outcomes.equals(outcomes(state, left, port, message)))
            throw instance.unrepeatable();
        if (!outcomes.isEmpty()) choices.add(new Choice<>(port, message, List.copyOf(outcomes)));
    }

    private List<Outcome> outcomes(S state, List<List<Integer>> left, int port, @Nullable M message) {
        List<Outcome> outcomes = new ArrayList<>();
        DrawEnumerator source = new DrawEnumerator();
        Stepper<S, M> stepper = new Stepper<>(instance, source);
        do {
            S after = stepper.step(state, left.size(), port, message);
            if (after == null) return List.of();
            int cell = number(after, left);
            List<Send> sends = new ArrayList<>();
            for (int i = 0; i < stepper.sentCount(); i++)
                sends.add(new Send(stepper.sentPort(i), messages.of(stepper.sentMessage(i))));
            boolean revokes = instance.revokes(state, after);
            anyRevokes |= revokes;
            outcomes.add(new Outcome(source.chance(), stepper.draws(), cell, List.copyOf(sends), revokes));
        } while (source.next());
        return outcomes;
    }

    /** The cell with its state and its messages renamed. */
    int rebased(int cell, Protocol.Rebase<S, M> rebase) {
        List<List<Integer>> channels = localStates.get(cell).channels();
        S state = rebase.states().apply(state(cell));
        return number(
                state,
                eachMessage(channels, message -> messages.of(rebase.messages().apply(messages.get(message)))));
    }
}
