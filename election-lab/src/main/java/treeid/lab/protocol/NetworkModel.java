package treeid.lab.protocol;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import treeid.check.Model;
import treeid.check.StateSpace;
import treeid.lab.Move;
import treeid.lab.Network;
import treeid.lab.Profile;
import treeid.lab.Verification.Limit;
import treeid.lab.protocol.LocalStateTable.Choice;
import treeid.lab.protocol.LocalStateTable.Outcome;
import treeid.lab.search.DrawEnumerator;
import treeid.lab.search.LimitMet;
import treeid.lab.search.Numbering;
import treeid.support.UserCode;

/** A network as a Markov decision process. A state is the cell at each place, packed three to a word. */
final class NetworkModel<S, M> implements Model {
    private static final int PER_WORD = Long.SIZE / LocalStateTable.BITS;
    private static final long BEFORE_THE_START = -1;

    /** Each start leads to many states, so with more of them no check could end. */
    private static final double MOST_STARTS = 1e6;

    private final ProtocolInstance<S, M> instance;
    private final Network network;
    private final LocalStateTable<S, M> localStates;
    final Numbering<Double> chances = new Numbering<>(256);
    private final int size;
    private final int[] placeOf;
    private final boolean lockStep;
    private final boolean rotates;
    private final List<S> scratch = new ArrayList<>();

    NetworkModel(ProtocolInstance<S, M> instance) {
        this.instance = instance;
        network = instance.network();
        localStates = new LocalStateTable<>(instance);
        size = network.size();
        placeOf = new int[size];
        for (int place = 0; place < size; place++) placeOf[network.nodeAt(place)] = place;
        lockStep = instance.profile().has(Profile.Trait.LOCK_STEP);
        // With one schedule only, turning the state would change which step is taken.
        rotates = instance.setup().symmetry()
                && !lockStep
                && !instance.profile().has(Profile.Trait.SEES_NUMBERS)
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
            for (Choice<M> choice : localStates.choices(now[place])) {
                moves.choice(choice.label());
                for (Outcome outcome : choice.outcomes())
                    moves.branch(chances.of(outcome.chance()), pack(after(now, place, outcome, next), packed));
                if (lockStep) return;
            }
        }
    }

    private int[] after(int[] now, int place, Outcome outcome, int[] next) {
        int node = network.nodeAt(place);
        System.arraycopy(now, 0, next, 0, size);
        next[place] = outcome.cell();
        for (LocalStateTable.Send send : outcome.sends()) {
            int peer = network.peer(node, send.port());
            int port = network.peerPort(node, send.port());
            next[placeOf[peer]] = localStates.posted(next[placeOf[peer]], network.ports(peer), port, send.message());
        }
        return next;
    }

    /** The first move from a real network that has a label and leads to a state. */
    Move moveTo(View<S, M> view, int label, long[] state) {
        int[] now = cells(view);
        MoveTest leadsThere = (place, choice, outcome) ->
                choice.label() == label && Arrays.equals(state, pack(after(now, place, outcome, new int[size])));
        return firstMove(view, now, leadsThere);
    }

    Move revokingMove(View<S, M> view) {
        return firstMove(view, cells(view), (place, choice, outcome) -> outcome.revokes());
    }

    private interface MoveTest {
        boolean passes(int place, Choice<?> choice, Outcome outcome);
    }

    private Move firstMove(View<S, M> view, int[] now, MoveTest wanted) {
        for (int node = 0; node < size; node++) {
            for (Choice<M> choice : localStates.choices(now[placeOf[node]])) {
                for (Outcome outcome : choice.outcomes()) {
                    if (!wanted.passes(placeOf[node], choice, outcome)) continue;
                    M message = choice.message();
                    int position = message == null
                            ? 0
                            : view.underWay(node, choice.port()).indexOf(message);
                    return new Move(node, choice.port(), position, outcome.draws());
                }
            }
        }
        throw instance.unrepeatable();
    }

    /** The states from which the next step can take back a decision. */
    BitSet beforeRevoking(StateSpace space) {
        if (!localStates.anyRevokes()) return new BitSet();
        return space.where(state -> started(state)
                && Arrays.stream(unpack(state))
                        .boxed()
                        .flatMap(cell -> localStates.knownChoices(cell).stream())
                        .limit(lockStep ? 1 : Long.MAX_VALUE)
                        .anyMatch(Choice::revokes));
    }

    private void starts(Moves moves) {
        moves.choice(0);
        DrawEnumerator source = new DrawEnumerator();
        do {
            Deal<S, M> deal = Deal.of(instance, source);
            if (source.ways() > MOST_STARTS) throw new LimitMet(Limit.STARTS);
            if (source.ways() > (double) instance.setup().maxStates() * size) throw new LimitMet(Limit.STATES);
            moves.branch(chances.of(source.chance()), encode(deal.view()));
        } while (source.next());
    }

    long[] encode(View<S, M> view) {
        return pack(cells(view));
    }

    private int[] cells(View<S, M> view) {
        int[] at = new int[size];
        for (int place = 0; place < size; place++) {
            int node = network.nodeAt(place);
            List<List<M>> channels = new ArrayList<>();
            for (int port = 0; port < network.ports(node); port++) channels.add(view.underWay(node, port));
            at[place] = localStates.of(view.states().get(node), channels);
        }
        return at;
    }

    private long[] pack(int[] at) {
        return pack(at, new long[(size + PER_WORD - 1) / PER_WORD]);
    }

    /** Packs the one form that a state shares with its rebased and rotated twins. */
    private long[] pack(int[] at, long[] into) {
        scratch.clear();
        for (int node = 0; node < size; node++) scratch.add(localStates.state(at[placeOf[node]]));
        Protocol.Rebase<S, M> rebase = instance.protocol().rebase(scratch);
        if (rebase != null) Arrays.setAll(at, place -> localStates.rebased(at[place], rebase));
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
        // A search may go on for long with no new step, and still call invariants and renamings.
        UserCode.noteProgress();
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
