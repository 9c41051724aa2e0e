package treeid.contention.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.Future;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import treeid.contention.grid.Grid;
import treeid.phy.Time;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.NodeAssignment;
import treeid.phy.bus.Setting;
import treeid.phy.bus.Shapes;
import treeid.phy.dot.BusText;
import treeid.tree.diagnosis.ElectionFigures.Failure;

/** Points that are run together come to the very bytes that each does alone. */
class ForkingTest {
    private static <T> T any(SplittableRandom random, List<T> values) {
        return values.get(random.nextInt(values.size()));
    }

    /** Chips that differ, cables that fail and limits that cut, with one to three coins as axes. */
    static Grid grid(SplittableRandom random) {
        String shape = any(
                random, List.of("pair", "pair", "chain:3", "random:5", "random:9", "tree:7", "any-tree:6", "ring:3"));
        Map<String, List<String>> options = new TreeMap<>(Map.of(
                "edition",
                List.of("1995"),
                "clocks",
                List.of("locked"),
                "waits",
                List.of("nominal"),
                "start",
                List.of("together"),
                "sync_ticks",
                List.of("0", "9"),
                "initiator",
                List.of("n0"),
                "config_timeout",
                List.of("1us"),
                "force_root",
                List.of("n1"),
                "force_root_timeout",
                List.of("1us")));
        BusSettings base = BusSettings.defaults()
                .with(Setting.TIME_LIMIT, Time.parse(any(random, List.of("172us", "200us", "600us"))));
        for (Map.Entry<String, List<String>> option : options.entrySet()) {
            if (random.nextInt(4) == 0)
                base = base.with(
                        Setting.named(option.getKey(), Setting.Scope.BUS).read(any(random, option.getValue())));
        }
        String chances = any(random, List.of("0.1:0.9:0.2", "0.7,0,0.3,1", "0.5,0.51"));
        String cables = any(random, List.of("4.5m", "0.5m..4.5m", "1m..150m,3m", "1m,90m", "150m", "900m"));
        List<String> sets = new ArrayList<>();
        for (String set : List.of(
                "n0.p_fast=0.2,0.9",
                "n1.p_fast=0.6,0.4",
                "n0.edition=1995",
                "n1.backoff=300ns/900ns/2us",
                "n0.backoff=400ns@1/2us@3",
                "n1.ppm=9000",
                "n1.fast=300ns..1us",
                "n0.slow=1us,2us")) {
            if (random.nextInt(5) == 0) sets.add(set);
        }
        return grid(
                new SweepPoint(shape, Shapes.parse(shape, random.nextLong()), base),
                chances,
                cables,
                sets,
                any(random, List.of(List.of("12us"), List.of("2us", "12us", "30us"))).stream()
                        .map(Time::parse)
                        .toList());
    }

    private static Grid grid(SweepPoint bus, String chances, String cables, List<String> sets, List<Time> deadlines) {
        Map<NodeAssignment, List<Setting.Value<?>>> nodeSeries = new LinkedHashMap<>();
        sets.stream()
                .map(NodeAssignment::parse)
                .forEach(node -> nodeSeries.put(node, node.setting().readSeries(node.text())));
        return new Grid(
                List.of(bus),
                Map.of(
                        Setting.P_FAST,
                        Setting.P_FAST.readSeries(chances),
                        Setting.CABLE,
                        Setting.CABLE.readSeries(cables)),
                nodeSeries,
                deadlines);
    }

    private static List<PointSums> sums(List<Task> tasks, Backend backend) {
        List<PointSums> sums = new ArrayList<>();
        new Pipeline(backend, SweepListener.NONE, null, tasks.size(), tasks::get)
                .run((index, task, total) -> sums.add(total));
        return sums;
    }

