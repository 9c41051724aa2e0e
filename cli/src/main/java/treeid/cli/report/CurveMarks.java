package treeid.cli.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import treeid.cli.report.LinePlot.Curve;
import treeid.cli.report.LinePlot.Point;
import treeid.cli.report.LinePlot.Scale;
import treeid.cli.report.Shape.At;
import treeid.cli.report.Shape.Line;

/** How one curve is drawn. {@code style} picks its colour and marker. */
record CurveMarks(Curve curve, List<Point> points, Scale scale, int style) {
    private static final int MOST_MARKERS = 25;

    static List<CurveMarks> of(LinePlot plot) {
        List<CurveMarks> traces = new ArrayList<>();
        int style = -1;
        for (Curve curve : plot.curves()) {
            if (style < 0 || !curve.sharesColour()) style++;
            List<Point> placed = curve.points().stream()
                    .filter(point -> plot.x().shows(point.x()))
                    .toList();
            traces.add(new CurveMarks(curve, placed, plot.y(), style));
        }
        return traces;
    }

    Colour colour() {
        return Colour.curve(style);
    }

    List<Point> failures() {
        return points.stream().filter(Point::failed).toList();
    }

    boolean hasValue(Point point) {
        return !point.failed() && scale.shows(point.y());
    }

    private boolean isBound(Point point) {
        return !point.failed() && scale.logarithmic() && point.y() == 0 && scale.shows(point.high());
    }

    boolean hasBounds() {
        return points.stream().anyMatch(this::isBound);
    }

    /** The values that the axis must hold. */
    DoubleStream heights() {
        return points.stream()
                .filter(point -> hasValue(point) || isBound(point))
                .flatMapToDouble(point -> point.heights(scale));
    }

    /** An interval that reaches 0 on a log axis runs down to the floor. */
    List<Shape> bands(DoubleUnaryOperator x, DoubleUnaryOperator y, double floor) {
        List<Shape> shapes = new ArrayList<>();
        for (List<Point> run :
                runs(point -> hasValue(point) && Double.isFinite(point.low()) && scale.shows(point.high()))) {
            List<At> outline = new ArrayList<>();
            for (Point point : run) outline.add(new At(x.applyAsDouble(point.x()), y.applyAsDouble(point.high())));
            for (int i = run.size() - 1; i >= 0; i--) {
                double low = run.get(i).low();
                outline.add(new At(outline.get(i).x(), scale.shows(low) ? y.applyAsDouble(low) : floor));
            }
            if (run.size() == 1) shapes.add(new Line(outline, colour(), 1.4, false));
            else shapes.add(new Shape.Area(outline, colour(), 0.22));
        }
        return shapes;
    }

    List<Shape> lines(DoubleUnaryOperator x, DoubleUnaryOperator y) {
        List<Shape> shapes = new ArrayList<>();
        int stride = (points.size() + MOST_MARKERS - 1) / MOST_MARKERS;
        for (List<Point> run : runs(this::hasValue)) {
            List<At> path = run.stream()
                    .map(point -> new At(x.applyAsDouble(point.x()), y.applyAsDouble(point.y())))
                    .toList();
            if (path.size() > 1) shapes.add(line(path));
            if (!curve.dashed()) {
                for (int i = 0; i < path.size(); i += stride) {
                    At at = path.get(i);
                    shapes.add(Symbols.marker(style, at.x(), at.y()));
                }
            } else if (path.size() == 1) {
                At at = path.get(0);
                shapes.add(line(List.of(new At(at.x() - 8, at.y()), new At(at.x() + 8, at.y()))));
            }
        }
        for (Point point : points)
            if (isBound(point))
                shapes.add(Symbols.below(x.applyAsDouble(point.x()), y.applyAsDouble(point.high()), colour()));
        return shapes;
    }

    /** The curve's key, which says why if nothing is drawn for it. A curve with no label needs no other. */
    Optional<PageLayout.LegendEntry> key(String label) {
        List<Shape> sample = new ArrayList<>(List.of(line(List.of(new At(-13, 0), new At(13, 0)))));
        if (!curve.dashed()) sample.add(Symbols.marker(style, 0, 0));
        String text = label;
        if (heights().findAny().isEmpty()) text = (label.isBlank() ? "" : label + ": ") + lack();
        return text.isBlank() ? Optional.empty() : Optional.of(new PageLayout.LegendEntry(text, sample));
    }

    private String lack() {
        int failing = failures().size();
        if (failing > 0) return failing == points.size() ? "trials failed at every point" : "no values to draw";
        return points.stream().anyMatch(point -> point.y() == 0) ? "0 wherever measured" : "no values";
    }

    private Line line(List<At> path) {
        return new Line(path, colour(), curve.dashed() ? 1.5 : 1.8, curve.dashed());
    }

    private List<List<Point>> runs(Predicate<Point> joined) {
        List<List<Point>> runs = new ArrayList<>();
        int start = 0;
        for (int i = 0; i <= points.size(); i++) {
            if (i < points.size() && joined.test(points.get(i))) continue;
            if (i > start) runs.add(points.subList(start, i));
            start = i + 1;
        }
        return runs;
    }
}
