package treeid.cli.audit;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.IOUtils;
import treeid.cli.bus.BusOptions;
import treeid.cli.shell.Arguments;
import treeid.cli.shell.Command;
import treeid.cli.shell.ExitStatus;
import treeid.cli.shell.Flag;
import treeid.cli.shell.Help;
import treeid.cli.shell.Terminal;
import treeid.diagnostics.audit.AuditReport;
import treeid.diagnostics.audit.AuditSettings;
import treeid.diagnostics.audit.End;
import treeid.diagnostics.audit.Signal;
import treeid.diagnostics.waveform.Waveform;
import treeid.phy.Edition;
import treeid.phy.Length;
import treeid.phy.Time;
import treeid.serial.check.CheckResult.Verdict;
import treeid.support.FileNames;
import treeid.support.InputException;
import treeid.support.TextInput;
import treeid.support.Words;

/** {@code treeid audit}: judges two real chips by a recording of the cable between them. */
public final class AuditCommand implements Command {
    private static final Flag TPA = Flag.of("tpa", "SIGNAL", "the near end's TPA, which it drives");
    private static final Flag TPB = Flag.of("tpb", "SIGNAL", "the near end's TPB, which the far end drives");
    private static final Flag THRESHOLD =
            Flag.of("threshold", "VOLTS", "a pair is 1 above it, 0 below its negative, and else Z (from the swing)");
    private static final Flag SAMPLE_PERIOD =
            Flag.of("sample-period", "TIME", "the time between samples (from the file)");
    private static final Flag GLITCH =
            Flag.of("glitch", "TIME", "ignore a level that is shorter, or a single sample (15ns)");
    private static final Flag EDITION =
            Flag.of("edition", "1394a|1995", "of both ends, or NEAR,FAR (for each, the one that its waits fit)");
    private static final Flag CABLE =
            Flag.of("cable", "LENGTH", "its delay is added to the time allowed for an answer (4.5m)");

    @Override
    public Help help() {
        String about = """
                Judges both ends of one cable by a logic analyser's or an oscilloscope's capture, and measures
                their waits and coins. CAPTURE is a VCD or CSV file, or - for standard input. A SIGNAL is a channel of volts or of
 0, 1 and z, the difference of two as A-B, or two comparator channels as IS_ONE,IS_ZERO.""";
        return new Help("audit CAPTURE... --tpa SIGNAL --tpb SIGNAL", about)
                .with("The capture", TPA, TPB, THRESHOLD, SAMPLE_PERIOD, GLITCH)
                .with("The bus", EDITION, CABLE)
                .with("Output", Flag.JSON)
                .examples(
                        "audit scope.csv --tpa CH1 --tpb CH2",
                        "audit ch1.csv ch2.csv --tpa ch1 --tpb ch2",
                        "audit analyser.vcd --tpa D0,D1 --tpb D2,D3 --json");
    }

    @Override
    public ExitStatus run(Arguments arguments, Terminal terminal) {
        List<String> names = arguments.operands("CAPTURE");
        AuditSettings settings = new AuditSettings(
                signal(arguments, TPA),
                signal(arguments, TPB),
                arguments.get(THRESHOLD, AuditSettings::parseVolts),
                arguments.get(EDITION, AuditCommand::editions).orElse(Map.of()),
                arguments.get(CABLE, Length::parse).orElse(Length.STANDARD),
                arguments.get(SAMPLE_PERIOD, Time::parse),
                arguments.get(GLITCH, Time::parse).orElse(AuditSettings.GLITCH));
        List<Waveform.Source> files = new ArrayList<>();
        try {
            for (String name : names) files.add(open(name, terminal));
            return audit(files, settings, arguments.has(Flag.JSON), terminal);
        } finally {
            files.forEach(file -> IOUtils.closeQuietly(file.text()));
        }
    }

    private static Waveform.Source open(String name, Terminal terminal) {
        try {
            return new Waveform.Source(name.equals("-") ? "stdin" : name, TextInput.open(name, terminal.in()));
        } catch (IOException e) {
            throw FileNames.unreadable(name, e);
        }
    }

    private static ExitStatus audit(
            List<Waveform.Source> files, AuditSettings settings, boolean json, Terminal terminal) {
        String source = Words.list(files.stream().map(Waveform.Source::name).toList());
        try (AuditReport report = AuditReport.of(files, settings)) {
            report.warnings().forEach(terminal::warn);
            if (json) terminal.json(AuditJson.of(source, report));
            else new AuditText(report, terminal).print(source);
            if (report.count(Verdict.FAILED) > 0) return ExitStatus.NO;
            return report.count(Verdict.PASSED) > 0 ? ExitStatus.SUCCESS : ExitStatus.UNDECIDED;
        }
    }

    private Signal signal(Arguments arguments, Flag flag) {
        return arguments
                .get(flag, Signal::parse)
                .orElseThrow(() -> new InputException("give " + flag + ", as in: treeid "
                        + help().examples().get(0) + "; a name that the file lacks gets the list of its channels"));
    }

    private static Map<End, Edition> editions(String text) {
        String[] words = text.split(",", 2);
        return Map.of(End.NEAR, BusOptions.edition(words[0]), End.FAR, BusOptions.edition(words[words.length - 1]));
    }
}
