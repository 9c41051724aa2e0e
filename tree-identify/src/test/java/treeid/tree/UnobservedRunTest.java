package treeid.tree;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import treeid.phy.Length;
import treeid.phy.Time;
import treeid.phy.bus.Bus;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Cable;
import treeid.phy.bus.Node;
import treeid.phy.bus.Setting;
import treeid.phy.bus.Topology;
import treeid.phy.engine.Engine;
import treeid.phy.engine.NodeHistory;
import treeid.phy.engine.StopCondition;

/** An engine without a listener leaves edges out of order, and skips those that a PHY ignores. Only its count of steps may show that. */
class UnobservedRunTest {
    private static List<Object> readings(Engine engine) {
        List<Object> readings = new ArrayList<>(List.of(engine.stop(), engine.now()));
        for (int index = 0; index < engine.bus().size(); index++) {
            NodeHistory node = engine.node(index);
            readings.add(List.of(
                    node.state(),
                    node.parent(),
                    node.loop(),
                    node.resets(),
                    node.contentions(),
                    node.firstT0Fs(),
                    node.firstT3Fs(),
                    node.lastT1Fs(),
                    node.lastS0Fs(),
                    node.selfIds()));
        }
        return readings;
    }

    /** Anything goes: loops, cables far past the safe bound, coins that tie, and time-outs that fall near the end. */
    private static Bus anyBus(Random random) {
        int size = 2 + random.nextInt(random.nextBoolean() ? 3 : 20);
        int longestMetres = List.of(1, 5, 90, 400).get(random.nextInt(4));
        List<Node> nodes = IntStream.range(0, size)
                .mapToObj(node -> Node.named("n" + node)
                        .with(Setting.FORCE_ROOT, random.nextInt(12) == 0)
                        .with(Setting.INITIATOR, random.nextInt(8) == 0))
                .toList();
        List<Cable> cables = new ArrayList<>();
        for (int i = 1; i < size + (random.nextInt(5) == 0 ? 1 : 0); i++) {
            int node = Math.min(i, size - 1);
            cables.add(Cable.between(Math.max(0, node - 1 - random.nextInt(5)), node)
                    .with(Setting.LENGTH, Length.parse(longestMetres / (1 + random.nextInt(3)) + "m")));
        }
        return Bus.of(
                Topology.of(nodes, cables),
                BusSettings.ideal()
                        .with(
                                Setting.CLOCKS,
                                random.nextBoolean() ? BusSettings.Clocks.FREE : BusSettings.Clocks.LOCKED)
                        .with(Setting.SYNC_TICKS, random.nextInt(4))
                        .with(Setting.P_FAST, List.of(0.5, 0.5, 0.99, 1.0).get(random.nextInt(4)))
                        .with(
                                Setting.CONFIG_TIMEOUT,
                                Time.ofTicks(random.nextBoolean() ? 8192 : 12_285 + random.nextInt(20)))
                        .with(
                                Setting.FORCE_ROOT_TIMEOUT,
                                Time.ofTicks(random.nextBoolean() ? 4096 : 12_270 + random.nextInt(30)))
                        .with(
                                Setting.TIME_LIMIT,
                                Time.ofNanos(random.nextInt(4) == 0 ? 166_000 + random.nextInt(4000) : 900_000)));
    }

    @Property(seed = "1", tries = 200)
    void endsExactlyAsAnObservedRunDoes(@ForAll long seed, @ForAll boolean selfId) {
        Bus bus = anyBus(new Random(seed));
        Engine unobserved = Engine.create(bus, StandardPhy.factory(Backoff::of));
        Engine observed = Engine.create(bus, StandardPhy.factory(Backoff::of));
        observed.listen((before, after) -> {});
        for (int trial = 0; trial < 3; trial++) {
            for (Engine engine : List.of(unobserved, observed)) {
                engine.powerUp(seed, trial);
                if (selfId) StandardPhy.enableSelfId(engine);
                engine.run();
            }
            assertThat(readings(unobserved)).isEqualTo(readings(observed));
        }
        for (Engine engine : List.of(unobserved, observed)) engine.runTo(StopCondition.at(Time.parse("1ms")));
        assertThat(readings(unobserved)).isEqualTo(readings(observed));
    }
}
