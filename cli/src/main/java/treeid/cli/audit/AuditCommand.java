package treeid.cli.audit;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import treeid.cli.bus.BusOptions;
import treeid.cli.shell.Arguments;
import treeid.cli.shell.Command;
import treeid.cli.shell.Exit;
import treeid.cli.shell.Flag;
import treeid.cli.shell.Help;
import treeid.cli.shell.Terminal;
import treeid.phy.Edition;
import treeid.phy.InputException;
import treeid.phy.Length;
import treeid.phy.Time;
import treeid.phy.internal.FileNames;
import treeid.phy.internal.TextInput;
import treeid.serial.check.CheckResult.Verdict;
import treeid.serial.internal.audit.AuditReport;
import treeid.serial.internal.audit.AuditSettings;
import treeid.serial.internal.audit.End;
import treeid.serial.internal.audit.Signal;

/** {@code treeid audit}: judges two real chips by a recording of the cable between them. */
public final class AuditCommand implements Command {
    private static final Flag TPA = Flag.of("tpa", "SIGNAL", "the near end's TPA, which it drives");
    private static final Flag TPB = Flag.of("tpb", "SIGNAL", "the near end's TPB, which the far end drives");
    private static final Flag THRESHOLD =
            Flag.of("threshold", "VOLTS", "a pair is 1 above it, 0 below its negative, and else Z (128mV)");
    private static final Flag SAMPLE_PERIOD =
            Flag.of("sample-period", "TIME", "how far a measured time can be wrong (from the file)");
    private static final Flag GLITCH =
            Flag.of("glitch", "TIME", "ignore a level that is shorter, or a single sample (15ns)");
    private static final Flag EDITION =
            Flag.of("edition", "1394a|1995", "of both ends, or NEAR,FAR (for each, the one that its waits fit)");
    private static final Flag CABLE =
            Flag.of("cable", "LENGTH", "its delay is added to the time allowed for an answer (4.5m)");

    @Override
    public Help help() {
        return new Help(
                "audit CAPTURE --tpa SIGNAL --tpb SIGNAL",
                """
                Judges both ends of one cable by a logic analyser's or an oscilloscope's capture, and measures
                their waits and coins. CAPTURE is a VCD or CSV file, or - for standard input. A SIGNAL is one
                channel of 0, 1 and z, one channel of volts, or two comparator channels as IS_ONE,IS_ZERO.""",
                List.of(
                        new Help.Group("The capture", List.of(TPA, TPB, THRESHOLD, SAMPLE_PERIOD, GLITCH)),
                        new Help.Group("The bus", List.of(EDITION, CABLE)),
                        new Help.Group("Output", List.of(Flag.JSON))),
                List.of("audit scope.csv --tpa CH1 --tpb CH2", "audit analyser.vcd --tpa D0,D1 --tpb D2,D3 --json"));
    }

    @Override
    public Exit run(Arguments arguments, Terminal terminal) {
        String name = arguments.operand("CAPTURE");
        AuditSettings settings = new AuditSettings(
                signal(arguments, TPA),
                signal(arguments, TPB),
                arguments.get(THRESHOLD, AuditSettings::parseVolts).orElse(AuditSettings.THRESHOLD_VOLTS),
                arguments.get(EDITION, AuditCommand::editions).orElse(Map.of()),
                arguments.get(CABLE, Length::parse).orElse(Length.STANDARD),
                arguments.get(SAMPLE_PERIOD, Time::parse),
                arguments.get(GLITCH, Time::parse).orElse(AuditSettings.GLITCH));
        String source = name.equals("-") ? "stdin" : name;
        try (TextInput input = TextInput.open(name, terminal.in());
                AuditReport report = AuditReport.of(source, input.utf8(), settings)) {
            report.warnings().forEach(terminal::warn);
            if (arguments.has(Flag.JSON)) terminal.json(AuditJson.of(source, report));
            else new AuditText(report, terminal).print(source);
            if (report.count(Verdict.FAILED) > 0) return Exit.NO;
            return report.count(Verdict.PASSED) > 0 ? Exit.SUCCESS : Exit.UNDECIDED;
        } catch (IOException e) {
            throw FileNames.unreadable(name, e);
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
