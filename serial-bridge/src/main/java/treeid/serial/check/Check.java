package treeid.serial.check;

import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import treeid.phy.Edition;
import treeid.serial.Rig;
import treeid.serial.internal.link.LinkRule;
import treeid.serial.internal.monitor.Rule;

/** One rule of the conformance suite. Rigs are judged by the standard's windows, not by equality with our PHY. */
public final class Check {
    private static final List<Check> ALL = Stream.concat(
                    Arrays.stream(Rule.values()).map(rule -> new Check(rule.label(), rule.text())),
                    Arrays.stream(LinkRule.values()).map(rule -> new Check(rule.label(), rule.text())))
            .toList();

    private final String name;
    private final String rule;

    private Check(String name, String rule) {
        this.name = name;
        this.rule = rule;
    }

    public static List<Check> all() {
        return ALL;
    }

    public String name() {
        return name;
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
        return CheckResult.skipped(name, rule, why);
    }
}
