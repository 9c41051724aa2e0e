package treeid.cli;

import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import treeid.cli.analyze.AnalyzeCommand;
import treeid.cli.audit.AuditCommand;
import treeid.cli.decode.DecodeCommand;
import treeid.cli.lab.ElectCommand;
import treeid.cli.lab.VerifyCommand;
import treeid.cli.rig.RigCommand;
import treeid.cli.run.RunCommand;
import treeid.cli.shell.Command;
import treeid.cli.shell.ExitStatus;
import treeid.cli.shell.Help;
import treeid.cli.shell.OutputFault;
import treeid.cli.shell.Outputs;
import treeid.cli.shell.Style;
import treeid.cli.shell.Terminal;
import treeid.cli.shell.Text;
import treeid.cli.sweep.SweepCommand;
import treeid.lab.UnsuitableException;
import treeid.support.InputException;
import treeid.support.SettingNames;
import treeid.support.UserCode;
import treeid.support.Words;

/** Picks the command, runs it, and turns whatever goes wrong into a message and an exit status. */
public final class Main {
    /** A command is named here and loaded only when chosen. */
    private enum Entry {
        RUN("bring one bus up, and tell what happened"),
        SWEEP("run many trials over a range of settings"),
        ANALYZE("find the exact worst case of root contention"),
        DECODE("draw and diagnose a real bus from its self-ID log"),
        ELECT("run and compare the classic leader elections"),
        VERIFY("check an election over every schedule and draw"),
        RIG("list, check, serve or replay boards on serial lines"),
        AUDIT("judge and measure real chips by a capture of their cable");

        private final String summary;

        Entry(String summary) {
            this.summary = summary;
        }

        Command load() {
            return switch (this) {
                case RUN -> new RunCommand();
                case SWEEP -> new SweepCommand();
                case ANALYZE -> new AnalyzeCommand();
                case DECODE -> new DecodeCommand();
                case ELECT -> new ElectCommand();
                case VERIFY -> new VerifyCommand();
                case RIG -> new RigCommand();
                case AUDIT -> new AuditCommand();
            };
        }
    }

    static {
        SettingNames.spellWith(name -> "--" + name.replace('_', '-'));
    }

    private Main() {}

    public static void main(String[] args) {
        Terminal terminal = Terminal.ofProcess();
        // Commands write through the terminal, so only users' own code prints here, and it must not break the data.
        System.setOut(System.err);
        Thread onSignal = new Thread(() -> explainEarlyExit(terminal));
        Runtime.getRuntime().addShutdownHook(onSignal);
        int status = run(List.of(args), terminal);
        try {
            Runtime.getRuntime().removeShutdownHook(onSignal);
        } catch (IllegalStateException interrupted) {
            return; // Java is already exiting, with the signal's status.
        }
        // A cluster that runs this method takes any exit call for a failure.
        if (status != 0) System.exit(status);
    }

    /** Java is ending in mid-command. A user's own exit status would pass for the command's answer, so it is replaced. */
    private static void explainEarlyExit(Terminal terminal) {
        Optional<String> place = UserCode.exitCall();
        terminal.complain(place.map(at -> at + ": it called System.exit, so there is no result")
                .orElse("interrupted"));
        Outputs.removeDrafts();
        if (place.isPresent()) Runtime.getRuntime().halt(ExitStatus.BAD_INPUT.code());
    }

    static int run(List<String> args, Terminal terminal) {
        try {
            try {
                return dispatch(args, terminal).code();
            } finally {
                terminal.flush();
            }
        } catch (Throwable e) {
            // Whatever escaped would exit 1, which means that the answer is no.
            if (args.contains("--debug")) terminal.stackTrace(e);
            return explain(UserCode.blame(e).<Throwable>map(blamed -> blamed).orElse(e), terminal)
                    .code();
        }
    }

    private static ExitStatus explain(Throwable fault, Terminal terminal) {
        if (fault instanceof InputException || fault instanceof UnsuitableException) {
            terminal.error(String.valueOf(fault.getMessage()));
            return ExitStatus.BAD_INPUT;
        }
        if (fault instanceof OutOfMemoryError) {
            terminal.error("out of memory; give Java more, as in TREEID_JAVA_OPTS=-Xmx8g, or ask for less");
            return ExitStatus.UNDECIDED;
        }
        if (fault instanceof CancellationException) {
            terminal.error("interrupted");
        } else if (!(fault instanceof UncheckedIOException io)) {
            terminal.error("internal error: " + fault + "; --debug shows where");
        } else if (!(fault instanceof OutputFault output && output.readerLeft())) {
            terminal.error(
                    String.valueOf(io.getCause() == null ? io : io.getCause().getMessage()));
        }
        return ExitStatus.FAULT;
    }

    private static ExitStatus dispatch(List<String> args, Terminal terminal) {
        String first = args.isEmpty() ? "--help" : args.get(0);
        if (first.equals("help") && args.size() > 1) return dispatch(List.of(args.get(1), "--help"), terminal);
        if (List.of("--help", "-h", "help").contains(first)) return overview(terminal);
        if (first.equals("--version")) return Help.version(terminal);
        List<String> names = new ArrayList<>();
        for (Entry entry : Entry.values()) {
            if (Words.word(entry).equals(first)) return entry.load().execute(args.subList(1, args.size()), terminal);
            names.add(Words.word(entry));
        }
        String hint = Words.suggestion(first, first.startsWith("-") ? List.of("--help", "--version") : names);
        throw new InputException(InputException.quote(first) + " is not a command"
                + (hint.isEmpty() ? "; start with one of " + String.join(", ", names) : hint));
    }

    private static ExitStatus overview(Terminal terminal) {
        terminal.line("treeid: an emulator of IEEE 1394 (FireWire) tree identify and root contention");
        terminal.paragraph(Style.PLAIN, "Usage: treeid COMMAND ...");
        terminal.line("");
        for (Entry entry : Entry.values()) terminal.line("  " + Text.padded(Words.word(entry), 10) + entry.summary);
        terminal.paragraph(Style.PLAIN, "Examples:");
        terminal.line("  treeid run examples/studio.dot");
        terminal.line("  treeid sweep pair --p-fast 0.1:0.9:0.05 --trials 1e5");
        terminal.line("");
        terminal.line("treeid COMMAND --help lists a command's options; treeid --version prints the version.");
        return ExitStatus.SUCCESS;
    }
}
