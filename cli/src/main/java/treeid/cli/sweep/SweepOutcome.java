package treeid.cli.sweep;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import treeid.cli.shell.Csv;
import treeid.cli.shell.Fields;
import treeid.cli.shell.OutputFile;
import treeid.cli.shell.Style;
import treeid.cli.shell.Terminal;
import treeid.contention.grid.Axis;
import treeid.contention.grid.Grid;
import treeid.contention.grid.GridResults;
import treeid.contention.grid.PlainPair;
import treeid.contention.sweep.Optimum;
import treeid.contention.sweep.PointResult;
import treeid.contention.sweep.Sweep;
import treeid.phy.Time;

/**
 * All that a sweep found, with the command that finds it again. Without {@code --optimize} there are no optima.
 *
 * @param fault why a rig failed, which leaves only the points and optima that were finished by then
 */
record SweepOutcome(
        SweepRows rows,

        GridResults study,

        PlainPair pair,
        List<String> warnings,
        String command,
        boolean rigBrokeRule,
        Optional<String> fault) {
    /** With more, the terminal leaves the verdicts of a sweep without a search to the report. */
    private static final int MOST_VERDICTS = 8;

    Sweep sweep() {
        return rows.sweep;
    }

    Grid grid() {
        return rows.asked.grid();
    }

    List<Optimum> optima() {
        return study.optima();
    }

    String buses() {
        return Axis.buses(study.points());
    }

    List<PointResult> points() {
        return study.results();
    }

    Optional<Time> onlyDeadline() {
        return grid().get(0).deadline().filter(time -> !study.varying().contains(Axis.DEADLINE));
    }

    void print(Terminal terminal) {
        new SweepTable(this).print(terminal);
        MeasureText.countedTails(points()).ifPresent(text -> terminal.paragraph(Style.CAUTION, text));
        FailureText failures = new FailureText(this);
        List<FailureText.Finding> findings = failures.findings();
        if (!findings.isEmpty()) terminal.line("");
        failures.total().ifPresent(text -> terminal.line(Style.BAD, text));
        for (FailureText.Finding finding : findings) {
            terminal.line(finding.lead());
            finding.replay().ifPresent(command -> terminal.line("  " + command));
        }
        String unsound = "A rig broke a rule, as the warnings say, so these figures are not those of a sound bus.";
        if (rigBrokeRule) terminal.paragraph(Style.BAD, unsound);
        List<ComparisonText> verdicts = ComparisonText.all(study, pair);
        if (optima().isEmpty())
            verdicts.removeIf(verdict -> verdict.comparison().clean().size() <= 1);
        if (verdicts.isEmpty() || (optima().isEmpty() && verdicts.size() > MOST_VERDICTS)) return;
        terminal.line("");
        verdicts.forEach(
                verdict -> terminal.line(verdict.hasFailures() ? Style.CAUTION : Style.STRONG, verdict.withLabel()));
    }

    Fields json() {
        Fields json = Fields.document().put("seed", sweep().seed());
        onlyDeadline().ifPresent(deadline -> json.put("deadline_ns", deadline));
        json.putEach("points", points(), rows::jsonPoint);
        if (!optima().isEmpty()) json.putEach("optima", optima(), this::row);
        fault.ifPresent(cause -> json.put("partial", true).put("fault", cause));
        return json.put("warnings", warnings);
    }

    /** Each row gets a last field if the sweep is partial. */
    void write(OutputFile file, Stream<Fields> table) {
        Csv csv = new Csv(file);
        table.forEach(row -> csv.add(fault.isPresent() ? row.put("partial", true) : row));
        file.commit();
    }

    Fields row(Optimum optimum) {
        return rows.optimum(optimum, ComparisonText.of("", optimum, pair));
    }
}
