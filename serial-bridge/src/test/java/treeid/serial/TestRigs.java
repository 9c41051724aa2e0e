package treeid.serial;

import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import treeid.phy.Phy;
import treeid.phy.Ports;
import treeid.phy.TrialDraws;
import treeid.phy.engine.PhyFactory;
import treeid.serial.check.CheckResult;
import treeid.serial.check.ConformanceReport;
import treeid.serial.protocol.ReportedPhy;
import treeid.tree.Backoff;
import treeid.tree.StandardPhy;

/** Rigs in memory. */
final class TestRigs {
    static final PhyFactory STANDARD = StandardPhy.factory(Backoff::of);

    private TestRigs() {}

    /** Its replies go straight to the receiver, since a second thread would take most of a check's time. */
    static Rig of(PhyFactory phys, int ports, Trait... traits) {
        UnaryOperator<byte[]> rig = Wire.farEnd(new RigServer("test", ports, Set.of(traits), phys)::answer);
        Exchange[] exchange = new Exchange[1];
        exchange[0] = new Exchange(
                new Wire(request -> {
                    byte[] reply = rig.apply(request);
                    exchange[0].receiver.decode(reply, reply.length);
                    return new byte[0];
                }),
                Duration.ofSeconds(5),
                warning -> {});
        return new Rig(exchange[0]);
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
