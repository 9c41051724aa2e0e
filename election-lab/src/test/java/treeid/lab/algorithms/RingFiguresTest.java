package treeid.lab.algorithms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static treeid.lab.algorithms.Lab.fraction;
import static treeid.lab.algorithms.Lab.ring;
import static treeid.lab.algorithms.Lab.verify;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import treeid.lab.Algorithm;
import treeid.lab.Channels;
import treeid.lab.Network;
import treeid.lab.Setup;
import treeid.lab.Verification;

/** Closed forms, and figures from an independent prototype of the same rules. */
class RingFiguresTest {
    private static long messages(String name, Setup.Builder setup) {
        return Lab.named(name).run(setup.build(), 1, null).messages();
    }

    private static void assertCosts(Verification check, String least, String most) {
        assertThat(check.verdict()).isEqualTo(Verification.Truth.HOLDS);
        assertThat(check.minExpectedMessages()).isCloseTo(fraction(least), within(1e-6));
        assertThat(check.maxExpectedMessages()).isCloseTo(fraction(most), within(1e-6));
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            chang-roberts, 3, 2, 11/2
            chang-roberts, 5, 2, 137/12
            random-nnt-ring, 4, 2, 25/3
            franklin, 4, 2, 56/3
            dolev-klawe-rodeh, 4, 2, 44/3
            dolev-klawe-rodeh, 5, 2, 65/3
            itai-rodeh-a, 4, 3, 1315/78
            itai-rodeh-a, 4, 4, 4436/315
            itai-rodeh-a, 5, 2, 2378/63
            itai-rodeh-b, 4, 3, 13.865147
            itai-rodeh-b, 4, 4, 12.029597
            itai-rodeh-b, 5, 2, 27.964503
            prob-franklin, 4, 2, 712/21
            prob-dkr, 2, 2, 10
            prob-dkr, 2, 3, 8
            prob-dkr, 3, 2, 17
            prob-dkr, 3, 3, 105/8
            prob-dkr, 4, 2, 628/21
            ring-size, 2, 2, 4
            ring-size, 3, 2, 51/4
            ring-size, 3, 3, 14
            ring-size, 4, 2, 27
            naming, 5, 2, 10
            """)
    void expectedMessagesUnderEveryScheduler(String name, int size, int range, String expected) {
        assertCosts(verify(name, ring(size, range)), expected, expected);
    }

    @Tag("slow")
    @ParameterizedTest
    @CsvSource({
        "franklin, 5, 2, 80/3",
        "dolev-klawe-rodeh, 6, 2, 142/5",
        "prob-franklin, 4, 3, 347/13",
        "prob-franklin, 5, 2, 944/21",
        "prob-dkr, 4, 3, 295/13",
        "prob-dkr, 5, 2, 839/21"
    })
    void expectedMessagesOnLargerRings(String name, int size, int range, String expected) {
        assertCosts(verify(name, ring(size, range)), expected, expected);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            itai-rodeh-a, 2, 2, 26, 7
            itai-rodeh-a, 2, 3, 54, 5
            itai-rodeh-a, 3, 2, 300, 59/4
            itai-rodeh-a, 3, 3, 765, 163/16
            itai-rodeh-a, 4, 2, 2722, 526/21
            itai-rodeh-b, 2, 2, 20, 5
            itai-rodeh-b, 2, 3, 45, 4
            itai-rodeh-b, 3, 2, 248, 91/8
            itai-rodeh-b, 3, 3, 819, 101/12
            itai-rodeh-b, 4, 2, 2856, 809/42
            prob-franklin, 2, 2, 222, 12
            prob-franklin, 2, 3, 512, 10
            prob-franklin, 3, 2, 3855, 20
            prob-franklin, 3, 3, 14061, 129/8
            """)
    void statesWithoutSymmetry(String name, int size, int range, long states, String expected) {
        Verification check = verify(name, ring(size, range).symmetry(false));
        assertThat(check.states()).isEqualTo(states);
        assertCosts(check, expected, expected);
    }

    @ParameterizedTest
    @CsvSource({
        "2, 2, 4, 7, 7",
        "2, 3, 11/3, 5, 5",
        "3, 2, 15/2, 423/28, 59/4",
        "3, 3, 62/9, 527/50, 163/16",
        "4, 2, 47/4, 921/35, 526/21"
    })
    @Tag("slow")
    void withLevelsTheSchedulerMattersUnlessChannelsAreFifo(
            int size, int range, String least, String most, String fifo) {
        assertCosts(verify("itai-rodeh", ring(size, range)), least, most);
        assertCosts(verify("itai-rodeh", ring(size, range).channels(Channels.FIFO)), fifo, fifo);
    }

    @ParameterizedTest
    @CsvSource({"3, 14, 24", "4, 42, 120", "5, 132, 720"})
    void changRobertsStates(int size, long fifo, long unordered) {
        assertThat(verify("chang-roberts", ring(size, 2).rising().symmetry(false))
                        .states())
                .isEqualTo(fifo);
        assertThat(verify(
                                "chang-roberts",
                                ring(size, 2).rising().symmetry(false).channels(Channels.UNORDERED))
                        .states())
                .isEqualTo(unordered);
    }

    @Test
    void costsOfParticularRings() {
        List<Integer> worst = List.of(1, 5, 3, 7, 2, 6, 4, 8);
        assertThat(messages("chang-roberts", ring(100, 2).rising())).isEqualTo(100 * 101 / 2);
        assertThat(messages("chang-roberts", ring(100, 2).falling())).isEqualTo(199);
        assertThat(messages("franklin", ring(100, 2).rising())).isEqualTo(400);
        assertThat(messages("franklin", ring(8, 2).identities(worst))).isEqualTo(64);
        assertThat(messages("dolev-klawe-rodeh", ring(100, 2).rising())).isEqualTo(300);
        assertThat(messages("dolev-klawe-rodeh", ring(8, 2).identities(worst))).isEqualTo(56);
        assertThat(messages("naming", Setup.on(Network.complete(7)))).isEqualTo(42);
        assertThat(Lab.named("dolev-klawe-rodeh")
                        .run(ring(3, 2).rising().build(), 1, null)
                        .leader())
                .hasValue(1);
    }

    @ParameterizedTest
    @CsvSource({"2, 4", "3, 9", "4, 16", "5, 45/2", "6, 30", "7, 77/2", "8, 48"})
    void probesOnACompleteNetwork(int size, String probesAndReplies) {
        Algorithm algorithm = Lab.named("random-nnt-complete");
        Setup setup = Setup.on(Network.complete(size)).build();
        double expected = fraction(probesAndReplies) + size - 1;
        assertThat(algorithm.profile().theory().orElseThrow().cost().applyAsDouble(setup))
                .isCloseTo(expected, within(1e-9));
        assertThat(IntStream.range(0, 2000)
                        .mapToLong(seed -> algorithm.run(setup, seed, null).messages())
                        .average()
                        .orElseThrow())
                .isCloseTo(expected, withinPercentage(1.5));
    }

    @ParameterizedTest
    @CsvSource({"3, 2, 1/4", "3, 3, 1/9", "4, 2, 11/32", "4, 3, 35/243"})
    void chanceOfAWrongSize(int size, int range, String chance) {
        assertThat(verify("ring-size", ring(size, range)).chanceOfWrongAnswer().orElseThrow())
                .isCloseTo(fraction(chance), within(1e-9));
    }
}
