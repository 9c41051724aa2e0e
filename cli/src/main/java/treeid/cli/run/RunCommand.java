package treeid.cli.run;

import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import treeid.cli.bus.BusArgument;
import treeid.cli.bus.BusOptions;
import treeid.cli.bus.Links;
import treeid.cli.bus.Rigs;
import treeid.cli.shell.Arguments;
import treeid.cli.shell.Command;
import treeid.cli.shell.Exit;
import treeid.cli.shell.Flag;
import treeid.cli.shell.Help;
import treeid.cli.shell.OutputFault;
import treeid.cli.shell.OutputFile;
import treeid.cli.shell.Outputs;
import treeid.cli.shell.Terminal;
import treeid.phy.InputException;
import treeid.phy.bus.Bus;
import treeid.phy.bus.BusSettings;
import treeid.serial.RigCapture;
import treeid.tree.BringUp;
import treeid.tree.BringUpResult;
import treeid.tree.internal.source.BusSource;

/** {@code treeid run}: one trial of one bus. */
public final class RunCommand implements Command {
    private static final Flag RECORD = Flag.of("record", "F", "capture the rigs' run, for treeid rig replay");

    @Override
    public Help help() {
        return new Help(
                "run BUS",
                "Brings a bus up from reset, clock by clock, and tells who became root or why none did.\n"
                        + BusArgument.FORMS,
                List.of(
                        RunOptions.OPTIONS,
                        RunOutputs.OPTIONS,
                        new Help.Group(
                                "Rigs",
                                Stream.concat(Rigs.FLAGS.stream(), Stream.of(RECORD))
                                        .toList()),
                        BusOptions.group(List.of())),
                List.of("run examples/studio.dot", "run pair --coins n0=fast,slow --coins n1=fast,fast --trace"));
    }

    @Override
    public Exit run(Arguments arguments, Terminal terminal) {
        arguments.refuseWithout(RECORD, Rigs.RIG);
        BusSettings settings = BusOptions.read(arguments, List.of());
        long seed = arguments.seed();
        BusSource source = BusArgument.read(arguments.operand("BUS"), seed, arguments, terminal);
        source.warnings().forEach(terminal::warn);
        Bus bus = BusOptions.bus(source, settings, arguments, seed, RunOptions.trial(arguments));
        BringUp run = RunOptions.read(bus, seed, arguments);
        List<Path> inputs = new ArrayList<>(source.files());
        inputs.addAll(BusSource.ruleFiles(bus.topology(), settings));
        Rigs rigs = new Rigs(arguments, bus.topology());
        try (Outputs outputs = new Outputs(arguments, terminal, inputs);
                Links links = new Links(arguments, terminal, outputs)) {
            RunOutputs shown = new RunOutputs(arguments, terminal, outputs, source.label(), source.warnings());
            Optional<OutputFile> capture = outputs.openGrowing(RECORD);
            if (rigs.nodes().isEmpty()) return shown.show(run, run::run);
            if (!Collections.disjoint(rigs.nodes(), run.stagedCoins().keySet()))
                throw new InputException(
                        RunOptions.COINS + " cannot stage a rig's coins; stage its rival's, or pick a seed");
            rigs.attach(List.of(bus), links, shown::warn).forEach(shown::warn);
            if (capture.isEmpty()) return shown.show(run, run.replacePhys(rigs::phys)::run);
            return shown.show(run, () -> record(run, rigs, source.label(), capture.get(), terminal));
        }
    }

    private static BringUpResult record(BringUp run, Rigs rigs, String label, OutputFile capture, Terminal terminal) {
        BringUpResult result;
        try {
            result = RigCapture.record(run, rigs.boards(), label, capture.stream());
        } catch (UncheckedIOException e) {
            if (!(e instanceof OutputFault)) capture.keepPartial(terminal);
            throw e;
        }
        capture.commit();
        return result;
    }
}
