package treeid.cli.sweep;

import java.util.List;
import treeid.cli.shell.Fields;
import treeid.cli.shell.Style;
import treeid.cli.shell.Terminal;
import treeid.contention.sweep.Optimum;
import treeid.contention.sweep.PointResult;
import treeid.contention.sweep.Sweep;

/** All that a sweep found, with the command that finds it again. Without {@code --optimize} there are no optima. */
record SweepOutcome(
        Sweep sweep, List<PointResult> points, List<Optimum> optima, List<String> warnings, String command) {
    void print(Terminal terminal, List<String> source) {
        new SweepTable(sweep, points).print(terminal, source);
        if (optima.isEmpty()) return;
        terminal.line("");
        List<Axis> axes = Axis.varying(points);
        optima.forEach(optimum -> terminal.line(
                Style.STRONG, Axis.describe(optimum.fair().point(), axes) + ": " + OptimumText.of(optimum)));
    }

    Fields json() {
        SweepRows rows = new SweepRows(sweep);
        Fields json = Fields.document().put("seed", sweep.seed());
        sweep.deadline().ifPresent(deadline -> json.put("deadline_ns", deadline));
        json.putEach("points", points, rows::jsonPoint);
        if (!optima.isEmpty()) json.putEach("optima", optima, rows::optimum);
        return json.put("warnings", warnings);
    }
}
