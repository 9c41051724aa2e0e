package treeid.tree;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import treeid.phy.Coin;
import treeid.phy.Length;
import treeid.phy.Phy;
import treeid.phy.Time;
import treeid.phy.Tx;
import treeid.phy.bus.Bus;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Cable;
import treeid.phy.bus.Node;
import treeid.phy.bus.NodeSettings;
import treeid.phy.bus.Setting;
import treeid.phy.bus.Shapes;
import treeid.phy.bus.Topology;
import treeid.phy.dot.DotReader;
import treeid.phy.engine.Engine;
import treeid.phy.engine.StopCondition;

/** A small bus for a story: clocks locked unless a test frees them, coins scripted, and any node replaceable. */
final class TestBus {
    private final Topology topology;
    private BusSettings settings = BusSettings.ideal().with(Setting.CLOCKS, BusSettings.Clocks.LOCKED);
    private boolean selfId;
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
                if (previous >= 0) cables.add(Cable.between(previous, indexes.get(name)));
                previous = indexes.get(name);
            }
        }
        return new TestBus(Topology.of(
                indexes.keySet().stream().map(name -> Node.named(name)).toList(), cables));
    }

    /** Takes DOT statements, which must raise no warning. */
    static TestBus inline(String statements) {
        return new TestBus(DotReader.inline(statements, warning -> {
            throw new AssertionError(warning);
        }));
    }

    /** The ideal bus with free clocks, but for the options. */
    static Bus bus(String statements, String options) {
        return inline(statements).freeClocks().options(options).bus();
    }

    static TestBus shape(String spec) {
        return new TestBus(Shapes.parse(spec, 1));
    }

    TestBus with(UnaryOperator<BusSettings> change) {
        settings = change.apply(settings);
        return this;
    }

    TestBus cable(String length) {
        return with(s -> s.with(Setting.CABLE, Length.parse(length)));
    }

    /** Takes options as on the command line, such as {@code --cable 100m --initiator a}. */
    TestBus options(String options) {
        String[] words = options.isBlank() ? new String[0] : options.strip().split(" +", -1);
        Map<String, List<String>> given = new HashMap<>();
        for (int at = 0; at < words.length; at += 2)
            given.computeIfAbsent(words[at].substring(2), name -> new ArrayList<>())
                    .add(words[at + 1]);
        given.forEach((name, texts) ->
                settings = settings.with(Setting.named(name, Setting.Scope.BUS).read(texts)));
        return this;
    }

    TestBus throughSelfId() {
        selfId = true;
        return this;
    }

    TestBus freeClocks() {
        return with(s -> s.with(Setting.CLOCKS, BusSettings.Clocks.FREE));
    }

    TestBus forceRoot(String... names) {
        return with(s -> s.with(Setting.FORCE_ROOTS, List.of(names)));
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
        return Bus.of(topology, settings);
    }

    Engine engine() {
        return Engine.create(bus(), this::phy);
    }

    private Phy phy(NodeSettings node) {
        return scriptedPeers.containsKey(node.name())
                ? new ScriptedPeer(scriptedPeers.get(node.name()))
                : new StandardPhy(node, new TestCoins(node.pFast(), coins.getOrDefault(node.name(), List.of())));
    }

    /** One trial, as far as S0. */
    static Election elect(Bus bus, long seed, long trial) {
        return BringUp.of(bus).seed(seed).trial(trial).withoutSelfId().run().election();
    }

    Election run() {
        return BringUp.of(bus())
                .seed(1)
                .replacePhys(standard -> this::phy)
                .run()
                .election();
    }

    /** What happens from a tick until the run ends. */
    String storyFrom(long firstTick) {
        return story(firstTick, Engine::run);
    }

    /** What happens between two ticks, past goal and rest. */
    String story(long firstTick, long lastTick) {
        return story(firstTick, engine -> engine.runTo(StopCondition.at(Time.ofTicks(lastTick))));
    }

    private String story(long firstTick, Consumer<Engine> run) {
        String plain = story(BusSettings.Stepping.EVERY_TICK, firstTick, run);
        assertThat(story(BusSettings.Stepping.SKIPPING, firstTick, run))
                .as("the skipping engine's story")
                .isEqualTo(plain);
        return plain;
    }

    private String story(BusSettings.Stepping stepping, long firstTick, Consumer<Engine> run) {
        Engine engine = with(s -> s.with(Setting.ENGINE, stepping)).engine();
        Transcript story = new Transcript(engine.bus(), firstTick);
        engine.listen(story);
        engine.powerUp(1, 0);
        if (selfId) StandardPhy.enableSelfId(engine);
        run.accept(engine);
        return story.toString();
    }
}
