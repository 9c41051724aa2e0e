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
        Curve worst = Curve.of(
                "worst timing",
                rows.stream()
                        .map(row -> late(row.deadline().orElseThrow().nanos(), row))
                        .toList());
        return new LinePlot(
                title,
                Scale.linear("deadline (ns)"),
                Scale.log("chance of missing the deadline"),
                List.of(worst),
                List.of(),
                notes);
    }

    private LinePlot chances() {
        boolean one = solved.size() == 1;
        List<String> deadlines = solved.keySet().stream()
                .map(deadline -> deadline.orElseThrow().exact())
                .toList();
        List<Curve> curves = new ArrayList<>();
        for (NavigableMap<Double, Figures> rows : solved.values())
            curves.add(Curve.of(
                    "worst timing" + (one ? "" : ", " + deadlines.get(curves.size())),
                    rows.values().stream().map(row -> late(row.pFast(), row)).toList()));
        return new LinePlot(
                title,
                CHANCES,
                Scale.log("chance of missing " + (one ? deadlines.get(0) : "the deadline")),
                curves,
                marks(Figures::chanceLate),
                notes);
    }

    private LinePlot times(Collection<Figures> rows) {
        List<Double> endless = rows.stream()
                .filter(row -> Double.isInfinite(row.timeNs().max()))
                .map(Figures::pFast)
                .toList();
        if (!endless.isEmpty())
            notes.add("Nothing is drawn at p = "
                    + Words.list(endless.stream().map(Numbers::number).toList())
                    + ", where a legal timing can put the election off for ever.");
        List<Point> worst = rows.stream()
                .map(row -> Point.of(row.pFast(), row.timeNs().max()))
                .toList();
        // Alone, the best timing would make such a p look the fastest.
        List<Point> least = rows.stream()
                .map(row -> Point.of(
                        row.pFast(),
                        endless.contains(row.pFast())
                                ? Double.NaN
                                : row.timeNs().min()))
                .toList();
        return new LinePlot(
                title,
                CHANCES,
                Scale.linear("expected time (ns)"),
                List.of(Curve.of("worst timing", worst), Curve.reference("best timing", least)),
                marks(row -> row.timeNs().max()),
                notes);
    }

    private List<Mark> marks(ToDoubleFunction<Figures> worst) {
        return best.stream()
                .map(row -> new Mark("best p, " + Numbers.fixed(row.pFast(), 3), row.pFast(), worst.applyAsDouble(row)))
                .toList();
    }
}
