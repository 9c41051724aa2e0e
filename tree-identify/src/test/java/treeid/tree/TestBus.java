package treeid.tree;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import treeid.phy.Coin;
import treeid.phy.Length;
import treeid.phy.Time;
import treeid.phy.Tx;
import treeid.phy.bus.Bus;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Cable;
import treeid.phy.bus.Node;
import treeid.phy.bus.Shapes;
import treeid.phy.bus.Topology;
import treeid.phy.bus.internal.Attributes;
import treeid.phy.dot.DotReader;
import treeid.phy.engine.Engine;

/** A small bus for a story: clocks locked unless a test frees them, coins scripted, and any node replaceable. */
final class TestBus {
    private final Topology topology;
    private final BusSettings.Builder settings = BusSettings.builder().clocks(BusSettings.Clocks.LOCKED);
    private Goal goal = Goal.TREE_IDENTIFY;
    private final Map<String, List<Coin>> coins = new HashMap<>();
    private final Map<String, Map<Integer, Tx>> scriptedPeers = new HashMap<>();

    TestBus(Topology topology) {
        this.topology = topology;
    }

    /** Takes chains of cables, such as {@code "a -- b -- c", "b -- d"}. */
    static TestBus of(String... chains) {
        Map<String, Integer> indexes = new LinkedHashMap<>();
        List<Cable> cables = new ArrayList<>();
        for (String chain : chains) {
            int previous = -1;
            for (String name : chain.split(" -- ", -1)) {
                indexes.putIfAbsent(name, indexes.size());
                if (previous >= 0)
                    cables.add(Cable.between(previous, indexes.get(name)).build());
                previous = indexes.get(name);
            }
        }
        return new TestBus(Topology.of(
                indexes.keySet().stream().map(name -> Node.named(name).build()).toList(), cables));
    }

    /** Takes DOT statements, which must raise no warning. */
    static TestBus inline(String statements) {
        return new TestBus(DotReader.inline(statements, warning -> {
            throw new AssertionError(warning);
        }));
    }

    /** With the product's defaults, free clocks among them, but for the options. */
    static Bus bus(String statements, String options) {
        return inline(statements).freeClocks().options(options).bus();
    }

    static TestBus shape(String spec) {
        return new TestBus(Shapes.parse(spec, 1));
    }

    TestBus with(Consumer<BusSettings.Builder> change) {
        change.accept(settings);
        return this;
    }

    TestBus cable(String length) {
        return with(s -> s.cable(Length.parse(length)));
    }

    /** Takes options as on the command line, such as {@code --cable 100m --initiator a}. */
    TestBus options(String options) {
        String[] words = options.isBlank() ? new String[0] : options.strip().split(" +", -1);
        for (int at = 0; at < words.length; at += 2)
            Attributes.named(words[at], Attributes.OF_BUS)
                    .read(words[at + 1])
                    .setter()
                    .accept(settings);
        return this;
    }

    TestBus goal(Goal value) {
        goal = value;
        return this;
    }

    TestBus freeClocks() {
        return with(s -> s.clocks(BusSettings.Clocks.FREE));
    }

    TestBus forceRoot(String... names) {
        return with(s -> s.forceRoots(List.of(names)));
    }

    TestBus coins(String node, Coin... script) {
        coins.put(node, List.of(script));
        return this;
    }

    /** Replaces a node by one that drives the given states from the given ticks. */
    TestBus scripted(String node, Map<Integer, Tx> drives) {
        scriptedPeers.put(node, drives);
        return this;
    }

    Bus bus() {
        return Bus.of(topology, settings.build());
    }

    Engine engine() {
        return Engine.create(
                bus(),
                node -> scriptedPeers.containsKey(node.name())
                        ? new ScriptedPeer(scriptedPeers.get(node.name()))
                        : new StandardPhy(
                                node, new TestCoins(node.pFast(), coins.getOrDefault(node.name(), List.of())), goal));
    }

    Election run() {
        return Election.run(engine(), 1, 0);
    }

    /** What happens from a tick until the run ends. */
    String storyFrom(long firstTick) {
        return story(firstTick, Engine::run);
    }

    /** What happens between two ticks, past goal and rest. */
    String story(long firstTick, long lastTick) {
        return story(firstTick, engine -> engine.runUntil(Time.ofTicks(lastTick)));
    }

    private String story(long firstTick, Consumer<Engine> run) {
        String plain = story(BusSettings.Stepping.EVERY_TICK, firstTick, run);
        assertThat(story(BusSettings.Stepping.SKIPPING, firstTick, run))
                .as("the skipping engine's story")
                .isEqualTo(plain);
        return plain;
    }

    private String story(BusSettings.Stepping stepping, long firstTick, Consumer<Engine> run) {
        Engine engine = with(s -> s.stepping(stepping)).engine();
        Transcript story = new Transcript(engine.bus(), firstTick);
        engine.listen(story);
        engine.powerUp(1, 0);
        run.accept(engine);
        return story.toString();
    }
}
