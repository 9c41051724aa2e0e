package treeid.contention.sweep.internal;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import treeid.contention.sweep.PointResult;
import treeid.contention.sweep.SweepPoint;
import treeid.contention.sweep.internal.Measure.Value;
import treeid.phy.bus.BusSettings;

/** The results that differ only along some axes. */
public record Slice(String label, List<Axis> along, List<PointResult> results) {
    private static final double FAIR = 0.5;

    public SweepPoint first() {
        return results.get(0).point();
    }

    public List<PointResult> failing() {
        return results.stream().filter(Failures::any).toList();
    }

    public List<PointResult> clean() {
        return results.stream().filter(result -> !Failures.any(result)).toList();
    }

    /** The least point at which every trial elected, since a time that leaves failures out flatters its point. */
    public Optional<PointResult> least(Measure measure) {
        return clean().stream()
                .min(Comparator.comparingDouble(
                                (PointResult result) -> measure.at(result).value())
                        .thenComparingDouble(result -> measure.at(result).high()));
    }

    /** The failing points whose figure looks better than the least. */
    public List<PointResult> flattered(Measure measure) {
        double least = least(measure).map(result -> measure.at(result).value()).orElse(Double.NaN);
        return failing().stream()
                .filter(result -> measure.at(result).value() < least)
                .toList();
    }

    /** The point that is nearest to fair coins and the standard's back-off rule. */
    public PointResult nearestUsual() {
        return Collections.min(results, Comparator.comparingDouble(this::distanceFromUsual));
    }

    /** The point with fair coins and the standard's back-off rule, if it was tried. */
    public Optional<PointResult> usual() {
        return Optional.of(nearestUsual()).filter(result -> distanceFromUsual(result) == 0);
    }

    private double distanceFromUsual(PointResult result) {
        String standard = BusSettings.defaults().backoff().toString();
        return along.stream()
                .mapToDouble(axis -> axis.isCoin()
                        ? Math.abs(axis.number(result.point()) - FAIR)
                        : axis.text(result.point()).equals(standard) ? 0 : 1)
                .sum();
    }

    /**
     * The share of another figure that one saves; empty unless their intervals are apart. Its interval joins their far ends,
     * and so leaves room for the least having been picked from many.
     */
    public static Optional<Value> saving(Value least, Value other) {
        if (!(least.high() < other.low())) return Optional.empty();
        return Optional.of(new Value(
                1 - least.value() / other.value(), 1 - least.high() / other.low(), 1 - least.low() / other.high()));
    }
}
