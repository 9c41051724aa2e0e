package treeid.serial;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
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
    private static void assertCaught(Bug bug, int ports, long seed, Trait... traits) {
        try (Rig rig = TestRigs.of(TestPhy.factory(bug, ports), ports, traits)) {
            // Counting throws takes most of the time, and only a coin's bug needs it.
            List<Check> checks = Check.all().stream()
                    .filter(check -> !check.name().matches("coin-(bias|independence)|link-.*")
                            || bug.checks().contains(check.name()))
                    .toList();
            ConformanceReport report =
                    Conformance.of(rig).only(checks).seed(seed).run();
            List<CheckResult> failed = TestRigs.having(Verdict.FAILED, report);
            String run = bug + " on " + ports + " ports with seed " + seed + TestRigs.told(failed);
            if (Boolean.getBoolean("show")) System.out.println(run);
            assertThat(report.linkFault()).as(run).isEmpty();
            assertThat(failed).as(run).extracting(CheckResult::name).containsAnyElementsOf(bug.checks());
            for (CheckResult result : failed) {
                assertThat(result.detail()).as(run).contains("expected ", "; saw ");
                Optional<String> episode = result.evidence().orElseThrow().episode();
                if (episode.isEmpty() || !bug.checks().contains(result.name())) continue;
                assertThat(TestRigs.having(Verdict.FAILED, Conformance.of(rig).replay(episode.get())))
                        .as(run)
                        .isNotEmpty();
            }
        }
    }

    @ParameterizedTest
    @EnumSource(Bug.class)
    void failsTheCheckThatNamesItsBug(Bug bug) {
        assertCaught(bug, 3, 1);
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
