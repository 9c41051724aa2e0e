package treeid.cli.sweep;

import java.util.List;
import java.util.Optional;
import treeid.cli.shell.Fields;
import treeid.cli.shell.Style;
import treeid.cli.shell.Terminal;
import treeid.contention.sweep.Optimum;
import treeid.contention.sweep.PointResult;
import treeid.contention.sweep.Sweep;
import treeid.contention.sweep.internal.Axis;
import treeid.contention.sweep.internal.Grid;
import treeid.contention.sweep.internal.Slice;
import treeid.contention.sweep.internal.Study;

/**
 * All that a sweep found, with the command that finds it again. Without {@code --optimize} there are no optima.
 *
 * @param fault why a rig failed, which leaves only the points and optima that were finished by then
 */
record SweepOutcome(
        Sweep sweep,
        Grid grid,
        List<PointResult> points,
        List<Optimum> optima,
        List<String> warnings,
        String command,
        List<String> rigOptions,
        boolean rigBrokeRule,
        Optional<String> fault) {
    void print(Terminal terminal) {
        Study study = study();
        new SweepTable(this, study).print(terminal);
        MeasureText.countedTails(points).ifPresent(text -> {
            terminal.line("");
            terminal.line(Style.CAUTION, text);
        });
        FailureText failures = new FailureText(this, study);
        List<FailureText.Finding> findings = failures.findings();
        if (!findings.isEmpty()) terminal.line("");
        failures.total().ifPresent(text -> terminal.line(Style.BAD, text));
        for (FailureText.Finding finding : findings) {
            terminal.line(finding.text() + (finding.replay().isPresent() ? " To see one:" : ""));
            finding.replay().ifPresent(command -> terminal.line("  " + command));
        }
        if (rigBrokeRule) {
            terminal.line("");
            terminal.line(
                    Style.BAD,
                    "A rig broke a rule, as the warnings say, so these figures are not those of a sound bus.");
        }
        if (optima.isEmpty()) return;
        terminal.line("");
        for (Slice slice : study.slices(List.of(Axis.P_FAST))) {
            Style style = study.fails(slice) ? Style.CAUTION : Style.STRONG;
            study.optimum(slice.first()).ifPresent(optimum -> terminal.line(style, OptimumText.beside(slice, optimum)));
        }
    }

    Fields json() {
        SweepRows rows = rows();
        Fields json = Fields.document().put("seed", sweep.seed());
        sweep.deadline().ifPresent(deadline -> json.put("deadline_ns", deadline));
        json.putEach("points", points, rows::jsonPoint);
        if (!optima.isEmpty()) json.putEach("optima", optima, rows::optimum);
        fault.ifPresent(cause -> marked(json).put("fault", cause));
        return json.put("warnings", warnings);
    }

    /** Adds a last field if the sweep is partial. */
    Fields marked(Fields row) {
        return fault.isPresent() ? row.put("partial", true) : row;
    }

    SweepRows rows() {
        return new SweepRows(sweep, grid, rigOptions);
    }

    Study study() {
        return new Study(grid.axes(), points, optima);
    }
}
