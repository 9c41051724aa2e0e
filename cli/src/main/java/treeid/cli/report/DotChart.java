package treeid.cli.report;

import java.math.RoundingMode;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;
import treeid.cli.report.Axis.Tick;
import treeid.cli.report.LinePlot.Point;
import treeid.cli.report.Shape.Anchor;
import treeid.cli.report.Shape.Box;
import treeid.cli.report.Shape.Line;
import treeid.cli.report.Shape.Text;

/** Lays out a dot plot: each label with its figure, and under it the dot and its interval. */
final class DotChart {
    private static final int INSET = 26;
    private static final int ROW = 20;
    private static final int DIGITS = 3;

    private final DotPlot plot;
    private final Layout layout;
    private final Axis across;
    private final List<Tick> ticks;
    private final double right;

    DotChart(DotPlot plot, int width) {
        this.plot = plot;
        layout = new Layout(width);
        right = width - Layout.MARGIN;
        DoubleSummaryStatistics values = plot.rows().stream()
                .map(DotPlot.Row::value)
                .filter(point -> !point.failed())
                .flatMapToDouble(point -> DoubleStream.of(point.y(), point.low(), point.high()))
                .filter(plot.scale()::shows)
                .summaryStatistics();
        across = Axis.over(values, plot.scale().logarithmic()).rounded();
        ticks = values.getCount() == 0
                ? List.of()
                : across.ticks(right - Layout.MARGIN - 2 * INSET, label -> TextStyle.PLAIN.width(label) + 24);
    }

    Drawing draw(String title) {
        layout.paragraph(title, TextStyle.TITLE, Colour.TEXT);
        List<String> labels =
                Labels.shortened(plot.rows().stream().map(DotPlot.Row::label).toList(), Layout.LONGEST_LABEL);
        for (int i = 0; i < labels.size(); i++)
            row(labels.get(i), plot.rows().get(i).value());
        double top = layout.take(24);
        for (Tick tick : ticks)
            layout.add(Text.plain(tick.label(), x(tick.value()), top + 12, Colour.MUTED, Anchor.MIDDLE));
        layout.titleBelow(plot.scale().title(), Layout.MARGIN, right);
        return layout.finish(title, plot.notes());
    }

    private void row(String label, Point point) {
        layout.take(8);
        layout.paragraph(label + ": " + figure(point), TextStyle.PLAIN, point.failed() ? Colour.ALARM : Colour.TEXT);
        double top = layout.take(ROW);
        double y = top + ROW / 2.0;
        if (point.failed()) {
            Symbols.hatched(Layout.MARGIN, top + 3, right - Layout.MARGIN, ROW - 6)
                    .forEach(layout::add);
            return;
        }
        layout.add(Line.between(Layout.MARGIN, y, right, y, Colour.GRID, 1));
        for (Tick tick : ticks)
            layout.add(Line.between(x(tick.value()), y - 4, x(tick.value()), y + 4, Colour.AXIS, 1));
        if (plot.scale().shows(point.high())) {
            double from = plot.scale().shows(point.low()) ? x(point.low()) : Layout.MARGIN;
            layout.add(new Box(from, y - 2, x(point.high()) - from, 4, Colour.curve(0)));
        }
        if (plot.scale().shows(point.y())) layout.add(new Shape.Circle(x(point.y()), y, 4.5, Colour.curve(0), true));
    }

    private String figure(Point point) {
        if (point.failed()) return Labels.share(point.failedShare()) + " of trials failed, so no value is drawn";
        if (plot.scale().shows(point.y())) return Labels.rounded(point.y(), DIGITS, RoundingMode.HALF_EVEN);
        return plot.scale().shows(point.high())
                ? "below " + Labels.rounded(point.high(), DIGITS, RoundingMode.CEILING)
                : "no value";
    }

    private double x(double value) {
        return Layout.MARGIN + INSET + across.share(value) * (right - Layout.MARGIN - 2 * INSET);
    }
}
