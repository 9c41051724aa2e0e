package treeid.contention.proof;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import treeid.phy.Coin;
import treeid.phy.bus.Bus;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.NodeSettings;
import treeid.phy.bus.Setting;
import treeid.phy.engine.PhyFactory;
import treeid.support.RandomStream;
import treeid.tree.Backoff;
import treeid.tree.BringUp;
import treeid.tree.Outcome;

/** Looks for a run of the emulator that breaks a property as a run of the model does. It stages coins, and tries initiators and seeds. */
record CounterexampleStager(Property broken, ModelRun model, double pFast) {
    private static final int MOST_RUNS = 4000;
    private static final int TIES = 8;

    /** Runs that never end are slow, and one that goes on this long has shown what it can. */
    private static final long MOST_CHANGES = 2_000_000;

    /** A staging, and how the run that it gives ends. */
    record Staged(Staging staging, Ending ending) {}

    Optional<Staged> find() {
        Map<String, List<Coin>> coins = new LinkedHashMap<>();
        boolean canTie = true;
        for (NodeSettings node : model.setup().bus().nodes()) {
            // Staged coins run out, so an endless run must come of the chance itself.
            List<Coin> thrown = model.coins(node.index());
            if (thrown.isEmpty() || model.repeatsFrom().isPresent() || !node.hasTwoWaitBackoff()) continue;
            coins.put(node.name(), thrown);
            canTie &= node.pFast() > 0 && node.pFast() < 1;
        }
        Optional<Staged> found = find(() -> coins);
        if (found.isPresent() || coins.isEmpty() || !canTie) return found;
        RandomStream random = new RandomStream().seed(1);
        return find(() -> ties(coins.keySet(), random));
    }

    /** A real chip keeps its waits, so it may take other ties than the adversary's to shift the contenders apart. */
    private static Map<String, List<Coin>> ties(Set<String> contenders, RandomStream random) {
        List<Coin> same = Stream.generate(() -> random.nextBelow(2) == 0 ? Coin.FAST : Coin.SLOW)
                .limit(TIES)
                .toList();
        Map<String, List<Coin>> coins = new LinkedHashMap<>();
        contenders.forEach(node -> coins.put(node, same));
        return coins;
    }

    private Optional<Staged> find(Supplier<Map<String, List<Coin>>> coins) {
        ProofSetup setup = model.setup();
        Bus bus = setup.bus();
        boolean endless = model.repeatsFrom().isPresent();
        OptionalDouble chance = endless ? OptionalDouble.of(pFast) : OptionalDouble.empty();
        long nearLimitFs = bus.settings().get(Setting.TIME_LIMIT).femtos() * 9 / 10;
        boolean mayElect = broken == Property.NO_FALSE_LOOP || broken == Property.PARENTS_AGREE;
        List<List<String>> starts = new ArrayList<>(List.of(List.of()));
        if (setup.start() == BusSettings.Start.ANY) bus.nodes().forEach(node -> starts.add(List.of(node.name())));
        long changes = 0;
        for (int run = 0; run < MOST_RUNS && changes < MOST_CHANGES; run++) {
            Staging staging =
                    new Staging(starts.get(run % starts.size()), coins.get(), chance, 1 + run / starts.size());
            List<NodeEdge> moments = new ArrayList<>();
            BringUp emulated = bringUp(setup, staging).listen((before, after) -> moments.add(NodeEdge.of(after)));
            boolean elected = emulated.run().election().outcome() == Outcome.ELECTED;
            changes += moments.size();
            boolean cutOff =
                    !moments.isEmpty() && moments.get(moments.size() - 1).time().femtos() > nearLimitFs;
            Ending ending = NodeEdge.ending(setup, moments);
            if (ending.breaks(broken) && endless == cutOff && (mayElect || !elected))
                return Optional.of(new Staged(staging, ending));
        }
        return Optional.empty();
    }

    static BringUp bringUp(ProofSetup setup, Staging staging) {
        BusSettings settings = setup.bus().settings();
        if (!staging.initiators().isEmpty()) settings = settings.with(Setting.INITIATORS, staging.initiators());
        if (staging.pFast().isPresent())
            settings = settings.with(Setting.P_FAST, staging.pFast().getAsDouble());
        PhyFactory phys = node -> {
            List<Coin> coins = staging.coins().getOrDefault(node.name(), List.of());
            return setup.phys().create(node, Backoff.staged(coins, Backoff.of(node)));
        };
        return BringUp.of(setup.bus().with(settings)).seed(staging.seed()).replacePhys(standard -> phys);
    }
}
