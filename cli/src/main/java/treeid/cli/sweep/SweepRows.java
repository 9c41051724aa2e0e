package treeid.cli.sweep;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import treeid.cli.shell.Fields;
import treeid.cli.shell.Text;
import treeid.contention.sweep.Chance;
import treeid.contention.sweep.Estimate;
import treeid.contention.sweep.Optimum;
import treeid.contention.sweep.PointResult;
import treeid.contention.sweep.Sweep;
import treeid.contention.sweep.SweepPoint;
import treeid.contention.sweep.Trial;
import treeid.contention.sweep.internal.Axis;
import treeid.contention.sweep.internal.Grid;
import treeid.phy.Length;
import treeid.phy.Time;
import treeid.phy.bus.Bus;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Link;
import treeid.phy.internal.Words;

/** The columns of a sweep's CSV files and JSON, which scripts depend on. */
final class SweepRows {
    private final Sweep sweep;
    private final Grid grid;
    private final List<String> rigOptions;

    /** The latest point's, since each of its trials or nodes repeats them. */
    private final Map<SweepPoint, Fields> conditions = new HashMap<>();

    SweepRows(Sweep sweep, Grid grid, List<String> rigOptions) {
        this.rigOptions = rigOptions;
        this.sweep = sweep;
        this.grid = grid;
    }

    /** The words of the command that repeats a point's trials, on the same rigs. */
    List<String> runCommand(SweepPoint point) {
        return Stream.concat(grid.runCommand(point).stream(), rigOptions.stream())
                .toList();
    }

    Fields setting(SweepPoint point) {
        BusSettings settings = point.settings();
        return new Fields()
                .put("bus", point.label())
                .put("seed", sweep.seed())
                .put("edition", settings.edition().label())
                .put("cable_m", settings.cable().metres())
                .put("fast_ns", Time.ofTicks(settings.fastTicks()))
                .put("slow_ns", Time.ofTicks(settings.slowTicks()));
    }

    Fields point(PointResult result) {
        Fields row = setting(result.point())
                .put("p_fast", result.point().settings().pFast())
                .put("trials", result.trials())
                .put("elected", result.elected())
                .put("loops", result.loops())
                .put("failed", result.failed())
                .put("contended", result.contended())
                .put("mean_election_ns", result.electionNs().map(Estimate::mean))
                .put("ci95_election_ns", result.electionNs().map(Estimate::ci95))
                .put("mean_contention_ns", result.contentionNs().map(Estimate::mean))
                .put("ci95_contention_ns", result.contentionNs().map(Estimate::ci95))
                .put("mean_rounds", result.meanRounds())
                .put("p50_ns", result.p50())
                .put("p99_ns", result.p99())
                .put("max_ns", result.max());
        result.late()
                .ifPresent(late -> row.put("p_late", late.value())
                        .put("p_late_low", late.low())
                        .put("p_late_high", late.high()));
        row.put("first_failed_trial", result.firstUnelected())
                .put("two_roots", result.twoRoots())
                .put("stuck", result.stuck())
                .put("unsettled", result.unsettled());
        if (result.late().isPresent()) row.put("p_late_method", result.lateIsTilted() ? "tilted" : "counted");
        return row.put("max_hops", result.maxHops()).putAll(conditions(result.point()));
    }

    /** A row for each node. */
    Stream<Fields> roots(PointResult result) {
        SweepPoint point = result.point();
        return point.topology().nodes().stream().map(node -> {
            Optional<Chance> share = result.rootShare(node.name());
            return setting(point)
                    .put("p_fast", point.settings().pFast())
                    .put("trials", result.trials())
                    .put("elected", result.elected())
                    .put("node", node.name())
                    .put("count", result.roots().getOrDefault(node.name(), 0L))
                    .put("share", share.map(Chance::value))
                    .put("share_low", share.map(Chance::low))
                    .put("share_high", share.map(Chance::high))
                    .putAll(conditions(point));
        });
    }

    Fields optimum(Optimum optimum) {
        Fields row = setting(optimum.fair().point())
                .put("best_p_fast", optimum.pFast())
                .put("best_p_low", optimum.low())
                .put("best_p_high", optimum.high())
                .put("at_edge", optimum.atEdge())
                .put("gain_vs_fair", optimum.gainVsFair())
                .put("verdict", OptimumText.of(optimum));
        return row.put("gain_low", optimum.gainLow())
                .put("gain_high", optimum.gainHigh())
                .put("max_hops", optimum.fair().maxHops())
                .putAll(conditions(optimum.fair().point()));
    }

    Fields jsonPoint(PointResult result) {
        Fields roots = new Fields();
        result.roots().forEach(roots::put);
        return point(result).put("roots", roots);
    }

    Fields trial(SweepPoint point, Trial trial) {
        Fields row = setting(point)
                .put("p_fast", point.settings().pFast())
                .put("trial", trial.number())
                .put("outcome", trial.outcome().word())
                .put(
                        "root",
                        trial.root().isPresent()
                                ? point.topology()
                                        .nodes()
                                        .get(trial.root().getAsInt())
                                        .name()
                                : null)
                .put("election_ns", trial.electionTime())
                .put("contention_rounds", trial.contentionRounds())
                .put("contention_ns", trial.contentionTime())
                .put("resets", trial.resets());
        return row.putAll(conditions(point));
    }

    /** What else tells one sweep's rows from another's. These go last, since the columns before them are older. */
    private Fields conditions(SweepPoint point) {
        if (!conditions.containsKey(point)) conditions.clear();
        return conditions.computeIfAbsent(point, this::describe);
    }

    private Fields describe(SweepPoint point) {
        BusSettings settings = point.settings();
        Bus bus = point.bus();
        Fields row = new Fields()
                .put("nodes", bus.size())
                .put("clocks", Words.word(settings.clocks()))
                .put("waits", Words.word(settings.waits()))
                .put("sync_ticks", settings.syncTicks())
                .put("backoff", Axis.BACKOFF.text(point))
                .put(
                        "cable_applies",
                        bus.topology().cables().stream()
                                .anyMatch(cable -> cable.delay().isEmpty()))
                .put(
                        "longest_cable_m",
                        bus.cables().stream()
                                .map(Link::delay)
                                .max(Time::compareTo)
                                .map(delay -> Length.of(delay).metres()));
        sweep.deadline().ifPresent(deadline -> row.put("deadline_ns", deadline));
        row.put("run", Text.command(runCommand(point)));
        for (Axis axis : grid.nodeAxes()) row.put(axis.name(), axis.numeric() ? axis.number(point) : axis.text(point));
        return row;
    }
}
