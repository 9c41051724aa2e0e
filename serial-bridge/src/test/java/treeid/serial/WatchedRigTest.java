package treeid.serial;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import treeid.phy.Edition;
import treeid.phy.Ports;
import treeid.phy.Time;
import treeid.phy.TrialDraws;
import treeid.phy.Tx;
import treeid.phy.bus.Bus;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Setting;
import treeid.phy.dot.DotReader;
import treeid.phy.engine.PhyFactory;
import treeid.serial.protocol.ReportedPhy;
import treeid.tree.BringUp;
import treeid.tree.BringUpResult;
import treeid.tree.Election;
import treeid.tree.Outcome;
import treeid.tree.diagnosis.Diagnosis;

/** The monitor in a bus: it blames a faulty rig, never a sound one, and stands in for the reports of a closed one. */
class WatchedRigTest {
    private static Bus bus(String dot, BusSettings settings) {
        return Bus.of(DotReader.parse("graph {" + dot + "}", "test", warning -> {}), settings);
    }

    private static BringUpResult run(Bus bus, long seed, String node, Rig rig) {
        return BringUp.of(bus)
                .seed(seed)
                .replacePhys(others -> Rig.inNodes(Map.of(node, rig), others))
                .run();
    }

    @Test
    void rigThatCountsUnconnectedPortsIsBlamedAndTheCableIsNot(@TempDir Path folder) throws IOException {
        Bus bus = bus("d:2--a", BusSettings.ideal());
        Path file = folder.resolve("run.capture");
        try (Rig rig = TestRigs.of(TestPhy.factory(Bug.COUNTS_UNCONNECTED, 3), 3);
                OutputStream out = Files.newOutputStream(file)) {
            Election live = RigCapture.record(BringUp.of(bus), Map.of("d", rig), "test", out)
                    .election();
            for (Election election :
                    List.of(live, RigCapture.read(file).replay().run().election())) {
                Diagnosis diagnosis = election.diagnosis().orElseThrow();
                assertThat(diagnosis.cause()).isEqualTo("the rig in d broke the rule leaf");
                assertThat(diagnosis.details().get(0)).contains("on port 2, expected TX_PARENT_NOTIFY");
                assertThat(diagnosis.advice()).contains("rig check").doesNotContain("cable");
                assertThat(election.node(1).brokenRule()).isEmpty();
            }
        }
    }

    @Test
    void captureOfARigWithNoNameReplays(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("run.capture");
        RigServer nameless = new RigServer("", 3, Set.of(), TestRigs.STANDARD);
        try (Rig rig = Rig.greet(Wire.answering(nameless::answer));
                OutputStream out = Files.newOutputStream(file)) {
            BringUp run = BringUp.of(bus("d--a", BusSettings.ideal()));
            Election live =
                    RigCapture.record(run, Map.of("d", rig), "test", out).election();
            assertThat(RigCapture.read(file).replay().run().election().figures())
                    .isEqualTo(live.figures());
        }
    }

    /** Each of these brings the bus to rest at once, before the answer is overdue. */
    @ParameterizedTest
    @CsvSource({
        "CONTENTION_IGNORED, contention-start",
        "T2_DOES_NOT_WAIT, parent-handshake",
        "S0_KEEPS_NOTIFYING, child-handshake",
        "REPORTS_NO_PARENT, reported-state",
        "T3_ALWAYS_ROOT, contention-child",
        "SLOW_WAIT_83, slow-wait"
    })
    void brokenRuleIsNamedWhetherOrNotARootIsElected(Bug bug, String rule) {
        // Over a short cable the rival backs off before an answer to its notify is due.
        Bus bus = bus("d--a [length=\"60m\"]", BusSettings.ideal());
        Set<String> named = new HashSet<>();
        try (Rig rig = TestRigs.of(TestPhy.factory(bug, 1), 1)) {
            for (int seed = 0; seed < 10; seed++) {
                BringUpResult result = run(bus, seed, "d", rig);
                Election election = result.election();
                election.node(0).brokenRule().ifPresent(broken -> named.add(broken.name()));
                if (election.outcome() == Outcome.FAILED)
                    assertThat(election.diagnosis().orElseThrow().cause()).startsWith("the rig in d broke");
                else
                    assertThat(result.warnings().stream().anyMatch(warning -> warning.startsWith("the rig in d broke")))
                            .isEqualTo(election.node(0).brokenRule().isPresent());
            }
            assertThat(named).contains(rule);
            assertThat(rig.brokenRules())
                    .anyMatch(
                            text -> text.matches("broke the rule " + rule + " in \\d+ of 10 trials, first at tick .*"));
        }
    }

    private static List<String> trace(BringUp run) {
        List<String> changes = new ArrayList<>();
        run.withoutSelfId()
                .listen((before, after) ->
                        changes.add(after.node() + " " + after.tick() + " " + after.state() + " " + after.port(0)))
                .run();
        return changes;
    }

    @Test
    void twoRigsThatStepEdgeByEdgeDoNotTakeTurnsThroughAReset() {
        int[] requests = {0};
        Supplier<Rig> counted = () -> {
            RigServer server = Wire.standard(Trait.EDGE_BY_EDGE);
            return Rig.greet(Wire.answering(request -> {
                requests[0]++;
                return server.answer(request);
            }));
        };
        Bus bus = bus("a--b", BusSettings.defaults());
        try (Rig a = counted.get();
                Rig b = counted.get()) {
            for (int seed = 0; seed < 10; seed++)
                assertThat(trace(BringUp.of(bus)
                                .seed(seed)
                                .replacePhys(others -> Rig.inNodes(Map.of("a", a, "b", b), others))))
                        .isEqualTo(trace(BringUp.of(bus).seed(seed)));
        }
        assertThat(requests[0]).isLessThan(10 * 300);
    }

