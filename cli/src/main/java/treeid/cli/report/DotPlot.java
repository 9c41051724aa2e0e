package treeid.cli.report;

import java.util.List;

/** Named values side by side on one scale, for things that have no order. */
public record DotPlot(String title, LinePlot.Scale scale, List<Row> rows, List<String> notes) implements Plot {
    /** The value's x is not used. */
    public record Row(String label, LinePlot.Point value) {}
}
