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
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;
import treeid.lab.Event;
import treeid.lab.Move;
import treeid.lab.Network;
import treeid.lab.Run;
import treeid.lab.Schedule;
import treeid.lab.search.RandomSource;

/** One run under a seeded or a synchronous schedule.  */
final class Simulator<S, M> implements View<S, M> {
    /** An invariant looks at every node, so on a larger network it is tested once in as many steps as there are nodes. */
    private static final int MAX_NODES_TESTED_AT_EACH_STEP = 64;

    private final ProtocolInstance<S, M> instance;
    private final Network network;
    private final SplittableRandom random;
    private final RandomSource source;
    private final @Nullable Consumer<Event> observer;
    private final boolean synchronous;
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
    private final Stepper<S, M> stepper;

    /** The messages under way by channel, once asked for and until the next step. */
    private @Nullable Map<Integer, List<M>> channels;

    private @Nullable String revocation;
    private int leaders;
    private int node;
    private long sent;
    private long delivered;

    Simulator(ProtocolInstance<S, M> instance, long seed, @Nullable Consumer<Event> observer) {
        this.instance = instance;
        this.observer = observer;
        network = instance.network();
        random = new SplittableRandom(seed);
        source = RandomSource.scripted(instance.setup().draws(), RandomSource.of(random));
        stepper = new Stepper<>(instance, source);
        synchronous = instance.profile().lockStep() || instance.setup().schedule() == Schedule.SYNCHRONOUS;
        queues = instance.fifo();
        states = new ArrayList<>(network.size());
        depths = new int[network.size()];
        tails = new int[queues ? 2 * network.edges() : 0];
        Arrays.fill(tails, MessagePool.NONE);
    }

    Run run() {
        int[] identities = identities();
        IntSupplier ranks = () -> source.draw(Integer.MAX_VALUE);
        for (node = 0; node < network.size(); node++) {
            states.add(stepper.start(node, identities[node], ranks));
            finish(Move.START, Optional.empty(), null, true);
        }
        ElectionJudge<S, M> judge = new ElectionJudge<>(instance, this);
        leaders = judge.count(this, Role.LEADER);
        long stride = judge.invariants().isEmpty()
                ? Long.MAX_VALUE
                : network.size() <= MAX_NODES_TESTED_AT_EACH_STEP ? 1 : network.size();
        long nextTest = 0;
        for (long steps = 0; pool.readyCount() > 0; ) {
            if (steps == nextTest || judge.tooMany(leaders)) {
                Optional<String> breach = judge.breach(this);
                if (breach.isPresent()) return stopped(Run.Ending.FAILURE, breach.get());
                nextTest += stride;
            }
            if (steps == instance.setup().maxSteps())
                return stopped(Run.Ending.UNFINISHED, "the run had not ended after " + steps + " steps");
            if (attempt(pool.take(synchronous ? 0 : RandomSource.below(random, pool.readyCount())))) steps++;
            if (revocation != null && judge.elects())
                return stopped(Run.Ending.FAILURE, judge.breach(this).orElse(revocation));
        }
        return judge.end(this, sent - delivered, sent, rounds(), observer);
    }

    private Run stopped(Run.Ending ending, String words) {
        return new Run(ending, OptionalInt.empty(), sent, rounds(), words);
    }

    private long rounds() {
        return Arrays.stream(depths).max().orElseThrow();
    }

    private int[] identities() {
        if (!instance.setup().identities().isEmpty())
            return instance.setup().identities().stream()
                    .mapToInt(Integer::intValue)
                    .toArray();
        int[] identities = new int[network.size()];
        for (int i = 0; instance.identified() && i < identities.length; i++) {
            int other = RandomSource.below(random, i + 1);
            identities[i] = identities[other];
            identities[other] = instance.identity(i + 1);
        }
        return identities;
    }

    private boolean attempt(int slot) {
        node = pool.node(slot);
        int port = pool.port(slot);
        S before = states.get(node);
        S after = stepper.step(before, network.ports(node), port, port == Move.OWN ? null : pool.message(slot));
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
        observer.accept(instance.event(node, port, received, stepper.draws(), letters, before, states.get(node)));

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
