package treeid.cli.rig;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import treeid.cli.shell.Fields;
import treeid.serial.check.CheckResult;
import treeid.serial.check.ConformanceReport;
import treeid.support.Words;

/** What {@code rig check --json} prints. */
final class CheckJson {
    private CheckJson() {}

    static Fields of(
            ConformanceReport report, @Nullable String rig, long seed, Optional<String> fault, Waveforms waveforms) {
        return Fields.document()
                .put("rig", rig)
                .put("seed", seed)
                .put("fault", fault)
                .putEach("checks", report.results(), result -> check(result, waveforms))
                .put("coverage", coverage(report));
    }

    private static Fields check(CheckResult result, Waveforms waveforms) {
        Optional<CheckResult.Evidence> evidence = result.evidence();
        return new Fields()
                .put("name", result.name())
                .put("status", Words.word(result.verdict()))
                .put("detail", result.detail())
                .put("rule", result.rule())
                .put("vcd", waveforms.of(result))
                .put("certainty", evidence.map(CheckResult.Evidence::certainty))
                .put("tick", evidence.map(CheckResult.Evidence::tick))
                .put("port", evidence.map(CheckResult.Evidence::port))
                .put("episode", evidence.flatMap(CheckResult.Evidence::episode))
                .put("hint", result.hint());
    }

    private static Fields coverage(ConformanceReport report) {
        return new Fields()
                .put("episodes", report.episodes())
                .put("covered", report.coveredCount())
                .put("total", report.caseCount())
                .putEach("cases", report.cases(), CheckJson::fields)
                .put("out_of_scope", report.outOfScope());
    }

    private static Fields fields(ConformanceReport.Case one) {
        Fields fields = new Fields().put("check", one.check()).put("name", one.name());
        fields.put("covered", one.covered()).put("ports_covered", one.portsCovered());
        return fields.put("ports_missed", one.portsMissed());
    }
}
