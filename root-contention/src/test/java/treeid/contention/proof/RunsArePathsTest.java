package treeid.contention.proof;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import treeid.contention.proof.NodeTable.Cell;
import treeid.phy.Coin;
import treeid.phy.Lines;
import treeid.phy.PhyState;
import treeid.phy.Time;
import treeid.phy.bus.Bus;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Setting;
import treeid.support.SplitMix;
import treeid.tree.BringUp;
import treeid.tree.StandardPhy;

/** Every run of the emulator is a path of the model: the same changes in each node, each in the tick that it falls in. */
class RunsArePathsTest {
    /** An edge may lie a little beyond its tick. */
    private static final double MOST_LAG_TICKS = 1.06;

    private record Change(double tick, PhyState state, Lines drives, Coin coin, boolean loop) {
        boolean looksLike(PhyImage phy) {
            return state == phy.state()
                    && drives.equals(phy.drives())
                    && loop == phy.shown().loop()
                    && (state != PhyState.T3_ROOT_CONTENTION
                            || coin == phy.shown().coin());
        }
    }

    private record Place(List<Cell> cells, List<Integer> matched, long tick) {}

    private static List<List<Change>> run(Bus bus, long seed, double tickFs) {
        List<List<Change>> changes = new ArrayList<>();
        bus.nodes().forEach(node -> changes.add(new ArrayList<>()));
        BringUp.of(bus)
                .seed(seed)
                .withoutSelfId()
                .listen((before, after) -> {
                    NodeEdge now = NodeEdge.of(after);
                    if (after.state() != before.state()
                            || after.loop() != before.loop()
                            || !now.drives().equals(NodeEdge.of(before).drives()))
                        changes.get(after.node())
                                .add(new Change(
                                        after.time().femtos() / tickFs,
                                        after.state(),
                                        now.drives(),
                                        now.shown().coin(),
                                        after.loop()));
                })
                .run();
        return changes;
    }

    private static boolean differs(PhyImage one, PhyImage other) {
        return one.state() != other.state()
                || !one.drives().equals(other.drives())
                || one.shown().loop() != other.shown().loop();
    }

    /** A search among the model's runs that have matched so far. */
    private static boolean isPath(BusModel model, List<List<Change>> changes) {
        Cell[] initial = model.initialCells();
        List<Integer> begun = Arrays.stream(initial)
                .map(cell -> cell.phy().state() == PhyState.A0_IDLE ? 0 : 1)
                .toList();
        double first = IntStream.range(0, initial.length)
                .mapToDouble(node -> changes.get(node).get(begun.get(node)).tick())
                .min()
                .orElseThrow();
        Deque<Place> open = new ArrayDeque<>();
        if (initial[0].state.choosesItsMoment())
            LongStream.of(1, 2).forEach(back -> open.add(new Place(List.of(initial), begun, (long) first - back)));
        else open.add(new Place(List.of(initial), begun, 0));
        Set<Place> seen = new HashSet<>(open);
        while (!open.isEmpty()) {
            Place place = open.removeLast();
            if (IntStream.range(0, initial.length)
                    .allMatch(node ->
                            place.matched().get(node) == changes.get(node).size())) return true;
            AtomicLong chosenTick = new AtomicLong();
            IntConsumer choices = label -> chosenTick.set(place.tick() + MoveLabels.ticks(label));
            model.moves.successors(place.cells().toArray(Cell[]::new), false, choices, (chanceIndex, cells, timed) -> {
                long tick = chosenTick.get();
                List<Integer> matched = new ArrayList<>(place.matched());
                for (int node = 0; node < cells.length; node++) {
                    List<Change> own = changes.get(node);
                    Change next = matched.get(node) < own.size() ? own.get(matched.get(node)) : null;
                    if (differs(cells[node].phy(), place.cells().get(node).phy())) {
                        if (next == null
                                || !next.looksLike(cells[node].phy())
                                || next.tick() < tick
                                || next.tick() >= tick + MOST_LAG_TICKS) return;
                        matched.set(node, matched.get(node) + 1);
                    } else if (next != null && next.tick() < tick) {
                        return;
                    }
                }
                Place reached = new Place(List.of(cells), matched, tick);
                if (seen.add(reached)) open.add(reached);
            });
        }
        return false;
    }

