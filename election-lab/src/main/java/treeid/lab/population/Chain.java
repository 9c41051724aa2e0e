package treeid.lab.population;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.IntConsumer;
import java.util.stream.LongStream;
import treeid.check.Extreme;
import treeid.check.Model;
import treeid.check.StateSpace;
import treeid.lab.Move;
import treeid.lab.Network;
import treeid.lab.Verification;
import treeid.lab.Verification.Counterexample;
import treeid.lab.Verification.Finding;
import treeid.lab.Verification.Limit;
import treeid.lab.Verification.Truth;
import treeid.lab.search.BoundedSearch;
import treeid.lab.search.DrawEnumerator;
import treeid.lab.search.Numbering;
import treeid.lab.search.RandomSource;
import treeid.lab.search.SeededDraws;

/** A population as a Markov chain whose start an adversary picks. A state is {@link Agents#packed}. */
final class Chain implements Model {
    static final String HOPELESS = "from here no run ever settles on one leader";
    private static final String STABILISES = "stabilises";
    private static final String STOPS = "simulation-stops-when-stable";
    private static final long BEFORE_THE_START = -1;

    /** No table of states has more slots. */
    private static final int MOST_STATES = 1 << 30;

    private final Network network;
    private final Rules rules;
    private final long first;
    private final Numbering<Double> chances = new Numbering<>(256);

    private Chain(Network network, Rules rules, long first) {
        this.network = network;
        this.rules = rules;
        this.first = first;
    }

    private static double count(Network network, Rules rules) {
        return Math.pow(rules.states(), network.size());
    }

    static Verification verify(Network network, Rules rules, int maxStates, IntConsumer progress) {
        if (count(network, rules) >= MOST_STATES) return undecided(0, Limit.ENCODING);
        if (count(network, rules) >= maxStates) return undecided(0, Limit.STATES);
        return BoundedSearch.judged(
                () -> new Chain(network, rules, BEFORE_THE_START), maxStates, progress, Chain::judge);
    }

    /** Whether it is proved, within the limit, that no stable state can follow. */
    static boolean hopeless(Network network, Rules rules, long packed, int maxStates) {
        if (count(network, rules) > maxStates) return false;
        Chain chain = new Chain(network, rules, packed);
        StateSpace space = StateSpace.explore(chain, maxStates, found -> {});
        return space.isComplete() && chain.stable(space).isEmpty();
    }

    private static Verification undecided(long states, Limit limit) {
        List<Finding> findings = List.of(
                new Finding(STABILISES, true, Truth.UNDECIDED, Optional.empty()),
                new Finding(STOPS, true, Truth.UNDECIDED, Optional.empty()));
        return Verification.undecided(states, findings, limit);
    }

    @Override
    public long[] initial() {
        return new long[] {first};
    }

    @Override
    public void expand(long[] state, Moves moves) {
        DrawEnumerator source = new DrawEnumerator();
        if (state[0] == BEFORE_THE_START) {
            LongStream.range(0, (long) count(network, rules))
                    .filter(start -> !rules.roams() || unpack(start, source).leaders() > 0)
                    .forEach(start -> {
                        moves.choice(0);
                        moves.branch(chances.of(1.0), new long[] {start});
                    });
            return;
        }
        moves.choice(BoundedSearch.MESSAGE);
        do {
            Agents agents = unpack(state[0], source);
            agents.step();
            moves.branch(chances.of(source.chance()), new long[] {agents.packed()});
        } while (source.next());
    }

    private Agents unpack(long packed, RandomSource source) {
        int[] states = new int[network.size()];
        for (int node = 0; node < states.length; node++, packed /= rules.states())
            states[node] = (int) (packed % rules.states());
        return new Agents(network, rules, states, source);
    }

    /** By the definition, not by the rules' own test: there is one leader, and nothing that can follow changes that. */
    private BitSet stable(StateSpace space) {
        return space.cutOffFrom(space.where(state -> state[0] == BEFORE_THE_START || !steady(state[0])));
    }

    private boolean steady(long state) {
        DrawEnumerator source = new DrawEnumerator();
        int[] leaders = unpack(state, source).leadingNodes();
        if (leaders.length != 1) return false;
        if (rules.roams()) return true;
        do {
            Agents agents = unpack(state, source);
            agents.step();
            if (!Arrays.equals(leaders, agents.leadingNodes())) return false;
        } while (source.next());
        return true;
    }

    private Verification judge(StateSpace space) {
        if (!space.isComplete()) return undecided(space.size() - 1L, Limit.STATES);
        BitSet stable = stable(space);
        BitSet misjudged = space.where(state -> state[0] != BEFORE_THE_START
                && unpack(state[0], new DrawEnumerator()).settled());
        misjudged.xor(stable);
        List<Finding> findings = List.of(
                never(STABILISES, space, space.cutOffFrom(stable), HOPELESS),
                never(STOPS, space, misjudged, "the test that stops a simulation is wrong about this start"));
        double least = BoundedSearch.expectedMessages(space, stable, Extreme.LEAST, chances);
        double most = BoundedSearch.expectedMessages(space, stable, Extreme.GREATEST, chances);
        return new Verification(
                space.size() - 1L, findings, least, most, OptionalDouble.empty(), Optional.empty(), Optional.empty());
    }

    /** Every state is a start, so a counterexample begins in a bad one, and wanders until it repeats itself. */
    private Finding never(String name, StateSpace space, BitSet bad, String words) {
        int found = bad.nextSetBit(1);
        if (found < 0) return new Finding(name, true, Truth.HOLDS, Optional.empty());
        Agents agents = unpack(space.state(found)[0], new SeededDraws(List.of(), 0));
        List<Move> moves = new ArrayList<>(agents.startMoves());
        Map<Long, Integer> seen = new HashMap<>();
        while (seen.putIfAbsent(agents.packed(), moves.size()) == null) {
            agents.step();
            moves.add(agents.latestMove());
        }
        OptionalInt loopsFrom = OptionalInt.of(Objects.requireNonNull(seen.get(agents.packed())));
        return new Finding(
                name, true, Truth.FAILS, Optional.of(new Counterexample(List.copyOf(moves), loopsFrom, words)));
    }
}
