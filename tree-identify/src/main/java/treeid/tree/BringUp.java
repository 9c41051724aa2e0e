package treeid.tree;

import static treeid.support.InputException.quote;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import treeid.phy.Coin;
import treeid.phy.Time;
import treeid.phy.bus.Action;
import treeid.phy.bus.Bus;
import treeid.phy.bus.NodeSettings;
import treeid.phy.bus.OverriddenSettings;
import treeid.phy.bus.Setting;
import treeid.phy.engine.BusListener;
import treeid.phy.engine.Engine;
import treeid.phy.engine.PhyFactory;
import treeid.phy.engine.StopCondition;
import treeid.support.InputException;
import treeid.support.SettingNames;
import treeid.support.Words;
import treeid.tree.diagnosis.Cutoff;

/**
 * Brings a bus up, as {@code treeid run} does: reset, tree identify, self-ID, and any plug events, actions and bus managers.
 *
 * <pre>{@code BringUpResult result = BringUp.of(bus).seed(3).run();}</pre>
 *
 * The setters change this object and return it. Bad input is an {@link InputException}.
 */
public final class BringUp {
    /** Every node repeats every packet, so self-ID takes time with the square of the size. */
    public static final int MOST_IDENTIFIED = 256;

    private final Bus given;
    private final Map<String, List<Coin>> stagedCoins = new LinkedHashMap<>();
    private final List<BusListener> listeners = new ArrayList<>();
    private Function<PhyFactory, PhyFactory> replacement = Function.identity();
    private long seed;
    private long trial;
    private @Nullable Time until;
    private boolean selfId = true;

    private BringUp(Bus bus) {
        given = bus;
    }

    /** With seed 0 and trial 0, through self-ID. */
    public static BringUp of(Bus bus) {
        BringUp bringUp = new BringUp(bus);
        if (bus.size() > MOST_IDENTIFIED) bringUp.refuseLaterEvents();
        for (NodeSettings node : bus.nodes()) {
            for (Action action : node.get(Setting.AT)) {
                if (action instanceof Action.Configure configure)
                    configure.root().ifPresent(bus.topology()::indexOf);
            }
        }
        return bringUp;
    }

    public BringUp seed(long value) {
        seed = value;
        return this;
    }

    /** Repeats this trial of a sweep with the same seed. */
    public BringUp trial(long value) {
        trial = value;
        return this;
    }

    /** Runs to this moment, past any rest, in place of the settings' time limit. A run that ends at S0 still does. */
    public BringUp until(Time moment) {
        until = moment;
        return this;
    }

    /** Replaces a node's first throws in root contention. */
    public BringUp stageCoins(String node, List<Coin> firstThrows) {
        given.topology().indexOf(node);
        if (stagedCoins.putIfAbsent(node, List.copyOf(firstThrows)) != null)
            throw new InputException(quote(node) + " is named twice; give its throws in one list");
        return this;
    }

    /** Ends the run when tree identify has. */
    public BringUp withoutSelfId() {
        refuseLaterEvents();
        selfId = false;
        return this;
    }

    /** Puts other PHYs, such as rigs, in some nodes. The function is given the factory so far. The run then ends at S0. */
    public BringUp replacePhys(UnaryOperator<PhyFactory> replace) {
        replacement = replacement.andThen(replace);
        return withoutSelfId();
    }

    public BringUp listen(BusListener listener) {
        listeners.add(listener);
        return this;
    }

    /** Whether the run goes on through self-ID if it elects a root. */
    public boolean reachesSelfId() {
        return selfId && given.size() <= MOST_IDENTIFIED;
    }

    /** The bus as this seed and trial draw it. */
    public Bus bus() {
        return given.drawn(seed, trial);
    }

    public long seed() {
        return seed;
    }

    public long trial() {
        return trial;
    }

    public Optional<Time> until() {
        return Optional.ofNullable(until);
    }

    public Map<String, List<Coin>> stagedCoins() {
        return Collections.unmodifiableMap(stagedCoins);
    }

    /** Runs the trial. It may be called again, and gives the same result. */
    public BringUpResult run() {
        Bus bus = bus();
        Map<String, StagedCoins> staged = new HashMap<>();
        Engine engine = Engine.create(bus, replacement.apply(StandardPhy.factory(node -> {
            if (!stagedCoins.containsKey(node.name())) return Backoff.of(node);
            staged.put(node.name(), new StagedCoins(stagedCoins.get(node.name()), Backoff.of(node)));
            return staged.get(node.name());
        })));

        listeners.forEach(engine::listen);
        Timeline timeline = new Timeline(engine, until);
        List<Generation> generations = bus.topology().hasLaterEvents()
                ? timeline.run(seed, trial)
                : List.of(Generation.ofPowerUp(elect(engine)));
        List<String> warnings = warnings(generations, staged, timeline.warnings());
        return new BringUpResult(bus, generations, timeline.settling(), engine.now(), warnings);
    }

    /**
     * The PHYs wait in S0 until the election is known to be good. A root that began self-ID on a broken tree would change
     * the failure, and the run would then differ from the same trial of a sweep.
     */
    private Election elect(Engine engine) {
        RoundRecorder rounds = new RoundRecorder(engine);
        engine.listen(rounds);
        engine.powerUp(seed, trial);
        if (until == null) engine.run();
        else engine.runTo(StopCondition.at(until).orGoal());
        Election election = Election.of(engine, until == null ? Cutoff.TIME_LIMIT : Cutoff.UNTIL, rounds.roundsSoFar());
        if (!reachesSelfId() || election.outcome() != Outcome.ELECTED) return election;
        StandardPhy.enableSelfId(engine);
        election = election.identify(
                engine,
                until().orElseGet(() -> engine.now().plus(given.settings().get(Setting.TIME_LIMIT))));
        if (until != null) engine.runTo(StopCondition.at(until));
        return election;
    }

    private List<String> warnings(
            List<Generation> generations, Map<String, StagedCoins> staged, List<String> ofSoftware) {
        Set<String> warnings = new LinkedHashSet<>(OverriddenSettings.of(given));
        if (selfId && given.size() > MOST_IDENTIFIED)
            warnings.add("self-ID is left out on a bus of more than " + MOST_IDENTIFIED + " nodes");
        for (Generation generation : generations) generation.parts().forEach(part -> warnings.addAll(part.warnings()));
        // What a later reset has mended needs no remark.
        for (Election part : generations.get(generations.size() - 1).parts())
            part.identities().ifPresent(ids -> warnings.addAll(ids.remarks()));
        warnings.addAll(ofSoftware);
        stagedCoins.forEach((node, coins) -> {
            int thrown = staged.containsKey(node) ? staged.get(node).thrown() : 0;
            if (thrown < coins.size())
                warnings.add(node + " threw " + thrown + " of its " + Words.count(coins.size(), "staged coin"));
        });
        return List.copyOf(warnings);
    }

    private void refuseLaterEvents() {
        if (!given.topology().hasLaterEvents()) return;
        boolean plugs = given.topology().hasPlugEvents();
        throw new InputException(
                (plugs ? "plug events" : "actions and managers") + " need self-ID, which runs on at most "
                        + MOST_IDENTIFIED + " nodes and not with " + SettingNames.shown("rig") + " or "
                        + SettingNames.shown("no_self_id") + "; remove "
                        + (plugs ? "plug_at and unplug_at" : "every action and manager"));
    }
}
