package treeid.cli.report;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.geom.Ellipse2D;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.XYSeries;
import org.knowm.xchart.XYSeries.XYSeriesRenderStyle;
import org.knowm.xchart.style.Styler;
import org.knowm.xchart.style.XYStyler;
import org.knowm.xchart.style.markers.Marker;
import org.knowm.xchart.style.markers.SeriesMarkers;
import treeid.cli.report.LinePlot.Curve;
import treeid.cli.report.LinePlot.Mark;
import treeid.cli.report.LinePlot.Point;
import treeid.cli.report.LinePlot.Scale;

/** Turns a line plot into a chart. */
final class LineChart {
    /** Okabe and Ito's colours, without the yellow that is lost on white. */
    private static final List<Integer> COLOURS =
            List.of(0x0072B2, 0xD55E00, 0x009E73, 0xCC79A7, 0xE69F00, 0x56B4E9, 0x333333);
    /** Five shapes against seven colours tell 35 curves apart, and work in grey. */
    private static final List<Marker> SHAPES = List.of(
            SeriesMarkers.CIRCLE,
            SeriesMarkers.SQUARE,
            SeriesMarkers.TRIANGLE_UP,
            SeriesMarkers.DIAMOND,
            SeriesMarkers.TRIANGLE_DOWN);

    private static final int MOST_MARKERS = 40;
    private static final int LEGEND_LINE = 22;
    private static final int MARGINS = 100;
    private static final int LEGEND_BELOW = 40;
    private static final BasicStroke SOLID = new BasicStroke(1.6f, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND);
    private static final BasicStroke DASHED =
            new BasicStroke(1.4f, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND, 1, new float[] {6, 4}, 0);

    private static final class Ring extends Marker {
        @Override
        public void paint(Graphics2D graphics, double x, double y, int size) {
            graphics.setStroke(SOLID);
            graphics.draw(new Ellipse2D.Double(x - 6, y - 6, 12, 12));
        }
    }

    private final LinePlot plot;
    private final XYChart chart;
    private final Labels labels = new Labels();
    private final DoubleSummaryStatistics xs = new DoubleSummaryStatistics();
    private final DoubleSummaryStatistics ys = new DoubleSummaryStatistics();
    private final List<String> legend = new ArrayList<>();

    private LineChart(LinePlot plot, int width, int height) {
        this.plot = plot;
        chart = new XYChart(width, height);
    }

    static XYChart of(LinePlot plot, int width, int height) {
        return new LineChart(plot, width, height).build();
    }

    private XYChart build() {
        List<Curve> curves = plot.curves();
        for (Curve curve : curves) {
            for (Point point : curve.points()) {
                if (plot.x().shows(point.x())) xs.accept(point.x());
                DoubleStream.of(point.y(), point.low(), point.high())
                        .filter(plot.y()::shows)
                        .forEach(ys);
            }
        }
        for (int i = 0; i < curves.size(); i++) band(curves.get(i), colour(i));
        int room = (chart.getHeight() - MARGINS) / LEGEND_LINE - 2;
        for (int i = 0; i < curves.size(); i++) line(curves.get(i), i, i < room);
        if (curves.size() > room) note("and " + (curves.size() - room) + " more");
        plot.marks().stream()
                .filter(mark -> plot.x().shows(mark.x()) && plot.y().shows(mark.y()))
                .collect(Collectors.groupingBy(Mark::label, LinkedHashMap::new, Collectors.toList()))
                .forEach(this::rings);
        if (chart.getSeriesCollection().isEmpty()) note("nothing to plot");
        style();
        return chart;
    }

    private void style() {
        chart.setTitle(Labels.fit(plot.title(), ChartTheme.titleLength(chart.getWidth())));
        chart.setXAxisTitle(plot.x().title());
        chart.setYAxisTitle(plot.y().title());
        XYStyler style = chart.getStyler();
        ChartTheme.apply(style);
        style.setMarkerSize(6);
        style.setLegendVisible(!legend.isEmpty());
        if (legend.stream().mapToInt(label -> 8 * label.length() + LEGEND_BELOW).sum() < chart.getWidth() - MARGINS) {
            style.setLegendPosition(Styler.LegendPosition.OutsideS);
            style.setLegendLayout(Styler.LegendLayout.Horizontal);
        }
        style.setXAxisTickLabelsFormattingFunction(Labels::tick);
        style.setYAxisTickLabelsFormattingFunction(Labels::tick);
        style.setAxisTicksVisible(ys.getCount() > 0);
        style.setPlotGridLinesVisible(ys.getCount() > 0);
        // Nine lines in each of many decades would grey the plot out.
        if (plot.y().logarithmic() && ys.getMax() > 1e4 * ys.getMin()) style.setPlotGridHorizontalLinesVisible(false);
        Range x = Range.of(xs, plot.x());
        Range y = Range.of(ys, plot.y());
        style.setXAxisLogarithmic(plot.x().logarithmic()).setXAxisMin(x.low()).setXAxisMax(x.high());
        style.setYAxisLogarithmic(plot.y().logarithmic()).setYAxisMin(y.low()).setYAxisMax(y.high());
        style.setXAxisLogarithmicDecadeOnly(x.high() > 10 * x.low());
        style.setYAxisLogarithmicDecadeOnly(true);
    }

