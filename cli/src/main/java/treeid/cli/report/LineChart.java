package treeid.cli.report;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.DoubleUnaryOperator;
import treeid.cli.report.LinePlot.Mark;
import treeid.cli.report.LinePlot.Point;
import treeid.cli.report.PageLayout.LegendEntry;
import treeid.cli.report.PlotAxis.Tick;
import treeid.cli.report.Shape.Anchor;
import treeid.cli.report.Shape.Box;
import treeid.cli.report.Shape.Line;
import treeid.cli.report.Shape.Text;
import treeid.support.Numbers;

/** Lays out a line plot: a strip for the points that failed, the curves, and the legend. */
final class LineChart {
    /** Keeps markers and their labels clear of the frame. */
    private static final int INSET = 18;

    private static final int ROW = 15;

    private final LinePlot plot;
    private final PageLayout layout;
    private final List<CurveMarks> traces;
    private final List<CurveMarks> failing;
    private final List<Mark> marks;
    private final SortedSet<Double> places = new TreeSet<>();
    private final PlotAxis across;
    private final PlotAxis up;
    private final List<Tick> levels;
    private final List<String> upTitle;
    private final double left;
    private final double right;
    private final double height;

    LineChart(LinePlot plot, Drawing.Heading heading, int width) {
        this.plot = plot;
        layout = new PageLayout(width, heading, TextStyle.TITLE);
        traces = CurveMarks.of(plot);
        failing = traces.stream().filter(trace -> !trace.failures().isEmpty()).toList();
        List<Point> points =
                traces.stream().flatMap(trace -> trace.points().stream()).toList();
        marks = plot.marks().stream()
                .filter(mark -> plot.x().shows(mark.x()) && plot.y().shows(mark.y()) && !ringsFailure(mark, points))
                .toList();
        points.forEach(point -> places.add(point.x()));
        marks.forEach(mark -> places.add(mark.x()));
        across = PlotAxis.over(
                places.stream().mapToDouble(x -> x).summaryStatistics(),
                plot.x().logarithmic());
        DoubleSummaryStatistics heights =
                traces.stream().flatMapToDouble(CurveMarks::heights).summaryStatistics();
        marks.forEach(mark -> heights.accept(mark.y()));
        up = PlotAxis.over(heights, plot.y().logarithmic()).rounded();
        height = Math.max(220, Math.round(0.42 * width));
        levels = heights.getCount() == 0 ? List.of() : up.ticks(height - 2 * INSET, label -> 26);
        upTitle = TextStyle.PLAIN.wrap(plot.y().title(), height);
        double labels = TextStyle.PLAIN.widest(levels.stream().map(Tick::label).toList());
        left = Math.ceil(PageLayout.MARGIN + upTitle.size() * TextStyle.PLAIN.lineHeight() + labels + 10);
        right = width - PageLayout.MARGIN;
    }

    private static boolean ringsFailure(Mark mark, List<Point> points) {
        List<Point> ringed = points.stream()
                .filter(point -> point.x() == mark.x() && point.y() == mark.y())
                .toList();
        return !ringed.isEmpty() && ringed.stream().allMatch(Point::failed);
    }

    Drawing draw() {
        layout.take(8);
        if (!failing.isEmpty()) failures();
        double top = layout.take(height);
        DoubleUnaryOperator y = value -> top + height - INSET - up.share(value) * (height - 2 * INSET);
        axes(top, y);
        for (CurveMarks trace : traces) trace.bands(this::x, y, top + height).forEach(layout::add);
        for (CurveMarks trace : traces) trace.lines(this::x, y).forEach(layout::add);
        for (Mark mark : marks) layout.add(Symbols.ring(x(mark.x()), y.applyAsDouble(mark.y())));
        layout.legend(curveKeys());
        layout.legend(symbolKeys());
        return layout.finish(plot.notes());
    }

    private double x(double value) {
        return left + INSET + across.share(value) * (right - left - 2 * INSET);
    }

