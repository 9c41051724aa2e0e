package treeid.contention.proof;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import treeid.support.DisjointSets;

/** Proves every small bus, with every freedom given to the adversary. */
@Tag("interop")
class SmallBusesTest {
    /** Each connected bus of so many nodes and cables once, whatever its nodes' names. Cables may be doubled or join a node to itself. */
    private static List<String> shapes(int nodes, int cables) {
        List<int[]> pairs = new ArrayList<>();
        for (int one = 0; one < nodes; one++) {
            for (int other = one; other < nodes; other++) pairs.add(new int[] {one, other});
        }
        Set<String> shapes = new TreeSet<>();
        choose(pairs, 0, cables, new ArrayDeque<>(), chosen -> {
            DisjointSets parts = new DisjointSets(nodes);
            long joins =
                    chosen.stream().filter(pair -> parts.join(pair[0], pair[1])).count();
            if (joins == nodes - 1)
                shapes.add(orders(nodes)
                        .map(order -> dot(chosen, order))
                        .min(Comparator.naturalOrder())
                        .orElseThrow());
        });
        return List.copyOf(shapes);
    }

    private static void choose(
            List<int[]> pairs, int from, int left, Deque<int[]> chosen, Consumer<List<int[]>> action) {
        if (left == 0) action.accept(List.copyOf(chosen));
        for (int at = from; at < pairs.size() && left > 0; at++) {
            chosen.addLast(pairs.get(at));
            choose(pairs, at, left - 1, chosen, action);
            chosen.removeLast();
        }
    }

    private static Stream<List<Integer>> orders(int size) {
        if (size == 0) return Stream.of(List.of());
        return orders(size - 1)
                .flatMap(order -> IntStream.range(0, size).mapToObj(place -> {
                    List<Integer> longer = new ArrayList<>(order);
                    longer.add(place, size - 1);
                    return longer;
                }));
    }

    private static String dot(List<int[]> cables, List<Integer> names) {
        return cables.stream()
                .map(pair -> "n" + Math.min(names.get(pair[0]), names.get(pair[1])) + "--n"
                        + Math.max(names.get(pair[0]), names.get(pair[1])))
                .sorted()
                .collect(Collectors.joining("; "));
    }

    static Stream<String> trees() {
        return Stream.concat(
                Stream.of("chain:1"),
                IntStream.rangeClosed(2, 5).boxed().flatMap(nodes -> shapes(nodes, nodes - 1).stream()));
    }

    static Stream<String> cyclic() {
        return IntStream.rangeClosed(1, 4)
                .boxed()
                .flatMap(nodes ->
                        IntStream.rangeClosed(nodes, 5).boxed().flatMap(cables -> shapes(nodes, cables).stream()));
    }

    /** The counts of trees and of connected multigraphs with loops are well known. */
    @Test
    void noneIsLeftOut() {
        assertThat(trees()).hasSize(1 + 1 + 1 + 2 + 3);
        assertThat(IntStream.rangeClosed(1, 4)
                        .map(nodes -> shapes(nodes, 3).size())
                        .sum())
                .isEqualTo(11);
        assertThat(IntStream.rangeClosed(1, 5)
                        .map(nodes -> shapes(nodes, 4).size())
                        .sum())
                .isEqualTo(30);
    }

    @ParameterizedTest
    @MethodSource({"trees", "cyclic"})
    void isSafe(String bus) {
        for (ProofMethod method : List.of(ProofMethod.WHOLE, ProofMethod.PARTS))
            assertThat(BusAnalysis.of(Buses.of(bus))
                            .method(method)
                            .prove()
                            .properties()
                            .values())
                    .as(bus)
                    .containsOnly(Optional.of(true));
    }
}
