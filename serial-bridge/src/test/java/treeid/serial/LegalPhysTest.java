package treeid.serial;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import treeid.contention.Coins;
import treeid.phy.Coin;
import treeid.phy.Edition;
import treeid.phy.Time;
import treeid.phy.bus.Bus;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Shapes;
import treeid.phy.engine.PhyFactory;
import treeid.serial.check.CheckResult;
import treeid.serial.check.CheckResult.Verdict;
import treeid.serial.check.Conformance;
import treeid.serial.check.ConformanceReport;
import treeid.tree.Backoff;
import treeid.tree.Goal;
import treeid.tree.StandardPhy;

/** Every PHY that the standard allows passes {@code rig check}. */
class LegalPhysTest {
    private record Legal(String name, PhyFactory phys, boolean pinsOnly, List<Trait> traits) {
        Legal(String name, PhyFactory phys, Trait... traits) {
            this(name, phys, false, List.of(traits));
        }

        @Override
        public String toString() {
            return name;
        }
    }

    static List<Legal> legal() {
        return List.of(
                new Legal("the standard PHY", TestRigs.STANDARD),
                new Legal("run edge by edge", TestRigs.STANDARD, Trait.EDGE_BY_EDGE),
                new Legal("written from the manual", TestPhy.factory(null, 16)),
                new Legal("registered outputs", delayed(0, port -> 1), Trait.EDGE_BY_EDGE),
                new Legal("a synchroniser and slow outputs", delayed(3, port -> 4)),
                new Legal("ports that lag each other", delayed(1, port -> port % 3)),
                new Legal(
                        "waits one tick longer than told",
                        waiting((coin, fast, slow) -> (coin == Coin.FAST ? fast : slow) + 1)),
                new Legal(
                        "the shortest fast wait and the longest slow one",
                        waiting((coin, fast, slow) -> coin == Coin.FAST ? 38 : 82),
                        Trait.OWN_TIMERS),
                new Legal(
                        "the longest fast wait and the shortest slow one",
                        waiting((coin, fast, slow) -> coin == Coin.FAST ? 41 : 79),
                        Trait.OWN_TIMERS),
                new Legal("a reset at power-up", resetAtPowerUp()),
                new Legal("going on into self-ID", StandardPhy.factory(Coins.biased(), Goal.SELF_IDENTIFY)),
                new Legal("its own fair coin", ownCoin(), Trait.OWN_RANDOMNESS, Trait.FAIR_COIN),
                new Legal("no reports", TestRigs.closed(delayed(2, port -> 1)), true, List.of(Trait.EDGE_BY_EDGE)));
    }

    private static PhyFactory delayed(int inputTicks, IntUnaryOperator outputTicks) {
        return node -> new DelayedPhy(TestRigs.STANDARD.create(node), inputTicks, outputTicks);
    }

    private interface Waits {
        int ticks(Coin coin, int fastTicks, int slowTicks);
    }

    private static PhyFactory waiting(Waits waits) {
        return StandardPhy.factory(node -> new Backoff() {
            private final Backoff rule = Coins.biased().create(node);

            @Override
            public void powerUp(long coinSeed) {
                rule.powerUp(coinSeed);
            }

            @Override
            public Coin toss() {
                return rule.toss();
            }

            @Override
            public int waitTicks(Coin coin, int fastTicks, int slowTicks) {
                return waits.ticks(coin, fastTicks, slowTicks);
            }
        });
    }

    private static PhyFactory ownCoin() {
        Random random = new Random(5);
        return StandardPhy.factory(node -> new Backoff() {
            @Override
            public void powerUp(long coinSeed) {}

            @Override
            public Coin toss() {
                return random.nextBoolean() ? Coin.FAST : Coin.SLOW;
            }
        });
    }

    private static PhyFactory resetAtPowerUp() {
        return node -> TestRigs.STANDARD.create(Bus.of(
                        Shapes.parse("pair", 0),
                        BusSettings.builder()
                                .forceRoots(node.forceRoot() ? List.of("n0") : List.of())
                                .pFast(node.pFast())
                                .configTimeout(Time.ofTicks(node.configTimeoutTicks()))
                                .forceRootTimeout(Time.ofTicks(node.forceRootTimeoutTicks()))
                                .build())
                .nodes()
                .get(0));
    }

    private static ConformanceReport check(Legal legal, int ports, Edition edition, long seed) {
        try (Rig rig = TestRigs.of(legal.phys(), ports, legal.traits().toArray(Trait[]::new))) {
            rig.setPinsOnly(legal.pinsOnly());
            return Conformance.of(rig).edition(edition).seed(seed).run();
        }
    }

    private static void assertPasses(Legal legal, int ports, Edition edition, long seed) {
        ConformanceReport report = check(legal, ports, edition, seed);
        String run = legal + " on " + ports + " ports with seed " + seed;
        assertThat(report.linkFault()).as(run).isEmpty();
        assertThat(TestRigs.told(TestRigs.having(Verdict.FAILED, report)))
                .as(run)
                .isEmpty();
        assertThat(TestRigs.told(TestRigs.having(Verdict.SKIPPED, report)))
                .as(run)
                .doesNotContain("cannot be judged", "not reached");
        List<String> missed = report.cases().stream()
                .filter(one -> !one.covered())
                .map(ConformanceReport.Case::name)
                .toList();
        assertThat(missed)
                .as(run)
                .isEqualTo(
                        legal.name().equals("a reset at power-up")
                                ? List.of("A0 to R0, on a peer's reset")
                                : List.of());
    }

    @Test
    void passesWithEveryCaseCovered() {
        assertPasses(legal().get(0), 3, Edition.IEEE_1394A, 1);
        assertPasses(legal().get(legal().size() - 1), 2, Edition.IEEE_1394A, 1);
    }

    @Test
    void resetMayOvertakeATransitionOnASlowerPort() {
        try (Rig rig = TestRigs.of(delayed(1, port -> 2 * port), 2)) {
            for (int ticks = 30; ticks < 45; ticks++) {
                String episode =
                        "power-up ports=0-1 initiator p-fast=1; 0=parent-notify; await T1; 0=idle; 1=parent-notify; await T3; wait "
                                + ticks + "; 0=bus-reset";
                List<CheckResult> results = Conformance.of(rig).replay(episode).results();
                assertThat(results)
                        .as(TestRigs.told(results))
                        .extracting(CheckResult::verdict)
                        .containsExactly(Verdict.PASSED);
            }
        }
    }

    /** At the stated false-alarm rate, 24 of 25 such tests see none. */
    @Test
    @Tag("slow")
    void passesOn200Seeds() {
        List<Legal> all = legal();
        for (int seed = 0; seed < 200; seed++)
            assertPasses(all.get(seed % all.size()), 1 + seed % 16, Edition.IEEE_1394A, seed);
        for (int seed = 0; seed < 12; seed++)
            assertPasses(all.get(seed % 6), seed < 6 ? 1 + seed : 27, Edition.IEEE_1394_1995, seed);
    }
}
