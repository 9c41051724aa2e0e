package treeid.lab.algorithms;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import treeid.lab.Algorithm;
import treeid.lab.Network;
import treeid.lab.Run;
import treeid.lab.Setup;
import treeid.lab.UnsuitableException;
import treeid.lab.Verification;
import treeid.lab.Verification.Truth;
import treeid.lab.population.Population;

class StabilisingTest {
    private static double worstSteps(Algorithm algorithm, Network network) {
        Verification found = algorithm.verify(Setup.on(network).build(), states -> {});
        assertEquals(Truth.HOLDS, found.verdict(), found.findings().toString());
        return found.maxExpectedMessages();
    }

    private static void assertNeverStabilises(Algorithm algorithm, Network network) {
        Setup setup = Setup.on(network).build();
        Verification.Finding failure =
                algorithm.verify(setup, states -> {}).failure().orElseThrow();
        assertEquals("stabilises", failure.name());
        Run replayed =
                algorithm.replay(setup, failure.counterexample().orElseThrow().moves(), event -> {});
        assertEquals(Run.Ending.FAILURE, replayed.ending());
    }

    private static void assertMean(double expected, Algorithm algorithm, Network network, List<Integer> start) {
        Setup setup = Setup.on(network).draws(start).build();
        double mean = IntStream.range(0, 2000)
                .mapToLong(seed -> algorithm.run(setup, seed, null).messages())
                .average()
                .orElseThrow();
        assertEquals(expected, mean, 0.08 * expected);
    }

    /** Counts the starts at which a simulation stops at once. */
    private static long stableStarts(Algorithm algorithm, int size, int states) {
        return IntStream.range(0, (int) Math.pow(states, size))
                .filter(start -> {
                    List<Integer> draws = new ArrayList<>();
                    for (int rest = start; draws.size() < size; rest /= states) draws.add(1 + rest % states);
                    return algorithm
                                    .run(
                                            Setup.on(Network.ring(size))
                                                    .draws(draws)
                                                    .maxSteps(0)
                                                    .build(),
                                            0,
                                            null)
                                    .ending()
                            == Run.Ending.SUCCESS;
                })
                .count();
    }

    @Test
    void tokensMergeInTheKnownTimes() {
        for (int n = 3; n <= 7; n++) {
            assertEquals(2 * (n * n - 1) / 3.0, worstSteps(TokenMerge.ALGORITHM, Network.ring(n)), 1e-6);
            assertEquals(n * (n - 1) / 2.0, worstSteps(TokenMerge.ONE_AT_A_TIME, Network.ring(n)), 1e-6);
            if (n % 2 == 0) assertNeverStabilises(TokenMerge.TWO_WAY, Network.ring(n));
            else assertEquals(2 * (n * n - 1) / 3.0, worstSteps(TokenMerge.TWO_WAY, Network.ring(n)), 1e-6);
        }
    }

    @Test
    void twoTokensTakeTheTimeThatTheirDistanceImplies() {
        List<Integer> twoApart = List.of(2, 1, 2, 1, 1);
        assertMean(12, TokenMerge.ALGORITHM, Network.ring(5), twoApart);
        assertMean(8, TokenMerge.TWO_WAY, Network.ring(5), twoApart);
        assertMean(6, TokenMerge.ONE_AT_A_TIME, Network.ring(5), twoApart);
    }

    @Test
    void completeNetworksStabilise() {
        for (int n : new int[] {2, 4, 5, 6})
            assertEquals((n - 1.0) * (n - 1), worstSteps(FischerJiang.ALGORITHM, Network.complete(n)), 1e-6);
        worstSteps(KnownSize.ALGORITHM, Network.complete(4));
        assertMean(16, KnownSize.ALGORITHM, Network.complete(5), Collections.nCopies(5, 1));
        assertNeverStabilises(
                new Population(KnownSize.ALGORITHM.profile(), setup -> new KnownSize.Complete(3)), Network.complete(4));
    }

    @Test
    void ringsStabiliseWithAnOracleOrTheirSize() {
        worstSteps(FischerJiang.ALGORITHM, Network.ring(3));
        assertEquals(126, stableStarts(FischerJiang.ALGORITHM, 3, 8));
        worstSteps(KnownSize.ALGORITHM, Network.ring(3));
        assertEquals(2268, stableStarts(KnownSize.ALGORITHM, 3, 24));
    }

    @Test
    void ringsFailWithNeitherOrWithTwoNodes() {
        assertNeverStabilises(FischerJiang.NO_ORACLE, Network.ring(3));
        assertNeverStabilises(
                new Population(KnownSize.ALGORITHM.profile(), setup -> new KnownSize.Ring(2)), Network.ring(3));
        assertNeverStabilises(
                new Population(FischerJiang.ALGORITHM.profile(), setup -> new FischerJiang.Ring(true)),
                Network.ring(2));
        assertThrows(
                UnsuitableException.class,
                () -> FischerJiang.ALGORITHM.run(Setup.on(Network.ring(2)).build(), 0, null));
    }
}