    private record Range(double low, double high) {
        /** A log axis runs between powers of ten, so that it always has labels. */
        static Range of(DoubleSummaryStatistics values, Scale scale) {
            if (values.getCount() == 0) return new Range(1, 10);
            double low = values.getMin();
            double high = values.getMax();
            if (scale.logarithmic()) {
                double first = Math.floor(Math.log10(low));
                return new Range(Math.pow(10, first), Math.pow(10, Math.max(first + 1, Math.ceil(Math.log10(high)))));
            }
            if (high - low > 1e-7 * Math.abs(high)) return new Range(low, high);
            double margin = low == 0 ? 1 : Math.abs(low) / 10;
            return new Range(low - margin, high + margin);
        }
    }

    private void line(Curve curve, int index, boolean named) {
        List<Point> points = curve.points().stream()
                .filter(point -> plot.x().shows(point.x()))
                .toList();
        double[] y = points.stream()
                .mapToDouble(point -> plot.y().shows(point.y()) ? point.y() : Double.NaN)
                .toArray();
        if (DoubleStream.of(y).allMatch(Double::isNaN)) {
            String lack = points.stream().anyMatch(point -> point.y() == 0) ? "0 wherever measured" : "no values";
            if (named) note(curve.label().isEmpty() ? lack : curve.label() + ": " + lack);
            return;
        }
        XYSeries series =
                add(curve.label(), named, points.stream().mapToDouble(Point::x).toArray(), y);
        series.setLineStyle(curve.dashed() ? DASHED : SOLID).setLineColor(colour(index));
        boolean marked = hasLoneValue(y) || (!curve.dashed() && y.length <= MOST_MARKERS);
        series.setMarker(marked ? SHAPES.get(index % SHAPES.size()) : SeriesMarkers.NONE)
                .setMarkerColor(colour(index));
    }

    /** A value between gaps has no line to show it. */
    private static boolean hasLoneValue(double[] y) {
        for (int i = 0; i < y.length; i++) {
            if (!Double.isNaN(y[i])
                    && (i == 0 || Double.isNaN(y[i - 1]))
                    && (i == y.length - 1 || Double.isNaN(y[i + 1]))) return true;
        }
        return false;
    }

    private void band(Curve curve, Color colour) {
        List<Point> run = new ArrayList<>();
        for (Point point : curve.points()) {
            if (plot.x().shows(point.x())
                    && Double.isFinite(point.low())
                    && plot.y().shows(point.high())) {
                run.add(point);
            } else {
                shade(run, colour);
                run.clear();
            }
        }
        shade(run, colour);
    }

    private void shade(List<Point> run, Color colour) {
        if (run.isEmpty()) return;
        double floor = Range.of(ys, plot.y()).low();
        int size = 2 * run.size();
        double[] x = new double[size];
        double[] y = new double[size];
        for (int i = 0; i < run.size(); i++) {
            x[i] = run.get(i).x();
            x[size - 1 - i] = x[i];
            y[i] = run.get(i).high();
            y[size - 1 - i] = Math.max(floor, run.get(i).low());
        }
        XYSeries series = add("", false, x, y);
        series.setMarker(SeriesMarkers.NONE);
        if (run.size() == 1) {
            series.setLineStyle(SOLID).setLineColor(colour);
        } else {
            series.setXYSeriesRenderStyle(XYSeriesRenderStyle.PolygonArea);
            series.setLineColor(new Color(0, true));
            series.setFillColor(new Color(colour.getRed(), colour.getGreen(), colour.getBlue(), 56));
        }
    }

    private void rings(String label, List<Mark> marks) {
        marks.forEach(mark -> {
            xs.accept(mark.x());
            ys.accept(mark.y());
        });
        add(
                        label,
                        true,
                        marks.stream().mapToDouble(Mark::x).toArray(),
                        marks.stream().mapToDouble(Mark::y).toArray())
                .setXYSeriesRenderStyle(XYSeriesRenderStyle.Scatter)
                .setMarker(new Ring())
                .setMarkerColor(Color.BLACK);
    }

    /** A line of the legend with nothing drawn for it. */
    private void note(String text) {
        add(text, true, new double[] {Range.of(xs, plot.x()).low()}, new double[] {
                    Range.of(ys, plot.y()).low()
                })
                .setXYSeriesRenderStyle(XYSeriesRenderStyle.Scatter)
                .setMarker(SeriesMarkers.NONE);
    }

    private XYSeries add(String label, boolean named, double[] x, double[] y) {
        XYSeries series =
                chart.addSeries("series " + chart.getSeriesCollection().size(), x, y);
        series.setShowInLegend(named && !label.isEmpty());
        if (series.isShowInLegend()) {
            series.setLabel(labels.unique(label));
            legend.add(series.getLabel());
        }
        return series;
    }

    private static Color colour(int index) {
        return new Color(COLOURS.get(index % COLOURS.size()));
    }
}
