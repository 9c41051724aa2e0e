package treeid.cli.report;

import java.util.List;
import java.util.Optional;

/** A value over two parameters. A cell that is missing, or has neither a value nor failures, stays blank. */
public record HeatMap(String title, Side x, Side y, LinePlot.Scale colour, List<Cell> cells, List<String> notes)
        implements Plot {
    /** A parameter and its values, from the left or the bottom. */
    public record Side(String title, List<String> labels) {}

    /**
     * A value at an index into each side's labels.
     *
     * @param upperBound whether the value is known only to be below this one
     * @param noValue if present, the cell shows its mark, and not its value
     */
    public record Cell(int column, int row, double value, boolean upperBound, Optional<NoValue> noValue) {
        boolean failed() {
            return noValue.isPresent();
        }
    }

    public HeatMap {
        cells = cells.stream()
                .filter(cell -> Double.isFinite(cell.value()) || cell.failed())
                .toList();
    }
}
