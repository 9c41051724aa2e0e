package treeid.cli.rig;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import treeid.cli.run.RunOutputs;
import treeid.cli.shell.Arguments;
import treeid.cli.shell.Command;
import treeid.cli.shell.ExitStatus;
import treeid.cli.shell.Help;
import treeid.cli.shell.Outputs;
import treeid.cli.shell.Terminal;
import treeid.serial.RigCapture;
import treeid.support.FileNames;
import treeid.tree.BringUp;

/** {@code treeid rig replay}: a captured run again, without its boards. */
final class ReplayCommand implements Command {

    @Override
    public Help help() {
        String about = "Shows a run that treeid run --record captured. It needs neither the boards nor the bus file.";
        return new Help("rig replay F", about)
                .with(RunOutputs.OPTIONS_WITHOUT_SELF_IDS)
                .examples("rig replay board.capture --trace", "rig replay board.capture --vcd board.vcd");
    }

    @Override
    public ExitStatus run(Arguments arguments, Terminal terminal) {
        Path file = FileNames.path(arguments.operand("capture"));
        try (Outputs outputs = new Outputs(arguments, terminal, List.of(file))) {
            RigCapture capture = RigCapture.read(file);
            BringUp run = capture.replay();
            return new RunOutputs(arguments, terminal, outputs, capture.label(), List.of()).show(run, run::run);
        } catch (IOException e) {
            throw FileNames.unreadable(file.toString(), e);
        }
    }
}
