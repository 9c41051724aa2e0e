package treeid.cli.report;

import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import treeid.cli.report.HeatMap.Cell;
import treeid.cli.report.Layout.LegendEntry;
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
    private final List<Cell> zeros;
    private final List<Cell> failing;
    private final Axis scale;
    private final int digits;

    HeatCells(HeatMap map) {
        this.map = map;
        failing = map.cells().stream().filter(Cell::failed).toList();
        List<Cell> healthy = map.cells().stream().filter(cell -> !cell.failed()).toList();
        coloured = healthy.stream()
                .filter(cell -> map.colour().shows(cell.value()))
                .toList();
        zeros = healthy.stream()
                .filter(cell -> map.colour().logarithmic() && cell.value() == 0)
                .toList();
        DoubleSummaryStatistics values =
                coloured.stream().mapToDouble(Cell::value).summaryStatistics();
        scale = Axis.over(values, map.colour().logarithmic()).rounded();
        double size = Math.max(Math.abs(scale.low()), Math.abs(scale.high()));
        digits = 2 + (int) Math.round(StrictMath.log10(size / (scale.high() - scale.low())));
    }

    /** The scale of the colours, unless no cell has one. */
    Optional<Axis> scale() {
        return coloured.isEmpty() ? Optional.empty() : Optional.of(scale);
    }

    /** The width in which any cell has room for its number. */
    double widthForNumbers() {
        return Math.max(widthFor(coloured), widthFor(failing));
    }

    private double widthFor(List<Cell> cells) {
        return PADDING + TextStyle.PLAIN.widest(cells.stream().map(this::text).toList());
    }

    private boolean fit(List<Cell> cells, double width, double height) {
        return height >= TextStyle.PLAIN.lineHeight() && width >= widthFor(cells);
    }

    private String text(Cell cell) {
        if (cell.failed()) return Labels.share(cell.failedShare());
        if (cell.upperBound()) return "<" + Labels.rounded(cell.value(), digits, RoundingMode.CEILING);
        return Labels.rounded(cell.value(), digits, RoundingMode.HALF_EVEN);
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
            else if (cell.upperBound())
                shapes.add(Symbols.wedge(x, y, Math.min(4, Math.min(width, height) / 3), colour.contrasting()));
        }
        if (fit(zeros, width, height)) {
            for (Cell cell : zeros)
                shapes.add(Text.plain(
                        "0", (cell.column() + 0.5) * width, -(cell.row() + 0.5) * height, Colour.TEXT, Anchor.MIDDLE));
        }

        double wide = Math.max(SMALLEST_FAILURE, width);
        double high = Math.max(SMALLEST_FAILURE, height);
        for (Cell cell : failing) {
            double x = (cell.column() + 0.5) * width;
            double y = -(cell.row() + 0.5) * height;
            shapes.addAll(Symbols.hatched(x - wide / 2, y - high / 2, wide, high));
            if (!fit(List.of(cell), width, height)) continue;
            double plate = widthFor(List.of(cell));
            shapes.add(new Box(x - plate / 2, y - 7.5, plate, 15, Colour.ALARM_TINT));
            shapes.add(Text.plain(text(cell), x, y, Colour.TEXT, Anchor.MIDDLE));
        }
        return shapes;
    }

    List<LegendEntry> keys(double width, double height) {
        List<LegendEntry> keys = new ArrayList<>();
        if (!failing.isEmpty()) {
            boolean shares = failing.stream().anyMatch(cell -> fit(List.of(cell), width, height));
            String label = shares ? "trials failed, with their share" : "trials failed";
            keys.add(new LegendEntry(label, Symbols.hatched(-13, -7, 26, 14)));
        }
        if (coloured.stream().anyMatch(Cell::upperBound)) {
            keys.add(
                    fit(coloured, width, height)
                            ? new LegendEntry(
                                    "known only to be below this",
                                    List.of(Text.plain("<", 0, 0, Colour.TEXT, Anchor.MIDDLE)))
                            : new LegendEntry(
                                    "known only to be below its colour", List.of(Symbols.wedge(0, 0, 4, Colour.TEXT))));
        }
        int blank = map.x().labels().size() * map.y().labels().size() - coloured.size() - failing.size();
        if (blank > 0) {
            String label = zeros.isEmpty() ? "no value" : blank == zeros.size() ? "0" : "0, or no value";
            keys.add(new LegendEntry(label, List.of(new Box(-13, -7, 26, 14, Colour.GRID))));
        }
        return keys;
    }
}
