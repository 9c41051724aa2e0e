package treeid.lab.population;

import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import treeid.lab.Algorithm;
import treeid.lab.Event;
import treeid.lab.Move;
import treeid.lab.Profile;
import treeid.lab.Run;
import treeid.lab.Setup;
import treeid.lab.UnsuitableException;
import treeid.lab.Verification;
import treeid.lab.search.RandomSource;
import treeid.lab.search.SeededDraws;

/**
 * Makes an {@link Algorithm} of {@link Rules}. Steps count as messages, and the setup's schedule and channels play no
 * part. A simulation draws each agent's start, and stops at the first {@linkplain Rules#settled stable} state. A check
 * covers every start, and its least and greatest expectations are those of the best and the worst.
 */
public record Population(Profile profile, Function<Setup, Rules> rules) implements Algorithm {
    /** A simulation searches for a way to stability only among so many states, and no more than it took steps. */
    private static final int QUICK_SEARCH_STATES = 1 << 12;

    private Rules rules(Setup setup) {
        profile.require(setup.network());
        if (setup.size() < 2) throw new UnsuitableException(profile.name() + " needs at least 2 nodes");
        return rules.apply(setup);
    }

    @Override
    public Run run(Setup setup, long seed, @Nullable Consumer<Event> observer) {
        Rules chosen = rules(setup);
        RandomSource source = new SeededDraws(setup.draws(), seed);
        int[] start = new int[setup.size()];
        Arrays.setAll(
                start, node -> chosen.roams() && node >= setup.draws().size() ? 1 : source.draw(chosen.states()) - 1);
        Agents agents = new Agents(setup.network(), chosen, start, source);
        History history = new History(agents, chosen, observer);
        boolean settled = agents.settled();
        while (!settled && history.steps() < setup.maxSteps()) settled = history.step() && agents.settled();
        return history.judge(
                (int) Math.min(QUICK_SEARCH_STATES, history.steps()),
                "no stable state was reached in " + history.steps() + " steps");
    }

    @Override
    public Run replay(Setup setup, List<Move> moves, Consumer<Event> observer) {
        Rules chosen = rules(setup);
        if (moves.size() < setup.size()) throw new UnsuitableException("the trace ends before every node has started");
        List<Integer> draws =
                moves.stream().flatMap(move -> move.draws().stream()).toList();
        RandomSource source = new SeededDraws(draws, 0);
        int[] start = new int[setup.size()];
        Arrays.setAll(start, node -> source.draw(chosen.states()) - 1);
        Agents agents = new Agents(setup.network(), chosen, start, source);
        for (Move made : agents.startMoves()) {
            if (!moves.get(made.node()).equals(made)) throw UnsuitableException.impossibleMove(made.node(), profile);
        }
        History history = new History(agents, chosen, observer);
        for (int i = start.length; i < moves.size(); i++) {
            history.step();
            if (!moves.get(i).equals(agents.latestMove())) throw UnsuitableException.impossibleMove(i, profile);
        }
        return history.judge(setup.maxStates(), "the trace ends, and the run could go on");
    }

    @Override
    public Verification verify(Setup setup, IntConsumer progress) {
        return Chain.verify(setup.network(), rules(setup), setup.maxStates(), progress);
    }
}
