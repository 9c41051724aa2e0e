package treeid.cli.sweep;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;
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
import treeid.phy.bus.Topology;
import treeid.support.FileNames;
import treeid.support.InputException;
import treeid.support.Lists;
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
    static final Help.Group OPTIONS =
            new Help.Group("Sampling", TRIALS, PRECISION, DEADLINE, OPTIMIZE, Flag.SEED, CHECKPOINT, THREADS, SPARK);

    final GridOptions asked;

    private final Rigs rigs;
    private final Arguments arguments;
    private final Terminal terminal;
    private final int threads;
    private final long seed;

    /** Whether it goes on from a checkpoint that was begun when the ideal bus was the default. */
    private final boolean resumesIdeal;

    /** A link's warnings come from the thread that runs the trials. */
    private final List<String> warnings = new CopyOnWriteArrayList<>();

    Sampling(Arguments arguments, Terminal terminal) {
        this.arguments = arguments;
        this.terminal = terminal;
        arguments.refuseTogether(Rigs.RIG, CHECKPOINT, "a board may not repeat its trials");
        arguments.refuseTogether(Rigs.RIG, SPARK, "a board is attached to this machine alone");
        int wanted = (int)
                arguments.count(THREADS, 1, MAX_THREADS, Runtime.getRuntime().availableProcessors());
        threads = arguments.has(Rigs.RIG) ? 1 : wanted;
        Optional<Checkpoint.Origin> saved =
                arguments.get(CHECKPOINT, Sampling::origin).flatMap(origin -> origin);
        resumesIdeal = saved.filter(Checkpoint.Origin::hasIdealDefaults).isPresent();
        seed = saved.isPresent() && !arguments.has(Flag.SEED) ? saved.get().seed() : arguments.seed();
        BusSettings defaults = resumesIdeal ? BusSettings.ideal() : BusSettings.defaults();
        List<Time> deadlines = arguments.get(DEADLINE, GridOptions::deadlines).orElse(List.of());
        asked = GridOptions.read(arguments, seed, defaults, Map.of(), deadlines, terminal);
        rigs = new Rigs(arguments, asked.grid().get(0).topology());
    }

    private static Optional<Checkpoint.Origin> origin(String name) {
        try {
            return Checkpoint.originOf(FileNames.path(name));
        } catch (IOException e) {
            throw FileNames.unreadable(name, e);
        }
    }

    Sweep.Builder sweep() {
        long usualTrials = arguments.has(PRECISION) ? 1_000_000_000 : 100_000;
        Sweep.Builder sweep = Sweep.withSeed(seed).trials(arguments.count(TRIALS, 1, Sweep.MAX_TRIALS, usualTrials));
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
    SweepOutcome run(SweepRows rows, Outputs outputs, Links links, BiConsumer<SweepPoint, Trial> eachTrial) {
        Sweep sweep = rows.sweep;
        Grid grid = asked.grid();
        refuseImpossible(sweep, grid);
        Optional<Path> saveTo = outputs.reserve(CHECKPOINT);
        warnings.addAll(asked.warnings());
        if (resumesIdeal) warnings.add(begunByVersion1(saveTo.orElseThrow(), grid));
        if (arguments.has(Rigs.RIG)) {
            warnings.addAll(
                    rigs.attach(grid.settings().stream().map(SweepPoint::bus).toList(), links, this::warn));
            if (!arguments.has(TRIALS))
                warnings.add("a board runs some ten trials a second, so this may take days; " + TRIALS + " sets fewer");
        }
        warnings.forEach(terminal::warn);

        try (Checkpoint checkpoint = saveTo.isEmpty() ? null : open(saveTo.get(), sweep, grid);
                Backend backend = backend();
                Progress progress = new Progress(terminal)) {
            Sampler sampler =
                    new Sampler(sweep, backend).listener(new SweepListener(progress::stage, progress::show, eachTrial));
            if (checkpoint != null) sampler.checkpoint(checkpoint);
            List<PointResult> points = new ArrayList<>();
            List<Optimum> optima = new ArrayList<>();
            Optional<String> fault = sample(sampler, points, optima);
            rigs.brokenRules().forEach(this::warn);
            // A failed trial gets a command that replays it by its seed.
            if (points.stream().anyMatch(PointResult::fails))
                rigs.unrepeatable().forEach(this::warn);
            GridWarnings.after(points).forEach(this::warn);
            long loose = points.stream().filter(point -> !point.precise()).count();
            if (arguments.has(PRECISION) && loose > 0)
                warn(Words.count(loose, "point") + " fell short of the precision, for lack of trials or of elections");
            GridResults study = new GridResults(grid.axes(), points, optima);
            boolean rigBrokeRule = !rigs.brokenRules().isEmpty();
            return new SweepOutcome(rows, study, new PlainPair(seed), warnings, command(), rigBrokeRule, fault);
        } catch (IOException e) {
            throw new OutputFault(saveTo.orElseThrow().toString(), e);
        }
    }

    private void refuseImpossible(Sweep sweep, Grid grid) {
        String notOnSpark = " cannot be used with " + SPARK + ": a cluster ";
        if (arguments.has(SPARK) && sweep.keepsRows())
            throw new InputException("--trials-out" + notOnSpark + "sends back sums, not single trials");
        if (arguments.has(SPARK) && !grid.ruleFiles().isEmpty())
            throw new InputException(
                    "the back-off rule in " + grid.ruleFiles().get(0) + notOnSpark + "is sent settings, not code");
        if (arguments.has(Rigs.RIG) && grid.anyBus(Topology::isAnyTree))
            throw new InputException(
                    Rigs.RIG + " needs a bus that stays the same, and any-tree draws a new one for every trial");
    }

    private static String begunByVersion1(Path checkpoint, Grid grid) {
        String again = ", and buses with plug events or software begin again, since it left those out";
        return checkpoint + " was begun by treeid 1, so the sweep goes on with that version's defaults, which are now "
                + BusOptions.IDEAL + "; false alarms are not known for the trials that it holds"
                + (grid.anyBus(Topology::hasLaterEvents) ? again : "");
    }

    /** Returns the fault of a rig that failed once a point was finished. */
    private Optional<String> sample(Sampler sampler, List<PointResult> points, List<Optimum> optima) {
        Grid grid = asked.grid();
        try {
            sampler.sample(grid, points);
            if (arguments.has(OPTIMIZE)) sampler.optimize(grid.settings(), optima);
            return Optional.empty();
        } catch (UncheckedIOException e) {
            if (!arguments.has(Rigs.RIG) || e instanceof OutputFault || points.isEmpty()) throw e;
            String searches = " and " + optima.size() + " of " + grid.settings().size() + " searches";
            warn("this sweep is partial: a rig failed after " + points.size() + " of "
                    + Words.count(grid.size(), "point") + (arguments.has(OPTIMIZE) ? searches : ""));
            return Optional.of(String.valueOf(requireNonNull(e.getCause()).getMessage()));
        }
    }

    private void warn(String warning) {
        warnings.add(warning);
        terminal.warn(warning);
    }

    private Backend backend() {
        return arguments
                .get(SPARK, master -> cluster(master).connect(master))
                .orElseGet(() -> Backend.threads(threads));
    }

    private static Cluster cluster(String master) {
        String wayOut = master.matches("yarn|k8s://.*")
                ? "only Spark's own launcher reaches YARN and Kubernetes. After mvn -Pspark -DskipTests package, run: spark-submit --master "
                        + master
                        + " --class treeid.cli.Main --jars sweep-spark/target/sweep-spark.jar cli/target/treeid.jar sweep ... --spark "
                        + master
                : "the module sweep-spark is not on the class path; use the treeid launcher of a source checkout,"
                        + " which builds it, or see docs/sampling.md";
        return ServiceLoader.load(Cluster.class).findFirst().orElseThrow(() -> new InputException(wayOut));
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
        List<Flag> own = List.of(TRIALS, PRECISION, DEADLINE, OPTIMIZE, Rigs.RIG, Rigs.PINS_ONLY, Links.BAUD);
        List<Flag> decisive = Lists.concat(GridOptions.AXES.flags(), GridOptions.FIXED.flags(), own);
        List<String> words = new ArrayList<>(List.of("sweep"));
        words.addAll(arguments.operands("BUS"));
        if (resumesIdeal && !arguments.has(BusOptions.IDEAL)) words.add(BusOptions.IDEAL.toString());
        words.addAll(arguments.typed(decisive.stream().map(Flag::name).toList()::contains));
        words.addAll(List.of(Flag.SEED.toString(), String.valueOf(seed)));
        return Text.command(words);
    }
}
