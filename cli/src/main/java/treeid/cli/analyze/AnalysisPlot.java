package treeid.cli.analyze;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import treeid.cli.report.LinePlot;
import treeid.cli.report.LinePlot.Curve;
import treeid.cli.report.LinePlot.Mark;
import treeid.cli.report.LinePlot.Point;
import treeid.cli.report.LinePlot.Scale;
import treeid.cli.shell.Text;
import treeid.contention.analysis.Bounds;
import treeid.phy.Time;
import treeid.phy.internal.Numbers;
import treeid.phy.internal.Words;

/** The bounds against p: the chance of missing the deadline if there is one, or else the expected times. */
final class AnalysisPlot {
    /** The steps from 0 to 1 at which a curve through the optimum is solved. */
    private static final int STEPS = 40;

    private final AnalysisResult result;
    private final Bounds bounds;
    private final Map<Double, Row> solved = new HashMap<>();
    private final List<String> notes = new ArrayList<>();

    private AnalysisPlot(AnalysisResult result) {
        this.result = result;
        bounds = result.model().bounds();
        result.rows().forEach(row -> solved.put(row.pFast(), row));
        result.optimum().ifPresent(optimum -> solved.put(optimum.best().pFast(), optimum.best()));
        result.warnings().forEach(warning -> notes.add(Text.sentence(warning)));
    }

    static LinePlot of(AnalysisResult result) {
        AnalysisPlot plot = new AnalysisPlot(result);
        return result.request().deadline().map(plot::chances).orElseGet(plot::times);
    }

    private LinePlot chances(Time deadline) {
        List<Point> worst = points(Row::chanceLate, p -> bounds.maxChanceLate(deadline, p)).stream()
                .map(point -> point.y() < Bounds.LEAST_CHANCE_LATE
                        ? new Point(point.x(), 0, Double.NaN, Bounds.LEAST_CHANCE_LATE)
                        : point)
                .toList();
        return plot(
                Scale.log("chance of missing " + deadline.exact()),
                List.of(Curve.of("worst timing", worst)),
                Row::chanceLate);
    }

    private LinePlot times() {
        List<Point> worst = points(Row::maxTimeNs, bounds::maxExpectedTimeNs);
        List<Double> endless = worst.stream()
                .filter(point -> Double.isInfinite(point.y()))
                .map(Point::x)
                .toList();
        if (!endless.isEmpty()) {
            notes.add("Nothing is drawn at p = "
                    + Words.list(endless.stream().map(Numbers::number).toList())
                    + ", where a legal timing can put the election off for ever.");
        }
        // Alone, the best timing would make such a p look the fastest.
        List<Point> best = points(Row::minTimeNs, bounds::minExpectedTimeNs).stream()
                .map(point -> endless.contains(point.x()) ? Point.of(point.x(), Double.NaN) : point)
                .toList();
        return plot(
                Scale.linear("expected time (ns)"),
                List.of(Curve.of("worst timing", worst), Curve.reference("best timing", best)),
                Row::maxTimeNs);
    }

    private LinePlot plot(Scale y, List<Curve> curves, ToDoubleFunction<Row> worst) {
        List<Mark> marks = result.optimum().stream()
                .map(AnalysisResult.Optimum::best)
                .map(row -> new Mark("best p, " + Numbers.fixed(row.pFast(), 3), row.pFast(), worst.applyAsDouble(row)))
                .toList();
        return new LinePlot(
                "Root contention with a delay of up to "
                        + result.request().timing().delay(),
                Scale.linear("p, the chance of the fast wait"),
                y,
                curves,
                marks,
                notes);
    }

    private List<Point> points(ToDoubleFunction<Row> known, DoubleUnaryOperator solve) {
        return places().stream()
                .map(p -> Point.of(
                        p, solved.containsKey(p) ? known.applyAsDouble(solved.get(p)) : solve.applyAsDouble(p)))
                .toList();
    }

    /** The values asked for, and with an optimum enough others to show the curve on both sides of it. */
    private NavigableSet<Double> places() {
        NavigableSet<Double> places = new TreeSet<>(solved.keySet());
        result.optimum().ifPresent(optimum -> {
            double reach = result.rows().size() == 1 ? 0.35 : 0.05;
            double from = Math.min(places.first(), optimum.best().pFast() - reach);
            double to = Math.max(places.last(), optimum.best().pFast() + reach);
            IntStream.range(1, STEPS)
                    .mapToObj(step -> (double) step / STEPS)
                    .filter(p -> p >= from && p <= to)
                    .forEach(places::add);
        });
        return places;
    }
}
