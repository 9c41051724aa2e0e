package treeid.cli.analyze;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import treeid.cli.report.LinePlot;
import treeid.cli.report.LinePlot.Curve;
import treeid.cli.report.LinePlot.Mark;
import treeid.cli.report.LinePlot.Point;
import treeid.cli.report.LinePlot.Scale;
import treeid.phy.Time;
import treeid.phy.internal.Numbers;

/** The bounds against p: the chance of meeting the deadline if there is one, or else the expected times. */
final class AnalysisPlot {
    private AnalysisPlot() {}

    static LinePlot of(AnalysisResult result) {
        Optional<Time> deadline = result.request().deadline();
        ToDoubleFunction<Row> worst = deadline.isPresent() ? Row::chanceInTime : Row::maxTimeNs;
        List<Curve> curves = new ArrayList<>(List.of(Curve.of("worst timing", points(result, worst))));
        if (deadline.isEmpty()) curves.add(Curve.reference("best timing", points(result, Row::minTimeNs)));
        List<Mark> marks = result.optimum().stream()
                .map(AnalysisResult.Optimum::best)
                .map(row -> new Mark("best p, " + Numbers.fixed(row.pFast(), 3), row.pFast(), worst.applyAsDouble(row)))
                .toList();
        return new LinePlot(
                "Root contention with a delay of up to "
                        + result.request().timing().delay(),
                Scale.linear("chance of the fast wait"),
                Scale.linear(
                        deadline.map(time -> "chance of an election by " + time).orElse("expected time (ns)")),
                curves,
                marks);
    }

    private static List<Point> points(AnalysisResult result, ToDoubleFunction<Row> value) {
        return result.rows().stream()
                .map(row -> Point.of(row.pFast(), value.applyAsDouble(row)))
                .toList();
    }
}
