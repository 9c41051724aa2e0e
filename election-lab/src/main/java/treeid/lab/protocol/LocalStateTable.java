package treeid.lab.protocol;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import treeid.lab.Move;
import treeid.lab.search.DrawEnumerator;
import treeid.lab.search.Numbering;

/**
 * Numbers each situation that a node is found in: its state with the messages on their way to it. There are few of
 * them, so the rules run once for each, and exploring the network is a matter of looking numbers up.
 */
final class LocalStateTable<S, M> {
    static final int BITS = 21;

    /** One way a step can go: the node's next cell, then a port and a message's number for each send. */
    static final class Outcome {
        final double chance;
        final int cell;
        final int[] sends;

        Outcome(double chance, int cell, int[] sends) {
            this.chance = chance;
            this.cell = cell;
            this.sends = sends;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Outcome that
                    && chance == that.chance
                    && cell == that.cell
                    && Arrays.equals(sends, that.sends);
        }

        @Override
        public int hashCode() {
            return 31 * cell + Arrays.hashCode(sends);
        }
    }

    record Choice(boolean delivers, List<Outcome> outcomes, boolean revokes) {}

    private record Cell<S>(S state, List<List<Integer>> channels) {}

    /** What is known of a cell so far. */
    private final class Known {
        /** By port. Invariants ask for these in every state. */
        @Nullable
        List<List<M>> underWay;

        @Nullable
        List<Choice> choices;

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

    int of(S state, List<List<M>> channels) {
        return number(
                state,
                channels.stream()
                        .map(channel -> channel.stream().map(messages::of).toList())
                        .toList());
    }

    private int number(S state, List<List<Integer>> channels) {
        int cell = localStates.of(new Cell<>(
                state,
                instance.fifo()
                        ? channels
                        : channels.stream()
                                .map(channel -> channel.stream().sorted().toList())
                                .toList()));
        if (cell == known.size()) known.add(new Known());
        return cell;
    }

    S state(int cell) {
        return localStates.get(cell).state();
    }

    List<M> underWay(int cell, int port) {
        Known facts = known.get(cell);
        if (facts.underWay == null) {
            facts.underWay = localStates.get(cell).channels().stream()
                    .map(channel -> channel.stream().map(messages::get).toList())
                    .toList();
        }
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

    List<Choice> knownChoices(int cell) {
        return Objects.requireNonNullElse(known.get(cell).choices, List.of());
    }

    List<Choice> choices(int cell) {
        Known facts = known.get(cell);
        if (facts.choices != null) return facts.choices;
        List<Choice> choices = new ArrayList<>();
        S state = state(cell);
        List<List<Integer>> channels = localStates.get(cell).channels();
        add(choices, state, channels, Move.OWN, null);
        for (int port = 0; port < channels.size(); port++) {

            for (Integer message : channels.get(port).stream()
                    .limit(instance.fifo() ? 1 : Long.MAX_VALUE)
                    .distinct()
                    .toList()) {
                add(
                        choices,
                        state,
                        edited(cell, port, channel -> channel.remove(message)),
                        port,
                        messages.get(message));
            }
        }
        facts.choices = choices;
        return choices;
    }

    private void add(List<Choice> choices, S state, List<List<Integer>> left, int port, @Nullable M message) {
        int hash = Objects.hash(state, message);
        List<Outcome> outcomes = outcomes(state, left, port, message);
        // An outcome is worked out once and trusted ever after, so rules that vary would get a false proof.
        if (hash != Objects.hash(state, message) || !outcomes.equals(outcomes(state, left, port, message)))
            throw instance.unrepeatable();
        boolean revokes = outcomes.stream().anyMatch(outcome -> instance.revokes(state, state(outcome.cell)));
        anyRevokes |= revokes;
        if (!outcomes.isEmpty()) choices.add(new Choice(message != null, outcomes, revokes));
    }

    private List<Outcome> outcomes(S state, List<List<Integer>> left, int port, @Nullable M message) {
        List<Outcome> outcomes = new ArrayList<>();
        DrawEnumerator source = new DrawEnumerator();
        Stepper<S, M> stepper = new Stepper<>(instance, source);
        do {
            S after = stepper.step(state, left.size(), port, message);
            if (after == null) return List.of();
            outcomes.add(new Outcome(
                    source.chance(),
                    number(after, left),
                    IntStream.range(0, stepper.sentCount())
                            .flatMap(i -> IntStream.of(stepper.sentPort(i), messages.of(stepper.sentMessage(i))))
                            .toArray()));
        } while (source.next());
        return outcomes;
    }
}
