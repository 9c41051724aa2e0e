package treeid.cli.report;

import java.util.List;

/** What a drawing is made of. Lengths are in CSS pixels, from the top left corner. */
public sealed interface Shape {
    record At(double x, double y) {}

    record Box(double x, double y, double width, double height, Colour colour) implements Shape {}

    record Area(List<At> corners, Colour colour, double opacity) implements Shape {}

    record Line(List<At> points, Colour colour, double width, boolean dashed) implements Shape {
        static final int DASH = 6;
        static final int GAP = 4;

        public static Line between(double x1, double y1, double x2, double y2, Colour colour, double width) {
            return new Line(List.of(new At(x1, y1), new At(x2, y2)), colour, width, false);
        }
    }

    record Circle(double x, double y, double radius, Colour colour, boolean filled) implements Shape {
        static final double OUTLINE = 1.6;
    }

    enum Anchor {
        START,
        MIDDLE,
        END
    }

    /** One line, centred across its direction on (x, y). Turned text reads upwards. */
    record Text(String text, double x, double y, TextStyle type, Colour colour, Anchor anchor, boolean turned)
            implements Shape {
        static Text plain(String text, double x, double y, Colour colour, Anchor anchor) {
            return new Text(text, x, y, TextStyle.PLAIN, colour, anchor, false);
        }

        double baseline() {
            return y + 0.35 * type.size();
        }
    }

    /** Shapes with their origin at (x, y). */
    record Group(double x, double y, List<Shape> shapes) implements Shape {}
}
