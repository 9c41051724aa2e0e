package treeid.cli.sweep;

import treeid.cli.shell.Fields;
import treeid.contention.sweep.Estimate;
import treeid.contention.sweep.Optimum;
import treeid.contention.sweep.PointResult;
import treeid.contention.sweep.Sweep;
import treeid.contention.sweep.SweepPoint;
import treeid.contention.sweep.Trial;
import treeid.contention.sweep.internal.Axis;
import treeid.contention.sweep.internal.Grid;
import treeid.phy.Time;
import treeid.phy.bus.BusSettings;

/** The columns of a sweep's CSV files and JSON, which scripts depend on. */
record SweepRows(Sweep sweep, Grid grid) {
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
        return chips(result.point(), row.put("first_failed_trial", result.firstUnelected()));
    }

    Fields optimum(Optimum optimum) {
        Fields row = setting(optimum.fair().point())
                .put("best_p_fast", optimum.pFast())
                .put("best_p_low", optimum.low())
                .put("best_p_high", optimum.high())
                .put("at_edge", optimum.atEdge())
                .put("gain_vs_fair", optimum.gainVsFair())
                .put("verdict", OptimumText.of(optimum));
        return chips(optimum.fair().point(), row);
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
        return chips(point, row);
    }

    /** These go last, since the columns before them are older. */
    private Fields chips(SweepPoint point, Fields row) {
        row.put("backoff", Axis.BACKOFF.text(point));
        for (Axis axis : grid.nodeAxes()) row.put(axis.name(), axis.numeric() ? axis.number(point) : axis.text(point));
        return row;
    }
}
