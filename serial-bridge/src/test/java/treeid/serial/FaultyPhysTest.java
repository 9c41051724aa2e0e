package treeid.serial;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import treeid.serial.check.Check;
import treeid.serial.check.CheckResult;
import treeid.serial.check.CheckResult.Verdict;
import treeid.serial.check.Conformance;
import treeid.serial.check.ConformanceReport;

/** Attempts to make {@code rig check} pass a PHY that it should not. */
class FaultyPhysTest {
    private static Trait[] traits(Bug bug, Trait... more) {
        return Stream.concat(
                        Stream.of(more),
                        Stream.of(Trait.OWN_RANDOMNESS, Trait.FAIR_COIN).filter(trait -> bug.hasOwnCoin()))
                .toArray(Trait[]::new);
    }

    private static void assertCaught(Bug bug, int ports, long seed, Trait... traits) {
        try (Rig rig = TestRigs.of(TestPhy.factory(bug, ports), ports, traits(bug, traits))) {
            // Counting throws takes most of the time, and only a coin's bug needs it, and nothing else.
            List<Check> checks = Check.all().stream()
                    .filter(check -> bug.checks().stream().anyMatch(name -> name.startsWith("coin-"))
                            ? check.name().matches("coin-.*|twins")
                            : !check.name().matches("coin-(bias|independence|variety)|twins|link-.*"))
                    .toList();
            ConformanceReport report =
                    Conformance.of(rig).only(checks).seed(seed).run();
            List<CheckResult> failed = TestRigs.having(Verdict.FAILED, report);
            String run = bug + " on " + ports + " ports with seed " + seed + TestRigs.told(failed);

            assertThat(report.linkFault()).as(run).isEmpty();
            assertThat(failed).as(run).extracting(CheckResult::name).containsAnyElementsOf(bug.checks());
            for (CheckResult result : failed) {
                assertThat(result.detail()).as(run).contains("expected ", "; saw ");
                Optional<String> episode = result.evidence().orElseThrow().episode();
                if (episode.isEmpty() || !bug.checks().contains(result.name())) continue;
                assertThat(episode.get()).as(run).hasSizeLessThanOrEqualTo(400);
                assertThat(TestRigs.having(Verdict.FAILED, Conformance.of(rig).replay(episode.get())))
                        .as(run)
                        .isNotEmpty();
            }
        }
    }

    /** One of each kind; the slow test takes all. */
    @ParameterizedTest
    @EnumSource(
            names = {
                "RESET_IGNORED_FROM_CHILD_IN_T3",
                "T3_LOOKS_AT_PORT_0",
                "HEARS_UNCONNECTED",
                "T1_ENDS_ON_ANY_CHILD",
                "FORCE_ROOT_ONLY_ONCE",
                "NO_TIMEOUT_IN_S0",
                "GIVEN_SLOW_IGNORED",
                "OWN_LFSR_WITH_A_FIXED_START",
                "OWN_COIN_STUCK_WITH_CHILDREN",
                "SIXTEENTH_RESET_TOO_SHORT",
                "RESET_LOST_AT_END_OF_WAIT",
                "WAIT_WRAPS_AT_20_BITS"
            })
    void failsTheCheckThatNamesItsBug(Bug bug) {
        assertCaught(bug, 3, 1);
    }

    @Tag("slow")
    @ParameterizedTest
    @EnumSource(
            mode = EnumSource.Mode.MATCH_NONE,
            names = {"REPORTS_.*", "LONE_NODE_.*", ".*_FLAG.*", "LOOP_TIMER_.*", "GIVEN_CONFIG_.*"})
    void bugThatShowsOnThePinsFailsWithPinsOnly(Bug bug) {
        try (Rig rig = TestRigs.of(TestRigs.closed(TestPhy.factory(bug, 4)), 4, traits(bug, Trait.EDGE_BY_EDGE))) {
            rig.setPinsOnly(true);
            List<CheckResult> failed =
                    TestRigs.having(Verdict.FAILED, Conformance.of(rig).seed(5).run());
            // With no coin in the flags, swapped waits are just other coins.
            assertThat(failed)
                    .as(TestRigs.told(failed))
                    .extracting(CheckResult::name)
                    .containsAnyElementsOf(bug == Bug.WAITS_SWAPPED ? List.of("coin-bias") : bug.checks());
        }
    }

    @Tag("slow")
    @ParameterizedTest
    @EnumSource(Bug.class)
    void failsOnThreePortsAndOnSixteenForSeveralSeeds(Bug bug) {
        for (int seed = 2; seed <= 4; seed++) {
            Trait[] traits = seed == 3 ? new Trait[] {Trait.EDGE_BY_EDGE} : new Trait[0];
            assertCaught(bug, 3, seed, traits);
            assertCaught(bug, 16, seed, traits);
        }
    }
}
