package treeid.lab.algorithms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import treeid.lab.Algorithm;
import treeid.lab.Event;
import treeid.lab.Network;
import treeid.lab.Profile;
import treeid.lab.Run;
import treeid.lab.Setup;
import treeid.lab.UnsuitableException;
import treeid.lab.Verification;

/** What every algorithm in the catalogue must do. */
class ContractTest {
    static Stream<String> all() {
        return Catalogue.all().stream().map(Lab::title);
    }

    static Stream<String> sound() {
        return all().filter(name -> Lab.named(name).profile().flaw().isEmpty());
    }

    private static Setup setup(Algorithm algorithm, int size) {
        Network network = switch (algorithm.profile().needs()) {
            case RING, RING_OR_COMPLETE -> Network.ring(size);
            case COMPLETE -> Network.complete(size);
            case ANY ->
                Network.of(
                        size,
                        IntStream.range(1, size)
                                .flatMap(node -> IntStream.of((node - 1) / 2, node))
                                .toArray());
        };
        return Setup.on(network).idRange(2).maxSteps(200_000).build();
    }

    @ParameterizedTest
    @MethodSource("all")
    void describesItselfAndRepeatsUnderASeed(String name) {
        Algorithm algorithm = Lab.named(name);
        assertThat(List.of(algorithm.profile().assumes(), algorithm.profile().costs()))
                .doesNotContain("");
        List<Event> events = new ArrayList<>();
        assertThat(algorithm.run(setup(algorithm, 3), 7, events::add))
                .isEqualTo(algorithm.run(setup(algorithm, 3), 7, null));
        assertThat(events).isNotEmpty();
    }

    @ParameterizedTest
    @MethodSource("sound")
    void succeedsUnderAnySeed(String name) {
        Algorithm algorithm = Lab.named(name);
        for (int seed = 0; seed < 40; seed++) {
            Run run = algorithm.run(setup(algorithm, 3 + seed % 5), seed, null);
            assertThat(run.ending())
                    .as(run.words())
                    .isIn(
                            Run.Ending.SUCCESS,
                            algorithm.profile().has(Profile.Trait.MONTE_CARLO) ? Run.Ending.WRONG : Run.Ending.SUCCESS);
        }
    }

    @ParameterizedTest
    @MethodSource("sound")
    void holdsAndCostsWhatTheCheckSays(String name) {
        Algorithm algorithm = Lab.named(name);
        Setup setup = setup(algorithm, 3);
        Verification check = algorithm.verify(setup, states -> {});
        assertThat(check.verdict()).as(check.failure().toString()).isEqualTo(Verification.Truth.HOLDS);
        double mean = IntStream.range(0, 3000)
                .mapToLong(seed -> algorithm.run(setup, seed, null).messages())
                .average()
                .orElseThrow();
        assertThat(mean).isBetween(0.93 * check.minExpectedMessages(), 1.07 * check.maxExpectedMessages());
    }

    @ParameterizedTest
    @MethodSource("all")
    void refusesANetworkThatDoesNotSuitIt(String name) {
        Algorithm algorithm = Lab.named(name);
        Setup star = Setup.on(Network.of(4, new int[] {0, 1, 0, 2, 0, 3}))
                .maxSteps(1000)
                .build();
        if (algorithm.profile().needs() == Profile.Needs.ANY)
            assertThat(algorithm.run(star, 1, null).messages()).isPositive();
        else
            assertThatThrownBy(() -> algorithm.run(star, 1, null))
                    .isInstanceOf(UnsuitableException.class)
                    .hasMessageContaining("needs");
    }
}
