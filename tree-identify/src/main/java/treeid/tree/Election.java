package treeid.tree;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.WeakHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import treeid.phy.BrokenRule;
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
    /**
     * What {@link #run} found on engines that it took through self-ID, for a {@link #throughSelfId} that follows. If self-ID
     * reset the bus, the engine no longer holds the election.
     */
    private static final Map<Engine, Identified> IDENTIFIED = Collections.synchronizedMap(new WeakHashMap<>());

    private record Identified(Election election, long steps, Time now) {}

    private final Bus bus;
    private final ElectionFigures figures = new ElectionFigures();
    private final PhyState[] states;
    private final int[] parents;
    private final BitSet loopFlags = new BitSet();
    private final SortedMap<Integer, BrokenRule> brokenRules = new TreeMap<>();
    private final @Nullable Diagnosis diagnosis;

    private final @Nullable Identities identities;
    private final List<ContentionRound> rounds;

    /** Why a bus that was taken on into self-ID got no IDs. */
    private @Nullable String selfIdFailure;

    Election(BusView engine, Cutoff cutoff, List<ContentionRound> rounds) {
        this.rounds = rounds;
        bus = engine.bus();
        figures.read(engine);
        states = new PhyState[bus.size()];
        parents = new int[bus.size()];
        for (int i = 0; i < bus.size(); i++) {
            NodeHistory node = engine.node(i);
            states[i] = node.state();
            parents[i] = node.acknowledged() ? engine.parent(i) : NodeHistory.NONE;
            loopFlags.set(i, node.loop());
            BrokenRule broken = node.brokenRule().orElse(null);
            if (broken != null) brokenRules.put(i, broken);
        }
        diagnosis = figures.elected() ? null : new Diagnoser(engine, figures, cutoff).diagnose(brokenRules);
        identities = figures.elected() ? Identities.of(engine, figures.root()) : null;
    }

    /** Reads the result off an engine that has run. */
    public static Election of(BusView engine) {
        return new Election(engine, Cutoff.TIME_LIMIT, List.of());
    }

    /**
     * Powers an engine up for one trial and runs it. If it elects a root, and its PHYs are standard ones with {@link
     * Goal#SELF_IDENTIFY}, it goes on through self-ID. {@link BringUp} does more in one call.
     */
    public static Election run(Engine engine, long seed, long trial) {
        engine.powerUp(seed, trial);
        engine.run();
        Election election = of(engine);
        boolean identifies = election.elected()
                && IntStream.range(0, engine.bus().size())
                        .allMatch(node -> engine.phy(node) instanceof StandardPhy phy && phy.selfIdEnabled());
        if (!identifies) return election;
        election = election.identify(
                engine, engine.now().plus(engine.bus().settings().timeLimit()));
        IDENTIFIED.put(engine, new Identified(election, engine.steps(), engine.now()));
        return election;
    }

    /**
     * Takes an engine that has just elected a root on through self-ID, to a moment at the latest. The election's figures stay
     * those at S0, whatever happens. If {@link #run} has already done so, this gives its result again.
     */
    public static Election throughSelfId(Engine engine, Time limit) {
        Identified done = IDENTIFIED.get(engine);
        if (done != null && done.steps() == engine.steps() && done.now().equals(engine.now())) return done.election();
        return of(engine).identify(engine, limit);
    }

    /** Takes the engine that this election was just read from on through self-ID. */
    Election identify(Engine engine, Time limit) {
        engine.runToRest(limit);
        Election end = new Election(engine, Cutoff.TIME_LIMIT, rounds);
        if (end.identities != null && end.resets() == resets()) return end;
        if (end.resets() > resets()) {
            selfIdFailure = "the bus reset itself"
                    + CableTiming.of(bus).stream()
                            .filter(CableTiming::selfIdCanCollide)
                            .findFirst()
                            .map(timing ->
                                    ", since its signals collide on a cable as long as " + bus.describe(timing.cable()))
                            .orElse(" before it ended");
        } else {
            selfIdFailure =
                    engine.now().compareTo(limit) >= 0 ? "the run ended first" : "the bus came to rest without them";
        }
        return this;
    }

    /** Empty unless they were recorded; see {@link BringUpResult#rounds}. */
    List<ContentionRound> rounds() {
        return rounds;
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

    /** The first rule that a rig in this node broke. */
    public Optional<BrokenRule> brokenRule(int node) {
        return Optional.ofNullable(brokenRules.get(node));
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
        if (outcome() != Outcome.FAILED)
            brokenRules.forEach(
                    (node, rule) -> warnings.add(Diagnoser.blame(bus.name(node), rule) + ": " + rule.detail()));
        if (identities != null) warnings.addAll(identities.warnings());
        if (selfIdFailure != null) warnings.add("self-ID gave no IDs: " + selfIdFailure);
        return List.copyOf(warnings);
    }
}
