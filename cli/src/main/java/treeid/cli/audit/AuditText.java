package treeid.cli.audit;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import treeid.cli.shell.Style;
import treeid.cli.shell.Table;
import treeid.cli.shell.Terminal;
import treeid.cli.shell.Text;
import treeid.diagnostics.audit.AuditCheck;
import treeid.diagnostics.audit.AuditReport;
import treeid.diagnostics.audit.AuditedReset;
import treeid.diagnostics.audit.Durations;
import treeid.diagnostics.audit.End;
import treeid.diagnostics.audit.Findings;
import treeid.phy.Coin;
import treeid.serial.check.CheckResult.Verdict;
import treeid.support.Interval;
import treeid.support.Numbers;
import treeid.support.Words;

/** An audit for people. */
record AuditText(AuditReport report, Terminal terminal) {
    private static final int MOST_RESETS = 20;
    private static final int MOST_ROUNDS = 8;

    void print(String source) {
        terminal.line(source + ": " + Words.count(report.resetCount(), "reset") + "; times are good to "
                + Durations.length(report.samplePeriodPs()));
        terminal.line("");
        Iterator<AuditedReset> resets = report.resets().iterator();
        for (int shown = 0; shown < MOST_RESETS && resets.hasNext(); shown++) reset(resets.next());
        if (resets.hasNext())
            terminal.line(
                    "... and " + Words.count(report.resetCount() - MOST_RESETS, "more reset") + "; --json lists all");
        if (report.resetCount() > 0) terminal.line("");
        if (report.count(Verdict.PASSED) + report.count(Verdict.FAILED) == 0) {
            terminal.line(Style.CAUTION, "Nothing could be judged.");
            return;
        }
        measurements();
        terminal.line("");
        checks();
    }

    private void reset(AuditedReset reset) {
        String length = Durations.length(reset.lengthPs());
        String head = Durations.moment(reset.startPs()) + ": "
                + switch (reset.kind()) {
                    case SHORT, LONG, DOUBLED -> "a " + Words.word(reset.kind()) + " reset of " + length;
                    case OVERLAPPING -> "overlapping resets of " + length;
                    case ILLEGAL -> "a reset of " + length + ", which is no legal length";
                    case CUT_OFF, UNSEEN -> "a reset, of which " + length + " are in the capture";
                };
        String outcome = reset.parent()
                .map(end -> Words.word(end) + (reset.rounds() > 0 ? " is root" : " is parent"))
                .orElse("no parent is seen");
        terminal.line((reset.kind() == AuditedReset.Kind.UNSEEN ? "The capture begins in mid-election" : head)
                + (report.tooCoarse() ? "" : "; " + outcome));
        for (int i = 0; i < Math.min(MOST_ROUNDS, reset.waitsPs().size()); i++) {
            Map<End, Long> round = reset.waitsPs().get(i);
            terminal.line("  round " + (i + 1) + ": " + thrown(End.NEAR, round) + ", " + thrown(End.FAR, round));
        }
        if (reset.rounds() > MOST_ROUNDS)
            terminal.line("  ... and " + Words.count(reset.rounds() - MOST_ROUNDS, "more round"));
    }

    private String thrown(End end, Map<End, Long> waitsPs) {
        Long ps = waitsPs.get(end);
        if (ps == null) return Words.word(end) + " not seen whole";
        return Words.word(end) + " " + report.findings(end).coin(ps).word() + " (" + Durations.length(ps) + ")";
    }

    private void measurements() {
        new Table<End>()
                .text("end", Words::word)
                .text("edition", end -> edition(report.findings(end)))
                .number("throws", end -> Long.toString(report.findings(end).throwCount()))
                .text("p_fast (95%)", end -> chance(report.findings(end)))
                .text("fast wait", end -> waitOf(end, Coin.FAST))
                .text("slow wait", end -> waitOf(end, Coin.SLOW))
                .print(List.of(End.values()), terminal);
    }

    private static String edition(Findings end) {
        if (end.editionGiven()) return end.edition().label();
        boolean waited =
                end.waits(Coin.FAST).isPresent() || end.waits(Coin.SLOW).isPresent();
        return end.edition().label() + (waited ? ", by its waits" : ", assumed");
    }

    private static String chance(Findings end) {
        Interval chance = end.fastChance().orElse(null);
        if (chance == null) return "-";
        return Numbers.fixed(chance.value(), 3) + " (" + Numbers.fixed(chance.low(), 3) + " to "
                + Numbers.fixed(chance.high(), 3) + ")";
    }

    private String waitOf(End end, Coin coin) {
        Findings.Waits waits = report.findings(end).waits(coin).orElse(null);
        if (waits == null) return "-";
        String mean = Durations.length(waits.meanPs());
        String range = Durations.range(waits.lowPs(), waits.highPs());
        return range.equals(mean) ? mean : mean + " (" + range + ")";
    }

    /** Checks that are skipped for the same reason share a line. */
    private void checks() {
        Map<String, List<String>> skipped = new LinkedHashMap<>();
        for (AuditCheck check : report.checks()) {
            String name = Text.padded(check.name(), 19);
            if (check.verdict() == Verdict.SKIPPED) {
                skipped.computeIfAbsent(check.detail(), detail -> new ArrayList<>())
                        .add(check.name());
            } else if (check.verdict() == Verdict.PASSED) {
                terminal.line("passed   " + name + check.detail());
            } else {
                terminal.line(Style.BAD, "FAILED   " + name + check.rule());
                terminal.line(" ".repeat(28) + check.detail());
                terminal.line(" ".repeat(28) + "how sure: " + check.certainty().explained());
            }
        }
        skipped.forEach((why, names) ->
                terminal.line("skipped  " + Text.padded(String.join(", ", names) + " ", 19) + "(" + why + ")"));
        long failed = report.count(Verdict.FAILED);
        terminal.line("");
        String counts =
                report.count(Verdict.PASSED) + " passed, " + failed + " failed, " + report.count(Verdict.SKIPPED);
        terminal.line(failed == 0 ? Style.GOOD : Style.BAD, counts + " skipped.");
    }
}
