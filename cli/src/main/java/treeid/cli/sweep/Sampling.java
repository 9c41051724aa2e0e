package treeid.cli.sweep;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import treeid.cli.bus.BusOptions;
import treeid.cli.bus.Links;
import treeid.cli.bus.Rigs;
import treeid.cli.grid.GridOptions;
import treeid.cli.shell.Arguments;
import treeid.cli.shell.Flag;
import treeid.cli.shell.Help;
import treeid.cli.shell.OutputFault;
import treeid.cli.shell.Outputs;
import treeid.cli.shell.Progress;
import treeid.cli.shell.Terminal;
import treeid.cli.shell.Text;
import treeid.contention.grid.Grid;
import treeid.contention.grid.GridResults;
import treeid.contention.grid.GridWarnings;
import treeid.contention.grid.PlainPair;
import treeid.contention.sweep.Backend;
import treeid.contention.sweep.Checkpoint;
import treeid.contention.sweep.Cluster;
import treeid.contention.sweep.Optimum;
import treeid.contention.sweep.PointResult;
import treeid.contention.sweep.Sampler;
import treeid.contention.sweep.Sweep;
import treeid.contention.sweep.SweepListener;
import treeid.contention.sweep.SweepPoint;
import treeid.contention.sweep.Trial;
import treeid.phy.Time;
import treeid.phy.bus.BusSettings;
import treeid.support.FileNames;
import treeid.support.InputException;
import treeid.support.Words;
import treeid.tree.Backoff;
import treeid.tree.StandardPhy;

/** The options that say how a sweep samples, and the work that they ask for. */
final class Sampling {
    private static final int MAX_THREADS = 1024;
    private static final Flag TRIALS = Flag.of("trials", "N", "for each point (1e5); with --precision, the most (1e9)");
    private static final Flag PRECISION =
            Flag.of("precision", "0.1%", "run each point until its 95% interval is within this share");
    private static final Flag DEADLINE =
            Flag.of("deadline", "TIME...", "give the chance of a later election, however small; a row for each");
    static final Flag OPTIMIZE =
            Flag.toggle("optimize", "find the p_fast with the least mean time, or the least lateness");
    static final Flag CHECKPOINT = Flag.of("checkpoint", "F", "save progress; the same command goes on from it");
    static final Flag THREADS = Flag.of("threads", "N", "changes the speed, never the result (all cores)");
    private static final Flag SPARK =
            Flag.of("spark", "MASTER", "run on Apache Spark, at spark://HOST:PORT or local[N]");
    static final Help.Group OPTIONS = new Help.Group(
            "Sampling", List.of(TRIALS, PRECISION, DEADLINE, OPTIMIZE, Flag.SEED, CHECKPOINT, THREADS, SPARK));

    private final Arguments arguments;
    private final Terminal terminal;
    private final int threads;
    private final long seed;

    /** Whether it goes on from a checkpoint that was begun when the ideal bus was the default. */
    private final boolean resumesIdeal;

    Sampling(Arguments arguments, Terminal terminal) {
        this.arguments = arguments;
        this.terminal = terminal;
        arguments.refuseTogether(Rigs.RIG, CHECKPOINT, "a board may not repeat its trials");
        arguments.refuseTogether(Rigs.RIG, SPARK, "a board is attached to this machine alone");
        int asked = (int)
                arguments.count(THREADS, 1, MAX_THREADS, Runtime.getRuntime().availableProcessors());
        threads = arguments.has(Rigs.RIG) ? 1 : asked;
        Optional<Checkpoint.Origin> saved =
                arguments.get(CHECKPOINT, Sampling::origin).flatMap(origin -> origin);
        resumesIdeal = saved.filter(Checkpoint.Origin::hasIdealDefaults).isPresent();
        seed = saved.isPresent() && !arguments.has(Flag.SEED) ? saved.get().seed() : arguments.seed();
    }

    private static Optional<Checkpoint.Origin> origin(String name) {
        try {
            return Checkpoint.originOf(FileNames.path(name));
        } catch (IOException e) {
            throw FileNames.unreadable(name, e);
        }
    }

    long seed() {
        return seed;
    }

    BusSettings defaults() {
        return resumesIdeal ? BusSettings.ideal() : BusSettings.defaults();
    }

