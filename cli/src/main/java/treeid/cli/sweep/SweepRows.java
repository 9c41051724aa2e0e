package treeid.cli.sweep;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import treeid.cli.grid.GridOptions;
import treeid.cli.grid.PointColumns;
import treeid.cli.shell.Fields;
import treeid.contention.sweep.Optimum;
import treeid.contention.sweep.PointResult;
import treeid.contention.sweep.Sweep;
import treeid.contention.sweep.SweepPoint;
import treeid.contention.sweep.TimeSpread;
import treeid.contention.sweep.Trial;
import treeid.phy.bus.Setting;
import treeid.support.Estimate;
import treeid.support.Interval;
import treeid.support.Lists;
import treeid.tree.Outcome;
import treeid.tree.diagnosis.ElectionFigures;
import treeid.tree.diagnosis.ElectionFigures.Failure;

/** The columns of a sweep's CSV files and JSON, which scripts depend on. */
final class SweepRows {
    /** The settings that come before a row's figures. Every other setting of the bus has a column after them. */
    private static final List<Setting<?>> LEADING =
            List.of(Setting.EDITION, Setting.CABLE, Setting.FAST, Setting.SLOW, Setting.P_FAST);

    final Sweep sweep;
    final GridOptions asked;
    private final List<String> rigOptions;

    /** The latest point's, since each of its trials or nodes repeats them. */
    private final Map<SweepPoint, Fields> conditions = new HashMap<>();

    SweepRows(Sweep sweep, GridOptions asked, List<String> rigOptions) {
        this.rigOptions = rigOptions;
        this.sweep = sweep;
        this.asked = asked;
    }

    /** The words of the command that repeats a point's trials, on the same rigs. */
    List<String> runCommand(SweepPoint point) {
        return Lists.concat(asked.runCommand(point), rigOptions);
    }

    private Fields setting(SweepPoint point) {
        Fields leading =
                conditions(point).only(LEADING.stream().map(Setting::column).toList());
        return new Fields().put("bus", point.label()).put("seed", sweep.seed()).putAll(leading);
    }

    Fields point(PointResult result) {
        Fields row = setting(result.point())
                .put("trials", result.trials())
                .put("elected", result.elected())
                .put("loops", result.count(Failure.LOOPS))
                .put("failed", result.failed())
                .put("contended", result.contended())
                .put("mean_election_ns", result.electionNs().map(Estimate::mean))
                .put("ci95_election_ns", result.electionNs().map(Estimate::ci95))
                .put("mean_contention_ns", result.contentionNs().map(Estimate::mean))
                .put("ci95_contention_ns", result.contentionNs().map(Estimate::ci95))
                .put("mean_rounds", result.meanRounds())
                .put("p50_ns", result.spread().map(TimeSpread::p50))
                .put("p99_ns", result.spread().map(TimeSpread::p99))
                .put("max_ns", result.spread().map(TimeSpread::max));
        result.late()
                .ifPresent(late -> row.put("p_late", late.value())
                        .put("p_late_low", late.low())
                        .put("p_late_high", late.high()));
        row.put("first_failed_trial", result.firstUnelected())
                .put("two_roots", result.count(Failure.TWO_ROOTS))
                .put("stuck", result.count(Failure.STUCK))
                .put("unsettled", result.count(Failure.UNSETTLED));
        if (result.late().isPresent()) row.put("p_late_method", result.lateIsTilted() ? "tilted" : "counted");
        return row.put("max_hops", result.maxHops())
                .putAll(conditions(result.point()))
                .put("false_alarms", result.falseAlarms());
    }

    /** A row for each node. */
    Stream<Fields> roots(PointResult result) {
        SweepPoint point = result.point();
        return point.topology().nodes().stream().map(node -> {
            Optional<Interval> share = result.rootShare(node.name());
            return setting(point)
                    .put("trials", result.trials())
                    .put("elected", result.elected())
                    .put("node", node.name())
                    .put("count", result.roots().getOrDefault(node.name(), 0L))
                    .put("share", share.map(Interval::value))
                    .put("share_low", share.map(Interval::low))
                    .put("share_high", share.map(Interval::high))
                    .putAll(conditions(point));
        });
    }

    Fields optimum(Optimum optimum, ComparisonText verdict) {
        boolean beatsFair =
                optimum.best().isPresent() && verdict.comparison().winner().equals(optimum.best());
        return setting(optimum.fair().point())
                .put("best_p_fast", optimum.pFast().value())
                .put("best_p_low", optimum.pFast().low())
                .put("best_p_high", optimum.pFast().high())
                .put("at_edge", optimum.atEdge())
                .put("gain_vs_fair", optimum.gainVsFair().value())
                .put("verdict", verdict.sentences())
                .put("gain_low", optimum.gainVsFair().low())
                .put("gain_high", optimum.gainVsFair().high())
                .put("max_hops", optimum.fair().maxHops())
                .putAll(conditions(optimum.fair().point()))
                .put("beats_fair", beatsFair)
                .remove(Setting.P_FAST.column());
    }

    Fields jsonPoint(PointResult result) {
        Fields roots = new Fields();
        result.roots().forEach(roots::put);
        return point(result).put("roots", roots);
    }

    Fields trial(SweepPoint point, Trial trial) {
        ElectionFigures figures = trial.figures();
        String root = point.topology().nodes().get(figures.rootIndex()).name();
        return setting(point)
                .put("trial", trial.number())
                .put("outcome", Outcome.of(figures))
                .put("root", figures.elected() ? root : null)
                .put("election_ns", figures.electionTime())
                .put("contention_rounds", figures.rounds())
                .put("contention_ns", figures.contentionTime())
                .put("resets", figures.resets())
                .putAll(conditions(point))
                .put("settled", trial.settled())
                .put("false_alarm", figures.falseAlarm());
    }

    /** The settings in force, and what else tells one sweep's rows from another's. */
    private Fields conditions(SweepPoint point) {
        if (!conditions.containsKey(point)) conditions.clear();
        return conditions.computeIfAbsent(point, key -> PointColumns.of(point, asked.grid(), runCommand(point)));
    }
}
