package treeid.cli.audit;

import java.math.BigDecimal;
import java.util.Map;
import java.util.Optional;
import java.util.stream.StreamSupport;
import treeid.cli.shell.Fields;
import treeid.diagnostics.audit.AuditCheck;
import treeid.diagnostics.audit.AuditReport;
import treeid.diagnostics.audit.AuditedReset;
import treeid.diagnostics.audit.AuditedReset.Kind;
import treeid.diagnostics.audit.End;
import treeid.diagnostics.audit.Findings;
import treeid.phy.Coin;
import treeid.support.Interval;
import treeid.support.Words;

/** An audit for scripts. */
final class AuditJson {
    private AuditJson() {}

    static Fields of(String source, AuditReport report) {
        Iterable<Fields> resets = () -> StreamSupport.stream(report.resets().spliterator(), false)
                .map(reset -> reset(reset, report))
                .iterator();
        return Fields.document()
                .put("capture", source)
                .put("sample_period_ns", nanos(report.samplePeriodPs()))
                .put("resets", resets)
                .putEach("checks", report.checks(), AuditJson::check)
                .put("near", end(report.findings(End.NEAR)))
                .put("far", end(report.findings(End.FAR)))
                .put("warnings", report.warnings());
    }

    private static Fields reset(AuditedReset reset, AuditReport report) {
        boolean seen = reset.kind() != Kind.UNSEEN;
        return new Fields()
                .put("start_ns", seen ? nanos(reset.startPs()) : null)
                .put("length_ns", seen ? nanos(reset.lengthPs()) : null)
                .put("kind", Words.word(reset.kind()))
                .put("rounds", report.tooCoarse() ? null : reset.rounds())
                .put("root", reset.parent().map(Words::word))
                .putEach("waits", reset.waitsPs(), round -> round(round, report));
    }

    private static Fields round(Map<End, Long> waitsPs, AuditReport report) {
        Fields fields = new Fields();
        for (End end : End.values()) {
            Optional<Long> ps = Optional.ofNullable(waitsPs.get(end));
            fields.put(
                    Words.word(end) + "_coin",
                    ps.map(report.findings(end)::coin).map(Coin::word));
            fields.put(Words.word(end) + "_ns", ps.map(AuditJson::nanos));
        }
        return fields;
    }

    private static Fields check(AuditCheck check) {
        Fields fields = new Fields()
                .put("name", check.name())
                .put("status", Words.word(check.verdict()))
                .put("detail", check.detail())
                .put("rule", check.rule())
                .put("vcd", null)
                .put("certainty", check.certainty());
        for (End end : End.values())
            fields.put(
                    Words.word(end), Optional.ofNullable(check.ends().get(end)).map(Words::word));
        return fields;
    }

    private static Fields end(Findings end) {
        Fields fields = new Fields()
                .put("edition", end.edition().label())
                .put("throws", end.throwCount())
                .put("p_fast", end.fastChance().map(Interval::value))
                .put("p_fast_low", end.fastChance().map(Interval::low))
                .put("p_fast_high", end.fastChance().map(Interval::high));
        for (Coin coin : Coin.values()) {
            Optional<Findings.Waits> wait = end.waits(coin);
            fields.put(coin.word() + "_ns", wait.map(one -> nanos(one.meanPs())))
                    .put(coin.word() + "_low_ns", wait.map(one -> nanos(one.lowPs())))
                    .put(coin.word() + "_high_ns", wait.map(one -> nanos(one.highPs())));
        }
        return fields;
    }

    private static BigDecimal nanos(long ps) {
        return BigDecimal.valueOf(ps, 3);
    }
}
