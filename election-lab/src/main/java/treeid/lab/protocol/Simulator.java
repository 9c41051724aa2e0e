package treeid.lab.protocol;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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
import treeid.lab.Schedule;
import treeid.lab.search.RandomSource;
import treeid.lab.search.SeededDraws;

/** A network in mid-run. A seed or a {@link Replayer} picks its steps. */
final class Simulator<S, M> implements View<S, M> {
    /** An invariant looks at every node, so on a larger network it is tested once in as many steps as there are nodes. */
    private static final int MAX_NODES_TESTED_AT_EACH_STEP = 64;

    private final ProtocolInstance<S, M> instance;
    private final Network network;
    private final @Nullable Consumer<Event> observer;
    private final boolean queues;
    private final MessagePool<M> pool = new MessagePool<>();
    private final List<S> states;
    private final int[] depths;

    /** The last slot of each FIFO channel. */
    private final int[] tails;

    /** What a node was not ready for, until its state changes. */
    private final Map<Integer, List<Integer>> parked = new HashMap<>();

    private final BitSet mayAct = new BitSet();
    private final Map<Integer, Long> numbers = new HashMap<>();
    private final List<Event.Letter> letters = new ArrayList<>();
    private Stepper<S, M> stepper;

    /** The messages under way by channel, once asked for and until the next step. */
    private @Nullable Map<Integer, List<M>> channels;

    /** How the latest step took back a decision, if it did. */
    private @Nullable String revocation;

    private int leaders;
    private int node;
    private long sent;
    private long delivered;

    Simulator(ProtocolInstance<S, M> instance, RandomSource source, @Nullable Consumer<Event> observer) {
        this.instance = instance;
        this.observer = observer;
        network = instance.network();
        stepper = new Stepper<>(instance, source);
        queues = instance.fifo();
        states = new ArrayList<>(network.size());
        depths = new int[network.size()];
        tails = new int[queues ? 2 * network.edges() : 0];
        Arrays.fill(tails, MessagePool.NONE);
    }

    static <S, M> Run run(ProtocolInstance<S, M> instance, long seed, @Nullable Consumer<Event> observer) {
        SeededDraws random = new SeededDraws(instance.setup().draws(), seed);
        return new Simulator<>(instance, random, observer).run(random);
    }

    private Run run(SeededDraws random) {
        IntSupplier ranks = () -> random.draw(Integer.MAX_VALUE);
        for (int identity : identities(random)) start(identity, ranks);
        boolean synchronous = instance.profile().schedule(instance.setup()) == Schedule.SYNCHRONOUS;
        ElectionJudge<S, M> judge = new ElectionJudge<>(instance, this);
        leaders = judge.count(this, Role.LEADER);
        long stride = network.size() <= MAX_NODES_TESTED_AT_EACH_STEP ? 1 : network.size();
        if (judge.invariants().isEmpty()) stride = Long.MAX_VALUE;
        long nextTest = 0;
        for (long steps = 0; pool.readyCount() > 0; ) {
            if (steps == nextTest || judge.tooMany(leaders)) {
                Optional<String> breach = judge.breach(this);
                if (breach.isPresent()) return stopped(Run.Ending.FAILURE, breach.get());
                nextTest += stride;
            }
            if (steps == instance.setup().maxSteps())
                return stopped(Run.Ending.UNFINISHED, "the run had not ended after " + steps + " steps");
            if (attempt(pool.take(synchronous ? 0 : random.below(pool.readyCount())))) steps++;
            if (revocation != null && judge.elects())
                return stopped(Run.Ending.FAILURE, judge.breach(this).orElse(revocation));
        }
        return ended(judge);
    }

    Run ended(ElectionJudge<S, M> judge) {
        return judge.end(this, sent - delivered, sent, rounds(), observer);
    }

    Run stopped(Run.Ending ending, String words) {
        return new Run(ending, OptionalInt.empty(), sent, rounds(), words);
    }

    private long rounds() {
        return Arrays.stream(depths).max().orElseThrow();
    }

    private int[] identities(SeededDraws random) {
        List<Integer> given = instance.setup().identities();
        if (!given.isEmpty()) return given.stream().mapToInt(Integer::intValue).toArray();
        int[] identities = new int[network.size()];
        for (int i = 0; instance.identified() && i < identities.length; i++) {
            int other = random.below(i + 1);
            identities[i] = identities[other];
            identities[other] = instance.identity(i + 1);
        }
        return identities;
    }

    /** Makes a move with its own draws. False if that is not possible, and then the run cannot go on. */
    boolean make(Move move) {
        boolean starting = states.size() < network.size();
        boolean named = starting && instance.identified();
        if (starting != (move.port() == Move.START) || (named && move.draws().isEmpty())) return false;
        RandomSource source =
                new SeededDraws(move.draws().subList(named ? 1 : 0, move.draws().size()), 0);
        stepper = new Stepper<>(instance, source);
        if (starting)
            return move.equals(startMove(named ? move.draws().get(0) : 0, () -> source.draw(Integer.MAX_VALUE)));
        int slot = pool.take(move);
        return slot != MessagePool.NONE && attempt(slot) && stepper.draws().equals(move.draws());
    }

