package treeid.cli.sweep;

import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import treeid.cli.bus.BusOptions;
import treeid.cli.bus.Links;
import treeid.cli.bus.Rigs;
import treeid.cli.grid.GridOptions;
import treeid.cli.shell.Arguments;
import treeid.cli.shell.Command;
import treeid.cli.shell.Csv;
import treeid.cli.shell.ExitStatus;
import treeid.cli.shell.Flag;
import treeid.cli.shell.Help;
import treeid.cli.shell.OutputFault;
import treeid.cli.shell.OutputFile;
import treeid.cli.shell.Outputs;
import treeid.cli.shell.Terminal;
import treeid.contention.sweep.PointResult;
import treeid.contention.sweep.Sweep;
import treeid.support.Lists;

/** {@code treeid sweep}: many trials at each point of a grid. */
public final class SweepCommand implements Command {
    private static final Flag OUT = Flag.of("out", "F.csv", "write a row for each point");
    private static final Flag TRIALS_OUT = Flag.of("trials-out", "F.csv", "write a row for each trial");
    private static final Flag ROOTS_OUT =
            Flag.of("roots-out", "F.csv", "write a row for each point and node, with its share of the roots");
    private static final Flag OPTIMA_OUT =
            Flag.of("optima-out", "F.csv", "with --optimize, write a row for each bus and setting");

    private static final List<Flag> TABLES = List.of(OUT, ROOTS_OUT, TRIALS_OUT, OPTIMA_OUT);

    @Override
    public Help help() {
        String about = "Runs many elections at each point of a grid of settings, and gives means with 95% intervals.\n"
                + BusOptions.FORMS;
        return new Help("sweep BUS...", about)
                .with(GridOptions.AXES)
                .with(Sampling.OPTIONS)
                .with(new Help.Group("Output", Lists.concat(TABLES, SweepPictures.FLAGS, List.of(Flag.JSON))))
                .with(new Help.Group(Help.RIGS, Rigs.FLAGS))
                .with(GridOptions.FIXED)
                .examples(
                        "sweep pair --p-fast 0.1:0.9:0.05 --trials 1e5",
                        "sweep pair chain:3 tree:63 --optimize --out points.csv")
                .beginningWith("p-fast", "trials", "optimize", "deadline", "out", "plot", "report", "seed");
    }

    @Override
    public ExitStatus run(Arguments arguments, Terminal terminal) {
        arguments.refuseTogether(TRIALS_OUT, Sampling.CHECKPOINT, "a checkpoint holds sums, not single trials");
        arguments.refuseWithout(OPTIMA_OUT, Sampling.OPTIMIZE);
        Sampling sampling = new Sampling(arguments, terminal);
        GridOptions asked = sampling.asked;
        Sweep.Builder builder = sampling.sweep().keepRows(arguments.has(TRIALS_OUT));
        Sweep sweep =
                builder.keepDistributions(arguments.has(SweepPictures.REPORT)).build();

        try (Outputs outputs = new Outputs(arguments, terminal, asked.files());
                Links links = new Links(arguments, terminal, outputs)) {
            Optional<OutputFile> out = outputs.open(OUT);
            Optional<OutputFile> rootsOut = outputs.open(ROOTS_OUT);
            Optional<OutputFile> optimaOut = outputs.open(OPTIMA_OUT);
            Optional<OutputFile> trialsOut = outputs.open(TRIALS_OUT);
            Optional<Csv> trialRows = trialsOut.map(Csv::new);
            Optional<SweepPictures> pictures = SweepPictures.open(arguments, outputs, asked.grid());
            SweepRows rows = new SweepRows(sweep, asked, Rigs.typed(arguments));
            AtomicBoolean anyTrial = new AtomicBoolean();
            SweepOutcome outcome;
            try {
                outcome = sampling.run(rows, outputs, links, (point, trial) -> {
                    trialRows.orElseThrow().add(rows.trial(point, trial));
                    anyTrial.set(true);
                });
            } catch (UncheckedIOException e) {
                // The rig failed within the first point, so only trials are finished.
                if (anyTrial.get() && !(e instanceof OutputFault))
                    trialsOut.orElseThrow().keepPartial(terminal);
                throw e;
            }

            if (outcome.fault().isPresent()) outputs.markPartial();
            trialsOut.ifPresent(OutputFile::commit);
            out.ifPresent(file -> outcome.write(file, outcome.points().stream().map(rows::point)));
            List<PointResult> points = outcome.study().withoutDeadlines().results();
            rootsOut.ifPresent(file -> outcome.write(file, points.stream().flatMap(rows::roots)));
            if (!outcome.optima().isEmpty())
                optimaOut.ifPresent(
                        file -> outcome.write(file, outcome.optima().stream().map(outcome::row)));
            if (arguments.has(Flag.JSON)) terminal.json(outcome.json());
            else outcome.print(terminal);
            pictures.ifPresent(files -> files.write(outcome, terminal));
            terminal.flush();
            outcome.fault().ifPresent(terminal::error);
            if (outcome.fault().isPresent()) return ExitStatus.FAULT;
            return outcome.rigBrokeRule() ? ExitStatus.NO : ExitStatus.SUCCESS;
        }
    }
}
