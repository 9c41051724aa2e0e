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
import treeid.support.RandomStream;
import treeid.tree.Backoff;
import treeid.tree.BringUp;
import treeid.tree.Election;
import treeid.tree.Outcome;

/** Looks for a run of the emulator that breaks a property. It stages coins, and tries initiators and seeds. */
final class CounterexampleStager {
    private static final int MOST_RUNS = 4000;
    private static final int TIES = 8;

    /** Runs that never end are slow, and one that goes on this long has shown what it can. */
    private static final long MOST_CHANGES = 2_000_000;

    /** A staging, and the run that it gives. */
    record Staged(Staging staging, List<NodeEdge> moments) {}

    private CounterexampleStager() {}

    static Optional<Staged> find(Property broken, ModelRun model, double pFast) {
        Map<String, List<Coin>> coins = new LinkedHashMap<>();
        for (NodeSettings node : model.setup().bus().nodes()) {
            // Staged coins run out, so an endless run must come of the chance itself.
            List<Coin> thrown = model.coins(node.index());
            if (!thrown.isEmpty() && model.repeatsFrom().isEmpty() && node.hasTwoWaitBackoff())
                coins.put(node.name(), thrown);
        }
        RandomStream random = new RandomStream().seed(1);
        boolean canTie = !coins.isEmpty()
                && model.setup().bus().nodes().stream()
                        .filter(node -> coins.containsKey(node.name()))
                        .allMatch(node -> node.pFast() > 0 && node.pFast() < 1);
        return find(broken, model, pFast, () -> coins)
                .or(() -> !canTie ? Optional.empty() : find(broken, model, pFast, () -> ties(coins.keySet(), random)));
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

    private static Optional<Staged> find(
            Property broken, ModelRun model, double pFast, Supplier<Map<String, List<Coin>>> coins) {
        ProofSetup setup = model.setup();
        Bus bus = setup.bus();
        boolean endless = model.repeatsFrom().isPresent();
        List<List<String>> starts = new ArrayList<>(List.of(List.of()));
        if (setup.start() == BusSettings.Start.ANY) bus.nodes().forEach(node -> starts.add(List.of(node.name())));
        long changes = 0;
        for (int run = 0; run < MOST_RUNS && changes < MOST_CHANGES; run++) {
            Staging staging = new Staging(
                    starts.get(run % starts.size()),
                    coins.get(),
                    endless ? OptionalDouble.of(pFast) : OptionalDouble.empty(),
                    1 + run / starts.size());
            List<NodeEdge> moments = new ArrayList<>();
            Election election = bringUp(setup, staging)
                    .listen((before, after) -> moments.add(NodeEdge.of(after)))
                    .run()
                    .election();
            changes += moments.size();
            boolean cutOff = !moments.isEmpty()
                    && moments.get(moments.size() - 1).time().femtos()
                            > bus.settings().get(Setting.TIME_LIMIT).femtos() * 9 / 10;
            boolean shows = NodeEdge.ending(setup, moments).breaks(broken) && endless == cutOff;
            if (shows
                    && (election.outcome() != Outcome.ELECTED
                            || broken == Property.NO_FALSE_LOOP
                            || broken == Property.PARENTS_AGREE)) return Optional.of(new Staged(staging, moments));
        }
        return Optional.empty();
    }

    static BringUp bringUp(ProofSetup setup, Staging staging) {
        BusSettings settings = setup.bus().settings();
        if (!staging.initiators().isEmpty()) settings = settings.with(Setting.INITIATORS, staging.initiators());
        if (staging.pFast().isPresent())
            settings = settings.with(Setting.P_FAST, staging.pFast().getAsDouble());
        return BringUp.of(setup.bus().with(settings))
                .seed(staging.seed())
                .replacePhys(standard -> node -> setup.phys()
                        .create(
                                node,
                                Backoff.staged(
                                        staging.coins().getOrDefault(node.name(), List.of()), Backoff.of(node))));
    }
}
