package treeid.cli.report;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;

/** Curves on a pair of axes. A value that is not finite, or not positive on a log axis, leaves a gap. */
public record LinePlot(String title, Scale x, Scale y, List<Curve> curves, List<Mark> marks, List<String> notes)
        implements Plot {

    /** An axis, whose title names its unit. */
    public record Scale(String title, boolean logarithmic) {
        public static Scale linear(String title) {
            return new Scale(title, false);
        }

        public static Scale log(String title) {
            return new Scale(title, true);
        }

        boolean shows(double value) {
            return Double.isFinite(value) && (!logarithmic || value > 0);
        }
    }

    /**
     * A value, with the bounds of its band or NaN. A point with only an upper bound has y = 0 on a log axis, and is drawn as "below" it.
     *
     * @param noValue if present, the point is marked, and its value is neither drawn nor joined to its curve
     */
    public record Point(double x, double y, double low, double high, Optional<NoValue> noValue) {
        public Point(double x, double y, double low, double high) {
            this(x, y, low, high, Optional.empty());
        }

        boolean failed() {
            return noValue.isPresent();
        }

        /** Its value and its band's ends, as far as a scale shows them. */
        DoubleStream heights(Scale scale) {
            return DoubleStream.of(y, low, high).filter(scale::shows);
        }

        public Point failing(double share) {
            return new Point(x, y, low, high, NoValue.ofFailedShare(share));
        }

        public static Point of(double x, double y) {
            return new Point(x, y, Double.NaN, Double.NaN);
        }

        public static Point within(double x, double y, double halfWidth) {
            return new Point(x, y, y - halfWidth, y + halfWidth);
        }
    }

    /**
     * Points joined from left to right, whatever order they come in.
     *
     * @param sharesColour whether it has the colour of the curve before it
     */
    public record Curve(String label, List<Point> points, boolean dashed, boolean sharesColour) {
        public Curve {
            points =
                    points.stream().sorted(Comparator.comparingDouble(Point::x)).toList();
        }

        public static Curve of(String label, List<Point> points) {
            return new Curve(label, points, false, false);
        }

        public static Curve reference(String label, List<Point> points) {
            return new Curve(label, points, true, false);
        }

        /** What theory gives for the curve before it. */
        public static Curve theory(String label, List<Point> points) {
            return new Curve(label, points, true, true);
        }
    }

    /** A ringed point. Marks with one label share a line of the legend. */
    public record Mark(String label, double x, double y) {}
}
