package treeid.cli.report;

import java.awt.AWTError;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.font.FontRenderContext;
import java.awt.font.TextLayout;
import java.awt.geom.AffineTransform;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import javax.imageio.ImageIO;
import treeid.cli.report.Shape.Area;
import treeid.cli.report.Shape.At;
import treeid.cli.report.Shape.Box;
import treeid.cli.report.Shape.Circle;
import treeid.cli.report.Shape.Group;
import treeid.cli.report.Shape.Line;
import treeid.cli.report.Shape.Text;

/** Paints a drawing with Java2D, which needs fonts. */
final class Png {
    /** A drawing up to this area is painted at twice its size, which gives about 240 dots to the inch in print. */
    private static final long MOST_DOUBLED = 4_000_000;

    private final Graphics2D graphics;

    private Png(Graphics2D graphics) {
        this.graphics = graphics;
    }

    /** Tries one letter, so that a fault in a chart is never mistaken for a lack of fonts. */
    static boolean hasFonts() {
        System.setProperty("java.awt.headless", "true");
        try {
            return new TextLayout("x", font(TextStyle.PLAIN), new FontRenderContext(null, true, true)).getAdvance() > 0;
        } catch (InternalError | LinkageError | AWTError | RuntimeException e) {
            // Which of these comes depends on the JDK, and on whether fonts or their native libraries are missing.
            return false;
        }
    }

    static byte[] of(Drawing drawing) {
        int scale = (long) drawing.width() * drawing.height() <= MOST_DOUBLED ? 2 : 1;
        BufferedImage image =
                new BufferedImage(scale * drawing.width(), scale * drawing.height(), BufferedImage.TYPE_INT_RGB);
        Graphics2D graphics = image.createGraphics();
        graphics.scale(scale, scale);
        graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        graphics.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
        graphics.setRenderingHint(RenderingHints.KEY_TEXT_ANTIALIASING, RenderingHints.VALUE_TEXT_ANTIALIAS_ON);
        graphics.setRenderingHint(RenderingHints.KEY_FRACTIONALMETRICS, RenderingHints.VALUE_FRACTIONALMETRICS_ON);
        Png png = new Png(graphics);
        png.paint(new Box(0, 0, drawing.width(), drawing.height(), Colour.PAPER));
        drawing.shapes().forEach(png::paint);
        graphics.dispose();
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            ImageIO.setUseCache(false);
            ImageIO.write(image, "png", bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    private void paint(Shape shape) {
        AffineTransform before = graphics.getTransform();
        if (shape instanceof Group group) {
            graphics.translate(group.x(), group.y());
            group.shapes().forEach(this::paint);
        } else if (shape instanceof Box box) {
            // Whole pixels leave no seams between neighbours.
            double[] corners = {box.x(), box.y(), box.x() + box.width(), box.y() + box.height()};
            before.transform(corners, 0, corners, 0, 2);
            double[] at = Arrays.stream(corners)
                    .map(value -> Math.round(value + 1e-6))
                    .toArray();
            graphics.setTransform(new AffineTransform());
            fill(new Rectangle2D.Double(at[0], at[1], at[2] - at[0], at[3] - at[1]), box.colour(), 1);
        } else if (shape instanceof Area area) {
            fill(path(area.corners()), area.colour(), area.opacity());
        } else if (shape instanceof Line line) {
            stroke(path(line.points()), line.colour(), line.width(), line.dashed());
        } else if (shape instanceof Circle circle) {
            double radius = circle.radius();
            Ellipse2D outline = new Ellipse2D.Double(circle.x() - radius, circle.y() - radius, 2 * radius, 2 * radius);
            if (circle.filled()) fill(outline, circle.colour(), 1);
            else stroke(outline, circle.colour(), Circle.OUTLINE, false);
        } else if (shape instanceof Text text) {
            write(text);
        }
        graphics.setTransform(before);
    }

    private void fill(java.awt.Shape outline, Colour colour, double opacity) {
        graphics.setColor(new Color(((int) Math.round(255 * opacity) << 24) | colour.rgb(), true));
        graphics.fill(outline);
    }

    private void stroke(java.awt.Shape outline, Colour colour, double width, boolean dashed) {
        float[] dashes = dashed ? new float[] {Line.DASH, Line.GAP} : null;
        graphics.setColor(new Color(colour.rgb()));
        graphics.setStroke(new BasicStroke((float) width, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND, 1, dashes, 0));
        graphics.draw(outline);
    }

    private void write(Text text) {
        Font font = font(text.type());
        double width = font.getStringBounds(text.text(), graphics.getFontRenderContext())
                .getWidth();
        double before = switch (text.anchor()) {
            case START -> 0;
            case MIDDLE -> width / 2;
            case END -> width;
        };
        if (text.turned()) graphics.rotate(-Math.PI / 2, text.x(), text.y());
        graphics.setFont(font);
        graphics.setColor(new Color(text.colour().rgb()));
        graphics.drawString(text.text(), (float) (text.x() - before), (float) text.baseline());
    }

    private static Font font(TextStyle type) {
        return new Font(Font.SANS_SERIF, type.bold() ? Font.BOLD : Font.PLAIN, type.size());
    }

    private static Path2D path(List<At> points) {
        Path2D path = new Path2D.Double();
        path.moveTo(points.get(0).x(), points.get(0).y());
        for (At at : points.subList(1, points.size())) path.lineTo(at.x(), at.y());
        return path;
    }
}
