package treeid.cli.lab;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.Stream;
import treeid.cli.report.Picture;
import treeid.cli.shell.Arguments;
import treeid.cli.shell.Command;
import treeid.cli.shell.Csv;
import treeid.cli.shell.ExitStatus;
import treeid.cli.shell.Fields;
import treeid.cli.shell.Flag;
import treeid.cli.shell.Help;
import treeid.cli.shell.OutputFile;
import treeid.cli.shell.Outputs;
import treeid.cli.shell.Progress;
import treeid.cli.shell.Terminal;
import treeid.lab.Algorithm;
import treeid.lab.Profile;
import treeid.lab.Run.Ending;
import treeid.lab.Schedule;
import treeid.lab.Setup;
import treeid.lab.algorithms.Catalogue;
import treeid.lab.experiment.LabCase;
import treeid.lab.experiment.LabValues;
import treeid.lab.experiment.NamedNetwork;
import treeid.lab.experiment.NetworkParser;
import treeid.lab.experiment.Trace;
import treeid.lab.experiment.TraceFile;
import treeid.lab.experiment.TrialStatistics;
import treeid.lab.experiment.UserAlgorithm;
import treeid.support.InputException;
import treeid.support.TextInput;
import treeid.support.Words;

/** {@code treeid elect}: lists, runs, compares and replays leader elections. */
public final class ElectCommand implements Command {
    static final Flag TRACE = Flag.toggle("trace", "tell the run, step by step");
    static final Flag REPLAY = Flag.of(
            "replay",
            "F",
            "run a trace that verify saved; it needs no other option, but a file of your own must be named");
    private static final Flag SCHEDULE =
            Flag.of("schedule", "random|synchronous", "the order of deliveries (default: random)");
    private static final Flag DRAWS = Flag.of(
            "draws", "1,1,2", "the first draws, in the order that nodes make them; a coin is 1 for fast, 2 for slow");
    private static final Flag TRIALS = Flag.of("trials", "N", "runs for each algorithm and size (default: 1)");
    private static final Flag MAX_STEPS = Flag.of(
            "max-steps", "N", "give a run up after so many steps (default: 1e5 + 100 N^3 for N nodes, at most 1e10)");
    private static final Flag OUT = Flag.of("out", "F.csv", "write a row for each algorithm and size");
    private static final Flag PLOT = Flag.of("plot", "F.png|svg", "draw the measure against size, with the theory");
    private static final Flag MEASURE =
            Flag.of("measure", "messages|rounds|p-wrong", "what --plot draws (default: messages)");
    private static final Flag BOUNDS =
            Flag.toggle("bounds", "show the lower bounds: |E| + N log2 N messages, and the diameter in rounds");
    private static final int DEFAULT_NODES = 8;

    @Override
    public Help help() {
        String about = "Runs leader elections and counts their messages. Without an algorithm it lists them all.\n\n"
                + LabOptions.OWN + NetworkParser.FORMS
                + "\nSeveral sizes, as in ring:8,16,32, or a list for --id-range give a table.";
        return new Help("elect [ALGORITHM...]", about)
                .with(new Help.Group("The election", LabOptions.MODEL))
                .with("The runs", SCHEDULE, DRAWS, TRIALS, MAX_STEPS, Flag.SEED, REPLAY)
                .with("Output", TRACE, LabOptions.CHART, OUT, PLOT, MEASURE, BOUNDS, Flag.JSON)
                .examples(
                        "elect chang-roberts --network ring:5 --trace",
                        "elect chang-roberts franklin --network ring:8,16,32 --trials 1000")
                .beginningWith("network", "trace", "trials", "plot", "chart");
    }

    @Override
    public ExitStatus run(Arguments arguments, Terminal terminal) {
        LabOptions options = new LabOptions(arguments, terminal);
        if (arguments.has(REPLAY)) return options.watched(() -> replay(arguments, options));
        if (!arguments.operands().isEmpty()) return options.watched(() -> simulate(arguments, options));
        List<String> idle =
                arguments.typed(name -> !List.of("json", "debug", "seed").contains(name));
        if (!idle.isEmpty())
            throw new InputException(idle.get(0) + " needs an algorithm; treeid elect alone lists them");
        if (arguments.has(Flag.JSON))
            terminal.json(Fields.document().putEach("algorithms", Catalogue.all(), one -> LabFields.of(one.profile())));
        else Algorithms.list(terminal);
        return ExitStatus.SUCCESS;
    }

    private static ExitStatus simulate(Arguments arguments, LabOptions options) {
        long seed = arguments.seed();
        long trials = arguments.count(TRIALS, 1, 1_000_000_000_000L, 1);
        List<LabCase> cases = cases(seed, arguments, options);
        boolean single = trials == 1 && cases.size() == 1;
        for (Flag flag : List.of(TRACE, LabOptions.CHART)) {
            if (!single && arguments.has(flag))
                throw new InputException(flag + " shows one run; give one algorithm, one size and one trial");
        }
        requireMeasurable(cases, arguments);
        List<Path> inputs =
                cases.stream().flatMap(one -> one.files().stream()).distinct().toList();
        Function<SingleRun, List<TrialStatistics>> work =
                run -> single ? List.of(run.simulate(seed)) : compare(cases, seed, trials, options);
        return withFiles(cases.get(0), inputs, OptionalLong.of(seed), options, work);
    }

