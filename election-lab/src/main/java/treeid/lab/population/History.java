package treeid.lab.population;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import treeid.lab.Event;
import treeid.lab.Run;
import treeid.lab.UnsuitableException;

/** One run of a population: counts its steps, tells them, and judges where they lead. */
final class History {
    private final Agents agents;
    private final Rules rules;
    private final @Nullable Consumer<Event> observer;
    private final long[] depths;
    private long steps;
    private long rounds;

    History(Agents agents, Rules rules, @Nullable Consumer<Event> observer) {
        this.agents = agents;
        this.rules = rules;
        this.observer = observer;
        depths = new long[agents.network().size()];
        if (rules.roams() && agents.leaders() == 0)
            throw new UnsuitableException("no node starts with a token; at least one must");
        for (int node = 0; node < depths.length; node++) tell(node, "starts", List.of(agents.get(node) + 1), false);
    }

    long steps() {
        return steps;
    }

    /** Whether the step changed anything. */
    boolean step() {
        agents.step();
        steps++;
        long depth = 1;
        for (int node : agents.before.keySet()) depth = Math.max(depth, depths[node] + 1);
        rounds = Math.max(rounds, depth);
        boolean changed = false;
        for (Map.Entry<Integer, Integer> was : agents.before.entrySet()) {
            depths[was.getKey()] = depth;
            changed |= agents.get(was.getKey()) != was.getValue();
            if (observer != null)
                tell(was.getKey(), "takes part in step " + steps, List.of(), rules.leads(was.getValue()));
        }
        return changed;
    }

    private void tell(int node, String cause, List<Integer> draws, boolean led) {
        if (observer == null) return;
        int state = agents.get(node);
        Optional<Event.RoleChange> news = rules.leads(state) == led
                ? Optional.empty()
                : Optional.of(led ? Event.RoleChange.STOPS_LEADING : Event.RoleChange.LEADS_FOR_NOW);
        observer.accept(new Event(node, Optional.empty(), cause, draws, List.of(), rules.describe(state), news));
    }

    Run judge(int maxStates, String unfinished) {
        if (agents.settled()) {
            int leader = agents.leadingNodes()[0];
            String words = "node " + leader + (rules.roams() ? " holds the only token" : " is the leader for good")
                    + ", though no node can tell";
            return new Run(Run.Ending.SUCCESS, OptionalInt.of(leader), steps, rounds, words);
        }
        return Chain.hopeless(agents.network(), rules, agents.packed(), maxStates)
                ? new Run(Run.Ending.FAILURE, OptionalInt.empty(), steps, rounds, Chain.HOPELESS)
                : new Run(Run.Ending.UNFINISHED, OptionalInt.empty(), steps, rounds, unfinished);
    }
}
