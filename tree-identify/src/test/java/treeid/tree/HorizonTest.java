package treeid.tree;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import treeid.phy.Coin;
import treeid.phy.Phy;
import treeid.phy.PhyState;
import treeid.phy.PortRole;
import treeid.phy.Ports;
import treeid.phy.Time;
import treeid.phy.TrialDraws;
import treeid.phy.Tx;
import treeid.phy.bus.BusSettings;
import treeid.phy.engine.Engine;
import treeid.phy.engine.StopCondition;

class HorizonTest {
    @Property(seed = "6", tries = 300)
    void noInputArrivesAtOrBeforeTheHorizon(@ForAll @IntRange(min = 2, max = 12) int size, @ForAll long seed) {
        List<Witness> witnesses = new ArrayList<>();
        Engine engine = Engine.create(RandomBus.wild(size, seed).bus(BusSettings.Stepping.SKIPPING), node -> {
            Witness witness = new Witness(TestCoins.phys().create(node), node.portCount());
            witnesses.add(witness);
            return witness;
        });
        engine.powerUp(seed, 0);
        engine.runTo(StopCondition.at(Time.ofTicks(30_000)));
        assertThat(witnesses).allMatch(witness -> witness.inputs > 0);
        assertThat(witnesses)
                .as("a horizon that is worth running ahead to")
                .anyMatch(witness -> witness.longestLead > 1000);
    }

    /** Holds the engine to every horizon that it has offered since the node's drive last changed. */
    private static final class Witness implements Phy {
        private final Phy phy;
        private final int portCount;
        private List<Tx> heard;
        private long promisedTick = -1;
        private long longestLead;
        private int inputs;

        Witness(Phy phy, int portCount) {
            this.phy = phy;
            this.portCount = portCount;
            heard = Collections.nCopies(portCount, Tx.IDLE);
        }

        @Override
        public long step(long tick, Ports ports) {
            if (!lines(ports::heard).equals(heard)) {
                assertThat(tick).as("the tick of an input").isGreaterThan(promisedTick);
                heard = lines(ports::heard);
                inputs++;
            }
            long horizon = ports.horizonTick();
            assertThat(horizon).isGreaterThanOrEqualTo(tick);
            longestLead = Math.max(longestLead, horizon - tick);
            List<Tx> driven = lines(ports::driven);
            long wakeTick = phy.step(tick, ports);
            promisedTick = lines(ports::driven).equals(driven) ? Math.max(promisedTick, horizon) : -1;
            return wakeTick;
        }

        private List<Tx> lines(IntFunction<Tx> line) {
            return IntStream.range(0, portCount).mapToObj(line).toList();
        }

        @Override
        public void powerUp(TrialDraws draws) {
            phy.powerUp(draws);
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
        public boolean awaitsOnlyStateTimeout() {
            return phy.awaitsOnlyStateTimeout();
        }
    }
}
