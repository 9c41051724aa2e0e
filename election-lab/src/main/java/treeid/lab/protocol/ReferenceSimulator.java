package treeid.lab.protocol;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import treeid.lab.Event;
import treeid.lab.Move;
import treeid.lab.Network;
import treeid.lab.Run;
import treeid.lab.UnsuitableException;
import treeid.lab.search.DrawEnumerator;
import treeid.lab.search.RandomSource;

/** A network in mid-run, as plain as can be. Replays run on it, and counterexamples are worked out on it. */
final class ReferenceSimulator<S, M> implements View<S, M> {
    private record Posted<M>(long number, long depth, M message) {}

    private final ProtocolInstance<S, M> instance;
    private final List<S> states = new ArrayList<>();
    private final List<List<Posted<M>>> channels = new ArrayList<>();
    private final long[] depths;
    private long sent;

    /** How the last step took back a decision, if it did. */
    private Optional<String> revocation = Optional.empty();

    ReferenceSimulator(ProtocolInstance<S, M> instance) {
        this.instance = instance;
        depths = new long[network().size()];
        for (int end = 0; end < 2 * network().edges(); end++) channels.add(new ArrayList<>(1));
    }

    ReferenceSimulator<S, M> copy() {
        ReferenceSimulator<S, M> copy = new ReferenceSimulator<>(instance);
        copy.states.addAll(states);
        for (int end = 0; end < channels.size(); end++) copy.channels.get(end).addAll(channels.get(end));
        return copy;
    }

    static <S, M> Run replay(ProtocolInstance<S, M> instance, List<Move> moves, Consumer<Event> observer) {
        ReferenceSimulator<S, M> simulator = new ReferenceSimulator<>(instance);
        ElectionJudge<S, M> judge = null;
        Optional<String> earlier = Optional.empty();
        for (int i = 0; i < moves.size(); i++) {
            Move move = moves.get(i);
            if (!simulator.offers(move) || !move.equals(simulator.follow(move, observer))) {
                throw new UnsuitableException("step " + (i + 1) + " of the trace is not possible in "
                        + instance.profile().name() + " on this network; was it made for another?");
            }
            if (i + 1 == instance.network().size()) judge = new ElectionJudge<>(instance, simulator);
            if (judge != null && earlier.isEmpty()) earlier = simulator.breach(judge);
        }
        if (judge == null) throw new UnsuitableException("the trace ends before every node has started");
        Run last = simulator.verdict(judge, observer);
        return (last.ending() == Run.Ending.FAILURE && simulator.revocation.isEmpty()) || earlier.isEmpty()
                ? last
                : new Run(Run.Ending.FAILURE, OptionalInt.empty(), last.messages(), last.rounds(), earlier.get());
    }

    private Optional<String> breach(ElectionJudge<S, M> judge) {
        return judge.breach(this).or(() -> revocation.filter(words -> judge.elects()));
    }

    /** A next step that takes back a decision, if there is one. */
    Optional<Move> revokingMove() {
        for (Move place : places()) {
            DrawEnumerator source = new DrawEnumerator();
            do {
                ReferenceSimulator<S, M> next = copy();
                Move made = next.step(place, source, event -> {});
                if (made != null && next.revocation.isPresent()) return Optional.of(made);
            } while (source.next());
        }
        return Optional.empty();
    }

    private Run verdict(ElectionJudge<S, M> judge, Consumer<Event> observer) {
        long rounds = Arrays.stream(depths).max().orElseThrow();
        if (places().stream().noneMatch(place -> copy().step(place, new DrawEnumerator(), event -> {}) != null))
            return judge.end(this, channels.stream().mapToLong(List::size).sum(), sent, rounds, observer);
        Optional<String> broken = judge.breach(this);
        return new Run(
                broken.isPresent() ? Run.Ending.FAILURE : Run.Ending.UNFINISHED,
                OptionalInt.empty(),
                sent,
                rounds,
                broken.orElse("the trace ends, and the run could go on"));
    }

    private boolean offers(Move move) {
        if (states.size() < network().size())
            return move.port() == Move.START
                    && move.node() == states.size()
                    && !(instance.identified() && move.draws().isEmpty());
        return places().contains(new Move(move.node(), move.port(), move.position(), List.of()));
    }

