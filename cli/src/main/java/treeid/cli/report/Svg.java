package treeid.cli.report;

import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import treeid.cli.report.Shape.Area;
import treeid.cli.report.Shape.At;
import treeid.cli.report.Shape.Box;
import treeid.cli.report.Shape.Circle;
import treeid.cli.report.Shape.Group;
import treeid.cli.report.Shape.Line;
import treeid.cli.report.Shape.Text;
import treeid.support.Numbers;
import treeid.support.Words;

/** Writes a drawing as SVG. It has no IDs, so any number can share a page. */
public final class Svg {
    private final StringBuilder out = new StringBuilder();
    private final boolean themed;

    private Svg(boolean themed) {
        this.themed = themed;
    }

    public static String file(Drawing drawing) {
        return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                + new Svg(false).write(drawing, "xmlns=\"http://www.w3.org/2000/svg\"");
    }

    /** An element of a page, whose style layout may change the named colours. */
    static Html inline(Drawing drawing, String style) {
        return new Html(new Svg(true).write(drawing, "class=\"" + style + "\""));
    }

    private String write(Drawing drawing, String attribute) {
        out.append("<svg ").append(attribute);
        set("width", drawing.width()).set("height", drawing.height());
        set("viewBox", "0 0 " + drawing.width() + " " + drawing.height()).set("role", "img");
        set("font-family", "Helvetica, Arial, sans-serif").set("font-size", TextStyle.PLAIN.size());
        set("stroke-linejoin", "round");
        out.append(">\n<title>").append(Html.text(drawing.title()).markup()).append("</title>\n");
        write(new Box(0, 0, drawing.width(), drawing.height(), Colour.PAPER));
        drawing.shapes().forEach(this::write);
        return out.append("</svg>\n").toString();
    }

    private void write(Shape shape) {
        if (shape instanceof Group group) {
            open("g").set("transform", "translate(" + number(group.x()) + " " + number(group.y()) + ")");
            out.append(">\n");
            group.shapes().forEach(this::write);
            out.append("</g>\n");
        } else if (shape instanceof Text text) {
            text(text);
        } else {
            figure(shape);
            out.append("/>\n");
        }
    }

    private void figure(Shape shape) {
        if (shape instanceof Box box) {
            // Rounding edges rather than sizes leaves no seams between neighbours.
            open("rect").set("x", box.x()).set("y", box.y());
            set("width", round(box.x() + box.width()) - round(box.x()));
            set("height", round(box.y() + box.height()) - round(box.y()));
            paint("fill", box.colour()).set("shape-rendering", "crispEdges");
        } else if (shape instanceof Area area) {
            open("polygon").set("points", points(area.corners())).paint("fill", area.colour());
            if (area.opacity() < 1) set("fill-opacity", area.opacity());
        } else if (shape instanceof Line line) {
            open("polyline").set("points", points(line.points())).stroke(line.colour(), line.width());
            if (line.dashed()) set("stroke-dasharray", Line.DASH + " " + Line.GAP);
        } else if (shape instanceof Circle circle) {
            open("circle").set("cx", circle.x()).set("cy", circle.y()).set("r", circle.radius());
            if (circle.filled()) paint("fill", circle.colour());
            else stroke(circle.colour(), Circle.OUTLINE);
        }
    }

    private void text(Text text) {
        open("text").set("x", text.x()).set("y", text.baseline()).paint("fill", text.colour());
        if (text.anchor() != Shape.Anchor.START) set("text-anchor", Words.word(text.anchor()));
        if (text.type().size() != TextStyle.PLAIN.size())
            set("font-size", text.type().size());
        if (text.type().bold()) set("font-weight", "bold");
        if (text.turned()) set("transform", "rotate(-90 " + number(text.x()) + " " + number(text.y()) + ")");
        out.append('>').append(Html.text(text.text()).markup()).append("</text>\n");
    }

    private void stroke(Colour colour, double width) {
        set("fill", "none").paint("stroke", colour).set("stroke-width", width);
    }

    private Svg paint(String property, Colour colour) {
        String hex = "#" + HexFormat.of().toHexDigits(colour.rgb(), 6);
        if (!themed || colour.name().isEmpty()) return set(property, hex);
        return set("style", property + ":var(--plot-" + colour.name() + "," + hex + ")");
    }

    private Svg open(String tag) {
        out.append('<').append(tag);
        return this;
    }

    private Svg set(String name, double value) {
        return set(name, number(value));
    }

    private Svg set(String name, String value) {
        out.append(' ').append(name).append("=\"").append(value).append('"');
        return this;
    }

    private static String points(List<At> points) {
        return points.stream().map(at -> number(at.x()) + "," + number(at.y())).collect(Collectors.joining(" "));
    }

    private static double round(double value) {
        return Math.round(100 * value) / 100.0;
    }

    private static String number(double value) {
        return Numbers.exact(BigDecimal.valueOf(Math.round(100 * value), 2));
    }
}
