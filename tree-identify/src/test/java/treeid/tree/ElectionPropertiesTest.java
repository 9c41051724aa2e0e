package treeid.tree;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.jgrapht.Graph;
import org.jgrapht.alg.scoring.Coreness;
import org.jgrapht.graph.DefaultEdge;
import org.jgrapht.graph.SimpleGraph;
import treeid.phy.bus.Bus;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Link;

class ElectionPropertiesTest {
    @Property(seed = "1394", tries = 500)
    void treeElectsOneRootThatAllReachThroughNeighbours(
            @ForAll @IntRange(min = 1, max = 63) int size, @ForAll long seed) {
        Bus bus = RandomBus.safeTree(size, seed).bus(BusSettings.Stepping.SKIPPING);
        for (int trial = 0; trial < 4; trial++) {
            Election election = TestBus.elect(bus, seed, trial);
            assertThat(election.outcome()).isEqualTo(Outcome.ELECTED);
            assertThat(election.figures().resets()).isZero();
            assertThat(nodes(size, node -> election.node(node).parent().isEmpty()))
                    .containsExactly(election.root().orElseThrow());
            assertThat(nodes(size, node -> !leadsToRoot(election, node)))
                    .as("nodes cut off from the root")
                    .isEmpty();
            assertThat(nodes(size, node -> election.node(node).loopTimeout())).isEmpty();
        }
    }

    private static boolean leadsToRoot(Election election, int start) {
        int node = start;
        for (int hops = 0;
                hops < election.bus().size() && election.node(node).parent().isPresent();
                hops++) {
            int parent = election.node(node).parent().orElseThrow();
            if (election.bus().links(node).stream().noneMatch(link -> link.peer() == parent)) return false;
            node = parent;
        }
        return node == election.root().orElseThrow();
    }

    @Property(seed = "1995", tries = 300)
    void soleForceRootNodeWinsUncontended(@ForAll @IntRange(min = 1, max = 63) int size, @ForAll long seed) {
        int forced = Math.floorMod(seed, size);
        Election election = TestBus.elect(
                RandomBus.safeTree(size, seed).forceRoot(forced).bus(BusSettings.Stepping.SKIPPING), seed, 0);
        assertThat(election.root()).hasValue(forced);
        assertThat(election.figures().rounds()).isZero();
    }

    @Property(seed = "2000", tries = 300)
    void loopElectsNobodyAndTimesOutWhatPruningLeaves(
            @ForAll @IntRange(min = 1, max = 63) int size,
            @ForAll @IntRange(min = 1, max = 4) int loops,
            @ForAll long seed) {
        Election election = TestBus.elect(
                RandomBus.safeTree(size, seed).withLoops(loops).bus(BusSettings.Stepping.SKIPPING), seed, 0);
        assertThat(election.outcome()).isEqualTo(Outcome.LOOP);
        assertThat(election.root()).isEmpty();
        assertThat(nodes(size, node -> election.node(node).loopTimeout())).isEqualTo(twoCore(election.bus()));
        assertThat(election.diagnosis().orElseThrow().details()).hasSize(loops);
    }

    /** Pruning leaves gives the 2-core. Two extra vertices in every cable make any bus a simple graph. */
    private static List<Integer> twoCore(Bus bus) {
        Graph<Integer, DefaultEdge> graph = new SimpleGraph<>(DefaultEdge.class);
        IntStream.range(0, bus.size() + 2 * bus.cables().size()).forEach(graph::addVertex);
        int extra = bus.size();
        for (Link cable : bus.cables()) {
            graph.addEdge(cable.node(), extra);
            graph.addEdge(extra, extra + 1);
            graph.addEdge(extra + 1, cable.peer());
            extra += 2;
        }
        var coreness = new Coreness<>(graph);
        return nodes(bus.size(), node -> coreness.getVertexScore(node) >= 2);
    }

    private static List<Integer> nodes(int size, IntPredicate test) {
        return IntStream.range(0, size).filter(test).boxed().toList();
    }
}
