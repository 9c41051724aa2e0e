package treeid.tree;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import treeid.phy.BrokenRule;
import treeid.phy.PhyState;
import treeid.phy.Time;
import treeid.phy.bus.Bus;
import treeid.phy.engine.BusView;
import treeid.phy.engine.Engine;
import treeid.phy.engine.NodeHistory;
import treeid.phy.engine.StopCondition;
import treeid.support.Words;
import treeid.tree.diagnosis.BusWarning;
import treeid.tree.diagnosis.BusWarnings;
import treeid.tree.diagnosis.CableTiming;
import treeid.tree.diagnosis.Cutoff;
import treeid.tree.diagnosis.Diagnoser;
import treeid.tree.diagnosis.Diagnosis;
import treeid.tree.diagnosis.ElectionFigures;

/**
 * The result of one trial. It stays true when the engine goes on.
 *
 * @param nodes how each stood at the end
 * @param rounds the rounds of contention; of more than 20,003, only the first 20,000 and the last 3, whose numbers show the gap
 * @param diagnosis why no root was elected
 * @param identities present if a root was elected and self-ID has ended
 * @param selfIdFailure why a bus that was taken on into self-ID got no IDs
 */
public record Election(
        Bus bus,
        ElectionFigures figures,
        List<NodeEnd> nodes,
        List<ContentionRound> rounds,
        Optional<Diagnosis> diagnosis,
        Optional<Identities> identities,
        Optional<String> selfIdFailure) {
    /**
     * One node at the end.
     *
     * @param parent present if the two agree on it
     * @param loopTimeout whether its CONFIG_TIMEOUT set its Loop flag
     * @param brokenRule the first rule that a rig in this node broke
     */
    public record NodeEnd(PhyState state, OptionalInt parent, boolean loopTimeout, Optional<BrokenRule> brokenRule) {}

    static Election of(BusView engine, Cutoff cutoff, List<ContentionRound> rounds) {
        ElectionFigures figures = ElectionFigures.of(engine);
        List<NodeEnd> nodes = new ArrayList<>();
        for (int index = 0; index < engine.bus().size(); index++) {
            NodeHistory node = engine.node(index);
            int parent = node.acknowledged() ? engine.parent(index) : NodeHistory.NONE;
            OptionalInt agreed = parent == NodeHistory.NONE ? OptionalInt.empty() : OptionalInt.of(parent);
            nodes.add(new NodeEnd(node.state(), agreed, node.loop(), node.brokenRule()));
        }
        Optional<Diagnosis> diagnosis = Optional.empty();
        Optional<Identities> identities = Optional.empty();
        if (figures.elected()) identities = Identities.of(engine, figures.rootIndex());
        else diagnosis = Optional.of(new Diagnoser(engine, figures, count(rounds), cutoff).diagnose());
        return new Election(engine.bus(), figures, List.copyOf(nodes), rounds, diagnosis, identities, Optional.empty());
    }

    /** Takes the engine that this election was just read from on through self-ID. If that fails, the figures stay those at S0. */
    Election identify(Engine engine, Time limit) {
        engine.runTo(StopCondition.at(limit).orRest());
        Election end = of(engine, Cutoff.TIME_LIMIT, rounds);
        boolean resetItself = end.figures.resets() > figures.resets();
        if (end.identities.isPresent() && !resetItself) return end;

        String why = engine.now().compareTo(limit) >= 0 ? "the run ended first" : "the bus came to rest without them";
        if (resetItself) why = "the bus reset itself" + causeOfReset();
        return new Election(bus, figures, nodes, rounds, diagnosis, identities, Optional.of(why));
    }

    private String causeOfReset() {
        for (CableTiming timing : CableTiming.of(bus)) {
            if (timing.selfIdCanCollide())
                return ", since its signals collide on a cable as long as " + bus.describe(timing.cable());
        }
        return " before it ended";
    }

    /** How many rounds there were. Across resets that can be more than any one node took part in, which the figures give. */
    public long roundCount() {
        return count(rounds);
    }

    private static long count(List<ContentionRound> rounds) {
        return rounds.isEmpty() ? 0 : rounds.get(rounds.size() - 1).number();
    }

    public Outcome outcome() {
        return Outcome.of(figures);
    }

    /** The root's index, if one was elected. */
    public OptionalInt root() {
        return figures.root();
    }

    public NodeEnd node(int index) {
        return nodes.get(index);
    }

    /** What is doubtful about the bus, and about this run of it. */
    public List<String> warnings() {
        List<String> warnings = new ArrayList<>(
                BusWarnings.of(bus).stream().map(BusWarning::text).toList());
        List<String> alarmed = bus.names(index -> node(index).loopTimeout());
        if (outcome() != Outcome.LOOP && !alarmed.isEmpty())
            warnings.add("false loop alarm: " + Words.list(alarmed)
                    + " reached CONFIG_TIMEOUT in T0, though the bus has no loop");
        for (int index = 0; outcome() != Outcome.FAILED && index < bus.size(); index++) {
            String name = bus.name(index);
            node(index)
                    .brokenRule()
                    .ifPresent(rule -> warnings.add(Diagnoser.blame(name, rule) + ": " + rule.detail()));
        }
        identities.ifPresent(ids -> warnings.addAll(ids.warnings()));
        selfIdFailure.ifPresent(why -> warnings.add("self-ID gave no IDs: " + why));
        return List.copyOf(warnings);
    }
}
