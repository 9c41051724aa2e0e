package treeid.cli.report;

import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import treeid.cli.report.Shape.Area;
import treeid.cli.report.Shape.At;
import treeid.cli.report.Shape.Box;
import treeid.cli.report.Shape.Circle;
import treeid.cli.report.Shape.Group;
import treeid.cli.report.Shape.Line;

/** The small signs that plots and their keys share. */
final class Symbols {
    static final int ARROW_LENGTH = 13;

    private Symbols() {}

    /** Five shapes against eight colours, so that forty curves differ. None is a cross, or points down. */
    static Shape marker(int curve, double x, double y) {
        Colour colour = Colour.curve(curve);
        return switch (curve % 5) {
            case 0 -> new Circle(x, y, 3.2, colour, true);
            case 1 -> polygon(x, y, colour, -3, -3, 3, -3, 3, 3, -3, 3);
            case 2 -> polygon(x, y, colour, 0, -4.6, 4.2, 3, -4.2, 3);
            case 3 -> polygon(x, y, colour, 0, -4.4, 4.4, 0, 0, 4.4, -4.4, 0);
            default -> polygon(x, y, colour, 4.6, 0, -3, 4.2, -3, -4.2);
        };
    }

    static Shape cross(double x, double y, Colour colour) {
        return new Group(
                x, y, List.of(Line.between(-4, -4, 4, 4, colour, 2.2), Line.between(-4, 4, 4, -4, colour, 2.2)));
    }

    static Shape ring(double x, double y) {
        return new Circle(x, y, 7, Colour.TEXT, false);
    }

    /** An arrow down from a bar at (x, y). */
    static Shape below(double x, double y, Colour colour) {
        Shape bar = Line.between(-4, 0, 4, 0, colour, 1.6);
        Shape shaft = Line.between(0, 0, 0, ARROW_LENGTH - 5, colour, 1.6);
        return new Group(x, y, List.of(bar, shaft, wedge(0, ARROW_LENGTH - 3, 3.5, colour)));
    }

    static Shape wedge(double x, double y, double radius, Colour colour) {
        return polygon(x, y, colour, -radius, -radius, radius, -radius, 0, radius);
    }

    /** Stripes keep to one grid across boxes, and are closer in a box that could lie between two. Patterns differ in slant and colour. */
    static List<Shape> hatched(double x, double y, double width, double height, int pattern) {
        Colour colour = pattern == 0 ? Colour.ALARM : Colour.curve(pattern - 1);
        DoubleUnaryOperator across = at -> pattern % 2 == 0 ? at : 2 * x + width - at;
        List<Shape> shapes = new ArrayList<>(List.of(new Box(x, y, width, height, Colour.ALARM_TINT)));
        double apart = Math.min(8, Math.max(width, height));
        for (long i = (long) Math.ceil((x + y) / apart); i * apart < x + y + width + height; i++) {
            double sum = i * apart;
            double from = Math.max(x, sum - y - height);
            double to = Math.min(x + width, sum - y);
            shapes.add(Line.between(
                    across.applyAsDouble(from), sum - from, across.applyAsDouble(to), sum - to, colour, 1.1));
        }
        return shapes;
    }

    private static Shape polygon(double x, double y, Colour colour, double... offsets) {
        List<At> corners = new ArrayList<>();
        for (int i = 0; i < offsets.length; i += 2) corners.add(new At(x + offsets[i], y + offsets[i + 1]));
        return new Area(corners, colour, 1);
    }
}
