package treeid.serial.check;

import java.util.Arrays;
import java.util.List;
import treeid.phy.Edition;
import treeid.serial.Rig;
import treeid.serial.internal.monitor.Rule;

/** One rule of the conformance suite. Rigs are judged by the standard's windows, not by equality with our PHY. */
public final class Check {
    private static final List<Check> ALL =
            Arrays.stream(Rule.values()).map(Check::new).toList();

    final Rule rule;

    private Check(Rule rule) {
        this.rule = rule;
    }

    public static List<Check> all() {
        return ALL;
    }

    public String name() {
        return rule.label();
    }

    /**
     * Tries this rule alone; {@link Conformance} tries many in less time. The seed decides the episodes and the rig's coins.
     * A fault of the link is an {@link UncheckedIOException}.
     */
    public CheckResult run(Rig rig, Edition edition, long seed) {
        ConformanceReport report = Conformance.of(rig)
                .edition(edition)
                .seed(seed)
                .only(List.of(this))
                .run();
        if (report.linkFault().isPresent()) throw report.linkFault().get();
        return report.results().get(0);
    }

    public CheckResult skipped(String why) {
        return CheckResult.skipped(name(), rule.text(), why);
    }
}
