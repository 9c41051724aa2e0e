package treeid.lab.experiment;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.BiFunction;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import treeid.lab.Algorithm;
import treeid.lab.Verification;
import treeid.lab.Verification.Truth;
import treeid.lab.population.Population;

/**
 * The sizes on which an algorithm was checked, and the result for the last of them, which is the first that did not hold.
 */
public record VerifiedSizes(List<Integer> sizes, LabCase last, Verification result) {
    /** So many states take about a second. A count, unlike a time, gives the same sizes on every computer. */
    public static final int QUICK_STATES = 300_000;

    /** A check says little unless it gets to this size. */
    public static final int LEAST_NODES = 3;

    private static final int MOST_NODES = 8;

    /** Each further node gives at least so many times the states. */
    private static final int LEAST_GROWTH = 3;

    /** A claimed property that fails, why, and a run that shows it. */
    public record Failure(String property, String words, Trace trace, ToldRun told) {}

    public static VerifiedSizes of(LabCase only, IntConsumer progress) {
        return new VerifiedSizes(
                List.of(only.network().size()), only, only.algorithm().verify(only.setup(), progress));
    }

    /** Where an algorithm is checked if no network is named; it runs on the first. A tree suits firewire too. */
    public static List<String> shapes(Algorithm algorithm) {
        return switch (algorithm.profile().needs()) {
            case RING, RING_OR_COMPLETE -> List.of("ring");
            case COMPLETE -> List.of("complete");
            case ANY -> {
                if (!(algorithm instanceof UserAlgorithm own)) yield List.of("tree");
                yield own.claimsAnyNetwork() ? List.of("ring", "tree", "complete") : List.of("ring");
            }
        };
    }

    /** The sizes of the first shape on which it does not hold, or else of the first of all. */
    public static VerifiedSizes upwards(
            Algorithm algorithm, BiFunction<String, Integer, LabCase> ofShapeAndSize, IntConsumer progress) {
        List<VerifiedSizes> held = new ArrayList<>();
        for (String shape : shapes(algorithm)) {
            VerifiedSizes known = upwards(size -> ofShapeAndSize.apply(shape, size), progress);
            if (known.result.verdict() != Truth.HOLDS) return known;
            held.add(known);
        }
        return held.get(0);
    }

    /** Goes up from two nodes, or from three agents, until a size fails or meets its case's limit on states. */
    static VerifiedSizes upwards(IntFunction<LabCase> ofSize, IntConsumer progress) {
        int first = ofSize.apply(LEAST_NODES).algorithm() instanceof Population ? LEAST_NODES : 2;
        VerifiedSizes known = of(ofSize.apply(first), progress);
        for (int size = first + 1; size <= MOST_NODES && known.result.verdict() == Truth.HOLDS; size++) {
            LabCase next = ofSize.apply(size);
            if (size > LEAST_NODES
                    && LEAST_GROWTH * known.result.states() > next.setup().maxStates()) break;
            Verification result = next.algorithm().verify(next.setup(), progress);
            if (size > LEAST_NODES && result.verdict() == Truth.UNDECIDED) break;
            known = new VerifiedSizes(IntStream.rangeClosed(first, size).boxed().toList(), next, result);
        }
        return known;
    }

    public Optional<Failure> failure() {
        return result.failure().map(finding -> {
            Verification.Counterexample run = finding.counterexample().orElseThrow();
            Trace trace = new Trace(last, run.moves(), run.loopsFrom());
            return new Failure(finding.name(), run.words(), trace, trace.replay());
        });
    }

    /** A run that sends the most messages, if one is known. */
    public Optional<Trace> worstTrace() {
        return result.worstCase().map(run -> new Trace(last, run.moves(), OptionalInt.empty()));
    }
}
