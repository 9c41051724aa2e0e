package treeid.lab.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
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

/** The simulator and the checker, on Chang-Roberts with some of its rules replaced at random. */
class AgreementTest {
    /** Each replaced rule spends fuel, so every run ends. */
    private record State(int identity, Role role, int fuel) {}

    private record MadeUp(long seed, boolean withInvariant) implements Protocol.Identified<State, Integer> {
        private Optional<SplittableRandom> replacement(State state, int message) {
            SplittableRandom rule = new SplittableRandom(
                    seed + Objects.hash(state.identity(), state.role().name(), message));
            return state.fuel() > 0 && rule.nextInt(7) == 0 ? Optional.of(rule) : Optional.empty();
        }

        private static @Nullable State follow(SplittableRandom rule, State state, Host<Integer> host) {
            if (rule.nextInt(6) == 0) return null;
            int drawn = rule.nextBoolean() ? host.draw(2) : 0;
            if (rule.nextBoolean()) host.send(rule.nextInt(2), 1 + (rule.nextInt(2) + drawn) % 2);
            return new State(
                    state.identity(), List.of(Role.values()).get((rule.nextInt(3) + drawn) % 3), state.fuel() - 1);
        }

        @Override
        public State start(int identity, Host<Integer> host) {
            host.send(Network.NEXT, identity);
            return new State(identity, Role.ACTIVE, 1);
        }

        @Override
        public @Nullable State receive(State state, int port, Integer heard, Host<Integer> host) {
            Optional<SplittableRandom> rule = replacement(state, heard);
            if (rule.isPresent()) return follow(rule.get(), state, host);
            if (heard > state.identity()) return state;
            if (heard < state.identity()) host.send(Network.NEXT, heard);
            return new State(state.identity(), heard == state.identity() ? Role.LEADER : Role.LOST, state.fuel());
        }

        @Override
        public @Nullable State act(State state, Host<Integer> host) {
            return replacement(state, 0).map(rule -> follow(rule, state, host)).orElse(null);
        }

        @Override
        public Role role(State state) {
            return state.role();
        }

        @Override
        public Map<String, Predicate<View<State, Integer>>> invariants() {
            if (!withInvariant) return Map.of();
            return Map.of(
                    "no-queue",
                    view -> IntStream.range(0, view.states().size())
                            .allMatch(node -> view.underWay(node, 0).size() < 3));
        }
    }

    @Property(tries = 100, seed = "1394")
    void aRunFailsIfAndOnlyIfTheCheckSaysThatOneCan(
            @ForAll("seeds") long seed, @ForAll boolean fifo, @ForAll boolean withInvariant) {
        Algorithm algorithm = MessagePassing.of(
                Profile.of("made-up", Profile.Needs.ANY).using(Profile.Identities.COMPARED),
                setup -> new MadeUp(seed, withInvariant));
        Network network = Network.ring(seed % 2 == 0 ? 2 : 3);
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
        Statistics.coverage(seen -> Stream.of(
                        "none", "never-two-leaders", "decisions-final", "losers-know", "no-dead-end", "no-queue")
                .forEach(name -> seen.check(name).count(count -> count > 0)));
    }

    @Provide
    Arbitrary<Long> seeds() {
        return Arbitraries.randomValue(Random::nextLong);
    }

    private static String property(Run run) {
        if (run.words().matches("node \\d (was the leader|had lost), and .*")) return "decisions-final";
        if (run.words().contains("each the leader")) return "never-two-leaders";
        if (run.words().contains("invariant")) return "no-queue";
        return run.words().contains("never know") ? "losers-know" : "no-dead-end";
    }
}
