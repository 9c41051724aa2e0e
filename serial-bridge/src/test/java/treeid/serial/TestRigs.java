package treeid.serial;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import treeid.contention.Coins;
import treeid.phy.Phy;
import treeid.phy.Ports;
import treeid.phy.TrialDraws;
import treeid.phy.engine.PhyFactory;
import treeid.serial.check.CheckResult;
import treeid.serial.check.ConformanceReport;
import treeid.serial.internal.ReportedPhy;
import treeid.tree.StandardPhy;

/** Rigs in memory. */
final class TestRigs {
    static final PhyFactory STANDARD = StandardPhy.factory(Coins.biased());

    private TestRigs() {}

    static Rig of(PhyFactory phys, int ports, Trait... traits) {
        return Rig.greet(Wire.answering(new RigServer("test", ports, Set.of(traits), phys)::answer));
    }

    /** Reports nothing but its drives. */
    static PhyFactory closed(PhyFactory phys) {
        return node -> new ReportedPhy() {
            private final Phy phy = phys.create(node);

            @Override
            public void powerUp(TrialDraws draws) {
                phy.powerUp(draws);
            }

            @Override
            public long step(long tick, Ports ports) {
                return phy.step(tick, ports);
            }
        };
    }

    static List<CheckResult> having(CheckResult.Verdict verdict, ConformanceReport report) {
        return report.results().stream()
                .filter(result -> result.verdict() == verdict)
                .toList();
    }

    static String told(List<CheckResult> results) {
        return results.stream()
                .map(result -> "\n" + result.name() + ": " + result.detail()
                        + result.evidence()
                                .flatMap(CheckResult.Evidence::episode)
                                .map(steps -> " [" + steps + "]")
                                .orElse(""))
                .collect(Collectors.joining());
    }
}