    List<Time> deadlines() {
        return arguments.get(DEADLINE, GridOptions::deadlines).orElse(List.of());
    }

    Sweep.Builder sweep(Rigs rigs) {
        Sweep.Builder sweep = Sweep.withSeed(seed)
                .trials(arguments.count(
                        TRIALS, 1, Sweep.MAX_TRIALS, arguments.has(PRECISION) ? 1_000_000_000 : 100_000));
        if (!rigs.nodes().isEmpty()) sweep.slowPhys(rigs.phys(StandardPhy.factory(Backoff::of)));
        arguments.all(PRECISION, text -> sweep.precision(share(text)));

        return sweep;
    }

    /** A bare 0.1 could mean 10% or 0.1%, so the sign is required. */
    private static double share(String text) {
        String number = text.strip().replaceFirst("\\h*%$", "");
        if (number.equals(text.strip()) || !number.matches("(\\d+\\.?\\d*|\\.\\d+)([eE]-?\\d{1,2})?")) {
            throw new InputException(InputException.quote(text)
                    + " is not a percentage; write it with a point and its sign, as in 0.1%");
        }
        return new BigDecimal(number).movePointLeft(2).doubleValue();
    }

    /** Prints warnings as they arise. If a rig fails once a point is finished, the outcome is partial. */
    SweepOutcome run(
            Sweep sweep,
            GridOptions asked,
            Outputs outputs,
            Rigs rigs,
            Links links,
            BiConsumer<SweepPoint, Trial> eachTrial) {
        Grid grid = asked.grid();
        if (sweep.keepsRows() && arguments.has(SPARK))
            throw new InputException(
                    "--trials-out cannot be used with " + SPARK + ": a cluster sends back sums, not single trials");
        if (arguments.has(SPARK) && !grid.ruleFiles().isEmpty())
            throw new InputException("the back-off rule in " + grid.ruleFiles().get(0) + " cannot be used with " + SPARK
                    + ": a cluster is sent settings, not code");
        Optional<Path> saveTo = outputs.reserve(CHECKPOINT);
        // A link's warnings come from the thread that runs the trials.
        List<String> warnings = new CopyOnWriteArrayList<>(asked.warnings());
        if (resumesIdeal)
            warnings.add(saveTo.orElseThrow()
                    + " was begun by treeid 1, so the sweep goes on with that version's defaults, which are now "
                    + BusOptions.IDEAL + "; false alarms are not known for the trials that it holds"
                    + (grid.settings().stream()
                                    .anyMatch(point -> point.topology().hasLaterEvents())
                            ? ", and buses with plug events or software begin again, since it left those out"
                            : ""));
        Consumer<String> warn = warning -> {
            warnings.add(warning);
            terminal.warn(warning);
        };
        if (!rigs.nodes().isEmpty()) {
            if (grid.settings().stream().anyMatch(point -> point.topology().isAnyTree()))
                throw new InputException(
                        Rigs.RIG + " needs a bus that stays the same, and any-tree draws a new one for every trial");
            warnings.addAll(
                    rigs.attach(grid.settings().stream().map(SweepPoint::bus).toList(), links, warn));
            if (!arguments.has(TRIALS))
                warnings.add("a board runs some ten trials a second, so this may take days; " + TRIALS + " sets fewer");
        }
        warnings.forEach(terminal::warn);
        try (Checkpoint checkpoint = saveTo.isEmpty() ? null : open(saveTo.get(), sweep, grid);
                Backend backend = backend();
                Progress progress = new Progress(terminal)) {
            Findings found = new Findings(progress, eachTrial);
            Sampler sampler = new Sampler(sweep, backend).listener(found);
            if (checkpoint != null) sampler.checkpoint(checkpoint);
            List<PointResult> points = found.points;
            Optional<String> fault = Optional.empty();
            try {
                points = sampler.sample(grid);
                if (arguments.has(OPTIMIZE)) sampler.optimize(grid.settings());
            } catch (UncheckedIOException e) {
                if (rigs.nodes().isEmpty() || e instanceof OutputFault || points.isEmpty()) throw e;
                fault = Optional.of(String.valueOf(requireNonNull(e.getCause()).getMessage()));
                warn.accept("this sweep is partial: a rig failed after " + points.size() + " of "
                        + Words.count(grid.size(), "point")
                        + (arguments.has(OPTIMIZE)
                                ? " and " + found.optima.size() + " of "
                                        + grid.settings().size() + " searches"
                                : ""));
            }
            rigs.brokenRules().forEach(warn);
            // A failed trial gets a command that replays it by its seed.
            if (points.stream().anyMatch(PointResult::fails))
                rigs.unrepeatable().forEach(warn);
            GridWarnings.after(points).forEach(warn);
            long loose = points.stream().filter(point -> !point.precise()).count();
            if (arguments.has(PRECISION) && loose > 0)
                warn.accept(Words.count(loose, "point")
                        + " fell short of the precision, for lack of trials or of elections");
            return new SweepOutcome(
                    sweep,
                    grid,
                    grid.conditions(),
                    new GridResults(grid.axes(), points, found.optima),
                    found.optima,
                    new PlainPair(seed),
                    warnings,
                    command(),
                    new SweepRows(sweep, asked, Rigs.typed(arguments)),
                    !rigs.brokenRules().isEmpty(),
                    fault);
        } catch (IOException e) {
            throw new OutputFault(saveTo.orElseThrow().toString(), e);
        }
    }

