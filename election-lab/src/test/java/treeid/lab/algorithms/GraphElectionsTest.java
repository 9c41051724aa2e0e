package treeid.lab.algorithms;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import treeid.lab.Algorithm;
import treeid.lab.Event;
import treeid.lab.Network;
import treeid.lab.Run;
import treeid.lab.Setup;
import treeid.lab.Verification;
import treeid.lab.Verification.Truth;

class GraphElectionsTest {
    private static Setup.Builder path(int size) {
        return Setup.on(Network.of(
                size, IntStream.range(0, 2 * size - 2).map(end -> (end + 1) / 2).toArray()));
    }

    private static Verification verify(Algorithm algorithm, Setup.Builder setup) {
        return algorithm.verify(setup.build(), states -> {});
    }

    private static void assertFails(Algorithm algorithm, Setup.Builder setup, String property) {
        Verification.Finding failure = verify(algorithm, setup).failure().orElseThrow();
        assertEquals(property, failure.name());
        Run replayed = algorithm.replay(
                setup.build(), failure.counterexample().orElseThrow().moves(), event -> {});
        assertEquals(Run.Ending.FAILURE, replayed.ending());
    }

    private static void assertPeleg(Setup.Builder setup, int messages, int eccentricity) {
        for (Algorithm algorithm : List.of(Peleg.ALGORITHM, Peleg.SYNCHRONIZED)) {
            for (int seed = 0; seed < 5; seed++) {
                Run run = algorithm.run(setup.rising().build(), seed, event -> {
                    if (event.news().equals(Optional.of(Event.RoleChange.ELECTED)))
                        assertTrue(event.state().endsWith("after pulse " + (2 * eccentricity + 2)), event.state());
                });
                assertEquals(Run.Ending.SUCCESS, run.ending());
                assertEquals(setup.build().size() - 1, run.leader().orElseThrow());
                assertEquals(messages, run.messages());
                assertEquals(messages == 0 ? 0 : 3L * eccentricity + 3, run.rounds());
            }
        }
    }

    @Test
    void pelegCostsTheSameInLockStepAndSynchronised() {
        assertPeleg(path(1), 0, 0);
        assertPeleg(path(5), 104, 4);
        assertPeleg(Setup.on(Network.ring(6)), 126, 3);
        assertPeleg(Setup.on(Network.complete(4)), 69, 1);
        assertEquals(Truth.HOLDS, verify(Peleg.SYNCHRONIZED, path(3)).verdict());
    }

    @Test
    void theOwnIdentityRuleFailsFromSixNodes() {
        Setup.Builder six = path(6).identities(List.of(5, 1, 2, 3, 4, 6));
        assertFails(Peleg.OWN_ID_RULE, six, "never-two-leaders");
        assertEquals(Truth.HOLDS, verify(Peleg.ALGORITHM, six).verdict());
        assertEquals(Truth.HOLDS, verify(Peleg.OWN_ID_RULE, path(5)).verdict());
    }

    @Test
    void fireWireCostsWhatItsCoinImplies() {
        for (double p : new double[] {0.5, 0.2}) {
            for (Setup.Builder tree :
                    List.of(path(2), path(5), Setup.on(Network.of(5, new int[] {0, 1, 0, 2, 0, 3, 3, 4})))) {
                int size = tree.build().size();
                Verification found = verify(FireWire.ALGORITHM, tree.pFast(p));
                assertEquals(Truth.HOLDS, found.verdict());
                assertEquals(2.0 * (size - 1), found.minExpectedMessages(), 1e-6);
                assertEquals(2 * size - 1 + 1 / (p * (1 - p)), found.maxExpectedMessages(), 1e-6);
            }
        }
    }

    @Test
    void fireWireTimesOutOnACycle() {
        Run run = FireWire.ALGORITHM.run(
                Setup.on(Network.of(4, new int[] {0, 1, 1, 2, 2, 0, 2, 3})).build(), 1, null);
        assertEquals(Run.Ending.FAILURE, run.ending());
        assertTrue(run.words().contains("nodes 0, 1, 2 timed out"), run.words());
    }

    @Test
    void retryingCanAlwaysFinishButNeedNot() {
        Verification found = verify(FireWire.RETRY_OR_WAIT, path(3));
        assertEquals(Truth.HOLDS, found.verdict());
        assertTrue(found.findings().stream().anyMatch(finding -> finding.name().equals("can-always-finish")));
        assertEquals(
                List.of("always-terminates", "terminates-with-probability-1"),
                found.findings().stream()
                        .filter(finding -> finding.truth() == Truth.FAILS)
                        .map(Verification.Finding::name)
                        .toList());
        assertEquals(
                "can-always-finish",
                verify(FireWire.RETRY_OR_WAIT, path(2).pFast(1))
                        .failure()
                        .orElseThrow()
                        .name());
    }

    @Test
    void withoutATimeOutTwoNodesCanBothWait() {
        assertFails(FireWire.NO_TIMEOUT, path(2), "no-dead-end");
        assertEquals(Truth.HOLDS, verify(FireWire.NO_TIMEOUT, path(1)).verdict());
    }
}
