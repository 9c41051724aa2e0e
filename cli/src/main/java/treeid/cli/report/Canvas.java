package treeid.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.erichseifert.vectorgraphics2d.VectorGraphics2D;
import de.erichseifert.vectorgraphics2d.svg.SVGProcessor;
import de.erichseifert.vectorgraphics2d.util.PageSize;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.font.FontRenderContext;
import java.awt.font.TextLayout;
import java.awt.geom.AffineTransform;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import javax.imageio.ImageIO;
import treeid.cli.report.LinePlot.Scale;

/** Lays a plot out, and encodes it. */
final class Canvas {
    /** Pixels to a point in a PNG, which gives about 240 to the inch across a printed page. */
    private static final int SHARPNESS = 2;

    private static final int HEADING = 36;
    private static final Size SINGLE = new Size(800, 500);
    private static final Size PANEL = new Size(480, 350);
    private static final Pattern CLIP_NAME = Pattern.compile("(?<=[\"#])clip-?\\d+");

    private record Size(int width, int height) {}

    private Canvas() {}

    static byte[] png(Plot plot) {
        Size size = size(plot);
        BufferedImage image =
                new BufferedImage(SHARPNESS * size.width(), SHARPNESS * size.height(), BufferedImage.TYPE_INT_RGB);
        Graphics2D graphics = image.createGraphics();
        graphics.scale(SHARPNESS, SHARPNESS);
        graphics.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
        paint(plot, graphics, size);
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

    static byte[] svg(Plot plot) {
        Size size = size(plot);
        VectorGraphics2D graphics = new VectorGraphics2D();
        paint(plot, graphics, size);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            new SVGProcessor()
                    .getDocument(graphics.getCommands(), new PageSize(size.width(), size.height()))
                    .writeTo(bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        // The library names clip paths by hash codes, which may differ from run to run.
        Map<String, String> names = new HashMap<>();
        return CLIP_NAME
                .matcher(bytes.toString(UTF_8))
                .replaceAll(found -> names.computeIfAbsent(found.group(), name -> "clip" + names.size()))
                .getBytes(UTF_8);
    }

    private static Size size(Plot plot) {
        if (!(plot instanceof Panels panels)) return SINGLE;
        int columns = columns(panels);
        int rows = (panels.panels().size() + columns - 1) / columns;
        return new Size(columns * PANEL.width(), HEADING + rows * PANEL.height());
    }

    private static int columns(Panels panels) {
        return panels.panels().size() > 6 ? 3 : 2;
    }

    private static void paint(Plot plot, Graphics2D graphics, Size size) {
        int width = size.width();
        int height = size.height();
        if (plot instanceof LinePlot lines) {
            LineChart.of(lines, width, height).paint(graphics, width, height);
        } else if (plot instanceof Panels panels) {
            paintPanels(panels, graphics, size);
        } else if (plot instanceof HeatMap map && !map.cells().isEmpty()) {
            HeatChart.of(map, width, height).paint(graphics, width, height);
        } else if (plot instanceof HeatMap map) {
            paint(
                    new LinePlot(
                            map.title(),
                            Scale.linear(map.x().title()),
                            Scale.linear(map.y().title()),
                            List.of(),
                            List.of()),
                    graphics,
                    size);
        }
    }

    private static void paintPanels(Panels panels, Graphics2D graphics, Size size) {
        graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        graphics.setColor(Color.WHITE);
        graphics.fillRect(0, 0, size.width(), size.height());
        graphics.setColor(Color.BLACK);
        TextLayout heading = new TextLayout(
                Labels.fit(panels.title(), ChartTheme.titleLength(size.width())),
                Fonts.bold(16),
                new FontRenderContext(null, true, false));
        graphics.fill(heading.getOutline(
                AffineTransform.getTranslateInstance((size.width() - heading.getAdvance()) / 2, HEADING - 8)));
        int columns = columns(panels);
        for (int i = 0; i < panels.panels().size(); i++) {
            int row = i / columns;
            Graphics2D panel = (Graphics2D) graphics.create();
            panel.translate(i % columns * PANEL.width(), HEADING + row * PANEL.height());
            paint(panels.panels().get(i), panel, PANEL);
            panel.dispose();
        }
    }
}
