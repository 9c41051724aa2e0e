package treeid.contention.proof;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import treeid.check.Arrival;
import treeid.check.Model;
import treeid.check.StateSpace;

/**
 * A bus's model with all before the first coin folded up. No chance acts there, so only the shortest and the longest way
 * to each state of a first throw matter. A state with one more word is such a state with ticks still to pass before it.
 */
record FromFirstCoin(BusModel bus, List<long[]> entries) implements Model {
    static FromFirstCoin of(BusModel bus, StateSpace space, List<Arrival> arrivals) {
        List<long[]> entries = new ArrayList<>();
        for (Arrival arrival : arrivals) {
            long[] state = space.state(arrival.state());
            LongStream.of(arrival.leastCost(), arrival.greatestCost())
                    .distinct()
                    .forEach(ticks -> entries.add(delayed(state, ticks)));
        }
        return new FromFirstCoin(bus, entries);
    }

    private static long[] delayed(long[] state, long ticks) {
        if (ticks == 0) return state;
        long[] words = Arrays.copyOf(state, state.length + 1);
        words[state.length] = ticks;
        return words;
    }

    @Override
    public long[] initial() {
        return new long[0];
    }

    @Override
    public void expand(long[] state, Moves moves) {
        if (state.length == bus.wordCount()) bus.expand(state, moves);
        else if (state.length == 0) entries.forEach(entry -> enter(entry, moves));
        else enter(state, moves);
    }

    private void enter(long[] entry, Moves moves) {
        long ticks = entry.length == bus.wordCount() ? 0 : entry[bus.wordCount()];
        int piece = Labels.piece(ticks);
        moves.choice(Labels.of(piece, true));
        moves.branch(Chances.CERTAIN, delayed(Arrays.copyOf(entry, bus.wordCount()), ticks - piece));
    }
}
