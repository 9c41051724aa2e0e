package treeid.cli.analyze;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import treeid.cli.report.LinePlot;
import treeid.cli.report.LinePlot.Curve;
import treeid.cli.report.LinePlot.Mark;
import treeid.cli.report.LinePlot.Point;
import treeid.cli.report.LinePlot.Scale;
import treeid.cli.shell.Text;
import treeid.contention.analysis.Bounds;
import treeid.contention.analysis.Figures;
import treeid.phy.Time;
import treeid.support.Numbers;
import treeid.support.Words;

/** The bounds of one model against p: the chance of missing each deadline if there are any, or else the expected times. */
final class AnalysisPlot {
    /** The steps from 0 to 1 at which a curve through the optimum is solved. */
    private static final int STEPS = 40;

    private static final Scale CHANCES = Scale.linear("p, the chance of the fast wait");

    private final String title;
    private final Map<Optional<Time>, NavigableMap<Double, Figures>> solved = new LinkedHashMap<>();
    private final List<Figures> best;
    private final List<String> notes = new ArrayList<>();

    /** With an optimum, enough other values are solved to show the curve on both sides of it. */
    private AnalysisPlot(
            String title, Bounds bounds, List<Figures> rows, List<Figures.BestCoin> bestCoins, List<String> warnings) {
        this.title = title;
        best = bestCoins.stream().flatMap(coin -> coin.best().stream()).toList();
        rows.forEach(row -> curve(row).put(row.pFast(), row));
        for (Figures optimum : best) {
            NavigableMap<Double, Figures> curve = curve(optimum);
            double reach = curve.size() <= 1 ? 0.35 : 0.05;
            curve.put(optimum.pFast(), optimum);
            double from = Math.min(curve.firstKey(), optimum.pFast() - reach);
            double to = Math.max(curve.lastKey(), optimum.pFast() + reach);
            IntStream.range(1, STEPS)
                    .mapToDouble(step -> (double) step / STEPS)
                    .filter(p -> p >= from && p <= to)
                    .forEach(p -> curve.computeIfAbsent(p, unsolved -> bounds.figures(p, optimum.deadline())));
        }
        warnings.forEach(warning -> notes.add(Text.sentence(warning)));
    }

    private NavigableMap<Double, Figures> curve(Figures row) {
        return solved.computeIfAbsent(row.deadline(), deadline -> new TreeMap<>());
    }

    static LinePlot of(
            String title, Bounds bounds, List<Figures> rows, List<Figures.BestCoin> bestCoins, List<String> warnings) {
        AnalysisPlot plot = new AnalysisPlot(title, bounds, rows, bestCoins, warnings);
        List<Figures> timed =
                rows.stream().filter(row -> row.deadline().isPresent()).toList();
        if (timed.isEmpty()) return plot.times(plot.curve(rows.get(0)).values());
        plot.solved.remove(Optional.<Time>empty());
        return plot.solved.size() > 1 && plot.solved.values().stream().allMatch(curve -> curve.size() == 1)
                ? plot.tail(timed)
                : plot.chances();
    }

    /** A chance that has lost its digits is drawn as a bound. */
    static Point late(double x, Figures row) {
        return row.chanceLate() < Bounds.LEAST_CHANCE_LATE
                ? new Point(x, 0, Double.NaN, Bounds.LEAST_CHANCE_LATE)
                : Point.of(x, row.chanceLate());
    }

    private LinePlot tail(List<Figures> rows) {
        List<Point> worst = rows.stream()
                .map(row -> late(row.deadline().orElseThrow().nanos(), row))
                .toList();
        Scale chances = Scale.log("chance of missing the deadline");
        List<Curve> curves = List.of(Curve.of("worst timing", worst));
        return new LinePlot(title, Scale.linear("deadline (ns)"), chances, curves, List.of(), notes);
    }

    private LinePlot chances() {
        List<Curve> curves = new ArrayList<>();
        String missed = "the deadline";
        for (NavigableMap<Double, Figures> rows : solved.values()) {
            String deadline =
                    rows.firstEntry().getValue().deadline().orElseThrow().exact();
            if (solved.size() == 1) missed = deadline;
            List<Point> worst =
                    rows.values().stream().map(row -> late(row.pFast(), row)).toList();
            curves.add(Curve.of("worst timing" + (solved.size() == 1 ? "" : ", " + deadline), worst));
        }
        Scale chances = Scale.log("chance of missing " + missed);
        return new LinePlot(title, CHANCES, chances, curves, marks(Figures::chanceLate), notes);
    }

    private LinePlot times(Collection<Figures> rows) {
        List<Double> endless = new ArrayList<>();
        List<Point> worst = new ArrayList<>();
        List<Point> least = new ArrayList<>();
        for (Figures row : rows) {
            boolean ends = !Double.isInfinite(row.timeNs().max());
            if (!ends) endless.add(row.pFast());
            worst.add(Point.of(row.pFast(), row.timeNs().max()));
            // Alone, the best timing would make an endless p look the fastest.
            least.add(Point.of(row.pFast(), ends ? row.timeNs().min() : Double.NaN));
        }
        if (!endless.isEmpty())
            notes.add("Nothing is drawn at p = " + Words.list(endless, Numbers::number)
                    + ", where a legal timing can put the election off for ever.");
        List<Curve> curves = List.of(Curve.of("worst timing", worst), Curve.reference("best timing", least));
        List<Mark> marks = marks(row -> row.timeNs().max());
        return new LinePlot(title, CHANCES, Scale.linear("expected time (ns)"), curves, marks, notes);
    }

    private List<Mark> marks(ToDoubleFunction<Figures> worst) {
        return best.stream()
                .map(row -> new Mark("best p, " + Numbers.fixed(row.pFast(), 3), row.pFast(), worst.applyAsDouble(row)))
                .toList();
    }
}
