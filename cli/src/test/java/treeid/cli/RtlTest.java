package treeid.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import treeid.phy.Coin;
import treeid.phy.Edition;
import treeid.phy.Length;
import treeid.phy.Time;
import treeid.phy.bus.Bus;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Cable;
import treeid.phy.bus.Link;
import treeid.phy.bus.Node;
import treeid.phy.bus.NodeSettings;
import treeid.phy.bus.Setting;
import treeid.phy.bus.Topology;
import treeid.phy.engine.Engine;
import treeid.phy.engine.Snapshot;
import treeid.phy.engine.StopCondition;
import treeid.tree.Backoff;
import treeid.tree.StandardPhy;

/** The Verilog PHY is written from the manual and shares no code with the emulator, so each checks the other. */
@Tag("interop")
class RtlTest {
    private static final int BUSES = 150;

    /** Long enough for a state time-out and the election that follows it. */
    private static final int LAST_TICK = 36_000;

    @TempDir
    static Path build;

    @BeforeAll
    static void make() throws Exception {
        outputOf(
                "", "make", "-j2", "-C", "../serial-bridge/rtl", "BUILD=" + build, "lint", "trace", "rig-sim", "bench");
    }

    @ParameterizedTest
    @EnumSource
    void matchesTheEngineTickForTick(Edition edition) throws Exception {
        Set<String> covered = new HashSet<>();
        for (int seed = 0; seed < BUSES; seed++) {
            Random random = new Random(31L * seed + edition.fastTicks());
            Bus bus = randomBus(random, edition);
            Map<String, List<Coin>> coins = new HashMap<>();
            for (NodeSettings node : bus.nodes()) {
                coins.put(
                        node.name(),
                        Stream.generate(() -> random.nextBoolean() ? Coin.FAST : Coin.SLOW)
                                .limit(LAST_TICK / edition.fastTicks())
                                .toList());
            }
            assertThat(outputOf(description(bus, coins), built("trace")).lines().toList())
                    .as("bus %d", seed)
                    .isEqualTo(engineTrace(bus, coins, covered));
        }
        assertThat(covered)
                .contains("A0>R0", "R0>R1", "R1>T0", "T0>T1", "T1>T2", "T2>T3", "T3>T2", "T3>T1", "T2>S0")
                .contains("R1>R0", "T0>R0", "T1>R0", "T2>R0", "S0>R0", "loop");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1394a", "1995"})
    void passesEveryCheckThroughItsSerialPins(String edition) throws Exception {
        try (NullModem cable = NullModem.clean();
                Rig rig = Rig.on(cable)) {
            Cli check = Cli.run("rig check --json --seed 1 --edition " + edition, cable.hostPath());
            assertThat(check.exit()).as("%s%n%s", check, rig).isZero();
            assertThat(check.json().findValuesAsText("status")).as(check.out()).containsOnly("passed");
        }
    }

    @Test
    void asARigGivesTheEmulatorsTrace() throws Exception {
        List<String> options =
                List.of("--p-fast 0.8", "--edition 1995", "--waits spread", "--initiator n1", "--force-root n2");
        try (NullModem cable = NullModem.clean();
                Rig rig = Rig.on(cable)) {
            for (int seed = 0; seed < 10; seed++) {
                String run = "random:%d --seed %d %s".formatted(3 + seed % 4, seed, options.get(seed % options.size()));
                assertSameTrace(rig, cable, "n" + seed % 3, run);
            }
            assertSameTrace(rig, cable, "n0", "pair --p-fast 0.9 --seed 1");
            assertSameTrace(rig, cable, "n1", "pair --cable 200m --waits nominal --time-limit 1ms --seed 1");
            assertSameTrace(rig, cable, "n0", "pair --ideal --p-fast 1 --clocks locked --time-limit 180us --seed 1");
            assertSameTrace(rig, cable, "hub", "a--hub:3;hub:7--b --seed 1");
            assertSameTrace(rig, cable, "n0", "ring:3 --seed 1");
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 0.005})
    void keepsTheRulesOfTheLink(double damage) throws Exception {
        try (NullModem cable = NullModem.noisy(damage);
                Rig rig = Rig.on(cable)) {
            cable.assertLinkRulesAreKept();
            assertSameTrace(rig, cable, "n0", "pair --seed 1");
        }
    }

    @Test
    void asARigOutlastsANoisyLine() throws Exception {
        try (NullModem cable = NullModem.noisy(0.01);
                Rig rig = Rig.on(cable)) {
            assertSameTrace(rig, cable, "n0", "pair --p-fast 0.9 --seed 2");
        }
    }

    /** However short its time, the bench runs one election. */
    @ParameterizedTest
    @ValueSource(strings = {"pair", "tree:63"})
    void benchElectsInATimeThatTheEmulatorAlsoTakes(String shape) throws Exception {
        String line = outputOf("", built("bench"), shape, "1e-9");
        assertThat(line).matches("[0-9.]+ [0-9.]+\n");
        double electionNs = Double.parseDouble(line.substring(line.indexOf(' ')));
        assertThat(Stream.iterate(0, seed -> seed + 1).limit(100))
                .anySatisfy(seed -> assertThat(
                                Cli.run("run --ideal --json --no-self-id --clocks locked --seed " + seed, shape)
                                        .json()
                                        .findValue("election_ns")
                                        .asDouble())
                        .isCloseTo(electionNs, withinPercentage(0.05)));
    }

    private static Bus randomBus(Random random, Edition edition) {
        int size = 2 + random.nextInt(8);
        boolean spreads = random.nextInt(3) == 0;
        boolean forced = random.nextInt(3) == 0;
        int longestMetres = List.of(5, 20, 100, 400, 40_000).get(random.nextInt(5));
        List<Node> nodes = new ArrayList<>();
        List<Cable> cables = new ArrayList<>();
        for (int i = 0; i < size; i++) {
            nodes.add(Node.named("n" + i)
                    .with(Setting.INITIATOR, spreads && (i == size - 1 || random.nextInt(4) == 0))
                    .with(Setting.FORCE_ROOT, forced && random.nextInt(3) == 0));
            if (i > 0) cables.add(Cable.between(random.nextInt(i), i));
        }
        if (random.nextInt(4) == 0) cables.add(Cable.between(random.nextInt(size - 1), size - 1));
        // A whole number of ticks puts each arrival exactly on an edge.
        cables.replaceAll(cable -> random.nextInt(5) == 0
                ? cable.with(Setting.DELAY, Time.ofTicks(1 + random.nextInt(30)))
                : cable.with(Setting.LENGTH, new Length(1000L * (1 + random.nextInt(1000 * longestMetres)))));
        BusSettings settings = BusSettings.ideal()
                .with(Setting.EDITION, edition)
                .with(Setting.CLOCKS, BusSettings.Clocks.LOCKED)
                .with(Setting.SYNC_TICKS, random.nextInt(4));
        if (random.nextInt(4) == 0) {
            settings = settings.with(Setting.CONFIG_TIMEOUT, Time.ofTicks(1 + random.nextInt(40)))
                    .with(Setting.FORCE_ROOT_TIMEOUT, Time.ofTicks(1 + random.nextInt(40)));
        }
        return Bus.of(Topology.of(nodes, cables), settings);
    }

    private static String description(Bus bus, Map<String, List<Coin>> coins) {
        BusSettings settings = bus.settings();
        StringBuilder text = new StringBuilder();
        for (NodeSettings node : bus.nodes()) {
            text.append("node %s %s %s %s %s %s "
                    .formatted(
                            node.alwaysInitiates() ? 1 : 0,
                            node.forceRoot() ? 1 : 0,
                            node.fastRange().min(),
                            node.slowRange().min(),
                            node.configTimeoutTicks(),
                            node.forceRootTimeoutTicks()));
            for (Coin coin : coins.getOrDefault(node.name(), List.of())) text.append(coin == Coin.FAST ? 'f' : 's');
            text.append('\n');
        }
        for (Link cable : bus.cables()) {
            long delayFs = cable.delay().femtos();
            text.append("cable %s %s %s %s %s %s\n"
                    .formatted(
                            cable.node(),
                            cable.port(),
                            cable.peer(),
                            cable.peerPort(),
                            delayFs,
                            settings.get(Setting.SYNC_TICKS)));
        }
        return text + "run " + LAST_TICK + "\n";
    }

    private static List<String> engineTrace(Bus bus, Map<String, List<Coin>> coins, Set<String> covered) {
        List<String> trace = new ArrayList<>();
        Engine engine = Engine.create(
                bus,
                StandardPhy.factory(
                        node -> Backoff.staged(coins.getOrDefault(node.name(), List.of()), Backoff.of(node))));
        engine.listen((before, after) -> {
            if (!status(before).equals(status(after)))
                trace.add(after.tick() + " " + after.node() + " " + status(after));
            covered.add(before.state().code() + ">" + after.state().code());
            if (after.loop()) covered.add("loop");
        });
        engine.powerUp(0, 0);
        engine.runTo(StopCondition.at(Time.ofTicks(LAST_TICK)));
        return trace;
    }

    private static String status(Snapshot node) {
        StringBuilder text = new StringBuilder(node.state().code()).append(node.loop() ? " loop" : "");
        for (int port = 0; port < node.portCount(); port++) {
            if (!node.port(port).connected()) continue;
            text.append(" %s:%c%c:%c"
                    .formatted(
                            port,
                            node.port(port).driven().tpa().symbol(),
                            node.port(port).driven().tpb().symbol(),
                            node.port(port).role().name().charAt(0)));
        }
        return text.toString();
    }

    private static void assertSameTrace(Rig rig, NullModem cable, String node, String run) {
        Cli alone = Cli.run("run --trace --no-self-id " + run);
        assertThat(alone.out()).as(alone.toString()).contains("enters tree-ID start");
        Cli rigged = Cli.run("run --trace --no-self-id " + run, "--rig", node + "=" + cable.hostPath());
        assertThat(rigged.out())
                .as("%s with the rig as %s%n%s%s", run, node, rigged.err(), rig)
                .isEqualTo(alone.out());
        assertThat(rigged.exit()).isEqualTo(alone.exit());
    }

    private static String built(String name) {
        return build.resolve(name).toString();
    }

    /** The limit only keeps a hang from stopping the build. */
    private static String outputOf(String input, String... command) throws IOException, InterruptedException {
        Path log = build.resolve("output.log");
        Process process = new ProcessBuilder(command)
                .redirectInput(
                        Files.writeString(build.resolve("input.txt"), input).toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        if (!process.waitFor(15, TimeUnit.MINUTES)) {
            process.destroyForcibly();
            throw new AssertionError("never ended: " + List.of(command));
        }
        String output = Files.readString(log);
        assertThat(process.exitValue()).as(output).isZero();
        return output;
    }

    private record Rig(Process process) implements AutoCloseable {
        static Rig on(NullModem cable) throws IOException {
            return new Rig(new ProcessBuilder(built("rig-sim"), cable.rigPath())
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start());
        }

        @Override
        public void close() {
            process.destroyForcibly().onExit().join();
        }
    }
}
