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
import treeid.diagnostics.audit.Measurement;
import treeid.phy.Coin;
import treeid.serial.check.CheckResult.Verdict;
import treeid.support.Interval;
import treeid.support.Numbers;
import treeid.support.Words;

/** An audit for people. */
final class AuditText {
    private static final int MOST_RESETS = 20;
    private static final int MOST_ROUNDS = 8;

    private final AuditReport report;
    private final Terminal terminal;

    AuditText(AuditReport report, Terminal terminal) {
        this.report = report;
        this.terminal = terminal;
    }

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
        for (int i = 0; i < Math.min(MOST_ROUNDS, reset.waits().size()); i++) {
            AuditedReset.Round round = reset.waits().get(i);
            terminal.line("  round " + (i + 1) + ": " + thrown(End.NEAR, round) + ", " + thrown(End.FAR, round));
        }
        if (reset.rounds() > MOST_ROUNDS)
            terminal.line("  ... and " + Words.count(reset.rounds() - MOST_ROUNDS, "more round"));
    }

    private String thrown(End end, AuditedReset.Round round) {
        if (round.waitPs(end).isEmpty()) return Words.word(end) + " not seen whole";
        long ps = round.waitPs(end).getAsLong();
        return Words.word(end) + " " + report.measurement(end).coin(ps).word() + " (" + Durations.length(ps) + ")";
    }

    private void measurements() {
        new Table<End>()
                .text("end", Words::word)
                .text("edition", end -> edition(report.measurement(end)))
                .number("throws", end -> Long.toString(report.measurement(end).throwCount()))
                .text(
                        "p_fast (95%)",
                        end -> report.measurement(end)
                                .fastChance()
                                .map(AuditText::chance)
                                .orElse("-"))
                .text("fast wait", end -> waitOf(end, Coin.FAST))
                .text("slow wait", end -> waitOf(end, Coin.SLOW))
                .print(List.of(End.values()), terminal);
    }

    private static String edition(Measurement end) {
        return end.edition().label()
                + (end.editionGiven() ? "" : end.waits().isEmpty() ? ", assumed" : ", by its waits");
    }

    private static String chance(Interval chance) {
        return Numbers.fixed(chance.value(), 3) + " (" + Numbers.fixed(chance.low(), 3) + " to "
                + Numbers.fixed(chance.high(), 3) + ")";
    }

    private String waitOf(End end, Coin coin) {
        return report.measurement(end)
                .waitOf(coin)
                .map(wait -> {
                    String mean = Durations.length(wait.meanPs());
                    String range = Durations.range(wait.lowPs(), wait.highPs());
                    return range.equals(mean) ? mean : mean + " (" + range + ")";
                })
                .orElse("-");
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
                terminal.line(
                        " ".repeat(28) + "the rule is " + check.certainty().meaning());
            }
        }
        skipped.forEach((why, names) ->
                terminal.line("skipped  " + Text.padded(String.join(", ", names) + " ", 19) + "(" + why + ")"));
        long failed = report.count(Verdict.FAILED);
        terminal.line("");
        terminal.line(
                failed == 0 ? Style.GOOD : Style.BAD,
                report.count(Verdict.PASSED) + " passed, " + failed + " failed, " + report.count(Verdict.SKIPPED)
                        + " skipped.");
    }
}
