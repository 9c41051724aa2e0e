package treeid.cli.rig;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import treeid.cli.shell.Style;
import treeid.cli.shell.Terminal;
import treeid.cli.shell.Text;
import treeid.phy.Edition;
import treeid.phy.PortSets;
import treeid.serial.Rig;
import treeid.serial.check.CheckResult;
import treeid.serial.check.CheckResult.Verdict;
import treeid.serial.check.ConformanceReport;
import treeid.support.Words;

/**
 * What {@code rig check} tells people.
 *
 * @param replayCommand the words before an episode that replay it
 */
record CheckText(Terminal terminal, List<String> replayCommand) {
    private static final int VERDICT_WIDTH = 9;
    private static final int NAME_WIDTH = 19;
    private static final int MOST_MISSED_TOLD = 6;

    void begin(Rig rig, String port, Edition edition, long seed) {
        terminal.line(rig.name() + " on " + port + ": " + Words.count(rig.portCount(), "port") + ", edition "
                + edition.label() + ", seed " + seed + (rig.pinsOnly() ? ", pins only" : ""));
        terminal.line("");
        terminal.flush();
    }

    /** The failures first. After a fault of the link, only what was finished. */
    void print(ConformanceReport report, Waveforms waveforms) {
        boolean cutShort = report.linkFault().isPresent();
        for (CheckResult result : report.results().stream()
                .sorted(Comparator.comparing(one -> one.verdict() != Verdict.FAILED))
                .toList()) {
            if (!cutShort || result.verdict() != Verdict.SKIPPED) print(result, waveforms);
        }
        if (cutShort) return;
        terminal.line("");
        int missed = report.caseCount() - report.coveredCount();
        if (report.caseCount() > 0) coverage(report);
        long passed = count(report, Verdict.PASSED);
        long failed = count(report, Verdict.FAILED);
        String sums = passed + " passed, " + failed + " failed, " + count(report, Verdict.SKIPPED) + " skipped.";
        if (missed > 0) sums += " " + Words.count(missed, "case") + (missed == 1 ? " was" : " were") + " not covered.";
        Style unlessFailed = missed > 0 || passed == 0 ? Style.CAUTION : Style.GOOD;
        terminal.line(failed > 0 ? Style.BAD : unlessFailed, sums);
    }

    private void print(CheckResult result, Waveforms waveforms) {
        boolean failed = result.verdict() == Verdict.FAILED;
        String head = Text.padded(failed ? "FAILED" : Words.word(result.verdict()), VERDICT_WIDTH)
                + Text.padded(result.name(), NAME_WIDTH);
        Consumer<String> more = text -> terminal.line(" ".repeat(head.length()) + text);
        if (failed) {
            terminal.line(Style.BAD, head + result.rule());
            more.accept(result.detail());
        } else {
            terminal.line(head + result.detail());
        }
        result.evidence().ifPresent(evidence -> {
            more.accept("how sure: " + evidence.certainty().explained());
            evidence.episode().ifPresent(episode -> {
                List<String> words = new ArrayList<>(replayCommand);
                words.add(waveforms.replayed(result, episode));
                more.accept("replay: " + Text.command(words));
                if (!evidence.repeats())
                    more.accept("the rig did not do it again in a replay, so the episode is not shrunk");
            });
        });
        waveforms.of(result).ifPresent(path -> more.accept("waveform: " + path));
        result.hint().ifPresent(hint -> more.accept("hint: " + hint));
    }

    private void coverage(ConformanceReport report) {
        terminal.line("Covered " + report.coveredCount() + " of " + Words.count(report.caseCount(), "case") + " in "
                + Words.count(report.episodes(), "episode") + "; --json lists them.");
        List<ConformanceReport.Case> missed =
                report.cases().stream().filter(one -> !one.covered()).toList();
        for (ConformanceReport.Case one : missed.subList(0, Math.min(missed.size(), MOST_MISSED_TOLD))) {
            int ports = one.portsMissed().stream().mapToInt(port -> 1 << port).sum();
            terminal.line("  not covered: " + one.name() + (ports == 0 ? "" : ", on " + PortSets.words(ports)) + " ("
                    + one.check() + ")");
        }
        if (missed.size() > MOST_MISSED_TOLD) terminal.line("  and " + (missed.size() - MOST_MISSED_TOLD) + " more");
        terminal.line("Not judged: " + String.join("; ", report.outOfScope()) + ".");
    }

    private static long count(ConformanceReport report, Verdict verdict) {
        return report.results().stream()
                .filter(result -> result.verdict() == verdict)
                .count();
    }
}
