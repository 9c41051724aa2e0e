package treeid.tree;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import treeid.phy.PhyState;
import treeid.phy.Time;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.NodeSettings;
import treeid.phy.bus.Setting;
import treeid.tree.selfid.GapCount;

/** On random buses and scenarios. {@code -Dtreeid.cases=3000} makes a longer search. */
class ArbitrationPropertiesTest {
    private static final int CASES = Integer.getInteger("treeid.cases", 40);

    private static String tree(SplittableRandom random, int size, int longestMetres) {
        StringBuilder dot = new StringBuilder("n0; ");
        for (int node = 1; node < size; node++)
            dot.append("n" + random.nextInt(node) + "--n" + node + " [length=\""
                    + random.nextInt(1, 100 * longestMetres) + "cm\"]; ");
        return dot.toString();
    }

    private static String chips(SplittableRandom random, int size) {
        List<String> oddities = List.of(
                "edition=1995",
                "force_root=true",
                "link=false",
                "contender=true",
                "cycle_master=false",
                "counts_doubled_reset=true",
                "gap_count=" + random.nextInt(64),
                "sync_ticks=" + random.nextInt(4),
                "speed=beta");
        StringBuilder dot = new StringBuilder();
        for (int count = random.nextInt(2 * size); count > 0; count--)
            dot.append("n" + random.nextInt(size) + " [" + oddities.get(random.nextInt(oddities.size())) + "]; ");
        return dot.toString();
    }

    private static BringUp bringUp(String dot, long seed, BusSettings.Stepping stepping) {
        return BringUp.of(TestBus.inline(dot)
                        .freeClocks()
                        .with(settings ->
                                settings.with(Setting.ENGINE, stepping).with(Setting.TIME_LIMIT, Time.parse("500us")))
                        .bus())
                .seed(seed);
    }

    @Test
    void enginesAgree() {
        Set<Object> met = new HashSet<>();
        for (int seed = 0; seed < CASES; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            int size = random.nextInt(1, 6);
            StringBuilder dot =
                    new StringBuilder(tree(random, size, random.nextInt(4) == 0 ? 150 : 5) + chips(random, size));
            if (size > 1 && random.nextInt(5) == 0)
                dot.append("n0--extra [plug_at=\"" + random.nextInt(170, 260) + "us\"]; ");
            for (int node = 0; node < size; node++) {
                List<String> verbs = List.of(
                        "short-reset",
                        "short-reset",
                        "long-reset",
                        "config gap=" + random.nextInt(12),
                        "config root=n" + random.nextInt(size));
                String actions = IntStream.range(0, random.nextInt(node == 0 ? 1 : 0, 3))
                        .mapToObj(unused -> (random.nextBoolean() ? 230_000 : random.nextInt(160_000, 260_000)) + "ns "
                                + verbs.get(random.nextInt(verbs.size())))
                        .collect(Collectors.joining("; "));
                dot.append("n" + node + " [at=\"" + actions + "\"" + (random.nextInt(6) == 0 ? ", manager=linux" : "")
                        + "]; ");
            }
            List<List<Object>> runs = new ArrayList<>();
            for (BusSettings.Stepping stepping : BusSettings.Stepping.values()) {
                List<Object> told = new ArrayList<>();
                BringUpResult result = bringUp(dot.toString(), seed, stepping)
                        .listen((before, after) -> {
                            told.add(after);
                            met.add(after.state());
                        })
                        .run();
                told.addAll(List.of(result.end(), result.warnings(), result.settled(), result.phyIds()));
                for (Generation generation : result.generations()) {
                    told.addAll(List.of(
                            generation.start(),
                            generation.cause(),
                            generation.reset(),
                            generation.doubledAfter(),
                            generation.notes(),
                            generation.election().outcome()));
                    met.add(generation.reset());
                }
                runs.add(told);
            }
            assertThat(runs.get(0)).as("seed %d: %s", seed, dot).isEqualTo(runs.get(1));
        }
        assertThat(met).contains((Object[]) PhyState.values()).contains((Object[]) ResetKind.values());
    }

    @Test
    void shortResetStaysShortAmongChipsOf1394aAndDoublesWithOneOf1995() {
        for (int seed = 0; seed < CASES; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            int size = random.nextInt(1, 20);
            int asker = random.nextInt(size);
            String dot =
                    tree(random, size, 5) + "n" + asker + " [at=\"" + random.nextInt(1, 400) + "us short-reset\"]; ";
            Generation generation = bringUp(dot, seed, BusSettings.Stepping.SKIPPING)
                    .run()
                    .generations()
                    .get(1);
            Election election = generation.election();
            assertThat(generation.reset()).as(dot).isEqualTo(ResetKind.SHORT);
            assertThat(election.figures().resets()).as(dot).isZero();
            assertThat(election.outcome()).as(dot).isEqualTo(Outcome.ELECTED);
            assertThat(IntStream.range(0, size)
                            .filter(node -> election.identities()
                                    .orElseThrow()
                                    .selfId(node)
                                    .initiatedReset()))
                    .as(dot)
                    .containsExactly(asker);

            Generation mixed = bringUp(
                            dot + "old [edition=1995]; old--n" + random.nextInt(size),
                            seed,
                            BusSettings.Stepping.SKIPPING)
                    .run()
                    .generations()
                    .get(1);
            assertThat(mixed.reset()).as(dot).isEqualTo(ResetKind.DOUBLED);
            assertThat(mixed.election().outcome()).as(dot).isEqualTo(Outcome.ELECTED);
        }
    }

    @Test
    void managerReachesAFixedPoint() {
        for (int seed = 0; seed < CASES; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            int size = random.nextInt(1, 12);
            String dot = tree(random, size, 5) + chips(random, size) + "n" + random.nextInt(size)
                    + " [manager=linux, cycle_master=true]";
            BringUpResult result =
                    bringUp(dot, seed, BusSettings.Stepping.SKIPPING).run();
            assertThat(result.settled()).as(dot).isTrue();
            assertThat(result.generations())
                    .as(dot)
                    .hasSizeLessThan(6)
                    .last()
                    .extracting(Generation::notes)
                    .asString()
                    .contains("is content");
            Identities ids = result.election().identities().orElseThrow();
            NodeSettings root =
                    result.bus().nodes().get(result.election().root().orElseThrow());
            assertThat(root.chip().link() && root.get(Setting.CYCLE_MASTER))
                    .as(dot)
                    .isTrue();
            assertThat(IntStream.range(0, size)
                            .map(node -> ids.selfId(node).chip().gapCount())
                            .distinct())
                    .as(dot)
                    .singleElement()
                    .isIn(GapCount.best(ids.maxHops()), 63);
        }
    }
}
