package treeid.tree;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.OptionalInt;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import treeid.phy.Length;
import treeid.phy.PhyState;
import treeid.phy.Time;
import treeid.phy.bus.Bus;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Link;
import treeid.phy.bus.Setting;
import treeid.phy.bus.Shapes;
import treeid.phy.dot.DotReader;
import treeid.phy.engine.Engine;
import treeid.phy.engine.Snapshot;
import treeid.tree.selfid.SelfId;

class SelfIdentifyTest {

    private static Bus bus(String cables, BusSettings settings) {
        return Bus.of(
                DotReader.inline(cables, warning -> {
                    throw new AssertionError(warning);
                }),
                settings);
    }

    private static Election identify(Bus bus, long seed) {
        Election end = BringUp.of(bus).seed(seed).run().election();
        assertThat(end.figures().electionTime())
                .isEqualTo(TestBus.elect(bus, seed, 0).figures().electionTime());
        return end;
    }

    private static List<String> quadlets(String cables, BusSettings settings) {
        return identify(bus(cables, settings), 1).identities().orElseThrow().quadlets().stream()
                .map(HexFormat.of()::toHexDigits)
                .toList();
    }

    /** Random ports, so that some nodes need extended packets, and cables up to the safe bound. */
    private static String randomTree(Random random, int size) {
        List<List<Integer>> free = new ArrayList<>();
        StringBuilder text = new StringBuilder("n0;");
        for (int node = 0; node < size; node++) {
            free.add(new ArrayList<>(IntStream.range(0, 16).boxed().toList()));
            Collections.shuffle(free.get(node), random);
            if (node == 0) continue;
            int parent = random.ints(0, node)
                    .filter(other -> !free.get(other).isEmpty())
                    .findFirst()
                    .orElseThrow();
            text.append("n" + parent + ":" + free.get(parent).remove(0) + "--n" + node + ":"
                    + free.get(node).remove(0) + "[length=" + random.nextInt(73) + "m];");
        }
        return text.toString();
    }

    private static void postOrder(Election election, int node, List<Integer> order) {
        for (Link link : election.bus().links(node)) {
            if (election.node(link.peer()).parent().equals(OptionalInt.of(node)))
                postOrder(election, link.peer(), order);
        }
        order.add(node);
    }

    @Property(seed = "1", tries = 150)
    void nodesCountThePostOrderAndAllHearTheSame(@ForAll long seed, @ForAll @IntRange(min = 1, max = 63) int size) {
        Engine engine = Engine.create(
                bus(randomTree(new Random(seed), size), BusSettings.ideal()), StandardPhy.factory(Backoff::of));
        Election election = new Timeline(engine, null).run(seed, 0).get(0).election();
        Identities ids = election.identities().orElseThrow();
        List<Integer> order = new ArrayList<>();
        postOrder(election, election.root().orElseThrow(), order);
        assertThat(order.stream().map(ids::phyId))
                .containsExactlyElementsOf(IntStream.range(0, size).boxed().toList());
        for (int node = 0; node < size; node++) {
            assertThat(engine.node(node).selfIds()).isEqualTo(ids.quadlets());
            assertThat(election.node(node).state()).isEqualTo(PhyState.A0_IDLE);
        }
    }

    @Property(seed = "2", tries = 25)
    void enginesAgreeThroughSelfIdAndPlugging(@ForAll long seed, @ForAll @IntRange(min = 2, max = 6) int size) {
        Random random = new Random(seed);
        // The first event falls in tree identify or self-ID, while signals are in the cables.
        String cables = randomTree(random, size)
                .replaceFirst("m]", "m, unplug_at=" + (167_000 + random.nextInt(9000)) + "ns, plug_at=400us]");
        List<List<Snapshot>> traces = new ArrayList<>();
        for (BusSettings.Stepping stepping : BusSettings.Stepping.values()) {

            List<Snapshot> trace = new ArrayList<>();

            List<Generation> generations = BringUp.of(
                            bus(cables, BusSettings.ideal().with(Setting.ENGINE, stepping)))
                    .seed(seed)
                    .listen((before, after) -> trace.add(after))
                    .run()
                    .generations();
            assertThat(generations.stream().map(generation -> generation.parts().size()))
                    .containsExactly(1, 2, 1);
            assertThat(generations.get(2).parts().get(0).identities()).isPresent();
            traces.add(trace);
        }
        assertThat(traces.get(0)).isEqualTo(traces.get(1));
    }

