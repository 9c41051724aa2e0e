package treeid.serial;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import treeid.phy.Coin;
import treeid.phy.Edition;
import treeid.phy.FixedDraws;
import treeid.phy.Phy;
import treeid.phy.Ports;
import treeid.phy.TrialDraws;
import treeid.phy.engine.PhyFactory;
import treeid.serial.check.CheckResult;
import treeid.serial.check.CheckResult.Verdict;
import treeid.serial.check.Conformance;
import treeid.serial.check.ConformanceReport;
import treeid.serial.protocol.ReportedPhy;
import treeid.serial.protocol.Status;
import treeid.tree.Backoff;
import treeid.tree.StandardPhy;
import treeid.tree.machine.PhyStateMachine;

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
                new Legal("going on into self-ID", SelfIdPhy::new),
                new Legal("its own fair coin", ownCoin(), Trait.OWN_RANDOMNESS, Trait.FAIR_COIN),
                new Legal("a seeded LFSR of 16 bits", lfsr(16, 0xB400), Trait.OWN_RANDOMNESS, Trait.FAIR_COIN),
                new Legal("a seeded LFSR of 32 bits", lfsr(32, 0x80200003), Trait.OWN_RANDOMNESS, Trait.FAIR_COIN),
                new Legal(
                        "a free-running LFSR with a fixed start", freeRunning(), Trait.OWN_RANDOMNESS, Trait.FAIR_COIN),
                new Legal("waits that vary within their windows", varyingWaits(), Trait.OWN_TIMERS),
                new Legal("a half-rate state machine", halfRate(), Trait.OWN_TIMERS),
                new Legal("no reports", TestRigs.closed(delayed(2, port -> 1)), true, List.of(Trait.EDGE_BY_EDGE)));
    }

    private static PhyFactory delayed(int inputTicks, IntUnaryOperator outputTicks) {
        return node -> new DelayedPhy(TestRigs.STANDARD.create(node), inputTicks, outputTicks);
    }

    interface Waits {
        int ticks(Coin coin, int fastTicks, int slowTicks);
    }

    static PhyFactory waiting(Waits waits) {
        return StandardPhy.factory(node -> new Backoff() {
            private final Backoff rule = Backoff.of(node);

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

    private static int shifted(int lfsr, int taps) {
        return (lfsr >>> 1) ^ (-(lfsr & 1) & taps);
    }

    /** It shifts once for each throw. */
    private static PhyFactory lfsr(int bits, int taps) {
        return StandardPhy.factory(node -> new Backoff() {
            private int lfsr;

            @Override
            public void powerUp(long coinSeed) {
                lfsr = (int) (1 + Long.remainderUnsigned(coinSeed, (1L << bits) - 1));
            }

            @Override
            public Coin toss() {
                lfsr = shifted(lfsr, taps);
                return (lfsr & 1) == 0 ? Coin.FAST : Coin.SLOW;
            }
        });
    }

    /** It shifts at every tick since power-up, and ignores the seed. */
    private static PhyFactory freeRunning() {
        int[] states = IntStream.iterate(1, lfsr -> shifted(lfsr, 0xB400))
                .limit(65_535)
                .toArray();
        return node -> new PhyStateMachine(node) {
            private long now;

            @Override
            public long step(long tick, Ports ports) {
                now = tick;
                return super.step(tick, ports);
            }

            @Override
            protected Coin toss() {
                return (states[(int) (now % states.length)] & 1) == 0 ? Coin.FAST : Coin.SLOW;
            }

            @Override
            protected int waitTicks(Coin coin, int fastTicks, int slowTicks) {
                return coin == Coin.FAST ? fastTicks : slowTicks;
            }
        };
    }

    private static PhyFactory varyingWaits() {
        Random random = new Random(3);
        return waiting((coin, fast, slow) -> (coin == Coin.FAST ? 38 : 79) + random.nextInt(4));
    }

    /** It acts only at even ticks. */
    private static PhyFactory halfRate() {
        return node -> new ReportedPhy() {
            private final Phy phy = TestRigs.STANDARD.create(node);

            @Override
            public void powerUp(TrialDraws draws) {
                phy.powerUp(new FixedDraws(40, 80, draws.coinSeed(), draws.initiator()));
            }

            @Override
            public long step(long tick, Ports ports) {
                if (tick % 2 == 1) return tick + 1;
                long wakeTick = phy.step(tick, ports);
                show(Status.of(phy, ports, wakeTick), ports);
                busy = !phy.awaitsOnlyStateTimeout();
                return wakeTick == NEVER ? NEVER : wakeTick + wakeTick % 2;
            }
        };
    }

    private static PhyFactory resetAtPowerUp() {
        return node -> new PhyStateMachine(node) {
            private final Backoff rule = Backoff.of(node);

            @Override
            public void powerUp(TrialDraws draws) {
                rule.powerUp(draws.coinSeed());
                super.powerUp(new FixedDraws(draws.fastTicks(), draws.slowTicks(), draws.coinSeed(), true));
            }

            @Override
            protected Coin toss() {
                return rule.toss();
            }

            @Override
            protected int waitTicks(Coin coin, int fastTicks, int slowTicks) {
                return rule.waitTicks(coin, fastTicks, slowTicks);
            }
        };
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
