package treeid.cli.report;

import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import treeid.cli.report.HeatMap.Cell;
import treeid.cli.report.PageLayout.LegendEntry;
import treeid.cli.report.Shape.Anchor;
import treeid.cli.report.Shape.Box;
import treeid.cli.report.Shape.Text;

/** The colour, number and key of each kind of cell in a heat map. */
final class HeatCells {
    private static final int PADDING = 5;

    /** A failing cell is drawn at least this large, so that it shows among thousands. */
    private static final int SMALLEST_FAILURE = 3;

    private final HeatMap map;
    private final List<Cell> coloured;

    /** Nothing was seen in these. The colour of an upper bound would rank them, so they have none. */
    private final List<Cell> zeros;

    private final List<Cell> failing;
    private final List<String> causes;
    private final PlotAxis scale;
    private final int digits;

    HeatCells(HeatMap map) {
        this.map = map;
        failing = map.cells().stream().filter(Cell::failed).toList();
        causes = failing.stream().map(HeatCells::cause).distinct().toList();
        List<Cell> healthy = map.cells().stream().filter(cell -> !cell.failed()).toList();
        coloured = healthy.stream()
                .filter(cell -> !cell.upperBound() && map.colour().shows(cell.value()))
                .toList();
        zeros = healthy.stream()
                .filter(cell -> cell.upperBound() || (map.colour().logarithmic() && cell.value() == 0))
                .toList();
        DoubleSummaryStatistics values =
                coloured.stream().mapToDouble(Cell::value).summaryStatistics();
        scale = PlotAxis.over(values, map.colour().logarithmic()).rounded();
        double size = Math.max(Math.abs(scale.low()), Math.abs(scale.high()));
        digits = 2 + (int) Math.round(StrictMath.log10(size / (scale.high() - scale.low())));
    }

    /** The scale of the colours, unless no cell has one. */
    Optional<PlotAxis> scale() {
        return coloured.isEmpty() ? Optional.empty() : Optional.of(scale);
    }

    /** The width in which any cell has room for its number. */
    double widthForNumbers() {
        return Math.max(Math.max(widthFor(coloured), widthFor(zeros)), widthFor(failing));
    }

    private double widthFor(List<Cell> cells) {
        return PADDING + TextStyle.PLAIN.widest(cells.stream().map(this::text).toList());
    }

    private boolean fit(List<Cell> cells, double width, double height) {
        return height >= TextStyle.PLAIN.lineHeight() && width >= widthFor(cells);
    }

    private static String cause(Cell cell) {
        return cell.noValue().orElseThrow().cause();
    }

    private String text(Cell cell) {
        if (cell.failed()) return cell.noValue().orElseThrow().mark();
        if (cell.upperBound()) return "<" + ShortLabels.rounded(cell.value(), digits, RoundingMode.CEILING);
        return ShortLabels.rounded(cell.value(), digits, RoundingMode.HALF_EVEN);
    }

    /** Cells of a given size, with the origin at the bottom left of the map. */
    List<Shape> shapes(double width, double height) {
        List<Shape> shapes = new ArrayList<>();
        boolean numbers = fit(coloured, width, height);
        for (Cell cell : coloured) {
            Colour colour = Colour.shade(scale.share(cell.value()));
            double x = (cell.column() + 0.5) * width;
            double y = -(cell.row() + 0.5) * height;
            shapes.add(new Box(x - width / 2, y - height / 2, width, height, colour));
            if (numbers) shapes.add(Text.plain(text(cell), x, y, colour.contrasting(), Anchor.MIDDLE));
        }
        boolean labelled = fit(zeros, width, height);
        for (Cell cell : zeros) {
            double x = (cell.column() + 0.5) * width;
            double y = -(cell.row() + 0.5) * height;
            if (labelled)
                shapes.add(Text.plain(cell.upperBound() ? text(cell) : "0", x, y, Colour.TEXT, Anchor.MIDDLE));
            else if (cell.upperBound())
                shapes.add(Symbols.wedge(x, y, Math.min(4, Math.min(width, height) / 3), Colour.TEXT));
        }

        double wide = Math.max(SMALLEST_FAILURE, width);
        double high = Math.max(SMALLEST_FAILURE, height);
        for (Cell cell : failing) {
            double x = (cell.column() + 0.5) * width;
            double y = -(cell.row() + 0.5) * height;
            shapes.addAll(Symbols.hatched(x - wide / 2, y - high / 2, wide, high, causes.indexOf(cause(cell))));
            if (!fit(List.of(cell), width, height)) continue;
            double plate = widthFor(List.of(cell));
            shapes.add(new Box(x - plate / 2, y - 7.5, plate, 15, Colour.ALARM_TINT));
            shapes.add(Text.plain(text(cell), x, y, Colour.TEXT, Anchor.MIDDLE));
        }
        return shapes;
    }

    List<LegendEntry> keys(double width, double height) {
        List<LegendEntry> keys = new ArrayList<>();
        boolean shares = failing.stream()
                .anyMatch(cell -> cell.noValue().orElseThrow().failedShare() > 0 && fit(List.of(cell), width, height));
        String ending = shares ? ", with their share" : "";
        for (String cause : causes)
            keys.add(new LegendEntry(cause + ending, Symbols.hatched(-13, -7, 26, 14, causes.indexOf(cause))));
        long bounded = zeros.stream().filter(Cell::upperBound).count();
        if (bounded > 0 && fit(zeros, width, height))
            keys.add(new LegendEntry("known only to be below this", Text.plain("<", 0, 0, Colour.TEXT, Anchor.MIDDLE)));
        else if (bounded > 0) keys.add(new LegendEntry("too rare to be seen", Symbols.wedge(0, 0, 4, Colour.TEXT)));
        long blank =
                (long) map.x().labels().size() * map.y().labels().size() - coloured.size() - failing.size() - bounded;
        if (blank > 0) {
            String label =
                    zeros.size() == bounded ? "no value" : blank == zeros.size() - bounded ? "0" : "0, or no value";
            keys.add(new LegendEntry(label, new Box(-13, -7, 26, 14, Colour.GRID)));
        }
        return keys;
    }
}
