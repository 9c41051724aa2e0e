package treeid.tree;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import treeid.phy.Coin;
import treeid.phy.Phy;
import treeid.phy.PhyState;
import treeid.phy.PortRole;
import treeid.phy.Ports;
import treeid.phy.Time;
import treeid.phy.TrialDraws;
import treeid.phy.bus.Bus;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.NodeSettings;
import treeid.phy.engine.Engine;
import treeid.phy.engine.PhyFactory;
import treeid.phy.engine.StopCondition;

class PackingTest {
    @ParameterizedTest
    @CsvSource({"SKIPPING, 300", "EVERY_TICK, 4"})
    void phyThatMovesToAnotherObjectAndTimeAtEveryStepBehavesTheSame(BusSettings.Stepping stepping, int cases) {
        Set<PhyState> states = EnumSet.noneOf(PhyState.class);
        for (int seed = 0; seed < cases; seed++) {
            OddCase odd = OddCase.wild(seed);

            Bus bus = odd.bus(stepping);
            List<Object> plain = run(bus, StandardPhy.factory(Backoff::of), seed, states);
            assertThat(run(bus, Mover::new, seed, states)).as("%s", odd).isEqualTo(plain);
        }
        if (cases > 100)
            assertThat(states).containsAll(EnumSet.range(PhyState.R0_RESET_START, PhyState.S0_SELF_ID_START));
    }

    /** Its registers for self-ID and arbitration would be lost. */
    @Test
    void phyThatGoesOnIntoSelfIdRefusesToBePacked() {
        NodeSettings node = TestBus.inline("a--b").bus().nodes().get(0);
        StandardPhy phy = new StandardPhy(node, Backoff.of(node));
        phy.enableSelfId();
        assertThatIllegalStateException().isThrownBy(() -> phy.pack(0, word -> {}));
    }

    private static List<Object> run(Bus bus, PhyFactory phys, long seed, Set<PhyState> states) {
        Engine engine = Engine.create(bus, phys);
        List<Object> readings = new ArrayList<>();
        engine.listen((before, after) -> {
            readings.add(after);
            states.add(after.state());
        });

        engine.powerUp(seed, 0);
        engine.runTo(StopCondition.at(Time.parse("500us")));
        readings.add(List.of(engine.stop(), engine.now(), engine.steps()));

        return readings;
    }

    /** After each step it unpacks its PHY into itself, a new one or one that holds an old state, and shifts the clock. */
    private static final class Mover implements Phy {

        private final NodeSettings node;
        private final SplittableRandom random = new SplittableRandom(1);
        private final List<StandardPhy> homes = new ArrayList<>();
        private final Backoff backoff;

        private StandardPhy home;
        private long shift;

        Mover(NodeSettings node) {
            this.node = node;

            backoff = Backoff.of(node);
            home = newHome();
        }

        private StandardPhy newHome() {
            homes.add(new StandardPhy(node, backoff));
            return homes.get(homes.size() - 1);
        }

        private List<Long> pack(long tick) {
            List<Long> words = new ArrayList<>();
            home.pack(tick, words::add);
            return words;
        }

        @Override
        public long step(long tick, Ports ports) {
            long wakeTick = home.step(tick + shift, ports);
            long answer = wakeTick == NEVER ? NEVER : wakeTick - shift;
            List<Long> words = pack(tick + shift);
            home = random.nextInt(8) == 0 ? newHome() : homes.get(random.nextInt(homes.size()));
            shift = random.nextLong(1L << 35);
            Iterator<Long> rest = words.iterator();
            home.unpack(tick + shift, rest::next);

            assertThat(pack(tick + shift)).isEqualTo(words);
            return answer;
        }

        @Override
        public void powerUp(TrialDraws draws) {
            home.powerUp(draws);
        }

        @Override
        public PhyState state() {
            return home.state();
        }

        @Override
        public PortRole role(int port) {
            return home.role(port);
        }

        @Override
        public boolean loop() {
            return home.loop();
        }

        @Override
        public Coin lastCoin() {
            return home.lastCoin();
        }

        @Override
        public boolean awaitsOnlyStateTimeout() {
            return home.awaitsOnlyStateTimeout();
        }
    }
}
