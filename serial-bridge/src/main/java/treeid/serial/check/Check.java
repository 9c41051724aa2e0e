package treeid.serial.check;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import treeid.serial.check.CheckResult.Evidence;
import treeid.serial.check.CheckResult.Verdict;
import treeid.serial.link.LinkRule;
import treeid.serial.monitor.Rule;

/** One rule of the conformance suite. Rigs are judged by the standard's windows, not by equality with our PHY. */
public record Check(String name, String rule) {
    private static final List<Check> ALL = Stream.concat(
                    Stream.of(Rule.values()).map(Check::of),
                    Stream.of(LinkRule.values()).map(Check::of))
            .toList();

    public static List<Check> all() {
        return ALL;
    }

    static Check of(Rule rule) {
        return new Check(rule.label(), rule.text());
    }

    static Check of(LinkRule rule) {
        return new Check(rule.label(), rule.text());
    }

    public CheckResult skipped(String why) {
        return result(Verdict.SKIPPED, why, null, null, null);
    }

    CheckResult passed(String detail, @Nullable Episode episode) {
        return result(Verdict.PASSED, detail, null, null, episode);
    }

    CheckResult failed(String detail, Evidence evidence, @Nullable String hint, @Nullable Episode episode) {
        return result(Verdict.FAILED, detail, evidence, hint, episode);
    }

    private CheckResult result(
            Verdict verdict,
            String detail,
            @Nullable Evidence evidence,
            @Nullable String hint,
            @Nullable Episode episode) {
        OptionalLong wrongTick = evidence == null ? OptionalLong.empty() : evidence.tick();
        Optional<Consumer<Appendable>> waveform =
                Optional.ofNullable(episode).map(Episode::bench).map(bench -> out -> bench.writeVcd(out, wrongTick));
        return new CheckResult(
                name, rule, verdict, detail, Optional.ofNullable(evidence), Optional.ofNullable(hint), waveform);
    }
}
