package treeid.contention.grid;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import treeid.contention.sweep.PointResult;
import treeid.contention.sweep.SweepPoint;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Setting;

/** The results that differ only along some axes. */
public record Slice(String label, List<Axis> along, List<PointResult> results) {

    public SweepPoint first() {
        return results.get(0).point();
    }

    public List<PointResult> failing() {
        return results.stream().filter(PointResult::fails).toList();
    }

    public List<PointResult> clean() {
        return results.stream().filter(result -> !result.fails()).toList();
    }

    /** The point that is nearest to fair coins and the standard's back-off rule. */
    public PointResult nearestUsual() {
        return Collections.min(results, Comparator.comparingDouble(this::distanceFromUsual));
    }

    /** Whether a point has fair coins and the standard's back-off rule. */
    public boolean isUsual(PointResult result) {
        return distanceFromUsual(result) == 0;
    }

    private double distanceFromUsual(PointResult result) {
        String standard = BusSettings.defaults().get(Setting.BACKOFF).toString();
        return along.stream()
                .mapToDouble(axis -> axis.isCoin()
                        ? Math.abs(axis.number(result.point()) - Grid.FAIR)
                        : axis.text(result.point()).equals(standard) ? 0 : 1)
                .sum();
    }
}
