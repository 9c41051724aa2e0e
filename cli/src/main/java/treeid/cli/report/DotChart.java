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
    private final Sheet sheet;
    private final Axis across;
    private final List<Tick> ticks;
    private final double right;

    DotChart(DotPlot plot, int width) {
        this.plot = plot;
        sheet = new Sheet(width);
        right = width - Sheet.MARGIN;
        DoubleSummaryStatistics values = plot.rows().stream()
                .map(DotPlot.Row::value)
                .filter(point -> !point.failed())
                .flatMapToDouble(point -> DoubleStream.of(point.y(), point.low(), point.high()))
                .filter(plot.scale()::shows)
                .summaryStatistics();
        across = Axis.over(values, plot.scale().logarithmic()).rounded();
        ticks = values.getCount() == 0
                ? List.of()
                : across.ticks(right - Sheet.MARGIN - 2 * INSET, label -> Type.PLAIN.width(label) + 24);
    }

    Drawing draw(String title) {
        sheet.paragraph(title, Type.TITLE, Ink.TEXT);
        List<String> labels =
                Labels.shortened(plot.rows().stream().map(DotPlot.Row::label).toList(), Sheet.LONGEST_LABEL);
        for (int i = 0; i < labels.size(); i++)
            row(labels.get(i), plot.rows().get(i).value());
        double top = sheet.take(24);
        for (Tick tick : ticks)
            sheet.add(Text.plain(tick.label(), x(tick.value()), top + 12, Ink.MUTED, Anchor.MIDDLE));
        sheet.titleBelow(plot.scale().title(), Sheet.MARGIN, right);
        return sheet.finish(title, plot.notes());
    }

    private void row(String label, Point point) {
        sheet.take(8);
        sheet.paragraph(label + ": " + figure(point), Type.PLAIN, point.failed() ? Ink.ALARM : Ink.TEXT);
        double top = sheet.take(ROW);
        double y = top + ROW / 2.0;
        if (point.failed()) {
            Symbols.hatched(Sheet.MARGIN, top + 3, right - Sheet.MARGIN, ROW - 6)
                    .forEach(sheet::add);
            return;
        }
        sheet.add(Line.between(Sheet.MARGIN, y, right, y, Ink.GRID, 1));
        for (Tick tick : ticks) sheet.add(Line.between(x(tick.value()), y - 4, x(tick.value()), y + 4, Ink.AXIS, 1));
        if (plot.scale().shows(point.high())) {
            double from = plot.scale().shows(point.low()) ? x(point.low()) : Sheet.MARGIN;
            sheet.add(new Box(from, y - 2, x(point.high()) - from, 4, Ink.curve(0)));
        }
        if (plot.scale().shows(point.y())) sheet.add(new Shape.Circle(x(point.y()), y, 4.5, Ink.curve(0), true));
    }

    private String figure(Point point) {
        if (point.failed()) return Labels.share(point.failedShare()) + " of trials failed, so no value is drawn";
        if (plot.scale().shows(point.y())) return Labels.rounded(point.y(), DIGITS, RoundingMode.HALF_EVEN);
        return plot.scale().shows(point.high())
                ? "below " + Labels.rounded(point.high(), DIGITS, RoundingMode.CEILING)
                : "no value";
    }

    private double x(double value) {
        return Sheet.MARGIN + INSET + across.share(value) * (right - Sheet.MARGIN - 2 * INSET);
    }
}
