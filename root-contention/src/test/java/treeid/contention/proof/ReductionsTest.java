package treeid.contention.proof;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import treeid.phy.Coin;
import treeid.phy.Edition;
import treeid.phy.Length;
import treeid.phy.Lines;
import treeid.phy.PhyState;
import treeid.phy.Time;
import treeid.phy.Tx;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Setting;
import treeid.tree.StandardPhy;

/** Each reduction, and all together, against the search without it. */
class ReductionsTest {
    private record Case(
            String bus, BusSettings.Start start, UnaryOperator<BusSettings> settings, boolean stateTimeoutsCanRun) {
        @Override
        public String toString() {
            return bus + ", " + start;
        }
    }

    /** The time-out of a node in S0 counts through any number of rounds, so it can run only where there is no such node. */
    static Stream<Case> cases() {
        return Stream.of(
                new Case("pair", BusSettings.Start.ANY, settings -> settings, true),
                new Case("chain:3", BusSettings.Start.ANY, settings -> settings, false),
                new Case("star:4", BusSettings.Start.TOGETHER, settings -> settings, false),
                new Case(
                        "star:4",
                        BusSettings.Start.ANY,
                        settings -> settings.with(Setting.CLOCKS, BusSettings.Clocks.LOCKED),
                        false),
                new Case(
                        "chain:4",
                        BusSettings.Start.TOGETHER,
                        settings -> settings.with(Setting.INITIATORS, List.of("n1")),
                        false),
                new Case(
                        "chain:3",
                        BusSettings.Start.ANY,
                        settings -> settings.with(Setting.FORCE_ROOTS, List.of("n0")),
                        true),
                new Case("a--b; a--b; b--c", BusSettings.Start.ANY, settings -> settings, true),
                new Case("ring:3", BusSettings.Start.ANY, settings -> settings, true),
                new Case(
                        "a [edition=1995, sync_ticks=1]; b [ppm=900]; a--b [length=\"9m\"]; b--c [length=\"1m\"]",
                        BusSettings.Start.ANY,
                        settings -> settings,
                        false),
                new Case(
                        "chain:3",
                        BusSettings.Start.ANY,
                        settings -> settings.with(Setting.CONFIG_TIMEOUT, Time.ofTicks(9)),
                        false),
                new Case(
                        "pair",
                        BusSettings.Start.ANY,
                        settings -> settings.with(Setting.EDITION, Edition.IEEE_1394_1995)
                                .with(Setting.CABLE, Length.parse("20m")),
                        true));
    }

    private static Proof prove(Case one, Set<Reduction> reductions) {
        return BusAnalysis.of(Buses.of(one.bus(), one.settings()))
                .start(one.start())
                .reductions(reductions)
                .method(ProofMethod.WHOLE)
                .prove();
    }

    private static double[] figures(Proof proof) {
        return proof.bounds().stream()
                .flatMapToDouble(bounds -> DoubleStream.of(0.2, 0.7)
                        .flatMap(p -> DoubleStream.concat(
                                Stream.concat(Stream.of(bounds.expectedNs(p)), bounds.roots(p).values().stream())
                                        .flatMapToDouble(range -> DoubleStream.of(range.min(), range.max())),
                                DoubleStream.of(bounds.maxChanceLate(Time.parse("2500ns"), p)))))
                .toArray();
    }

    private static void assertSame(Proof reduced, Proof plain, Object what) {
        assertThat(reduced.properties()).as("%s", what).isEqualTo(plain.properties());
        assertThat(figures(reduced)).as("%s", what).containsExactly(figures(plain), within(1e-7));
    }

    private static Set<Reduction> least(Case one) {
        return one.stateTimeoutsCanRun() ? EnumSet.noneOf(Reduction.class) : EnumSet.of(Reduction.STATE_TIMEOUTS);
    }

    @Tag("slow")
    @ParameterizedTest
    @MethodSource("cases")
    void changesNoVerdictAndNoFigure(Case one) {
        Proof plain = prove(one, least(one));
        assertThat(plain.states()).isPresent();
        for (Reduction reduction : Reduction.values()) {
            Set<Reduction> with = EnumSet.of(reduction, Reduction.STATE_TIMEOUTS);
            assertSame(prove(one, with), plain, with);
        }
        assertSame(prove(one, EnumSet.allOf(Reduction.class)), plain, "all");
    }

    @Test
    void eachSavesStatesAndChangesNothing() {
        Case small = new Case(
                "chain:3",
                BusSettings.Start.ANY,
                settings -> settings.with(Setting.EDITION, Edition.IEEE_1394_1995),
                false);
        Proof all = prove(small, EnumSet.allOf(Reduction.class));
        for (Reduction left : EnumSet.complementOf(EnumSet.of(Reduction.STATE_TIMEOUTS))) {
            Proof without = prove(small, EnumSet.complementOf(EnumSet.of(left)));
            assertSame(all, without, left);
            if (left != Reduction.WAY_TO_FIRST_COIN)
                assertThat(without.states().orElseThrow())
                        .as("%s", left)
                        .isGreaterThan(all.states().orElseThrow());
        }
    }

    /** The promise behind the reduction of equal leaves. */
    @Test
    void standardPhyTreatsItsPortsAlike() {
        ProofSetup setup = new ProofSetup(Buses.of("star:5"), BusSettings.Start.ANY, StandardPhy::new);
        PhyRunner hub = new PhyRunner(setup, 0, EnumSet.noneOf(Reduction.class));
        List<Tx> heardOften =
                List.of(Tx.IDLE, Tx.IDLE, Tx.PARENT_NOTIFY, Tx.PARENT_NOTIFY, Tx.PARENT_NOTIFY, Tx.CHILD_NOTIFY);
        Random random = new Random(1);
        Set<PhyState> reached = EnumSet.noneOf(PhyState.class);
        PhyImage phy = hub.poweredUp(true);
        Lines heard = Lines.IDLE;
        for (int edge = 0; edge < 20_000; edge++) {
            heard = heard.with(
                    1 << random.nextInt(4),
                    random.nextInt(100) == 0 ? Tx.BUS_RESET : heardOften.get(random.nextInt(heardOften.size())));
            if (phy.wakeTicks() > 1 && (phy.state() == PhyState.R0_RESET_START || random.nextInt(30) == 0))
                phy = hub.aged(phy, phy.wakeTicks() - 1);
            int one = random.nextInt(4);
            int other = random.nextInt(4);
            PhyRunner.Throw thrown = new PhyRunner.Throw(Coin.FAST, 3, 0);
            PhyImage mirrored = hub.step(hub.swapped(phy, one, other), heard.swapped(one, other), false, thrown)
                    .orElseThrow();
            phy = hub.step(phy, heard, false, thrown).orElseThrow();
            assertThat(mirrored).isEqualTo(hub.swapped(phy, one, other));
            reached.add(phy.state());
        }
        assertThat(reached).hasSize(7);
    }
}