    /** The quadlets are among the Linux driver's test values. */
    @Test
    void packetsHaveTheStandardsLayout() {
        String cables =
                "a [gap_count=5, contender=true, power_class=4]; b [speed=beta, contender=true, power_class=4, ports=3, force_root=true, initiator=true]; a -- b:2";
        assertThat(quadlets(cables, BusSettings.ideal())).containsExactly("80458c80", "817fcc5e");
        assertThat(quadlets(
                        "a [link=false, power_class=4, ports=6]; a:2 -- b",
                        BusSettings.ideal()
                                .with(Setting.FORCE_ROOTS, List.of("b"))
                                .with(Setting.INITIATORS, List.of("b"))))
                .startsWith("803f8459", "80815000");
    }

    @Property(seed = "3")
    void decodingAndEncodingAreInverse(@ForAll int first, @ForAll int ports, @ForAll @IntRange(max = 3) int extended) {
        List<Integer> quadlets = new ArrayList<>(List.of(0x80000000 | (first & 0x3F7FFFFE) | (extended > 0 ? 1 : 0)));
        for (int n = 0; n < extended; n++)
            quadlets.add(0x80800000
                    | (first & 0x3F000000)
                    | (n << 20)
                    | ((ports >> n) & 0x3FFFC)
                    | (n < extended - 1 ? 1 : 0));
        assertThat(SelfId.decode(quadlets).quadlets()).isEqualTo(quadlets);
    }

    @Test
    void idsStopAt63() {
        Election election = identify(Bus.of(Shapes.parse("tree:66", 0), BusSettings.ideal()), 1);
        assertThat(IntStream.range(0, 66)
                        .filter(node -> election.identities().orElseThrow().phyId(node) == 63))
                .hasSize(3);
        assertThat(election.warnings()).anyMatch(warning -> warning.contains("broadcast address"));
    }

    @Test
    void resourceManagerIsTheHighestContenderWithALink() {
        String cables =
                "a [contender=true]; b [contender=true]; c [contender=true, link=false, force_root=true]; a -- b -- c";
        assertThat(identify(bus(cables, BusSettings.ideal()), 1)
                        .identities()
                        .orElseThrow()
                        .resourceManager())
                .hasValue(1);
    }

    @Test
    void collisionOnAVeryLongCableLeavesTheElectionAndAWarning() {
        BusSettings slow = BusSettings.ideal()
                .with(Setting.CABLE, Length.parse("120m"))
                .with(Setting.FAST, Time.parse("3us"))
                .with(Setting.SLOW, Time.parse("6us"));
        Election election = identify(bus("a -- b", slow), 1);
        assertThat(election.identities()).isEmpty();
        assertThat(election.warnings()).anyMatch(warning -> warning.startsWith("self-ID gave no IDs"));
    }

    @Test
    void partThatAnEventDoesNotTouchKeepsItsElection() {
        Bus bus = bus("a -- b; b -- c [unplug_at=1ms]; c -- d [unplug_at=2ms]", BusSettings.ideal());
        List<Generation> generations = BringUp.of(bus).seed(1).run().generations();
        assertThat(generations.get(2).cause()).isEqualTo("unplug c:1 -- d:0");
        assertThat(generations.get(2).parts())
                .hasSize(3)
                .allMatch(part -> part.identities().isPresent());
        assertThat(generations.get(2).parts().get(0).figures().electionTime())
                .isEqualTo(generations.get(1).parts().get(0).figures().electionTime());
    }
}
