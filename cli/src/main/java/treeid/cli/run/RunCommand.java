package treeid.cli.run;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import treeid.cli.bus.BusOptions;
import treeid.cli.bus.BusSource;
import treeid.cli.bus.Rigs;
import treeid.cli.shell.Arguments;
import treeid.cli.shell.Command;
import treeid.cli.shell.Exit;
import treeid.cli.shell.Flag;
import treeid.cli.shell.Help;
import treeid.cli.shell.Outputs;
import treeid.cli.shell.Terminal;
import treeid.phy.InputException;
import treeid.tree.Goal;

/** {@code treeid run}: one trial of one bus. */
public final class RunCommand implements Command {
    private static final Flag RECORD = Flag.of("record", "F", "capture the rigs' run, for treeid rig replay");

    @Override
    public Help help() {
        return new Help(
                "run BUS",
                "Brings a bus up from reset, clock by clock, and tells who became root or why none did.\n"
                        + BusSource.FORMS,
                List.of(
                        Experiment.OPTIONS,
                        RunOutputs.OPTIONS,
                        new Help.Group("Rigs", List.of(Rigs.RIG, Rigs.BAUD, RECORD)),
                        BusOptions.group(List.of())),
                List.of("run examples/studio.dot", "run pair --coins n0=fast,slow --coins n1=fast,fast --trace"));
    }

    @Override
    public Exit run(Arguments arguments, Terminal terminal) {
        arguments.refuseWithout(RECORD, Rigs.RIG);
        Experiment experiment = Experiment.read(arguments, seed -> {
            BusSource source = BusSource.read(arguments.operand("BUS"), seed, arguments, terminal);
            source.warnings().forEach(terminal::warn);
            return source;
        });
        try (Outputs outputs =
                new Outputs(arguments, terminal, experiment.source().files())) {
            RunOutputs showing = new RunOutputs(arguments, terminal, outputs);
            Optional<Path> capture = outputs.reserve(RECORD);
            try (Rigs rigs = new Rigs(arguments)) {
                if (rigs.nodes().isEmpty() && !arguments.has(Experiment.NO_SELF_ID)) return showing.show(experiment);
                if (rigs.nodes().stream().anyMatch(experiment.scripts()::has))
                    throw new InputException(
                            Experiment.COINS + " cannot stage a rig's coins; stage its rival's, or pick a seed");
                List<String> warnings = rigs.attach(List.of(experiment.bus()));
                if (capture.isEmpty())
                    return showing.show(experiment, rigs.phys(experiment.standardPhys(Goal.TREE_IDENTIFY)), warnings);
                return Recording.to(
                        capture.get(),
                        experiment,
                        experiment.typed(arguments),
                        rigs,
                        phys -> showing.show(experiment, phys, warnings));
            }
        }
    }
}
