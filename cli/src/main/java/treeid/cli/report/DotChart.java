package treeid.cli.report;

import java.math.RoundingMode;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import treeid.cli.report.LinePlot.Point;
import treeid.cli.report.PlotAxis.Tick;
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
    private final PageLayout layout;
    private final PlotAxis across;
    private final List<Tick> ticks;
    private final double right;

    DotChart(DotPlot plot, Drawing.Heading heading, int width) {
        this.plot = plot;
        layout = new PageLayout(width, heading, TextStyle.TITLE);
        right = width - PageLayout.MARGIN;
        DoubleSummaryStatistics values = plot.rows().stream()
                .filter(row -> !row.value().failed())
                .flatMapToDouble(row -> row.value().heights(plot.scale()))
                .summaryStatistics();
        across = PlotAxis.over(values, plot.scale().logarithmic()).rounded();
        ticks = values.getCount() == 0
                ? List.of()
                : across.ticks(right - PageLayout.MARGIN - 2 * INSET, label -> TextStyle.PLAIN.width(label) + 24);
    }

    Drawing draw() {
        List<String> labels = ShortLabels.shortened(
                plot.rows().stream().map(DotPlot.Row::label).toList(), PageLayout.LONGEST_LABEL);
        for (int i = 0; i < labels.size(); i++)
            row(labels.get(i), plot.rows().get(i).value());
        double top = layout.take(24);
        for (Tick tick : ticks)
            layout.add(Text.plain(tick.label(), x(tick.value()), top + 12, Colour.MUTED, Anchor.MIDDLE));
        layout.titleBelow(plot.scale().title(), PageLayout.MARGIN, right);
        return layout.finish(plot.notes());
    }

    private void row(String label, Point point) {
        layout.take(8);
        layout.paragraph(label + ": " + figure(point), TextStyle.PLAIN, point.failed() ? Colour.ALARM : Colour.TEXT);
        double top = layout.take(ROW);
        double y = top + ROW / 2.0;
        if (point.failed()) {
            Symbols.hatched(PageLayout.MARGIN, top + 3, right - PageLayout.MARGIN, ROW - 6, 0)
                    .forEach(layout::add);
            return;
        }
        layout.add(Line.between(PageLayout.MARGIN, y, right, y, Colour.GRID, 1));
        for (Tick tick : ticks)
            layout.add(Line.between(x(tick.value()), y - 4, x(tick.value()), y + 4, Colour.AXIS, 1));
        if (plot.scale().shows(point.high())) {
            double from = plot.scale().shows(point.low()) ? x(point.low()) : PageLayout.MARGIN;
            layout.add(new Box(from, y - 2, x(point.high()) - from, 4, Colour.curve(0)));
        }
        if (plot.scale().shows(point.y())) layout.add(new Shape.Circle(x(point.y()), y, 4.5, Colour.curve(0), true));
    }

    private String figure(Point point) {
        if (point.failed()) return point.noValue().orElseThrow().phrase() + ", so no value is drawn";
        if (plot.scale().shows(point.y())) return ShortLabels.rounded(point.y(), DIGITS, RoundingMode.HALF_EVEN);
        return plot.scale().shows(point.high())
                ? "below " + ShortLabels.rounded(point.high(), DIGITS, RoundingMode.CEILING)
                : "no value";
    }

    private double x(double value) {
        return PageLayout.MARGIN + INSET + across.share(value) * (right - PageLayout.MARGIN - 2 * INSET);
    }
}
