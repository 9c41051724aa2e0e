package treeid.cli.sweep;

import java.util.Optional;
import treeid.cli.report.Picture;
import treeid.cli.shell.Arguments;
import treeid.cli.shell.Flag;
import treeid.cli.shell.OutputFile;
import treeid.cli.shell.Outputs;
import treeid.cli.shell.Terminal;
import treeid.contention.sweep.internal.Grid;
import treeid.phy.InputException;

/** The files of {@code --plot} and {@code --report}: checked before the work, and written after the data. */
record SweepPictures(Optional<Picture> plot, Optional<OutputFile> report, Layout layout) {
    static final Flag PLOT = Flag.of("plot", "F.png|svg", "draw the means, or the chance of missing the deadline");
    static final Flag REPORT = Flag.of("report", "F.html", "write the verdict, pictures and table as one page");

    static Optional<SweepPictures> open(Arguments arguments, Outputs outputs, Grid grid, boolean optimised) {
        if (!arguments.has(PLOT) && !arguments.has(REPORT)) return Optional.empty();
        if (grid.size() > Layout.MOST_POINTS) {
            throw new InputException((arguments.has(PLOT) ? PLOT : REPORT) + ": " + grid.size()
                    + " points are too many to show; take larger steps, to at most " + Layout.MOST_POINTS
                    + " points, or draw from the file of --out");
        }
        Layout layout = Layout.of(grid, optimised);
        if (arguments.has(PLOT) && !layout.fits()) throw new InputException(PLOT + ": " + layout.advice());
        return Optional.of(new SweepPictures(Picture.open(arguments, outputs, PLOT), outputs.open(REPORT), layout));
    }

    /** The report goes first, since it can do without fonts. */
    void write(SweepOutcome outcome, Terminal terminal) {
        terminal.flush();
        report.ifPresent(file -> {
            if (!Picture.canDraw()) terminal.warn(file.name() + " has no pictures. " + Picture.FONT_ADVICE);
            String page = new SweepReport(outcome, layout, Picture::png).page();
            file.write(out -> out.write(page));
        });
        plot.ifPresent(picture -> picture.write(new SweepPlot(outcome, layout, Measure.of(outcome.sweep())).plot()));
    }
}
