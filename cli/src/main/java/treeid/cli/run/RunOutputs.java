package treeid.cli.run;

import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import treeid.cli.shell.Arguments;
import treeid.cli.shell.ExitStatus;
import treeid.cli.shell.Flag;
import treeid.cli.shell.Help;
import treeid.cli.shell.OutputFault;
import treeid.cli.shell.OutputFile;
import treeid.cli.shell.Outputs;
import treeid.cli.shell.Terminal;
import treeid.cli.viewer.RunSummary;
import treeid.cli.viewer.Viewer;
import treeid.phy.Time;
import treeid.phy.bus.Bus;
import treeid.phy.dot.DotWriter;
import treeid.phy.trace.VcdWriter;
import treeid.support.Lists;
import treeid.tree.BringUp;
import treeid.tree.BringUpResult;

/** The ways in which a run is shown. Its files are opened at once, so that a bad path costs nothing. */
public final class RunOutputs {
    private static final Flag TRACE = Flag.toggle("trace", "tell the run event by event");
    private static final Flag VCD = Flag.of("vcd", "F", "write the waveforms, for GTKWave or Surfer");
    private static final Flag DOT = Flag.of("dot", "F", "write the elected tree for Graphviz; it reads back as a bus");
    static final Flag SELF_IDS =
            Flag.of("self-ids", "F", "write each self-ID quadlet with its inverse, as a controller receives them");
    private static final Flag HTML = Flag.of("html", "F", "write one page that plays the run, and works offline");
    private static final Flag TIMESCALE =
            Flag.of("vcd-timescale", "TIME", "for sigrok: a unit such as 1ns in place of 1fs, and unique names");
    private static final Flag PACE = Flag.of("pace", "TIME", "pause this long at each change, for people who watch");
    public static final Help.Group OPTIONS =
            new Help.Group("Output", TRACE, VCD, TIMESCALE, DOT, HTML, SELF_IDS, PACE, Flag.JSON);

    /** For a run that is known to end at S0. */
    public static final Help.Group OPTIONS_WITHOUT_SELF_IDS = OPTIONS.only(name -> !name.equals(SELF_IDS.name()));

    private final Arguments arguments;
    private final Terminal terminal;
    private final String label;
    private final List<String> warnings;
    private final Optional<Time> pace;
    private final Optional<Time> timescale;
    private final Optional<OutputFile> vcd;
    private final Optional<OutputFile> dot;
    private final Optional<OutputFile> html;
    private final Optional<OutputFile> selfIds;

    /** The warnings are those that have been printed already. */
    public RunOutputs(Arguments arguments, Terminal terminal, Outputs outputs, String label, List<String> warnings) {
        this.label = label;
        this.warnings = new ArrayList<>(warnings);
        this.arguments = arguments;
        this.terminal = terminal;
        pace = arguments.get(PACE, Time::parse);
        arguments.refuseWithout(TIMESCALE, VCD);
        timescale = arguments.get(TIMESCALE, text -> VcdWriter.checkTimescale(Time.parse(text)));
        vcd = outputs.open(VCD);
        dot = outputs.open(DOT);
        html = outputs.open(HTML);
        selfIds = outputs.open(SELF_IDS);
    }

    void warn(String warning) {
        warnings.add(warning);
        terminal.warn(warning);
    }

    /** Adds its listeners to the run, has it made, and shows the result. */
    public ExitStatus show(BringUp run, Supplier<BringUpResult> make) {
        Bus bus = run.bus();
        if (arguments.has(TRACE)) run.listen(new TraceLog(bus, terminal));
        Optional<VcdWriter> waveform = vcd.map(file -> timescale
                .map(unit -> new VcdWriter(bus, unit, file.writer()))
                .orElseGet(() -> new VcdWriter(bus, file.writer())));
        waveform.ifPresent(run::listen);
        Optional<Viewer> viewer = html.map(file -> new Viewer(bus));
        viewer.ifPresent(run::listen);
        pace.ifPresent(time -> run.listen((before, after) -> pause(time)));

        BringUpResult result;
        try {
            result = make.get();
        } catch (UncheckedIOException e) {
            // What led up to a rig's fault is what its owner needs to see.
            if (!(e instanceof OutputFault)) vcd.ifPresent(file -> file.keepPartial(terminal));
            throw e;
        }
        RunReport report = new RunReport(label, run, result);
        ElectionReport last = new ElectionReport(result, result.election());
        waveform.ifPresent(writer -> writer.finish(result.end()));
        vcd.ifPresent(OutputFile::commit);
        dot.ifPresent(file -> file.write(
                out -> DotWriter.write(bus, node -> result.parent(node).orElse(-1), out)));
        html.ifPresent(file -> {
            RunSummary summary = report.summary(Lists.concat(warnings, result.warnings()));
            file.write(out -> viewer.orElseThrow().write(summary, result.end(), out));
        });
        selfIds.filter(file -> !last.quadlets().isEmpty())
                .ifPresent(file -> file.write(out -> {
                    for (int quadlet : last.quadlets())
                        out.append(HexFormat.of().toHexDigits(quadlet) + " "
                                + HexFormat.of().toHexDigits(~quadlet) + "\n");
                }));

        if (arguments.has(TRACE)) terminal.line("");
        terminal.flush();
        result.warnings().forEach(this::warn);
        if (selfIds.isPresent() && last.quadlets().isEmpty())
            warn(selfIds.get().name() + " is not written, since the run did not get through self-ID");
        if (arguments.has(Flag.JSON)) terminal.json(report.json(warnings));
        else report.tell(terminal::line);
        boolean rigBrokeRule = result.election().nodes().stream()
                .anyMatch(node -> node.brokenRule().isPresent());
        return result.settled() && !rigBrokeRule ? ExitStatus.SUCCESS : ExitStatus.NO;
    }

    private void pause(Time time) {
        terminal.flush();
        try {
            TimeUnit.NANOSECONDS.sleep((long) time.nanos());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
    }
}
