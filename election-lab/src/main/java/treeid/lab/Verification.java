package treeid.lab;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;

/**
 * What exploring found.
 *
 * @param minExpectedMessages over all schedulers; infinite if a run may never end, and NaN if unknown
 * @param chanceOfWrongAnswer the greatest over all schedulers, for a Monte Carlo algorithm
 * @param limit the first that the search met, if any; a failure found before then still stands
 * @param worstCase empty if the messages have no bound, or the search is incomplete
 */
public record Verification(
        long states,
        List<Finding> findings,
        double minExpectedMessages,
        double maxExpectedMessages,
        OptionalDouble chanceOfWrongAnswer,
        Optional<Limit> limit,
        Optional<WorstCase> worstCase) {

    /** What can stop a search. */
    public enum Limit {
        /** {@link Setup#maxStates}. */
        STATES,
        /** Java's heap. */
        MEMORY,
        /** The fixed limit on the ways in which identities and first draws can fall. */
        STARTS,
        /** The fixed width of the numbers that stand for states, messages and chances. */
        ENCODING
    }

    /** A property's status. */
    public enum Truth {
        HOLDS,
        FAILS,
        UNDECIDED
    }

    /** One property, and whether the algorithm claims it. */
    public record Finding(String name, boolean claimed, Truth truth, Optional<Counterexample> counterexample) {}

    /** A run that shows a failure. If it is endless, the moves from {@code loopsFrom} on can be repeated, perhaps rotated. */
    public record Counterexample(List<Move> moves, OptionalInt loopsFrom, String words) {}

    /** A run that sends the most messages. The identities are by node, and empty if the nodes are anonymous. */
    public record WorstCase(long messages, List<Integer> identities, List<Move> moves) {}

    /** A search that has no figures to give. */
    public static Verification undecided(long states, List<Finding> findings, Limit limit) {
        return new Verification(
                states, findings, Double.NaN, Double.NaN, OptionalDouble.empty(), Optional.of(limit), Optional.empty());
    }

    public boolean complete() {
        return limit.isEmpty();
    }

    /** The first claimed property that fails. */
    public Optional<Finding> failure() {
        return findings.stream()
                .filter(finding -> finding.claimed() && finding.truth() == Truth.FAILS)
                .findFirst();
    }

    /** Of the claimed properties together. */
    public Truth verdict() {
        if (failure().isPresent()) return Truth.FAILS;
        return complete() ? Truth.HOLDS : Truth.UNDECIDED;
    }
}
