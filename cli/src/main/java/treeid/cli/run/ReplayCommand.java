package treeid.cli.run;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import treeid.cli.bus.BusSource;
import treeid.cli.shell.Arguments;
import treeid.cli.shell.Command;
import treeid.cli.shell.Exit;
import treeid.cli.shell.Help;
import treeid.cli.shell.OutputFile;
import treeid.cli.shell.Outputs;
import treeid.cli.shell.Terminal;
import treeid.phy.InputException;
import treeid.phy.dot.DotReader;
import treeid.serial.internal.capture.Capture;
import treeid.serial.internal.capture.CaptureHeader;
import treeid.tree.Goal;

/** {@code treeid rig replay}: a captured run again, without its boards. */
public final class ReplayCommand implements Command {
    @Override
    public Help help() {
        return new Help(
                "rig replay F",
                "Shows a run that treeid run --record captured. It needs neither the boards nor the bus file.",
                List.of(RunOutputs.OPTIONS),
                List.of("rig replay board.capture --trace", "rig replay board.capture --vcd board.vcd"));
    }

    @Override
    public Exit run(Arguments arguments, Terminal terminal) {
        Path file = Path.of(arguments.operand("capture"));
        Capture capture;
        try {
            capture = Capture.read(file);
        } catch (IOException e) {
            throw new InputException(
                    "cannot read " + InputException.quote(file.toString()) + ": " + OutputFile.reason(e));
        }
        CaptureHeader setup = capture.setup();
        Experiment experiment = Experiment.read(
                Arguments.parse(new RunCommand().help(), setup.options()),
                seed -> new BusSource(
                        setup.label(),
                        DotReader.parse(setup.dot(), "the bus in " + file, terminal::warn),
                        List.of(file),
                        List.of()));
        try (Outputs outputs = new Outputs(arguments, terminal, List.of(file))) {
            return new RunOutputs(arguments, terminal, outputs)
                    .show(experiment, capture.phys(experiment.standardPhys(Goal.TREE_IDENTIFY)), List.of());
        }
    }
}