    private Backend backend() {
        return arguments
                .get(SPARK, master -> cluster(master).connect(master))
                .orElseGet(() -> Backend.threads(threads));
    }

    private static Cluster cluster(String master) {
        return ServiceLoader.load(Cluster.class)
                .findFirst()
                .orElseThrow(() -> new InputException(
                        master.matches("yarn|k8s://.*")
                                ? "only Spark's own launcher reaches YARN and Kubernetes. After mvn -Pspark -DskipTests package, run: spark-submit --master "
                                        + master
                                        + " --class treeid.cli.Main --jars sweep-spark/target/sweep-spark.jar cli/target/treeid.jar sweep ... --spark "
                                        + master
                                : "the module sweep-spark is not on the class path; use the treeid launcher of a source checkout,"
                                        + " which builds it, or see docs/sampling.md"));
    }

    private static Checkpoint open(Path path, Sweep sweep, Grid grid) throws IOException {
        try {
            return Checkpoint.open(path, sweep, grid);
        } catch (java.io.FileNotFoundException e) {
            throw new InputException(CHECKPOINT + ": cannot write " + e.getMessage());
        }
    }

    /** Made of the options that affect the result. */
    private String command() {
        Set<String> decisive = Stream.of(
                        GridOptions.AXES.flags(),
                        GridOptions.FIXED.flags(),
                        List.of(TRIALS, PRECISION, DEADLINE, OPTIMIZE, Rigs.RIG, Rigs.PINS_ONLY, Links.BAUD))
                .flatMap(List::stream)
                .map(Flag::name)
                .collect(Collectors.toSet());
        List<String> words = new ArrayList<>(List.of("sweep"));
        words.addAll(arguments.operands("BUS"));
        if (resumesIdeal && !arguments.has(BusOptions.IDEAL)) words.add(BusOptions.IDEAL.toString());
        words.addAll(arguments.typed(decisive::contains));
        words.addAll(List.of(Flag.SEED.toString(), String.valueOf(seed)));
        return Text.command(words);
    }

    /** Shows the progress, and holds what is finished. */
    private static final class Findings implements SweepListener {
        final List<PointResult> points = new ArrayList<>();
        final List<Optimum> optima = new ArrayList<>();
        private final Progress progress;
        private final BiConsumer<SweepPoint, Trial> eachTrial;

        Findings(Progress progress, BiConsumer<SweepPoint, Trial> eachTrial) {
            this.progress = progress;
            this.eachTrial = eachTrial;
        }

        @Override
        public void stage(String name) {
            progress.stage(name);
        }

        @Override
        public void progress(double share) {
            progress.show(share);
        }

        @Override
        public void trial(SweepPoint point, Trial trial) {
            eachTrial.accept(point, trial);
        }

        @Override
        public void sampled(PointResult result) {
            points.add(result);
        }

        @Override
        public void optimized(Optimum optimum) {
            optima.add(optimum);
        }
    }
}
