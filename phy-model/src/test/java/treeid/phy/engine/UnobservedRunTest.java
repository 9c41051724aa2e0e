package treeid.phy.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import treeid.phy.Time;
import treeid.phy.bus.Bus;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Cable;
import treeid.phy.bus.Node;
import treeid.phy.bus.Setting;
import treeid.phy.bus.Topology;

/** An engine without a listener leaves edges out of order. Nothing that can be read off it may show that. */
class UnobservedRunTest {
    @Test
    void endsExactlyAsAnObservedRunDoes() {
        Set<String> met = new TreeSet<>();
        for (int seed = 0; seed < 1500; seed++) {
            Bus bus = anyBus(new SplittableRandom(seed));
            List<Integer> looseOrder = new ArrayList<>();
            List<Integer> strictOrder = new ArrayList<>();
            Engine unobserved = Engine.create(bus, node -> new RestlessPhy(() -> looseOrder.add(node.index())));
            Engine observed = Engine.create(bus, node -> new RestlessPhy(() -> strictOrder.add(node.index())));
            observed.listen((before, after) -> {});
            for (int trial = 0; trial < 3; trial++) {
                for (Engine engine : List.of(unobserved, observed)) {
                    engine.powerUp(seed, trial);
                    engine.run();
                }
                assertThat(readings(unobserved))
                        .as("seed %d, trial %d", seed, trial)
                        .isEqualTo(readings(observed));
                met.add(unobserved.stop().name());
                if (phys(unobserved).anyMatch(phy -> phy.timeouts() > 0)) met.add("state time-out");
                if (phys(unobserved).anyMatch(phy -> phy.departures() > 0)) met.add("left the goal");
            }
            if (!looseOrder.equals(strictOrder)) met.add("out of order");
            for (Engine engine : List.of(unobserved, observed)) engine.runTo(StopCondition.at(Time.ofTicks(3000)));
            assertThat(readings(unobserved)).as("seed %d, resumed", seed).isEqualTo(readings(observed));
        }
        assertThat(met)
                .containsExactlyInAnyOrder(
                        "GOAL", "REST", "TIME_LIMIT", "state time-out", "left the goal", "out of order");
    }

    private static Stream<RestlessPhy> phys(Engine engine) {
        return IntStream.range(0, engine.bus().size()).mapToObj(node -> (RestlessPhy) engine.phy(node));
    }

    private static List<Object> readings(Engine engine) {
        List<Object> readings = new ArrayList<>(List.of(engine.stop(), engine.now(), engine.steps()));
        for (int index = 0; index < engine.bus().size(); index++) {
            NodeHistory node = engine.node(index);
            readings.add(List.of(
                    node.state(),
                    node.pastTreeIdentify(),
                    node.resets(),
                    node.firstT0Fs(),
                    node.lastS0Fs(),
                    engine.atRest(index)));
        }
        phys(engine).forEach(phy -> readings.add(phy.seen()));
        return readings;
    }

    /** A pair is never run in windows, and more than eight nodes make more than one block. */
    private static Bus anyBus(SplittableRandom random) {
        int size = 3 + random.nextInt(random.nextInt(4) == 0 ? 20 : 3);
        long longestFs = List.of(1, 5, 30).get(random.nextInt(3)) * Time.TICK_FS;
        List<Node> nodes = IntStream.range(0, size)
                .mapToObj(node -> Node.named("n" + node).with(Setting.SYNC_TICKS, random.nextInt(4)))
                .toList();
        List<Cable> cables = new ArrayList<>();
        for (int i = 1; i < size + (random.nextInt(5) == 0 ? 1 : 0); i++) {
            int node = Math.min(i, size - 1);
            cables.add(Cable.between(Math.max(0, node - 1 - random.nextInt(5)), node)
                    .with(Setting.DELAY, new Time(longestFs * random.nextInt(5) / 4)));
        }
        return Bus.of(
                Topology.of(nodes, cables),
                BusSettings.ideal()
                        .with(
                                Setting.CLOCKS,
                                random.nextBoolean() ? BusSettings.Clocks.FREE : BusSettings.Clocks.LOCKED)
                        .with(
                                Setting.TIME_LIMIT,
                                Time.ofTicks(random.nextInt(4) == 0 ? 1 + random.nextInt(40) : 2000)));
    }
}
