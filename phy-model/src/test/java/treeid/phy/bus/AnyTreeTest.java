package treeid.phy.bus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class AnyTreeTest {
    private static Map<Set<Integer>, Integer> trees(Topology topology, int trials) {
        Map<Set<Integer>, Integer> counts = new HashMap<>();
        for (int trial = 0; trial < trials; trial++)
            counts.merge(
                    Bus.ofTrial(topology, BusSettings.ideal(), 1, trial).cables().stream()
                            .map(cable -> 1 << cable.node() | 1 << cable.peer())
                            .collect(Collectors.toSet()),
                    1,
                    Integer::sum);
        return counts;
    }

    private static Topology withOnePort(Topology topology, String node) {
        return topology.with(node, leaf -> leaf.with(Setting.PORTS, 1));
    }

    /** Cayley's formula counts n^(n-2) labelled trees. */
    @Test
    void everyLabelledTreeIsAsLikely() {
        assertThat(trees(Shapes.parse("any-tree:4", 0), 8000).values())
                .hasSize(16)
                .allMatch(count -> Math.abs(count - 500) < 80);
        assertThat(trees(Shapes.parse("any-tree:5", 0), 2000)).hasSize(125);
        assertThat(trees(Shapes.parse("any-tree:2", 0), 3)).hasSize(1);
        assertThat(trees(Shapes.parse("any-tree:1", 0), 3)).containsEntry(Set.of(), 3);
    }

    @Test
    void treesThatNeedMorePortsAreLeftOut() {
        assertThat(trees(withOnePort(Shapes.parse("any-tree:4", 0), "n0"), 4500).values())
                .hasSize(9)
                .allMatch(count -> Math.abs(count - 500) < 80);
        Topology leavesOnly = withOnePort(withOnePort(withOnePort(Shapes.parse("any-tree:3", 0), "n0"), "n1"), "n2");
        assertThatThrownBy(() -> trees(leavesOnly, 1)).hasMessageContaining("so few ports");
    }
}
