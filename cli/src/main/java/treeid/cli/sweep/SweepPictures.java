package treeid.cli.sweep;

import java.util.List;
import java.util.Optional;
import treeid.cli.grid.GridLayout;
import treeid.cli.report.Picture;
import treeid.cli.shell.Arguments;
import treeid.cli.shell.Flag;
import treeid.cli.shell.OutputFile;
import treeid.cli.shell.Outputs;
import treeid.cli.shell.Terminal;
import treeid.contention.grid.Grid;
import treeid.contention.grid.GridResults;
import treeid.contention.grid.Measure;
import treeid.contention.sweep.SweepPoint;
import treeid.support.InputException;

/** The files of {@code --plot} and {@code --report}: checked before the work, and written after the data. */
record SweepPictures(Optional<Picture> plot, Optional<OutputFile> report, Measure measure, Optional<String> title) {
    private static final Flag PLOT = Flag.of("plot", "F.png|svg", "draw the measure, and any failures");
    static final Flag REPORT =
            Flag.of("report", "F.html", "write the failures, verdict, pictures and table as one page");
    private static final Flag MEASURE = Flag.of(
            "measure", "M", "mean, p99, late, failed, false-alarms, best-p or root:NODE (mean; late with --deadline)");
    private static final Flag TITLE = Flag.of("title", "TEXT", "the heading of the plot and the report");

    static final List<Flag> FLAGS = List.of(PLOT, REPORT, MEASURE, TITLE);

    private static final int LONGEST_TITLE = 200;

    static Optional<SweepPictures> open(Arguments arguments, Outputs outputs, Grid grid) {
        if (!arguments.has(PLOT) && !arguments.has(REPORT)) {
            for (Flag flag : List.of(MEASURE, TITLE))
                if (arguments.has(flag)) throw new InputException(flag + " needs " + PLOT + " or " + REPORT);
            return Optional.empty();
        }
        GridLayout.checkSize(grid, arguments.has(PLOT) ? PLOT : REPORT);
        boolean optimised = arguments.has(Sampling.OPTIMIZE);
        Measure measure = arguments
                .get(MEASURE, text -> checked(Measure.parse(text), grid, optimised))
                .orElse(Measure.costOf(grid.get(0)));
        Optional<String> title = arguments.get(TITLE, SweepPictures::checked);
        GridLayout layout = GridLayout.of(grid, measure, optimised);
        if (arguments.has(PLOT) && !layout.fits()) throw new InputException(PLOT + ": " + layout.advice());
        return Optional.of(
                new SweepPictures(Picture.open(arguments, outputs, PLOT), outputs.open(REPORT), measure, title));
    }

    private static Measure checked(Measure measure, Grid grid, boolean optimised) {
        if (measure.equals(Measure.LATE) && grid.get(0).deadline().isEmpty())
            throw new InputException("late needs --deadline");
        if (measure.kind() == Measure.Kind.BEST_P) {
            if (!optimised) throw new InputException("best-p needs " + Sampling.OPTIMIZE);
            if (grid.settings().stream().noneMatch(GridResults::usesPFast))
                throw new InputException(
                        "there is no best-p, since every node has a back-off rule or a coin of its own");
        }
        if (measure.kind() != Measure.Kind.ROOT) return measure;
        for (SweepPoint point : grid.settings())
            InputException.at(point.label(), () -> point.topology().indexOf(measure.node()));
        return measure;
    }

    private static String checked(String title) {
        if (title.isBlank() || title.length() > LONGEST_TITLE)
            throw new InputException("a title has 1 to " + LONGEST_TITLE + " characters");
        return title;
    }

    /** The report goes first, since it can do without fonts. */
    void write(SweepOutcome outcome, Terminal terminal) {
        terminal.flush();
        report.ifPresent(file -> file.write(out -> out.write(new SweepReport(outcome, this).page())));
        Optional<String> heading = outcome.fault().isEmpty()
                ? title
                : Optional.of(title.orElse("A treeid sweep") + " (partial: a rig failed)");
        plot.ifPresent(picture -> picture.write(
                new SweepPlot(outcome, measure).withMishaps(heading),
                outcome.grid().conditions()));
    }
}
