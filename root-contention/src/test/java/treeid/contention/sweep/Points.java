package treeid.contention.sweep;

import java.util.List;
import java.util.function.UnaryOperator;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Shapes;

/** Short ways to make and sample points. */
final class Points {
    private Points() {}

    static SweepPoint of(String shape, UnaryOperator<BusSettings> settings) {
        return new SweepPoint(shape, Shapes.parse(shape, 0), settings.apply(BusSettings.ideal()));
    }

    static PointResult sample(String shape, long trials, UnaryOperator<BusSettings> settings) {
        return Sweep.withSeed(1)
                .trials(trials)
                .build()
                .run(List.of(of(shape, settings)))
                .get(0);
    }

    static double meanNs(PointResult result) {
        return result.electionNs().orElseThrow().mean();
    }
}
