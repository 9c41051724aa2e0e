package treeid.lab.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.statistics.Statistics;
import org.jspecify.annotations.Nullable;
import treeid.lab.Algorithm;
import treeid.lab.Channels;
import treeid.lab.Network;
import treeid.lab.Profile;
import treeid.lab.Run;
import treeid.lab.Setup;
import treeid.lab.Verification;

/** The simulator and the checker, on rules made up at random. Most such rules are wrong, each in its own way. */
class AgreementTest {
    /** Each step spends fuel, so every run ends. */
    private record State(int mode, int fuel) {}

    private record MadeUp(long seed, boolean withInvariant) implements Protocol.Anonymous<State, Integer> {
        private SplittableRandom rule(int... situation) {
            return new SplittableRandom(31 * seed + Arrays.hashCode(situation));
        }

        private static State next(SplittableRandom rule, int fuel, Host<Integer> host) {
            int drawn = rule.nextInt(3) == 0 ? host.draw(2) : 0;
            if (rule.nextInt(3) > 0) host.send(rule.nextInt(host.ports()), (rule.nextInt(2) + drawn) % 2);
            return new State((rule.nextInt(4) + drawn) % 4, fuel);
        }

        @Override
        public State start(Host<Integer> host) {
            return next(rule(host.ports()), 2, host);
        }

        @Override
        public @Nullable State receive(State state, int port, Integer message, Host<Integer> host) {
            SplittableRandom rule = rule(state.mode(), state.fuel(), port, message);
            if (rule.nextInt(8) == 0) return null;
            return state.fuel() == 0 ? state : next(rule, state.fuel() - 1, host);
        }

        @Override
        public @Nullable State act(State state, Host<Integer> host) {
            SplittableRandom rule = rule(state.mode(), state.fuel());
            return state.fuel() == 0 || rule.nextInt(4) > 0 ? null : next(rule, state.fuel() - 1, host);
        }

        @Override
        public Role role(State state) {
            return state.mode() == 0 ? Role.LEADER : state.mode() == 1 ? Role.ACTIVE : Role.LOST;
        }

        @Override
        public Map<String, Predicate<View<State, Integer>>> invariants() {
            if (!withInvariant) return Map.of();
            return Map.of(
                    "no-queue",
                    view -> IntStream.range(0, view.states().size())
                            .allMatch(node -> view.underWay(node, 0).size() < 2));
        }
    }

    @Property(tries = 250, seed = "1394")
    void aRunFailsIfAndOnlyIfTheCheckSaysThatOneCan(
            @ForAll("seeds") long seed, @ForAll boolean fifo, @ForAll boolean withInvariant) {
        Algorithm algorithm =
                MessagePassing.of(Profile.of("made-up", Profile.Needs.ANY), setup -> new MadeUp(seed, withInvariant));
        Network network = seed % 2 == 0 ? Network.ring(2) : Network.of(3, new int[] {0, 1, 1, 2});
        Setup setup = Setup.on(network)
                .channels(fifo ? Channels.FIFO : Channels.UNORDERED)
                .build();
        Verification check = algorithm.verify(setup, states -> {});
        long worst = check.worstCase().orElseThrow().messages();
        boolean failed = false;
        // A failure may be rare, so it is sought for longer where the check has found one.
        for (int trial = 0; trial < 60 || (!failed && check.failure().isPresent() && trial < 100_000); trial++) {
            Run run = algorithm.run(setup, trial, null);
            assertThat(run.messages()).isLessThanOrEqualTo(worst);
            if (run.ending() == Run.Ending.SUCCESS) continue;
            failed = true;
            assertThat(check.findings())
                    .as(run.words())
                    .anyMatch(finding ->
                            finding.name().equals(property(run)) && finding.truth() == Verification.Truth.FAILS);
        }
        assertThat(failed).isEqualTo(check.failure().isPresent());
        check.failure()
                .flatMap(Verification.Finding::counterexample)
                .ifPresent(found -> assertThat(algorithm
                                .replay(setup, found.moves(), event -> {})
                                .ending())
                        .isEqualTo(Run.Ending.FAILURE));
        Statistics.collect(check.failure().map(Verification.Finding::name).orElse("none"));
        Statistics.coverage(seen -> Stream.of("none", "never-two-leaders", "losers-know", "no-dead-end")
                .forEach(name -> seen.check(name).count(count -> count > 0)));
    }

    @Provide
    Arbitrary<Long> seeds() {
        return Arbitraries.randomValue(Random::nextLong);
    }

    private static String property(Run run) {
        if (run.words().contains("each the leader")) return "never-two-leaders";
        if (run.words().contains("invariant")) return "no-queue";
        return run.words().contains("never know") ? "losers-know" : "no-dead-end";
    }
}