    @ParameterizedTest
    @ValueSource(strings = {"a", "b"})
    void rigThatEndsItsResetWhileItIsLeftBehindIsBlamedAtTheRightTick(String node) {
        PhyFactory hasty = settings -> new ReportedPhy() {
            @Override
            public void powerUp(TrialDraws draws) {}

            @Override
            public long step(long tick, Ports ports) {
                ports.drive(1, tick < 5000 ? Tx.BUS_RESET : Tx.IDLE);
                return tick < 5000 ? 5000 : NEVER;
            }
        };
        Bus bus = bus("a--b", BusSettings.ideal());
        try (Rig faulty = TestRigs.of(hasty, 1, Trait.EDGE_BY_EDGE);
                Rig sound = TestRigs.of(TestRigs.STANDARD, 1, Trait.EDGE_BY_EDGE)) {
            faulty.setPinsOnly(true);
            BringUp.of(bus)
                    .replacePhys(
                            others -> Rig.inNodes(Map.of(node, faulty, node.equals("a") ? "b" : "a", sound), others))
                    .run();

            assertThat(faulty.brokenRules()).singleElement().asString().contains("reset-length", "at tick 5000");
            assertThat(sound.brokenRules()).isEmpty();
        }
    }

    @Test
    void closedRigIsToldOfPinsOnly() {
        try (Rig rig = TestRigs.of(TestRigs.closed(TestRigs.STANDARD), 1, Trait.EDGE_BY_EDGE)) {
            assertThat(run(bus("d--a", BusSettings.ideal()), 1, "d", rig)
                            .election()
                            .diagnosis()
                            .orElseThrow()
                            .advice())
                    .contains("'pins_only'");
        }
    }

    private static Bus oddBus(Random random) {
        int size = 1 + random.nextInt(5);
        StringBuilder dot = new StringBuilder("n0;");
        for (int node = 1; node < size; node++)
            dot.append("n" + random.nextInt(node) + "--n" + node + "[length=\""
                    + (random.nextInt(4) == 0 ? 1 + random.nextInt(150) : 3) + "m\"];");
        if (size > 2 && random.nextInt(5) == 0) dot.append("n1--n" + (size - 1) + ";");
        BusSettings settings = BusSettings.ideal()
                .with(Setting.P_FAST, 0.2 + 0.6 * random.nextDouble())
                .with(Setting.SYNC_TICKS, random.nextInt(4))
                .with(Setting.TIME_LIMIT, Time.parse("1500us"));
        if (random.nextInt(4) == 0) settings = settings.with(Setting.EDITION, Edition.IEEE_1394_1995);
        if (random.nextInt(4) == 0) settings = settings.with(Setting.WAITS, BusSettings.Waits.SPREAD);
        if (random.nextInt(4) == 0) settings = settings.with(Setting.FORCE_ROOTS, List.of("n" + random.nextInt(size)));
        if (random.nextInt(3) == 0) settings = settings.with(Setting.INITIATORS, List.of("n" + random.nextInt(size)));
        if (random.nextInt(5) == 0)
            settings = settings.with(Setting.CONFIG_TIMEOUT, Time.ofTicks(5 + random.nextInt(3000)));
        return bus(dot.toString(), settings);
    }

    private static List<Object> figures(BringUpResult result) {
        Election election = result.election();
        IntStream nodes = IntStream.range(0, result.bus().size());
        return List.of(
                election.outcome(),
                election.root(),
                election.figures().electionTime(),
                election.figures().rounds(),
                election.figures().contentionTime(),
                election.figures().resets(),
                nodes.mapToObj(node -> List.of(
                                election.node(node).parent(),
                                election.node(node).state(),
                                election.node(node).loopTimeout()))
                        .toList(),
                election.diagnosis().map(Diagnosis::cause),
                result.warnings());
    }

    @Test
    void soundRigIsNeverBlamedAndGivesTheSameResultFromItsPinsAlone() {
        Random random = new Random(1);
        try (Rig open = TestRigs.of(TestRigs.STANDARD, 8);
                Rig closed = TestRigs.of(TestRigs.closed(TestRigs.STANDARD), 8, Trait.EDGE_BY_EDGE)) {
            closed.setPinsOnly(true);
            for (int seed = 0; seed < Integer.getInteger("treeid.cases", 80); seed++) {
                Bus bus = oddBus(random);
                String node = "n" + random.nextInt(bus.size());
                List<Object> expected =
                        figures(BringUp.of(bus).seed(seed).withoutSelfId().run());
                assertThat(figures(run(bus, seed, node, open)))
                        .as("case " + seed)
                        .isEqualTo(expected);
                // A node with no cable has no pins to tell its time by.
                if (bus.size() > 1)
                    assertThat(figures(run(bus, seed, node, closed)))
                            .as("pins only, case " + seed)
                            .isEqualTo(expected);
                else assertThat(run(bus, seed, node, closed).election().root()).hasValue(0);
            }
            assertThat(open.brokenRules()).isEmpty();
            assertThat(closed.brokenRules()).isEmpty();
        }
    }

    @Test
    void closedRigsCoinsAreReadFromItsWaits() {
        Bus bus = bus("d--a", BusSettings.ideal());
        try (Rig rig = TestRigs.of(TestRigs.closed(TestRigs.STANDARD), 1)) {
            rig.setPinsOnly(true);
            for (int seed = 0; seed < 10; seed++) {
                BringUpResult expected =
                        BringUp.of(bus).seed(seed).withoutSelfId().run();
                BringUpResult result = run(bus, seed, "d", rig);
                assertThat(result.election().rounds())
                        .isEqualTo(expected.election().rounds());
            }
        }
    }
}
