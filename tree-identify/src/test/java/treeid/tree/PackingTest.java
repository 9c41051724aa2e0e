package treeid.tree;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import treeid.phy.ArbitrationStatus;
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
import treeid.phy.engine.Snapshot;
import treeid.phy.engine.StopCondition;

class PackingTest {
    @ParameterizedTest
    @CsvSource({"SKIPPING, 300", "EVERY_TICK, 4"})
    void phyThatMovesToAnotherObjectAndTimeAtEveryStepBehavesTheSame(BusSettings.Stepping stepping, int cases) {
        Set<PhyState> states = EnumSet.noneOf(PhyState.class);
        for (int seed = 0; seed < cases; seed++) {
            OddCase odd = OddCase.wild(seed);
            boolean selfId = seed % 4 != 3;
            Bus bus = odd.bus(stepping);
            List<Object> plain = run(bus, StandardPhy.factory(Backoff::of), selfId, seed, states);
            assertThat(run(bus, node -> new Mover(node, selfId), selfId, seed, states))
                    .as("%s", odd)
                    .isEqualTo(plain);
        }
        if (cases > 100) assertThat(states).contains(PhyState.values());
    }

    /** Software needs the standard PHY itself, so here each goes through another object and time after every change. */
    @Test
    void phyThatArbitratesIsPackedWhole() {
        Bus bus = TestBus.inline("""
                deck [edition=1995]; deck--hub--analyser--host; hub--disk; analyser [counts_doubled_reset=true]; host [manager=linux];
                disk [at="1ms config gap=9 root=hub; 1ms config gap=9; 1ms short-reset; 1.5ms long-reset"]""").freeClocks().bus();
        List<List<Snapshot>> traces = new ArrayList<>();
        for (boolean repacked : new boolean[] {false, true}) {
            Engine engine = Engine.create(bus, StandardPhy.factory(Backoff::of));
            List<Snapshot> trace = new ArrayList<>();
            engine.listen((before, after) -> {
                trace.add(after);
                if (!repacked) return;
                NodeSettings node = bus.nodes().get(after.node());
                StandardPhy other = new StandardPhy(node, Backoff.of(node));
                copy((StandardPhy) engine.phy(after.node()), after.tick(), other, 1L << 33);
                copy(other, 1L << 33, (StandardPhy) engine.phy(after.node()), after.tick());
            });
            new Timeline(engine, new RoundRecorder(engine), null).run(1, 0);
            traces.add(trace);
        }
        assertThat(traces.get(1)).isEqualTo(traces.get(0));
        assertThat(traces.get(0)).extracting(Snapshot::state).contains(PhyState.values());
    }

    private static void copy(StandardPhy from, long fromTick, StandardPhy to, long toTick) {
        List<Long> words = new ArrayList<>();
        from.pack(fromTick, words::add);
        to.unpack(toTick, words.iterator()::next);
    }

    private static List<Object> run(Bus bus, PhyFactory phys, boolean selfId, long seed, Set<PhyState> states) {
        Engine engine = Engine.create(bus, phys);
        List<Object> readings = new ArrayList<>();
        engine.listen((before, after) -> {
            readings.add(after);
            states.add(after.state());
        });
        if (selfId) {
            new Timeline(engine, new RoundRecorder(engine), null).run(seed, 0);
        } else {
            engine.powerUp(seed, 0);
            engine.runTo(StopCondition.at(Time.parse("500us")));
        }
        readings.add(List.of(engine.stop(), engine.now(), engine.steps()));
        for (int node = 0; node < bus.size(); node++)
            readings.add(engine.node(node).selfIds());
        return readings;
    }

    /** After each step it unpacks its PHY into itself, a new one or one that holds an old state, and shifts the clock. */
    private static final class Mover implements Phy {

        private final NodeSettings node;
        private final SplittableRandom random = new SplittableRandom(1);
        private final List<StandardPhy> homes = new ArrayList<>();
        private final Backoff backoff;
        private final boolean selfId;
        private StandardPhy home;
        private long shift;

        Mover(NodeSettings node, boolean selfId) {
            this.node = node;
            this.selfId = selfId;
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
            if (selfId) home.enableSelfId();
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
        public int resetDetects() {
            return home.resetDetects();
        }

        @Override
        public void awaitPeer(int port) {
            home.awaitPeer(port);
        }

        @Override
        public void clearLoop() {
            home.clearLoop();
        }

        @Override
        public Coin lastCoin() {
            return home.lastCoin();
        }

        @Override
        public boolean awaitsOnlyStateTimeout() {
            return home.awaitsOnlyStateTimeout();
        }

        @Override
        public OptionalInt phyId() {
            return home.phyId();
        }

        @Override
        public Optional<ArbitrationStatus> arbitration() {
            return home.arbitration();
        }

        @Override
        public List<Integer> selfIds() {
            return home.selfIds();
        }
    }
}