    private static Bus randomBus(Random random) {
        int size = 2 + random.nextInt(3);
        StringBuilder dot = new StringBuilder();
        for (int node = 0; node < size; node++) {
            dot.append("n" + node + " [sync_ticks=" + (1 + random.nextInt(3))
                    + (random.nextInt(6) == 0 ? ", edition=1995" : "")
                    + (random.nextInt(8) == 0 ? ", force_root=true" : "") + "];");
            if (node > 0)
                dot.append("n" + random.nextInt(node) + "--n" + node + " [length=\""
                        + (random.nextInt(3) == 0 ? "1cm.." : "") + (1 + random.nextInt(1200)) + "cm\"];");
        }
        List<String> initiators = IntStream.range(0, size)
                .filter(node -> random.nextBoolean())
                .mapToObj(node -> "n" + node)
                .toList();
        double pFast = random.nextInt(5) == 0 ? 0.97 : 0.5;
        return Buses.of(
                dot.toString(),
                settings -> settings.with(Setting.START, BusSettings.Start.TOGETHER)
                        .with(Setting.INITIATORS, initiators)
                        .with(Setting.P_FAST, pFast)
                        .with(Setting.CONFIG_TIMEOUT, Time.ofTicks(random.nextInt(4) == 0 ? 6 : 8192)));
    }

    /** Long timers run, so that their ends are matched too, and leaves keep their names. */
    private static void assertPaths(int fromSeed, int count) {
        for (int seed = fromSeed; seed < fromSeed + count; seed++) {
            Bus bus = randomBus(new Random(SplitMix.mix(seed)));
            for (BusSettings.Start start : BusSettings.Start.values()) {
                Set<Reduction> reductions = seed % 2 == 0
                        ? EnumSet.of(Reduction.STATE_TIMEOUTS)
                        : EnumSet.of(Reduction.STATE_TIMEOUTS, Reduction.RESET_ENDS, Reduction.LATE_DELIVERY);
                BusModel model = new BusModel(new ProofSetup(bus, start, StandardPhy::new), reductions);
                List<List<Change>> changes = run(bus, seed, model.setup.grid().tickFs());
                // A run that resets itself at MAX_ARB_STATE_TIME is outside the model, which the analysis warns of.
                if (changes.stream().anyMatch(own -> own.stream().anyMatch(change -> change.tick() > 20_000))) continue;
                assertThat(isPath(model, changes))
                        .as("seed %d, %s", seed, start)
                        .isTrue();
            }
        }
    }

    @Test
    void randomRuns() {
        assertPaths(0, 30);
    }

    @Test
    @Tag("slow")
    void manyRandomRuns() {
        assertPaths(30, 1500);
    }

    @Test
    void runWithAChangeThatComesTooSoonIsNoPath() {
        Bus bus = Buses.of("pair", settings -> settings.with(Setting.START, BusSettings.Start.TOGETHER));
        BusModel model = new BusModel(
                new ProofSetup(bus, BusSettings.Start.TOGETHER, StandardPhy::new),
                EnumSet.of(Reduction.STATE_TIMEOUTS));
        List<List<Change>> changes = run(bus, 1, model.setup.grid().tickFs());
        assertThat(isPath(model, changes)).isTrue();
        Change last = changes.get(0).remove(changes.get(0).size() - 1);
        changes.get(0).add(new Change(last.tick() - 3, last.state(), last.drives(), last.coin(), last.loop()));
        assertThat(isPath(model, changes)).isFalse();
    }
}
