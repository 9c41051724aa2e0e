package treeid.cli.run;

import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import treeid.cli.shell.Arguments;
import treeid.cli.shell.Exit;
import treeid.cli.shell.Flag;
import treeid.cli.shell.Help;
import treeid.cli.shell.OutputFile;
import treeid.cli.shell.Outputs;
import treeid.cli.shell.Terminal;
import treeid.cli.viewer.Viewer;
import treeid.phy.Time;
import treeid.phy.bus.Bus;
import treeid.phy.dot.DotWriter;
import treeid.phy.engine.Engine;
import treeid.phy.engine.PhyFactory;
import treeid.tree.Goal;
import treeid.tree.Outcome;

/** The ways in which a run is shown. Its files are opened at once, so that a bad path costs nothing. */
final class RunOutputs {
    private static final Flag TRACE = Flag.toggle("trace", "tell the run event by event");
    private static final Flag VCD = Flag.of("vcd", "F", "write the waveforms, for GTKWave or Surfer");
    private static final Flag DOT = Flag.of("dot", "F", "write the elected tree for Graphviz; it reads back as a bus");
    private static final Flag SELF_IDS =
            Flag.of("self-ids", "F", "write each self-ID quadlet with its inverse, as a controller receives them");
    private static final Flag HTML = Flag.of("html", "F", "write one page that plays the run, and works offline");
    private static final Flag PACE = Flag.of("pace", "TIME", "pause this long at each change, for people who watch");
    static final Help.Group OPTIONS =
            new Help.Group("Output", List.of(TRACE, VCD, DOT, HTML, SELF_IDS, PACE, Flag.JSON));

    private final Arguments arguments;
    private final Terminal terminal;
    private final Optional<Time> pace;
    private final Optional<OutputFile> vcd;
    private final Optional<OutputFile> dot;
    private final Optional<OutputFile> html;
    private final Optional<OutputFile> selfIds;

    RunOutputs(Arguments arguments, Terminal terminal, Outputs outputs) {
        this.arguments = arguments;
        this.terminal = terminal;
        pace = arguments.get(PACE, Time::parse);
        vcd = outputs.open(VCD);
        dot = outputs.open(DOT);
        html = outputs.open(HTML);
        selfIds = outputs.open(SELF_IDS);
    }

    /** Of a bus without rigs. */
    Exit show(Experiment experiment) {
        Goal goal = experiment.goal();
        boolean tooLarge = experiment.bus().size() > Experiment.MOST_IDENTIFIED;
        return show(
                experiment,
                experiment.standardPhys(goal),
                goal,
                tooLarge
                        ? List.of("self-ID is left out on a bus of more than " + Experiment.MOST_IDENTIFIED + " nodes")
                        : List.of());
    }

    /** With rigs, a run ends at S0. */
    Exit show(Experiment experiment, PhyFactory phys, List<String> phyWarnings) {
        return show(experiment, phys, Goal.TREE_IDENTIFY, phyWarnings);
    }

    private Exit show(Experiment experiment, PhyFactory phys, Goal goal, List<String> phyWarnings) {
        Bus bus = experiment.bus();
        Engine engine = Engine.create(bus, phys);
        Rounds rounds = new Rounds(bus);
        engine.listen(rounds);
        if (arguments.has(TRACE)) engine.listen(new TraceLog(bus, terminal));
        Optional<Waveform> waveform = vcd.map(file -> new Waveform(bus, file));
        waveform.ifPresent(engine::listen);
        Optional<Viewer> viewer = html.map(file -> new Viewer(bus));
        viewer.ifPresent(engine::listen);
        pace.ifPresent(time -> engine.listen((before, after) -> pause(time)));

        RunReport report;
        try {
            report = experiment.run(engine, goal);
        } catch (UncheckedIOException e) {
            // What led up to a rig's fault is what its owner needs to see.
            waveform.filter(Waveform::intact).ifPresent(file -> file.finish(engine.now()));
            throw e;
        }
        waveform.ifPresent(file -> file.finish(engine.now()));
        dot.ifPresent(file -> {
            int[] parents = report.parents();
            file.write(out -> DotWriter.write(bus, node -> parents[node], out));
        });
        html.ifPresent(file -> file.write(out ->
                viewer.orElseThrow().write(report.title(), report.chief().summary(List.of()), engine.now(), out)));
        List<Integer> quadlets = report.chief().quadlets();
        selfIds.ifPresent(file -> file.write(out -> {
            for (int quadlet : quadlets)
                out.append(HexFormat.of().toHexDigits(quadlet) + " "
                        + HexFormat.of().toHexDigits(~quadlet) + "\n");
        }));

        List<String> warnings = new ArrayList<>(phyWarnings);
        warnings.addAll(report.warnings());
        if (selfIds.isPresent() && quadlets.isEmpty())
            warnings.add(selfIds.get().name() + " is empty, since the run did not get through self-ID");
        warnings.addAll(experiment.scripts().unthrown(engine));
        if (arguments.has(TRACE)) terminal.line("");
        terminal.flush();
        warnings.forEach(terminal::warn);
        warnings.addAll(0, experiment.source().warnings());

        if (arguments.has(Flag.JSON)) terminal.json(report.json(warnings));
        else report.print(rounds, terminal);
        return report.chief().election().outcome() == Outcome.ELECTED ? Exit.SUCCESS : Exit.NO;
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