    private @Nullable Move follow(Move move, Consumer<Event> observer) {
        boolean named = move.port() == Move.START && instance.identified();
        RandomSource source = RandomSource.scripted(
                move.draws().subList(named ? 1 : 0, move.draws().size()), new DrawEnumerator());
        if (move.port() != Move.START) return step(move, source, observer);
        return start(named ? move.draws().get(0) : 0, source, () -> source.draw(Integer.MAX_VALUE), observer);
    }

    /** Starts every node. Identities that the setup leaves open, and ranks, are dealt like cards. */
    List<Move> startAll(RandomSource source) {
        List<Integer> ranks = new ArrayList<>(
                IntStream.rangeClosed(1, network().size()).boxed().toList());
        List<Integer> identities =
                new ArrayList<>(ranks.stream().map(instance::identity).toList());
        List<Integer> given = instance.setup().identities();
        List<Move> moves = new ArrayList<>();
        for (int node = 0; node < network().size(); node++) {
            int identity = !instance.identified()
                    ? 0
                    : given.isEmpty() ? identities.remove(source.draw(identities.size()) - 1) : given.get(node);
            moves.add(start(identity, source, () -> ranks.remove(source.draw(ranks.size()) - 1), null));
        }
        return moves;
    }

    private Move start(int identity, RandomSource source, IntSupplier ranks, @Nullable Consumer<Event> observer) {
        int node = states.size();
        Stepper<S, M> stepper = new Stepper<>(instance, source);
        states.add(stepper.start(node, identity, ranks));
        post(node, Move.START, stepper, Optional.empty(), null, observer);
        List<Integer> draws = new ArrayList<>(stepper.draws());
        if (instance.identified()) draws.add(0, identity);
        return new Move(node, Move.START, 0, List.copyOf(draws));
    }

    /** The steps that might be possible, without their draws. */
    List<Move> places() {
        List<Move> places = new ArrayList<>();
        for (int node = 0; node < states.size(); node++) {
            places.add(new Move(node, Move.OWN, 0, List.of()));
            for (int port = 0; port < network().ports(node); port++) {
                int count = channels.get(network().end(node, port)).size();
                for (int position = 0; position < (instance.fifo() ? Math.min(1, count) : count); position++)
                    places.add(new Move(node, port, position, List.of()));
            }
        }
        return places;
    }

    /** The move as it was made, or null if the node is not ready for it. */
    @Nullable
    Move step(Move place, RandomSource source, Consumer<Event> observer) {
        int node = place.node();
        S before = states.get(node);
        Stepper<S, M> stepper = new Stepper<>(instance, source);
        List<Posted<M>> channel =
                place.port() == Move.OWN ? null : channels.get(network().end(node, place.port()));
        S after = stepper.step(
                before,
                network().ports(node),
                place.port(),
                channel == null ? null : channel.get(place.position()).message());
        if (after == null) return null;
        states.set(node, after);
        revocation = instance.revokes(before, after)
                ? Optional.of(instance.revocation(node, before, after))
                : Optional.empty();
        Optional<Event.Letter> received = Optional.empty();
        if (channel != null) {
            Posted<M> taken = channel.remove(place.position());
            depths[node] = Math.max(depths[node], taken.depth());
            received = Optional.of(new Event.Letter(
                    taken.number(), network().peer(node, place.port()), String.valueOf(taken.message())));
        }
        post(node, place.port(), stepper, received, before, observer);
        return new Move(node, place.port(), place.position(), stepper.draws());
    }

    private void post(
            int node,
            int port,
            Stepper<S, M> stepper,
            Optional<Event.Letter> received,
            @Nullable S before,
            @Nullable Consumer<Event> observer) {
        List<Event.Letter> letters = new ArrayList<>();
        for (int i = 0; i < stepper.sentCount(); i++) {
            int peer = network().peer(node, stepper.sentPort(i));
            if (observer != null) letters.add(new Event.Letter(sent, peer, String.valueOf(stepper.sentMessage(i))));
            channels.get(network().end(peer, network().peerPort(node, stepper.sentPort(i))))
                    .add(new Posted<>(sent++, depths[node] + 1, stepper.sentMessage(i)));
        }
        if (observer != null)
            observer.accept(instance.event(node, port, received, stepper.draws(), letters, before, states.get(node)));
    }

    @Override
    public Network network() {
        return instance.network();
    }

    @Override
    public List<S> states() {
        return Collections.unmodifiableList(states);
    }

    @Override
    public List<M> underWay(int node, int port) {
        return channels.get(network().end(node, port)).stream()
                .map(Posted::message)
                .toList();
    }
}
