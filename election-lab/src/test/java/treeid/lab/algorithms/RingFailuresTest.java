package treeid.lab.algorithms;

import static org.assertj.core.api.Assertions.assertThat;
import static treeid.lab.algorithms.Lab.ring;
import static treeid.lab.algorithms.Lab.verify;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import treeid.lab.Channels;
import treeid.lab.Run;
import treeid.lab.Setup;
import treeid.lab.Verification;

/** Each flaw shows at its smallest size, and not just below. */
class RingFailuresTest {
    private static Verification.Counterexample failure(String name, int size, int range, String words) {
        Setup.Builder setup = ring(size, range).channels(Channels.UNORDERED);
        Verification.Counterexample found =
                verify(name, setup).failure().orElseThrow().counterexample().orElseThrow();
        Run replayed = Lab.named(name).replay(setup.build(), found.moves(), event -> {});
        assertThat(replayed.ending()).isEqualTo(Run.Ending.FAILURE);
        assertThat(replayed.words()).isEqualTo(found.words()).contains(words);
        return found;
    }

    private static void assertHolds(String name, int size, int range) {
        assertThat(verify(name, ring(size, range).channels(Channels.UNORDERED)).verdict())
                .isEqualTo(Verification.Truth.HOLDS);
    }

    @ParameterizedTest
    @CsvSource({"itai-rodeh-a, 6", "itai-rodeh-b, 4"})
    void withoutLevelsOvertakingNeedsThreeIdentities(String name, int steps) {
        assertThat(failure(name, 2, 3, "will wait for ever").moves()).hasSize(2 + steps);
        for (int size = 2; size <= 4; size++) assertHolds(name, size, 2);
    }

    @Test
    void franklinNeedsItsRoundBitOffFifo() {
        failure("prob-franklin/no-round-bit", 2, 3, "every node has lost");
        failure("prob-franklin/no-round-bit", 3, 2, "every node has lost");
        assertHolds("prob-franklin/no-round-bit", 2, 2);
        assertThat(verify("prob-franklin/no-round-bit", ring(3, 3).channels(Channels.FIFO))
                        .verdict())
                .isEqualTo(Verification.Truth.HOLDS);
    }

    @Test
    void dolevKlaweRodehNeedsFifo() {
        assertThat(verify("dolev-klawe-rodeh", ring(3, 2).rising().channels(Channels.UNORDERED))
                        .verdict())
                .isEqualTo(Verification.Truth.FAILS);
    }

    @Test
    void equalDrawsNeverEnd() {
        Verification.Finding failure =
                verify("itai-rodeh-a/equal-draws", ring(3, 2)).failure().orElseThrow();
        assertThat(failure.name()).isEqualTo("terminates-with-probability-1");
        assertThat(failure.counterexample().orElseThrow().loopsFrom()).isPresent();
    }

    @Test
    void roundsModTwoSufficeOnSmallRings() {
        assertHolds("prob-dkr/mod-2", 3, 3);
        assertHolds("prob-dkr/mod-2", 4, 2);
    }

    @Tag("slow")
    @Test
    void roundsModTwoFailOnFiveNodesWithThreeIdentities() {
        assertHolds("prob-dkr/mod-2", 4, 3);
        assertHolds("prob-dkr/mod-2", 5, 2);
        failure("prob-dkr/mod-2", 5, 3, "lost");
    }
}
