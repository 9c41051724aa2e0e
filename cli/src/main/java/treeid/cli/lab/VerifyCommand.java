package treeid.cli.lab;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.BiFunction;
import java.util.function.IntConsumer;
import treeid.cli.shell.Arguments;
import treeid.cli.shell.Command;
import treeid.cli.shell.ExitStatus;
import treeid.cli.shell.Flag;
import treeid.cli.shell.Help;
import treeid.cli.shell.OutputFile;
import treeid.cli.shell.Outputs;
import treeid.cli.shell.Terminal;
import treeid.lab.Algorithm;
import treeid.lab.Setup;
import treeid.lab.experiment.LabCase;
import treeid.lab.experiment.NamedNetwork;
import treeid.lab.experiment.NetworkParser;
import treeid.lab.experiment.Trace;
import treeid.lab.experiment.TraceFile;
import treeid.lab.experiment.VerifiedSizes;
import treeid.lab.experiment.VerifiedSizes.Failure;
import treeid.support.InputException;
import treeid.support.Words;

/** {@code treeid verify}: a verdict on each property of an election, over every schedule and draw. */
public final class VerifyCommand implements Command {

    private static final Flag MAX_STATES =
            Flag.of("max-states", "N", "stop, undecided, at so many states (default: 5e7)");
    private static final Flag SAVE_TRACE = Flag.of("save-trace", "F", "write the failing run, for elect --replay");
    private static final Flag SAVE_WORST =
            Flag.of("save-worst", "F", "write a run with the most messages, for elect --replay");
    private static final Flag SEED =
            Flag.of("seed", "N", "picks the network of random:N or connected:N (default: chosen and printed)");

    @Override
    public Help help() {
        String about =
                "Explores every schedule and every draw of an election, on small sizes unless you name a network.\ntreeid elect lists the algorithms.\n\n"
                        + LabOptions.OWN + NetworkParser.FORMS;
        return new Help("verify ALGORITHM", about)
                .with(new Help.Group("The election", LabOptions.MODEL))
                .with("The search", MAX_STATES, SEED)
                .with("Output", SAVE_TRACE, SAVE_WORST, LabOptions.CHART, Flag.JSON)
                .examples(
                        "verify chang-roberts --network ring:4",
                        "verify itai-rodeh-a --network ring:3 --channels unordered --save-trace a.trace");
    }

    @Override
    public ExitStatus run(Arguments arguments, Terminal terminal) {
        LabOptions options = new LabOptions(arguments, terminal);
        return options.watched(() -> verify(arguments, terminal, options));
    }

    private static ExitStatus verify(Arguments arguments, Terminal terminal, LabOptions options) {
        long seed = arguments.seed();
        Algorithm algorithm = options.algorithm(arguments.operand("leader-election algorithm"));
        List<NamedNetwork> networks = options.networks(seed);
        if (networks.size() > 1 || options.idRanges().size() > 1)
            throw new InputException("verify takes one size and one --id-range; elect takes lists");
        boolean sized = !networks.isEmpty() || options.listedIdentities().isPresent();

        NamedNetwork network =
                networks.isEmpty() ? options.defaultNetwork(algorithm, VerifiedSizes.LEAST_NODES) : networks.get(0);
        LabCase first = labCase(algorithm, network, false, options);
        boolean seeded =
                arguments.get(LabOptions.NETWORK, NetworkParser::dependsOnSeed).orElse(false);
        try (Outputs outputs = new Outputs(arguments, terminal, first.files())) {
            Optional<OutputFile> saved = outputs.open(SAVE_TRACE);
            Optional<OutputFile> savedWorst = outputs.open(SAVE_WORST);
            Optional<OutputFile> chart = SequenceChart.open(arguments, outputs, network);
            IntConsumer progress = states -> terminal.status("exploring: " + Words.count(states, "state"));
            BiFunction<String, Integer, LabCase> small =
                    (shape, size) -> labCase(algorithm, options.network(shape, size), true, options);
            VerifiedSizes verified =
                    sized ? VerifiedSizes.of(first, progress) : VerifiedSizes.upwards(algorithm, small, progress);
            terminal.clearStatus();

            Optional<Failure> failure = verified.failure();
            failure.ifPresent(run -> {
                saved.ifPresent(file -> file.write(out -> TraceFile.write(run.trace(), out)));
                String ending = "this run breaks " + run.property() + ": " + run.words();
                chart.ifPresent(file -> SequenceChart.write(file, verified.last(), run.told(), ending, terminal));
            });
            Optional<Trace> worst = verified.worstTrace();
            worst.ifPresent(run -> savedWorst.ifPresent(file -> file.write(out -> TraceFile.write(run, out))));
            VerificationReport verdict =
                    new VerificationReport(verified, failure, seeded ? OptionalLong.of(seed) : OptionalLong.empty());
            if (arguments.has(Flag.JSON)) terminal.json(verdict.fields());
            else verdict.print(terminal);
            terminal.flush();
            for (Flag flag : List.of(SAVE_TRACE, LabOptions.CHART)) {
                if (failure.isEmpty() && arguments.has(flag))
                    terminal.warn(flag + " writes nothing: no failing run was found");
            }
            if (savedWorst.isPresent() && worst.isEmpty())
                terminal.warn(SAVE_WORST + " writes nothing: no run is known to send the most messages");
            return switch (verified.result().verdict()) {
                case HOLDS -> ExitStatus.SUCCESS;
                case FAILS -> ExitStatus.NO;
                case UNDECIDED -> ExitStatus.UNDECIDED;
            };
        }
    }

    private static LabCase labCase(Algorithm algorithm, NamedNetwork network, boolean quick, LabOptions options) {
        Arguments arguments = options.arguments();
        if (network.size() > Trace.MAX_NODES)
            throw new InputException("verify takes at most " + Words.count(Trace.MAX_NODES, "node")
                    + ", and seldom finishes above 10; elect runs large networks");
        Setup.Builder setup = options.setup(network);
        options.idRanges().forEach(setup::idRange);
        if (quick) setup.maxStates(VerifiedSizes.QUICK_STATES);
        if (arguments.has(MAX_STATES)) setup.maxStates((int) arguments.count(MAX_STATES, 1, 2_000_000_000, 0));
        return new LabCase(algorithm, network, setup.build());
    }
}