    /** A row for each curve that has failures, so that none hides another's. */
    private void failures() {
        boolean marked = failing.size() <= 4 && failing.stream().allMatch(this::marksFit);
        int row = marked ? 2 * ROW : ROW;
        double strip = ROW + 6 + row * failing.size();
        double top = layout.take(strip + 4);
        layout.add(new Box(left, top, right - left, strip, Colour.ALARM_TINT));
        layout.add(new Text(
                failureKind(), left + 6, top + 10, new TextStyle(12, true), Colour.ALARM, Anchor.START, false));
        for (int i = 0; i < failing.size(); i++) {
            CurveMarks trace = failing.get(i);
            double y = top + ROW + 11 + i * row;
            if (traces.size() > 1) layout.add(Symbols.marker(trace.style(), left - 9, y));
            for (Point point : trace.failures()) {
                layout.add(Symbols.cross(x(point.x()), y, trace.colour()));
                String mark = point.noValue().orElseThrow().mark();
                if (marked) layout.add(Text.plain(mark, x(point.x()), y + ROW - 1, Colour.TEXT, Anchor.MIDDLE));
            }
        }
    }

    private String failureKind() {
        return failing.get(0).failures().get(0).noValue().orElseThrow().kind();
    }

    private boolean marksFit(CurveMarks trace) {
        List<Tick> labels = trace.failures().stream()
                .map(point -> new Tick(point.x(), point.noValue().orElseThrow().mark()))
                .toList();
        return across.fits(labels, right - left - 2 * INSET, label -> TextStyle.PLAIN.width(label) + 3);
    }

    private void axes(double top, DoubleUnaryOperator y) {
        double bottom = top + height;
        for (Tick tick : levels) {
            double at = y.applyAsDouble(tick.value());
            layout.add(Line.between(left, at, right, at, Colour.GRID, 1));
            layout.add(Text.plain(tick.label(), left - 6, at, Colour.MUTED, Anchor.END));
        }
        for (Tick tick : ticksAcross()) {
            double at = x(tick.value());
            layout.add(Line.between(at, top, at, bottom, Colour.GRID, 1));
            layout.add(Line.between(at, bottom, at, bottom + 4, Colour.AXIS, 1));
            double middle = Math.min(at, right + PageLayout.MARGIN - TextStyle.PLAIN.width(tick.label()) / 2);
            layout.add(Text.plain(tick.label(), middle, bottom + 14, Colour.MUTED, Anchor.MIDDLE));
        }
        layout.add(Line.between(left, top, left, bottom, Colour.AXIS, 1));
        layout.add(Line.between(left, bottom, right, bottom, Colour.AXIS, 1));
        if (levels.isEmpty())
            layout.add(
                    Text.plain("nothing to plot", (left + right) / 2, top + height / 2, Colour.MUTED, Anchor.MIDDLE));
        layout.titleBeside(upTitle, top + height / 2);
        layout.take(25);
        layout.titleBelow(plot.x().title(), left, right);
    }

    /** A lone value, or a few whole numbers such as sizes, label the axis themselves. */
    private List<Tick> ticksAcross() {
        double length = right - left - 2 * INSET;
        if (places.size() <= 1 || (places.size() <= 12 && places.stream().allMatch(x -> x == Math.rint(x)))) {
            List<Tick> own = places.stream()
                    .map(x -> Tick.at(new BigDecimal(Numbers.number(x))))
                    .toList();
            if (across.fits(own, length, label -> TextStyle.PLAIN.width(label) + 10)) return own;
        }
        return across.ticks(length, label -> Math.max(length / 13, TextStyle.PLAIN.width(label) + 14));
    }

    private List<LegendEntry> curveKeys() {
        List<String> labels = ShortLabels.shortened(
                plot.curves().stream().map(LinePlot.Curve::label).toList(), PageLayout.LONGEST_LABEL);
        List<LegendEntry> keys = new ArrayList<>();
        for (int i = 0; i < traces.size(); i++) traces.get(i).key(labels.get(i)).ifPresent(keys::add);
        return keys;
    }

    private List<LegendEntry> symbolKeys() {
        List<LegendEntry> keys = new ArrayList<>();
        ShortLabels.shortened(marks.stream().map(Mark::label).distinct().toList(), PageLayout.LONGEST_LABEL)
                .forEach(label -> keys.add(new LegendEntry(label, Symbols.ring(0, 0))));
        if (traces.stream().anyMatch(CurveMarks::hasBounds))
            keys.add(new LegendEntry("known only to be below this", Symbols.below(0, -6, Colour.TEXT)));
        if (failing.isEmpty()) return keys;
        Shape strip = new Box(-13, -7, 26, 14, Colour.ALARM_TINT);
        keys.add(new LegendEntry(
                failureKind() + " here, so no value is drawn", strip, Symbols.cross(0, 0, Colour.TEXT)));
        return keys;
    }
}