    private static ExitStatus replay(Arguments arguments, LabOptions options) {
        for (Flag flag : List.of(SCHEDULE, DRAWS, TRIALS, MAX_STEPS))
            arguments.refuseTogether(flag, REPLAY, "the trace fixes every step");
        String file = arguments.all(REPLAY, name -> name).get(0);
        Optional<String> own =
                arguments.operands().stream().filter(UserAlgorithm::isFileName).findFirst();
        Trace trace = TraceFile.read(file, options.terminal().in(), own.map(UserAlgorithm::new));
        requireMeasurable(List.of(trace.labCase()), arguments);
        List<NamedNetwork> networks = options.networks(arguments.seed());
        options.requireAgreement(trace.labCase(), networks);
        List<Path> inputs = new ArrayList<>(List.of(TextInput.path(file)));
        inputs.addAll(trace.labCase().files());
        networks.forEach(network -> inputs.addAll(network.files()));
        return withFiles(trace.labCase(), inputs, OptionalLong.empty(), options, run -> List.of(run.replay(trace)));
    }

    /** Opens the outputs, does the work, and writes its rows to them. */
    private static ExitStatus withFiles(
            LabCase first,
            List<Path> inputs,
            OptionalLong seed,
            LabOptions options,
            Function<SingleRun, List<TrialStatistics>> work) {
        Arguments arguments = options.arguments();
        Terminal terminal = options.terminal();
        try (Outputs outputs = new Outputs(arguments, terminal, inputs)) {
            Optional<OutputFile> chart = SequenceChart.open(arguments, outputs, first.network());
            Optional<OutputFile> out = outputs.open(OUT);
            Optional<Picture> plot = Picture.open(arguments, outputs, PLOT);
            List<TrialStatistics> rows = work.apply(new SingleRun(first, arguments, terminal, chart));
            Comparison comparison = comparison(rows, options);
            terminal.flush();
            out.ifPresent(file -> Csv.write(file, rows, row -> LabFields.of(row, seed)));
            if (comparison.any(Ending.SUCCESS) || comparison.any(Ending.WRONG))
                plot.ifPresent(picture -> picture.write(comparison.plot(measure(arguments))));
            else if (plot.isPresent()) terminal.warn("nothing is plotted: no run ended with an answer");
            if (comparison.any(Ending.FAILURE)) return ExitStatus.NO;
            return comparison.any(Ending.UNFINISHED) ? ExitStatus.UNDECIDED : ExitStatus.SUCCESS;
        }
    }

    private static List<LabCase> cases(long seed, Arguments arguments, LabOptions options) {
        Map<String, Algorithm> byTitle = new LinkedHashMap<>();
        Stream<Algorithm> algorithms = arguments.operands().stream().distinct().map(options::algorithm);
        algorithms.forEach(one -> byTitle.putIfAbsent(one.profile().title(), one));
        List<NamedNetwork> named = options.networks(seed);
        List<LabCase> cases = new ArrayList<>();
        for (Algorithm algorithm : byTitle.values()) {
            List<NamedNetwork> networks =
                    named.isEmpty() ? List.of(options.defaultNetwork(algorithm, DEFAULT_NODES)) : named;
            for (NamedNetwork network : networks) {
                Setup.Builder setup = options.setup(network);
                arguments.each(SCHEDULE, text -> setup.schedule(Words.choice(text, Schedule.values(), Words::word)));
                arguments.each(DRAWS, text -> setup.draws(LabValues.numbers(text, 1, Integer.MAX_VALUE)));
                if (arguments.has(MAX_STEPS)) setup.maxSteps(arguments.count(MAX_STEPS, 1, Long.MAX_VALUE, 0));
                if (options.idRanges().isEmpty()) cases.add(new LabCase(algorithm, network, setup.build()));
                for (int range : options.idRanges())
                    cases.add(
                            new LabCase(algorithm, network, setup.idRange(range).build()));
            }
        }
        return cases;
    }

    private static List<TrialStatistics> compare(List<LabCase> cases, long seed, long trials, LabOptions options) {
        Terminal terminal = options.terminal();
        List<TrialStatistics> rows = new ArrayList<>();
        try (Progress progress = new Progress(terminal)) {
            for (LabCase labCase : cases) {
                progress.stage(labCase.title());
                rows.add(TrialStatistics.sample(labCase, seed, trials, progress::show));
            }
        }
        Function<TrialStatistics, Fields> fields = row -> LabFields.of(row, OptionalLong.of(seed));
        if (!options.arguments().has(Flag.JSON)) {
            terminal.line(Words.count(trials, "trial") + (rows.size() > 1 ? " each" : "") + ", seed " + seed);
            comparison(rows, options).print(terminal);
        } else if (rows.size() == 1) terminal.json(Fields.document().putAll(fields.apply(rows.get(0))));
        else terminal.json(Fields.document().put("seed", seed).putEach("points", rows, fields));
        return rows;
    }

    private static Comparison comparison(List<TrialStatistics> rows, LabOptions options) {
        return new Comparison(
                rows, options.idRanges().size() > 1, options.arguments().has(BOUNDS));
    }

    private static LabMeasure measure(Arguments arguments) {
        return arguments
                .get(MEASURE, text -> Words.choice(text, LabMeasure.values(), Words::word))
                .orElse(LabMeasure.MESSAGES);
    }

    private static void requireMeasurable(List<LabCase> cases, Arguments arguments) {
        LabMeasure measure = measure(arguments);
        if (arguments.has(MEASURE) && !arguments.has(PLOT))
            throw new InputException(MEASURE + " picks what --plot draws; add --plot F.png");
        for (LabCase one : cases) {
            if (measure == LabMeasure.P_WRONG && !one.profile().has(Profile.Trait.MONTE_CARLO))
                throw new InputException("p-wrong is for Monte Carlo algorithms such as ring-size, and "
                        + one.profile().name() + " is not one");
        }
    }
}
