package treeid.tree;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import treeid.phy.PhyState;
import treeid.phy.Time;
import treeid.phy.bus.Bus;
import treeid.phy.engine.BusView;
import treeid.phy.engine.Engine;
import treeid.phy.engine.NodeHistory;
import treeid.phy.internal.Words;
import treeid.tree.internal.ElectionFigures;

/** The result of one trial. Immutable: it stays true when the engine goes on. */
public final class Election {
    private final Bus bus;
    private final ElectionFigures figures = new ElectionFigures();
    private final PhyState[] states;
    private final int[] parents;
    private final BitSet loopFlags = new BitSet();
    private final @Nullable Diagnosis diagnosis;

    private final @Nullable Identities identities;
    private boolean selfIdUnfinished;

    private Election(BusView engine) {
        bus = engine.bus();
        figures.read(engine);
        states = new PhyState[bus.size()];
        parents = new int[bus.size()];
        for (int i = 0; i < bus.size(); i++) {
            NodeHistory node = engine.node(i);
            states[i] = node.state();
            parents[i] = node.acknowledged() ? engine.parent(i) : NodeHistory.NONE;
            loopFlags.set(i, node.loop());
        }
        diagnosis = figures.elected() ? null : Diagnosis.of(engine, figures);
        identities = figures.elected() ? Identities.of(engine, figures.root()) : null;
    }

    /** Reads the result off an engine that has run. */
    public static Election of(BusView engine) {
        return new Election(engine);
    }

    /** Powers an engine up for one trial and runs it. */
    public static Election run(Engine engine, long seed, long trial) {
        engine.powerUp(seed, trial);
        engine.run();
        return of(engine);
    }

    /**
     * Takes an engine that has just elected a root on through self-ID, to a moment at the latest. The election's figures stay
     * those at S0, whatever happens.
     */
    public static Election throughSelfId(Engine engine, Time limit) {
        Election atS0 = of(engine);
        engine.runToRest(limit);
        Election end = of(engine);
        if (end.identities != null && end.resets() == atS0.resets()) return end;
        atS0.selfIdUnfinished = true;
        return atS0;
    }

    /** Present if a root was elected and self-ID has ended. */
    public Optional<Identities> identities() {
        return Optional.ofNullable(identities);
    }

    public Bus bus() {
        return bus;
    }

    public Outcome outcome() {
        return figures.elected() ? Outcome.ELECTED : figures.loop() ? Outcome.LOOP : Outcome.FAILED;
    }

    private boolean elected() {
        return figures.elected();
    }

    /** The root's index, if one was elected. */
    public OptionalInt root() {
        return elected() ? OptionalInt.of(figures.root()) : OptionalInt.empty();
    }

    /** From the first entry to T0 until the last entry to S0, if a root was elected. */
    public Optional<Time> electionTime() {
        return elected() ? Optional.of(new Time(figures.electionFs())) : Optional.empty();
    }

    /** The most entries to T3 of any one node. */
    public int contentionRounds() {
        return figures.rounds();
    }

    /** From the first entry to T3 until the winner declared itself root, if there was contention and a winner. */
    public Optional<Time> contentionTime() {
        return elected() && figures.rounds() > 0 ? Optional.of(new Time(figures.contentionFs())) : Optional.empty();
    }

    /** How often the bus reset itself after the first reset. */
    public int resets() {
        return figures.resets();
    }

    public PhyState state(int node) {
        return states[node];
    }

    /** A node's parent, if the two agree on it. */
    public OptionalInt parent(int node) {
        return parents[node] == NodeHistory.NONE ? OptionalInt.empty() : OptionalInt.of(parents[node]);
    }

    /** Whether a node's CONFIG_TIMEOUT set its Loop flag. */
    public boolean loopTimeout(int node) {
        return loopFlags.get(node);
    }

    /** Why no root was elected. */
    public Optional<Diagnosis> diagnosis() {
        return Optional.ofNullable(diagnosis);
    }

    /** What is doubtful about the bus, and about this run of it. */
    public List<String> warnings() {
        List<String> warnings = new ArrayList<>(BusWarnings.of(bus));
        if (outcome() != Outcome.LOOP && !loopFlags.isEmpty()) {
            warnings.add("false loop alarm: "
                    + Words.list(loopFlags.stream().mapToObj(bus::name).toList())
                    + " reached CONFIG_TIMEOUT in T0, though the bus has no loop");
        }
        if (identities != null) warnings.addAll(identities.warnings());
        if (selfIdUnfinished)
            warnings.add(
                    "self-ID gave no IDs: the run ended first, or a long cable made its signals collide and reset the bus");
        return List.copyOf(warnings);
    }
}
