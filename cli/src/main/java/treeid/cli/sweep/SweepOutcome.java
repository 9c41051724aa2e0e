package treeid.cli.sweep;

import java.util.List;
import treeid.cli.shell.Fields;
import treeid.cli.shell.Style;
import treeid.cli.shell.Terminal;
import treeid.contention.sweep.Optimum;
import treeid.contention.sweep.PointResult;
import treeid.contention.sweep.Sweep;
import treeid.contention.sweep.internal.Axis;
import treeid.contention.sweep.internal.Grid;

/** All that a sweep found, with the command that finds it again. Without {@code --optimize} there are no optima. */
record SweepOutcome(
        Sweep sweep, Grid grid, List<PointResult> points, List<Optimum> optima, List<String> warnings, String command) {
    void print(Terminal terminal, List<String> source) {
        new SweepTable(this).print(terminal, source);
        if (optima.isEmpty()) return;
        terminal.line("");
        List<Axis> axes = varyingBut(List.of(Axis.P_FAST));
        optima.forEach(optimum -> terminal.line(
                Style.STRONG, Axis.describe(optimum.fair().point(), axes) + ": " + OptimumText.of(optimum)));
    }

    Fields json() {
        SweepRows rows = new SweepRows(sweep, grid);
        Fields json = Fields.document().put("seed", sweep.seed());
        sweep.deadline().ifPresent(deadline -> json.put("deadline_ns", deadline));
        json.putEach("points", points, rows::jsonPoint);
        if (!optima.isEmpty()) json.putEach("optima", optima, rows::optimum);
        return json.put("warnings", warnings);
    }

    /** The axes that have several values, other than the given ones. */
    List<Axis> varyingBut(List<Axis> left) {
        return Axis.varying(
                grid.axes().stream().filter(axis -> !left.contains(axis)).toList(),
                points.stream().map(PointResult::point).toList());
    }
}
