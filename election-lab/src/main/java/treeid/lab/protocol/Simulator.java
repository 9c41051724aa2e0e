package treeid.lab.protocol;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import treeid.lab.Event;
import treeid.lab.Move;
import treeid.lab.Network;
import treeid.lab.Run;
import treeid.lab.Schedule;
import treeid.lab.internal.RandomSource;

/** One run under a seeded or a synchronous schedule. It is itself the host of whichever node is stepping. */
final class Simulator<S, M> implements Host<M>, View<S, M> {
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
    private final List<Integer> drawn = new ArrayList<>();
    private final List<Event.Letter> letters = new ArrayList<>();

    /** What the step in hand has sent, held back until its message has left the channel. */
    private final List<M> outbox = new ArrayList<>();

    private int[] outPorts = new int[4];
    private int node;
    private long sent;
    private long delivered;

    Simulator(ProtocolInstance<S, M> instance, long seed, @Nullable Consumer<Event> observer) {
        this.instance = instance;
        this.observer = observer;
        network = instance.network();
        random = new SplittableRandom(seed);
        source = RandomSource.scripted(instance.setup().draws(), RandomSource.of(random));
        synchronous = instance.profile().lockStep() || instance.setup().schedule() == Schedule.SYNCHRONOUS;
        queues = instance.fifo();
        states = new ArrayList<>(network.size());
        depths = new int[network.size()];
        tails = new int[queues ? 2 * network.edges() : 0];
        Arrays.fill(tails, MessagePool.NONE);
    }

    Run run() {
        int[] identities = identities();
        for (node = 0; node < network.size(); node++) {
            states.add(instance.start(node, identities[node], this));
            finish(Move.START, Optional.empty(), null, true);
        }
        for (long steps = 0; pool.readyCount() > 0; ) {
            if (steps == instance.setup().maxSteps()) {
                return new Run(
                        Run.Ending.UNFINISHED,
                        OptionalInt.empty(),
                        sent,
                        rounds(),
                        "the run had not ended after " + steps + " steps");
            }
            if (attempt(pool.take(synchronous ? 0 : RandomSource.below(random, pool.readyCount())))) steps++;
        }
        return instance.judge(this, sent - delivered, sent, rounds(), observer);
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
            identities[other] = i + 1;
        }
        return identities;
    }

    private boolean attempt(int slot) {
        node = pool.node(slot);
        int port = pool.port(slot);
        S before = states.get(node);
        S after = port == Move.OWN
                ? instance.protocol().act(before, this)
                : instance.protocol().receive(before, port, pool.message(slot), this);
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
        if (changed) states.set(node, after);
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
        for (int i = 0; i < outbox.size(); i++) dispatch(outPorts[i], outbox.get(i));
        outbox.clear();
        if (changed && !mayAct.get(node)) {
            mayAct.set(node);
            pool.offer(pool.open(node, Move.OWN, 0, null), false);
        }
        List<Integer> waiting = changed && !parked.isEmpty() ? parked.remove(node) : null;
        if (waiting != null) waiting.forEach(slot -> pool.offer(slot, true));
        if (observer == null) return;
        observer.accept(instance.event(node, port, received, drawn, letters, before, states.get(node)));
        drawn.clear();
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
    public int ports() {
        return network.ports(node);
    }

    @Override
    public void send(int port, M message) {
        if (outbox.size() == outPorts.length) outPorts = Arrays.copyOf(outPorts, 2 * outPorts.length);
        outPorts[outbox.size()] = Objects.checkIndex(port, ports());
        outbox.add(message);
    }

    @Override
    public int draw(int range) {
        return noted(source.draw(range));
    }

    @Override
    public boolean toss(double chance) {
        return noted(source.toss(chance) ? 1 : 2) == 1;
    }

    @Override
    public int rank() {
        return draw(Integer.MAX_VALUE);
    }

    private int noted(int value) {
        if (observer != null) drawn.add(value);
        return value;
    }

    @Override
    public Network network() {
        return network;
    }

    @Override
    public List<S> states() {
        return Collections.unmodifiableList(states);
    }

    /** Asked only at the end, when all that is left is parked or queued behind something parked. */
    @Override
    public List<M> underWay(int at, int port) {
        List<M> messages = new ArrayList<>();
        for (int head : parked.getOrDefault(at, List.of())) {
            for (int slot = head; slot != MessagePool.NONE && pool.port(slot) == port; slot = pool.behind(slot))
                messages.add(pool.message(slot));
        }
        return messages;
    }
}
