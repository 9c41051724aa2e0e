package treeid.cli.rig;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import treeid.cli.shell.Fields;
import treeid.cli.shell.Flag;
import treeid.cli.shell.OutputFault;
import treeid.cli.shell.Outputs;
import treeid.cli.shell.Style;
import treeid.cli.shell.Terminal;
import treeid.cli.shell.Text;
import treeid.phy.Edition;
import treeid.phy.internal.Words;
import treeid.serial.Rig;
import treeid.serial.check.CheckResult;
import treeid.serial.check.CheckResult.Verdict;

/** Tells the checks' results as they come, and keeps a waveform of each failure. */
final class CheckReport {
    private final Terminal terminal;
    private final boolean forPeople;
    private final Outputs outputs;
    private final List<CheckResult> results = new ArrayList<>();
    private final Map<String, String> waveforms = new HashMap<>();
    private @Nullable Path folder;
    private @Nullable String rigName;

    CheckReport(Terminal terminal, boolean forPeople, Outputs outputs, @Nullable Path folder) {
        this.terminal = terminal;
        this.forPeople = forPeople;
        this.outputs = outputs;
        this.folder = folder;
    }

    void begin(Rig rig, String port, Edition edition, long seed) {
        rigName = rig.name();
        if (!forPeople) return;
        terminal.line(rig.name() + " on " + port + ": " + Words.count(rig.portCount(), "port") + ", edition "
                + edition.label() + ", seed " + seed);
        terminal.line("");
    }

    void add(CheckResult result) {
        results.add(result);
        boolean failed = result.verdict() == Verdict.FAILED;
        if (failed) keepWaveform(result);
        if (!forPeople) return;
        String head = Text.padded(failed ? "FAILED" : Words.word(result.verdict()), 9) + Text.padded(result.name(), 19);
        if (failed) {
            terminal.line(Style.BAD, head + result.rule());
            terminal.line(" ".repeat(head.length()) + result.detail());
            terminal.line(" ".repeat(head.length()) + "waveform: " + waveforms.get(result.name()));
        } else {
            terminal.line(head + result.detail());
        }
        terminal.flush();
    }

    private void keepWaveform(CheckResult result) {
        try {
            if (folder == null) folder = Files.createTempDirectory("treeid-check-");
        } catch (IOException e) {
            throw new OutputFault("a temporary folder", e);
        }
        String name = folder.resolve(result.name() + ".vcd").toString();
        outputs.open(Flag.of("vcd-dir", "DIR", ""), name).write(result::writeVcd);
        waveforms.put(result.name(), name);
    }

    List<CheckResult> results() {
        return results;
    }

    void end() {
        long failed = count(Verdict.FAILED);
        terminal.line("");
        terminal.line(
                failed == 0 ? Style.GOOD : Style.BAD,
                count(Verdict.PASSED) + " passed, " + failed + " failed, " + count(Verdict.SKIPPED) + " skipped.");
    }

    private long count(Verdict verdict) {
        return results.stream().filter(result -> result.verdict() == verdict).count();
    }

    Fields json(List<CheckResult> all, long seed, Optional<String> fault) {
        return Fields.document()
                .put("rig", rigName)
                .put("seed", seed)
                .put("fault", fault)
                .putEach(
                        "checks",
                        all,
                        result -> new Fields()
                                .put("name", result.name())
                                .put("status", Words.word(result.verdict()))
                                .put("detail", result.detail())
                                .put("rule", result.rule())
                                .put("vcd", waveforms.get(result.name())));
    }
}
