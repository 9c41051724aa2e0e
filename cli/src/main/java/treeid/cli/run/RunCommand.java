package treeid.cli.run;

import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import treeid.cli.bus.BusOptions;
import treeid.cli.bus.BusSource;
import treeid.cli.bus.Links;
import treeid.cli.bus.Rigs;
import treeid.cli.shell.Arguments;
import treeid.cli.shell.Command;
import treeid.cli.shell.ExitStatus;
import treeid.cli.shell.Flag;
import treeid.cli.shell.Help;
import treeid.cli.shell.OutputFault;
import treeid.cli.shell.OutputFile;
import treeid.cli.shell.Outputs;
import treeid.cli.shell.Terminal;
import treeid.phy.Time;
import treeid.phy.bus.Bus;
import treeid.phy.bus.BusSettings;
import treeid.serial.RigCapture;
import treeid.support.InputException;
import treeid.support.Lists;
import treeid.tree.BringUp;
import treeid.tree.BringUpResult;
import treeid.tree.CoinScript;

/** {@code treeid run}: one trial of one bus. */
public final class RunCommand implements Command {
    private static final Flag COINS =
            Flag.repeatable("coins", "NODE=fast,slow,...", "a node's first throws in root contention");
    private static final Flag TRIAL = Flag.of("trial", "I", "replay trial I of the sweep with this seed (0)");
    private static final Flag UNTIL =
            Flag.of("until", "TIME", "run to this bus time, past any rest, so that a storm of resets shows");
    private static final Flag NO_SELF_ID = Flag.toggle("no-self-id", "end at S0, as a run with rigs does");
    private static final Flag RECORD = Flag.of("record", "F", "capture the rigs' run, for treeid rig replay");

    @Override
    public Help help() {
        String about = "Brings a bus up from reset, clock by clock, and tells who became root or why none did.\n";
        return new Help("run BUS", about + BusOptions.FORMS)
                .with("The run", Flag.SEED, TRIAL, COINS, BusOptions.AT, UNTIL, NO_SELF_ID)
                .with(RunOutputs.OPTIONS)
                .with(new Help.Group(Help.RIGS, Lists.concat(Rigs.FLAGS, List.of(RECORD))))
                .with(BusOptions.group(setting -> true, BusOptions.SET))
                .examples("run examples/studio.dot", "run pair --coins n0=fast,slow --coins n1=fast,fast --trace")
                .beginningWith("seed", "trace", "html", "vcd", "p-fast", "cable", "set", "json");
    }

    @Override
    public ExitStatus run(Arguments arguments, Terminal terminal) {
        arguments.refuseWithout(RECORD, Rigs.RIG);
        BusSettings settings = BusOptions.read(arguments, setting -> true, BusSettings.defaults());
        long seed = arguments.seed();
        BusSource source = BusOptions.source(arguments.operand("BUS"), seed, arguments, terminal);
        source.warnings().forEach(terminal::warn);
        long trial = arguments.count(TRIAL, 0, Long.MAX_VALUE, 0);
        Bus bus = BusOptions.bus(source, settings, arguments, seed, trial);
        BringUp run = BringUp.of(bus).seed(seed).trial(trial);
        applyOptions(arguments, run);
        Rigs rigs = new Rigs(arguments, bus.topology());
        try (Outputs outputs = new Outputs(arguments, terminal, source.filesOf(bus));
                Links links = new Links(arguments, terminal, outputs)) {
            RunOutputs shown = new RunOutputs(arguments, terminal, outputs, source.label(), source.warnings());
            Optional<OutputFile> capture = outputs.openGrowing(RECORD);
            if (rigs.nodes().isEmpty()) return shown.show(run, run::run);
            if (!Collections.disjoint(rigs.nodes(), run.stagedCoins().keySet()))
                throw new InputException(COINS + " cannot stage a rig's coins; stage its rival's, or pick a seed");
            rigs.attach(List.of(bus), links, shown::warn).forEach(shown::warn);
            if (arguments.has(Flag.SEED)) rigs.unrepeatable().forEach(shown::warn);
            if (capture.isEmpty()) return shown.show(run, run.replacePhys(rigs::phys)::run);
            return shown.show(run, () -> record(run, rigs, source.label(), capture.get(), terminal));
        }
    }

    private static void applyOptions(Arguments arguments, BringUp run) {
        arguments.get(UNTIL, Time::parse).ifPresent(run::until);
        arguments.each(COINS, text -> CoinScript.parse(text).stageIn(run));
        if (arguments.has(NO_SELF_ID) || arguments.has(Rigs.RIG)) run.withoutSelfId();
        if (arguments.has(RunOutputs.SELF_IDS) && !run.reachesSelfId())
            throw new InputException(RunOutputs.SELF_IDS + " needs self-ID, which runs on at most "
                    + BringUp.MOST_IDENTIFIED + " nodes and not with " + Rigs.RIG + " or " + NO_SELF_ID);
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
