package treeid.cli.analyze;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import treeid.cli.report.LinePlot;
import treeid.cli.report.LinePlot.Curve;
import treeid.cli.report.LinePlot.Mark;
import treeid.cli.report.LinePlot.Point;
import treeid.cli.report.LinePlot.Scale;
import treeid.cli.shell.Text;
import treeid.contention.analysis.Bounds;
import treeid.contention.proof.ElectionBounds;
import treeid.phy.Time;
import treeid.phy.internal.Numbers;
import treeid.phy.internal.Words;

/** The bounds against p: the chance of missing the deadline if there is one, or else the expected times. */
final class AnalysisPlot {
    /** The steps from 0 to 1 at which a curve through the optimum is solved. */
    private static final int STEPS = 40;

    /** What is drawn at one p. */
    record Values(double leastNs, double greatestNs, double chanceLate) {}

    private final String title;
    private final NavigableMap<Double, Values> solved = new TreeMap<>();
    private final Optional<Double> best;
    private final List<String> notes = new ArrayList<>();

    /** With an optimum, enough other values are solved to show the curve on both sides of it. */
    private AnalysisPlot(
            String title,
            Map<Double, Values> asked,
            Optional<Double> best,
            DoubleFunction<Values> solve,
            List<String> warnings) {
        this.title = title;
        this.best = best;
        solved.putAll(asked);
        best.ifPresent(optimum -> {
            double reach = asked.size() == 1 ? 0.35 : 0.05;
            double from = Math.min(solved.firstKey(), optimum - reach);
            double to = Math.max(solved.lastKey(), optimum + reach);
            DoubleStream.concat(
                            DoubleStream.of(optimum),
                            IntStream.range(1, STEPS).mapToDouble(step -> (double) step / STEPS))
                    .filter(p -> p >= from && p <= to)
                    .forEach(p -> solved.computeIfAbsent(p, solve::apply));
        });
        warnings.forEach(warning -> notes.add(Text.sentence(warning)));
    }

    static LinePlot of(AnalysisResult result) {
        Bounds bounds = result.model().bounds();
        Optional<Time> deadline = result.request().deadline();
        Map<Double, Values> asked = new HashMap<>();
        result.rows()
                .forEach(row -> asked.put(row.pFast(), new Values(row.minTimeNs(), row.maxTimeNs(), row.chanceLate())));
        return new AnalysisPlot(
                        "Root contention with a delay of up to "
                                + result.request().timing().delay(),
                        asked,
                        result.optimum().map(optimum -> optimum.best().pFast()),
                        p -> deadline.map(time -> new Values(Double.NaN, Double.NaN, bounds.maxChanceLate(time, p)))
                                .orElseGet(() -> new Values(
                                        bounds.minExpectedTimeNs(p), bounds.maxExpectedTimeNs(p), Double.NaN)),
                        result.warnings())
                .draw(deadline);
    }

    static LinePlot of(BusResult result, String title, ElectionBounds bounds) {
        Optional<Time> deadline = result.request().deadline();
        Function<BusPoint, Values> values =
                point -> new Values(point.timeNs().min(), point.timeNs().max(), point.chanceLate());
        Map<Double, Values> asked = new HashMap<>();
        result.points().forEach(point -> asked.put(point.pFast(), values.apply(point)));
        List<String> warnings = new ArrayList<>(result.warnings());
        result.verdicts().forEach((property, holds) -> {
            if (!holds.orElse(false)) warnings.add("the bus is unsafe: " + property.label() + " fails");
        });
        return new AnalysisPlot(
                        title,
                        asked,
                        result.best().map(BusPoint::pFast),
                        p -> values.apply(BusPoint.solve(bounds, p, deadline)),
                        warnings)
                .draw(deadline);
    }

    private LinePlot draw(Optional<Time> deadline) {
        return deadline.map(this::chances).orElseGet(this::times);
    }

    private LinePlot chances(Time deadline) {
        List<Point> worst = points(Values::chanceLate).stream()
                .map(point -> point.y() < Bounds.LEAST_CHANCE_LATE
                        ? new Point(point.x(), 0, Double.NaN, Bounds.LEAST_CHANCE_LATE)
                        : point)
                .toList();
        return plot(
                Scale.log("chance of missing " + deadline.exact()),
                List.of(Curve.of("worst timing", worst)),
                Values::chanceLate);
    }

    private LinePlot times() {
        List<Point> worst = points(Values::greatestNs);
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
        List<Point> least = points(Values::leastNs).stream()
                .map(point -> endless.contains(point.x()) ? Point.of(point.x(), Double.NaN) : point)
                .toList();
        return plot(
                Scale.linear("expected time (ns)"),
                List.of(Curve.of("worst timing", worst), Curve.reference("best timing", least)),
                Values::greatestNs);
    }

    private LinePlot plot(Scale y, List<Curve> curves, ToDoubleFunction<Values> worst) {
        List<Mark> marks = best.stream()
                .map(p -> new Mark(
                        "best p, " + Numbers.fixed(p, 3),
                        p,
                        worst.applyAsDouble(Objects.requireNonNull(solved.get(p)))))
                .toList();
        return new LinePlot(title, Scale.linear("p, the chance of the fast wait"), y, curves, marks, notes);
    }

    private List<Point> points(ToDoubleFunction<Values> value) {
        return solved.entrySet().stream()
                .map(known -> Point.of(known.getKey(), value.applyAsDouble(known.getValue())))
                .toList();
    }
}
