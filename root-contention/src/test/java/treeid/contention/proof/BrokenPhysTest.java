package treeid.contention.proof;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import treeid.contention.analysis.Bounds;
import treeid.phy.Coin;
import treeid.phy.Explorable;
import treeid.phy.Phy;
import treeid.phy.PhyState;
import treeid.phy.PortRole;
import treeid.phy.Ports;
import treeid.phy.Time;
import treeid.phy.TrialDraws;
import treeid.phy.Tx;
import treeid.phy.bus.NodeSettings;
import treeid.phy.bus.Setting;
import treeid.tree.Backoff;
import treeid.tree.StandardPhy;

/** Attempts to get a proof for a PHY that is wrong. */
class BrokenPhysTest {
    /** The standard PHY, for a test to change one thing in. */
    private static class Changed implements Explorable {
        final StandardPhy phy;

        Changed(NodeSettings node, Backoff backoff) {
            phy = new StandardPhy(node, backoff);
        }

        @Override
        public void powerUp(TrialDraws draws) {
            phy.powerUp(draws);
        }

        @Override
        public long step(long tick, Ports ports) {
            return phy.step(tick, ports);
        }

        @Override
        public PhyState state() {
            return phy.state();
        }

        @Override
        public PortRole role(int port) {
            return phy.role(port);
        }

        @Override
        public boolean loop() {
            return phy.loop();
        }

        @Override
        public Coin lastCoin() {
            return phy.lastCoin();
        }

        @Override
        public Sensitivity sensitivity() {
            return phy.sensitivity();
        }

        @Override
        public boolean awaitsOnlyStateTimeout() {
            return phy.awaitsOnlyStateTimeout();
        }

        @Override
        public void pack(long tick, LongConsumer words) {
            phy.pack(tick, words);
        }

        @Override
        public void unpack(long tick, LongSupplier words) {
            phy.unpack(tick, words);
        }
    }

    private static PhySource waiting(ToIntFunction<Coin> ticks) {
        return (node, backoff) -> new Changed(node, new Backoff() {
            @Override
            public void powerUp(long coinSeed) {
                backoff.powerUp(coinSeed);
            }

            @Override
            public Coin toss() {
                return backoff.toss();
            }

            @Override
            public int waitTicks(Coin coin, int fastTicks, int slowTicks) {
                return ticks.applyAsInt(coin);
            }
        });
    }

    private static PhySource reporting(UnaryOperator<PortRole> role) {
        return (node, backoff) -> new Changed(node, backoff) {
            @Override
            public PortRole role(int port) {
                return role.apply(super.role(port));
            }
        };
    }

    private static PhySource flagging(Predicate<Phy> loop) {
        return (node, backoff) -> new Changed(node, backoff) {
            @Override
            public boolean loop() {
                return loop.test(phy);
            }
        };
    }

    private static PhySource after(BiConsumer<Phy, Ports> edge) {
        return (node, backoff) -> new Changed(node, backoff) {
            @Override
            public long step(long tick, Ports ports) {
                long wakeTick = super.step(tick, ports);
                edge.accept(phy, ports);
                return wakeTick;
            }
        };
    }

    private static Explorable deafWhenIdle(NodeSettings node, Backoff backoff) {
        return new Changed(node, backoff) {
            private boolean initiator;

            @Override
            public void powerUp(TrialDraws draws) {
                initiator = draws.initiator();
                super.powerUp(draws);
            }

            @Override
            public long step(long tick, Ports ports) {
                return state() == PhyState.A0_IDLE && !(initiator && tick == 0) ? NEVER : super.step(tick, ports);
            }
        };
    }

    static Stream<Object[]> broken() {
        return Stream.of(
                new Object[] {"one wait for both coins", "pair", waiting(coin -> 40), "elects-with-probability-1"},
                new Object[] {
                    "a fast wait within the round trip",
                    "pair",
                    waiting(coin -> coin == Coin.FAST ? 6 : 80),
                    "never-stuck"
                },
                new Object[] {
                    "no parent role",
                    "pair",
                    reporting(role -> role == PortRole.PARENT ? PortRole.UNDECIDED : role),
                    "one-root"
                },
                new Object[] {
                    "no child role",
                    "pair",
                    reporting(role -> role == PortRole.CHILD ? PortRole.UNDECIDED : role),
                    "parents-agree"
                },
                new Object[] {"no Loop flag", "ring:3", flagging(phy -> false), "loop-found"},
                new Object[] {
                    "a Loop flag from contention on", "pair", flagging(phy -> phy.lastCoin() != null), "no-false-loop"
                },
                new Object[] {
                    "deaf to a reset when idle", "pair", (PhySource) BrokenPhysTest::deafWhenIdle, "never-stuck"
                },
                new Object[] {
                    "no answer on port 1",
                    "chain:3",
                    after((phy, ports) -> {
                        if (ports.driven(1) == Tx.CHILD_NOTIFY) ports.drive(2, Tx.IDLE);
                    }),
                    "never-stuck"
                },
                new Object[] {
                    "no backing off",
                    "pair",
                    after((phy, ports) -> {
                        if (phy.state() == PhyState.T3_ROOT_CONTENTION) ports.drive(1, Tx.PARENT_NOTIFY);
                    }),
                    "elects-with-probability-1"
                });
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("broken")
    void isCaught(String fault, String bus, PhySource phys, String property) {
        for (ProofMethod method : List.of(ProofMethod.WHOLE, ProofMethod.PARTS)) {
            Proof proof = BusAnalysis.of(
                            Buses.of(bus, settings -> settings.with(Setting.TIME_LIMIT, Time.parse("600us"))))
                    .phys(phys)
                    .method(method)
                    .prove();

            assertThat(proof.safe()).as("%s, by %s", fault, method).contains(false);
            assertThat(Buses.failing(proof)).contains(property);
            assertThat(proof.counterexample().orElseThrow().story()).hasSizeGreaterThan(2);
        }
    }

    @Test
    void unchangedCopyThatMakesNoFurtherPromiseGetsTheSameFigures() {
        BusAnalysis analysis = BusAnalysis.of(Buses.of("chain:3"));
        Bounds.Range standard = analysis.prove().bounds().orElseThrow().expectedNs(0.5);
        Bounds.Range copy =
                analysis.phys(Changed::new).prove().bounds().orElseThrow().expectedNs(0.5);
        assertThat(copy.min()).isCloseTo(standard.min(), within(1e-6));
        assertThat(copy.max()).isCloseTo(standard.max(), within(1e-6));
    }
}
