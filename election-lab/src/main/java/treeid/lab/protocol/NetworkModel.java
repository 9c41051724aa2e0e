package treeid.lab.protocol;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import treeid.check.Model;
import treeid.check.StateSpace;
import treeid.lab.Network;
import treeid.lab.Verification.Limit;
import treeid.lab.search.DrawEnumerator;
import treeid.lab.search.LimitMet;
import treeid.lab.search.Numbering;

/** A network as a Markov decision process. A state is the cell at each place, packed three to a word. */
final class NetworkModel<S, M> implements Model {
    static final int DELIVERY = 1;

    /** The reward of each label: a message counts when it is delivered. */
    static final List<Double> MESSAGES = List.of(0.0, 1.0);

    private static final int PER_WORD = Long.SIZE / LocalStateTable.BITS;
    private static final long BEFORE_THE_START = -1;

    /** Each start leads to many states, so with more of them no check could end. */
    private static final double MOST_STARTS = 1e6;

    private final ProtocolInstance<S, M> instance;
    private final Network network;
    private final LocalStateTable<S, M> localStates;
    private final Numbering<Double> chances = new Numbering<>(256);
    private final int size;
    private final int[] placeOf;
    private final boolean rotates;
    private final List<S> scratch = new ArrayList<>();

    NetworkModel(ProtocolInstance<S, M> instance) {
        this.instance = instance;
        network = instance.network();
        localStates = new LocalStateTable<>(instance);
        size = network.size();
        placeOf = new int[size];
        for (int place = 0; place < size; place++) placeOf[network.nodeAt(place)] = place;
        // With one schedule only, turning the state would change which step is taken.
        rotates = instance.setup().symmetry()
                && !instance.profile().lockStep()
                && IntStream.range(0, size).allMatch(this::looksLikeTheNext);
    }

    private boolean looksLikeTheNext(int place) {
        int node = network.nodeAt(place);
        int next = network.nodeAt((place + 1) % size);
        return network.ports(node) == network.ports(next)
                && IntStream.range(0, network.ports(node))
                        .allMatch(port -> network.peerPort(node, port) == network.peerPort(next, port)
                                && (placeOf[network.peer(node, port)] + 1) % size == placeOf[network.peer(next, port)]);
    }

    double[] chances() {
        return IntStream.range(0, chances.size()).mapToDouble(chances::get).toArray();
    }

    static boolean started(long[] state) {
        return state[0] != BEFORE_THE_START;
    }

    @Override
    public long[] initial() {
        return new long[] {BEFORE_THE_START};
    }

    @Override
    public void expand(long[] state, Moves moves) {
        if (!started(state)) {
            starts(moves);
            return;
        }
        int[] now = unpack(state);
        int[] next = new int[size];
        long[] packed = new long[state.length];
        for (int place = 0; place < size; place++) {
            int node = network.nodeAt(place);
            for (LocalStateTable.Choice choice : localStates.choices(now[place])) {
                moves.choice(choice.delivers() ? DELIVERY : 0);
                for (LocalStateTable.Outcome outcome : choice.outcomes()) {
                    System.arraycopy(now, 0, next, 0, size);
                    next[place] = outcome.cell;
                    for (int i = 0; i < outcome.sends.length; i += 2) {
                        int peer = network.peer(node, outcome.sends[i]);
                        next[placeOf[peer]] = localStates.posted(
                                next[placeOf[peer]],
                                network.ports(peer),
                                network.peerPort(node, outcome.sends[i]),
                                outcome.sends[i + 1]);
                    }
                    moves.branch(chances.of(outcome.chance), pack(next, packed));
                }
                if (instance.profile().lockStep()) return;
            }
        }
    }

    /** The states from which the next step can take back a decision. */
    BitSet beforeRevoking(StateSpace space) {
        if (!localStates.anyRevokes()) return new BitSet();
        return space.where(state -> started(state)
                && Arrays.stream(unpack(state))
                        .boxed()
                        .flatMap(cell -> localStates.knownChoices(cell).stream())
                        .limit(instance.profile().lockStep() ? 1 : Long.MAX_VALUE)
                        .anyMatch(LocalStateTable.Choice::revokes));
    }

    private void starts(Moves moves) {
        moves.choice(0);
        DrawEnumerator source = new DrawEnumerator();
        do {
            ReferenceSimulator<S, M> simulator = new ReferenceSimulator<>(instance);
            simulator.startAll(source);
            if (source.ways() > MOST_STARTS) throw new LimitMet(Limit.STARTS);
            if (source.ways() > (double) instance.setup().maxStates() * size) throw new LimitMet(Limit.STATES);
            moves.branch(chances.of(source.chance()), encode(simulator));
        } while (source.next());
    }

    long[] encode(View<S, M> view) {
        int[] at = new int[size];
        Arrays.setAll(
                at,
                place ->
                        cellOf(view, network.nodeAt(place), new Protocol.Rebase<>(state -> state, message -> message)));
        return pack(at, new long[(size + PER_WORD - 1) / PER_WORD]);
    }

    private int cellOf(View<S, M> view, int node, Protocol.Rebase<S, M> rebase) {
        return localStates.of(
                rebase.states().apply(view.states().get(node)),
                IntStream.range(0, network.ports(node))
                        .mapToObj(port -> view.underWay(node, port).stream()
                                .map(rebase.messages())
                                .toList())
                        .toList());
    }

    /** Packs the one form that a state shares with its rebased and rotated twins. */
    private long[] pack(int[] at, long[] into) {
        scratch.clear();
        for (int node = 0; node < size; node++) scratch.add(localStates.state(at[placeOf[node]]));
        Protocol.Rebase<S, M> rebase = instance.protocol().rebase(scratch);
        if (rebase != null) {
            View<S, M> view = new Unpacked(at.clone());
            Arrays.setAll(at, place -> cellOf(view, network.nodeAt(place), rebase));
        }
        int from = rotates ? leastRotation(at) : 0;
        Arrays.fill(into, 0);
        for (int place = 0; place < size; place++)
            into[place / PER_WORD] |= (long) at[wrapped(from + place)] << (LocalStateTable.BITS * (place % PER_WORD));
        return into;
    }

    private int leastRotation(int[] at) {
        int best = 0;
        for (int from = 1; from < size; from++) {
            int i = 0;
            while (i < size - 1 && at[wrapped(from + i)] == at[wrapped(best + i)]) i++;
            if (at[wrapped(from + i)] < at[wrapped(best + i)]) best = from;
        }
        return best;
    }

    private int wrapped(int place) {
        return place < size ? place : place - size;
    }

    private int[] unpack(long[] state) {
        int[] at = new int[size];
        for (int place = 0; place < size; place++)
            at[place] = (int) (state[place / PER_WORD] >>> (LocalStateTable.BITS * (place % PER_WORD)))
                    & ((1 << LocalStateTable.BITS) - 1);
        return at;
    }

    Unpacked view(long[] state) {
        return new Unpacked(unpack(state));
    }

    final class Unpacked implements View<S, M> {
        private final int[] at;
        private final List<S> states = new ArrayList<>(size);

        private Unpacked(int[] at) {
            this.at = at;
            for (int node = 0; node < size; node++) states.add(localStates.state(at[placeOf[node]]));
        }

        int waiting() {
            return Arrays.stream(at).map(localStates::waiting).sum();
        }

        @Override
        public Network network() {
            return network;
        }

        @Override
        public List<S> states() {
            return states;
        }

        @Override
        public List<M> underWay(int node, int port) {
            return localStates.underWay(at[placeOf[node]], port);
        }
    }
}