    boolean canGoOn() {
        return IntStream.range(0, pool.readyCount()).anyMatch(place -> stateAfter(pool.peek(place)) != null);
    }

    Optional<String> revocation() {
        return Optional.ofNullable(revocation);
    }

    /** Starts the next node, and gives that as a trace stores it. */
    Move startMove(int identity, IntSupplier ranks) {
        start(identity, ranks);
        List<Integer> draws = new ArrayList<>(stepper.draws());
        if (instance.identified()) draws.add(0, identity);
        return new Move(node, Move.START, 0, List.copyOf(draws));
    }

    private void start(int identity, IntSupplier ranks) {
        node = states.size();
        states.add(stepper.start(node, identity, ranks));
        finish(Move.START, Optional.empty(), null, true);
    }

    private @Nullable S stateAfter(int slot) {
        int at = pool.node(slot);
        int port = pool.port(slot);
        return stepper.step(states.get(at), network.ports(at), port, port == Move.OWN ? null : pool.message(slot));
    }

    private boolean attempt(int slot) {
        node = pool.node(slot);
        int port = pool.port(slot);
        S before = states.get(node);
        S after = stateAfter(slot);
        Optional<Event.Letter> received = Optional.empty();
        if (port == Move.OWN) {
            mayAct.clear(node);
            pool.close(slot);
        } else if (after == null) {
            parked.computeIfAbsent(node, key -> new ArrayList<>(2)).add(slot);
        } else {
            if (observer != null)
                received = Optional.of(new Event.Letter(
                        requireNonNull(numbers.remove(slot)),
                        network.peer(node, port),
                        pool.message(slot).toString()));
            remove(slot, port);
        }
        if (after == null) return false;
        boolean changed = !MessagePool.sameObject(before, after);
        revocation = null;
        if (changed) {
            states.set(node, after);
            if (instance.revokes(before, after)) revocation = instance.revocation(node, before, after);
            if (instance.role(before) == Role.LEADER) leaders--;
            if (instance.role(after) == Role.LEADER) leaders++;
        }
        finish(port, received, before, changed || port == Move.OWN);
        return true;
    }

    private void remove(int slot, int port) {
        delivered++;
        depths[node] = Math.max(depths[node], pool.depth(slot));
        int next = pool.behind(slot);
        if (next != MessagePool.NONE) pool.offer(next, pool.depth(next) <= pool.depth(slot));
        else if (queues) tails[network.end(node, port)] = MessagePool.NONE;
        pool.close(slot);
    }

    private void finish(int port, Optional<Event.Letter> received, @Nullable S before, boolean changed) {
        for (int i = 0; i < stepper.sentCount(); i++) dispatch(stepper.sentPort(i), stepper.sentMessage(i));
        channels = null;
        if (changed && !mayAct.get(node)) {
            mayAct.set(node);
            pool.offer(pool.open(node, Move.OWN, 0, null), false);
        }
        List<Integer> waiting = changed && !parked.isEmpty() ? parked.remove(node) : null;
        if (waiting != null) waiting.forEach(slot -> pool.offer(slot, true));
        if (observer == null) return;
        S after = states.get(node);
        String cause = port == Move.START ? "starts" : "acts";
        if (received.isPresent()) cause = "";
        Optional<Event.RoleChange> news = instance.news(before, after);
        observer.accept(
                new Event(node, received, cause, stepper.draws(), List.copyOf(letters), after.toString(), news));
        letters.clear();
    }

    private void dispatch(int port, M message) {
        int peer = network.peer(node, port);
        int peerPort = network.peerPort(node, port);
        int slot = pool.open(peer, peerPort, depths[node] + 1, message);
        int ahead = MessagePool.NONE;
        if (queues) {
            ahead = tails[network.end(peer, peerPort)];
            tails[network.end(peer, peerPort)] = slot;
        }
        if (ahead == MessagePool.NONE) pool.offer(slot, false);
        else pool.queueBehind(ahead, slot);
        if (observer != null) {
            numbers.put(slot, sent);
            letters.add(new Event.Letter(sent, peer, message.toString()));
        }
        sent++;
    }

    @Override
    public Network network() {
        return network;
    }

    @Override
    public List<S> states() {
        return Collections.unmodifiableList(states);
    }

    @Override
    public List<M> underWay(int at, int port) {
        if (channels == null) {
            Map<Integer, List<M>> found = new HashMap<>();
            for (int place = 0; place < pool.readyCount(); place++) collect(pool.peek(place), found);
            parked.values().forEach(heads -> heads.forEach(head -> collect(head, found)));
            channels = found;
        }
        return Collections.unmodifiableList(channels.getOrDefault(network.end(at, port), List.of()));
    }

    /** Every message is ready, parked, or queued behind one that is. */
    private void collect(int head, Map<Integer, List<M>> into) {
        if (pool.port(head) == Move.OWN) return;
        List<M> channel =
                into.computeIfAbsent(network.end(pool.node(head), pool.port(head)), end -> new ArrayList<>(2));
        for (int slot = head; slot != MessagePool.NONE; slot = pool.behind(slot)) channel.add(pool.message(slot));
    }
}