    /** Returns the points' sums. */
    private static List<PointSums> compare(Grid grid, Sweep sweep, boolean tilted) {
        List<Task> tasks = grid.stream()
                .map(point -> new Task(sweep, point, tilted && ImportanceSampledCoins.applyTo(point.bus())))
                .toList();
        try (Backend backend = Backend.threads(2)) {
            List<PointSums> together = sums(tasks, backend);
            for (int i = 0; i < tasks.size(); i++)
                assertThat(together.get(i).encode())
                        .as(
                                "%s %s",
                                BusText.of(grid.get(i).topology()),
                                BusText.of(grid.get(i).settings(), BusSettings.defaults()))
                        .isEqualTo(sums(List.of(tasks.get(i)), backend).get(0).encode());
            return together;
        }
    }

    private static List<PointSums> compare(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        return compare(grid(random), Sweep.withSeed(seed).trials(12).build(), random.nextInt(4) == 0);
    }

    @Test
    void randomGridsFailingTrialsIncluded() {
        List<PointSums> all = LongStream.range(0, 100)
                .mapToObj(ForkingTest::compare)
                .flatMap(List::stream)
                .toList();
        assertThat(all)
                .anyMatch(sums -> sums.count(Failure.TWO_ROOTS) > 0)
                .anyMatch(sums -> sums.count(Failure.STUCK) > 0)
                .anyMatch(sums -> sums.count(Failure.UNSETTLED) > 0)
                .anyMatch(sums -> sums.count(Failure.LOOPS) > 0)
                .anyMatch(sums -> sums.weights > 0);
    }

    @net.jqwik.api.Tag("slow")
    @Property(tries = 3000, seed = "1394")
    void manyMoreRandomGrids(@ForAll long seed) {
        compare(seed);
    }

    @Test
    void pointsThatReachTheirPrecisionAtDifferentTrials() {

        List<PointSums> sums = compare(
                grid(Points.of("chain:20", bus -> bus), "0.2,0.5,0.9", "4.5m", List.of(), List.of()),
                Sweep.withSeed(1).precision(0.025).build(),
                false);
        assertThat(sums.stream().map(point -> point.trials).distinct()).hasSizeGreaterThan(1);
    }

    @Test
    void onlyPointsThatDifferInNothingButChancesShareAChunk() {
        Grid grid = grid(
                Points.of("pair", bus -> bus),
                "0.3,0.6",
                "1m,2m",
                List.of("n0.p_fast=0.1,0.2,0.3", "n1.sync_ticks=1,2"),
                List.of());
        List<Integer> sizes = new ArrayList<>();
        Backend inline = new Backend() {
            @Override
            public Future<Summary> submit(Chunk chunk) {
                sizes.add(chunk.tasks().size());
                return java.util.concurrent.CompletableFuture.completedFuture(chunk.run());
            }

            @Override
            public int window() {
                return 1;
            }

            @Override
            public void close() {}
        };
        new Sampler(Sweep.withSeed(1).trials(1).build(), inline).sample(grid, new ArrayList<>());
        assertThat(sizes).containsExactly(6, 6, 6, 6);
    }

    @Test
    void checkpointWhosePointsStandAtDifferentTrials(@TempDir Path folder) throws IOException {
        Sweep sweep = Sweep.withSeed(1).trials(1500).build();
        List<SweepPoint> points = Stream.of(0.2, 0.4, 0.6, 0.8)
                .map(Points.of("chain:40", bus -> bus)::withPFast)
                .toList();
        Path file = folder.resolve("sweep.ckpt");
        try (Checkpoint checkpoint = Checkpoint.open(file, sweep, points)) {
            for (int point = 0; point < 3; point++) {
                Task task = new Task(sweep, points.get(point), false);
                checkpoint.save(
                        task,
                        new Chunk(List.of(task), 0, 1500 - 500 * point)
                                .run()
                                .points()
                                .get(0));
            }
        }
        try (Checkpoint checkpoint = Checkpoint.open(file, sweep, points);
                Backend backend = Backend.threads(2)) {
            assertThat(new Sampler(sweep, backend).checkpoint(checkpoint).sample(points, new ArrayList<>()))
                    .usingRecursiveComparison()
                    .isEqualTo(sweep.run(points));
        }
    }
}
