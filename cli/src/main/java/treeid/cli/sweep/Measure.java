package treeid.cli.sweep;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import treeid.cli.report.LinePlot.Point;
import treeid.cli.report.LinePlot.Scale;
import treeid.contention.sweep.PointResult;
import treeid.contention.sweep.Sweep;
import treeid.phy.Time;
import treeid.phy.internal.Numbers;

/** What a picture or a verdict compares: the mean election time, or the chance of missing a deadline. */
record Measure(Optional<Time> deadline) {
    static final Measure MEAN = new Measure(Optional.empty());

    /** The measure that a sweep optimises. */
    static Measure of(Sweep sweep) {
        return new Measure(sweep.deadline());
    }

    boolean late() {
        return deadline.isPresent();
    }

    String name() {
        return deadline.map(time -> "chance of missing " + time).orElse("mean election time");
    }

    String title() {
        return deadline.map(time -> "Chance of missing " + time).orElse("Mean election time");
    }

    Scale scale() {
        return late() ? Scale.log("chance of being late") : Scale.linear("mean election time (ns)");
    }

    /** The value and its 95% interval, with NaN for whatever is undefined. */
    Point at(double x, PointResult result) {
        Optional<Point> point = late()
                ? result.late().map(late -> new Point(x, late.value(), late.low(), late.high()))
                : result.electionNs()
                        .map(time -> Point.within(x, time.mean(), time.ci95().orElse(Double.NaN)));
        return point.orElse(Point.of(x, Double.NaN));
    }

    double value(PointResult result) {
        return at(0, result).y();
    }

    String text(PointResult result) {
        return late() ? Numbers.digits(value(result), 2) : Numbers.fixed(value(result), 0) + " ns";
    }

    /** The least point at which every trial elected, since a mean that leaves failures out flatters its point. */
    Optional<PointResult> least(List<PointResult> results) {
        return results.stream()
                .filter(result -> result.elected() == result.trials())
                .min(Comparator.comparingDouble(this::value));
    }
}
