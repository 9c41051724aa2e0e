package treeid.serial.check;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import treeid.serial.link.LinkRule;
import treeid.serial.monitor.Rule;

/** One rule of the conformance suite. Rigs are judged by the standard's windows, not by equality with our PHY. */
public record Check(String name, String rule) {
    private static final List<Check> ALL = Stream.concat(
                    Arrays.stream(Rule.values()).map(rule -> new Check(rule.label(), rule.text())),
                    Arrays.stream(LinkRule.values()).map(rule -> new Check(rule.label(), rule.text())))
            .toList();

    public static List<Check> all() {
        return ALL;
    }

    public CheckResult skipped(String why) {
        return CheckResult.skipped(name, rule, why);
    }
}
