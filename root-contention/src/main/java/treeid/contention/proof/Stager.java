package treeid.contention.proof;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import treeid.phy.Coin;
import treeid.phy.bus.Bus;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.NodeSettings;
import treeid.tree.Backoff;
import treeid.tree.BringUp;
import treeid.tree.Election;
import treeid.tree.Outcome;

/** Looks for a run of the emulator that breaks a property. It stages the model's coins, and tries initiators and seeds. */
final class Stager {
    private static final int MOST_RUNS = 4000;

    /** Runs that never end are slow, and one that goes on this long has shown what it can. */
    private static final long MOST_CHANGES = 2_000_000;

    /** A staging, and the run that it gives. */
    record Staged(Staging staging, List<Moment> moments) {}

    private Stager() {}

    static Optional<Staged> find(Property broken, ModelRun model, double pFast) {
        Setup setup = model.setup();
        Bus bus = setup.bus();
        boolean endless = model.repeatsFrom().isPresent();
        Map<String, List<Coin>> coins = new LinkedHashMap<>();
        for (NodeSettings node : bus.nodes()) {
            // Staged coins run out, so an endless run must come of the chance itself.
            List<Coin> thrown = model.coins(node.index());
            if (!thrown.isEmpty() && !endless && node.hasTwoWaitBackoff()) coins.put(node.name(), thrown);
        }
        List<List<String>> starts = new ArrayList<>(List.of(List.of()));
        if (setup.start() == Start.ANY) bus.nodes().forEach(node -> starts.add(List.of(node.name())));
        long changes = 0;
        for (int run = 0; run < MOST_RUNS && changes < MOST_CHANGES; run++) {
            Staging staging = new Staging(
                    starts.get(run % starts.size()),
                    coins,
                    endless ? OptionalDouble.of(pFast) : OptionalDouble.empty(),
                    1 + run / starts.size());
            List<Moment> moments = new ArrayList<>();
            Election election = bringUp(setup, staging)
                    .listen((before, after) -> moments.add(Moment.of(after)))
                    .run()
                    .election();
            changes += moments.size();
            boolean cutOff = !moments.isEmpty()
                    && moments.get(moments.size() - 1).time().femtos()
                            > bus.settings().timeLimit().femtos() * 9 / 10;
            boolean shows = Moment.ending(setup, moments).breaks(broken) && endless == cutOff;
            if (shows
                    && (election.outcome() != Outcome.ELECTED
                            || broken == Property.NO_FALSE_LOOP
                            || broken == Property.PARENTS_AGREE)) return Optional.of(new Staged(staging, moments));
        }
        return Optional.empty();
    }

    static BringUp bringUp(Setup setup, Staging staging) {
        BusSettings.Builder settings = setup.bus().settings().toBuilder();
        if (!staging.initiators().isEmpty()) settings.initiators(staging.initiators());
        staging.pFast().ifPresent(settings::pFast);
        return BringUp.of(Bus.of(setup.bus().topology(), settings.build()))
                .seed(staging.seed())
                .replacePhys(standard -> node -> setup.phys()
                        .create(
                                node,
                                Backoff.staged(
                                        staging.coins().getOrDefault(node.name(), List.of()), Backoff.of(node))));
    }
}
