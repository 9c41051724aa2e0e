package treeid.cli.report;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import treeid.cli.report.HeatMap.Cell;
import treeid.cli.report.HeatMap.Side;
import treeid.cli.report.LinePlot.Curve;
import treeid.cli.report.LinePlot.Mark;
import treeid.cli.report.LinePlot.Point;
import treeid.cli.report.LinePlot.Scale;
import treeid.support.Numbers;

/** Plots that are hard to lay out. */
public final class HardPlots {
    static final Scale P = Scale.linear("p_fast, the chance of the short wait");
    static final Scale TIME = Scale.linear("mean election time (ns)");
    static final Scale LATE = Scale.log("chance of missing 20us");

    private HardPlots() {}

    public static List<Plot> all() {
        return List.of(
                failures(),
                tails(),
                crowd(),
                heat(5, 12, TIME),
                heat(9, 6, LATE),
                heat(99, 99, TIME),
                new Panels(
                        "Every measure, side by side, under a heading that is too long for a telephone",
                        List.of(failures(), tails(), heat(3, 4, LATE), line(TIME), heat(0, 0, TIME))));
    }

    static LinePlot line(Scale y, Point... points) {
        return new LinePlot("A line", P, y, List.of(Curve.of("pair", List.of(points))), List.of(), List.of());
    }

    static String path(String middle) {
        return "/home/ada/" + "experiments/".repeat(8) + middle + "/topologies".repeat(8) + "/bus.dot";
    }

    static LinePlot failures() {
        List<Curve> curves = new ArrayList<>();
        for (int bus = 1; bus <= 2; bus++) {
            List<Point> points = new ArrayList<>();
            for (int i = 1; i <= 9; i++) {
                double failed = i > 9 - bus ? 0.93 : i == 3 && bus == 1 ? 37e-6 : 0;
                points.add(Point.within(i / 10.0, 2000 + 400 * bus + 60 * (i - 5) * (i - 5), 90)
                        .failing(failed));
            }
            curves.add(Curve.of(path("cable-" + 60 * bus + ".5m"), points));
        }
        return new LinePlot(
                "Mean election time on two buses whose paths differ only in the middle, with its 95% interval",
                P,
                TIME,
                curves,
                List.of(new Mark("least measured", 0.5, 2400)),
                List.of(
                        "Times are over the trials that elected a root, which a note this long must wrap to say on a narrow page."));
    }

    static LinePlot tails() {
        List<Point> points = new ArrayList<>();
        for (int i = 0; i < 7; i++) {
            double chance = 0.5 * Math.pow(1e-5, i);
            points.add(new Point(i / 10.0, chance, chance / 9, Math.min(1, chance * 3)));
        }
        List<Point> counted =
                List.of(new Point(0.1, 0.01, 0, 0.03), new Point(0.3, 0, 0, 0.0018), new Point(0.5, 0, 0, 0.0018));
        return new LinePlot(
                "Thirty decades",
                P,
                LATE,
                List.of(Curve.of("tilted", points), Curve.of("counted", counted)),
                List.of(),
                List.of());
    }

    static LinePlot crowd() {
        List<Curve> curves = IntStream.range(0, 16)
                .mapToObj(bus -> Curve.of(
                        "chain:" + (bus + 2),
                        IntStream.range(1, 100)
                                .mapToObj(i -> Point.of(i / 100.0, 0.3 + 0.02 * bus + 0.001 * i)
                                        .failing(bus > 9 && i > 5 * bus ? 0.5 : 0))
                                .toList()))
                .toList();
        return new LinePlot("Sixteen curves in under a decade", P, LATE, curves, List.of(), List.of());
    }

    /** The top rows fail, the second cell is missing, and on a log scale the first is a bound. */
    static HeatMap heat(int columns, int rows, Scale colour) {
        List<Cell> cells = new ArrayList<>();
        for (int row = 0; row < rows; row++) {
            for (int column = 0; column < columns; column++) {
                if (row == 0 && column == 1) continue;
                boolean bound = colour.logarithmic() && row + column == 0;
                double value =
                        colour.logarithmic() ? 0.5 * Math.pow(0.03, column) / (1 + row) : 2081 + 70 * row + 13 * column;
                double failed = row == rows - 1 ? 0.93 : row == rows - 2 && column == 0 ? 37e-6 : 0;
                cells.add(new Cell(
                        column, row, bound ? 0.001801 : failed > 0 ? 1 : value, bound, NoValue.ofFailedShare(failed)));
            }
        }
        return new HeatMap(
                columns + " by " + rows + " cells",
                new Side(
                        P.title(),
                        IntStream.rangeClosed(1, columns)
                                .mapToObj(i -> Numbers.number(i / 100.0))
                                .toList()),
                new Side(
                        "cable length",
                        IntStream.rangeClosed(1, rows)
                                .mapToObj(i -> 10 * i + "m")
                                .toList()),
                colour,
                cells,
                List.of());
    }
}
