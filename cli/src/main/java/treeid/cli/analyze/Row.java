package treeid.cli.analyze;

import java.util.List;
import java.util.Optional;
import java.util.function.DoubleSupplier;
import treeid.cli.shell.Fields;
import treeid.contention.analysis.Bounds;
import treeid.phy.Time;

/** The bounds at one p. An expectation may be infinite; what was not computed is NaN. */
record Row(double pFast, double maxTimeNs, double minTimeNs, double maxRounds, double chanceInTime, double chanceLate) {
    static Row unsolved(double pFast) {
        return new Row(pFast, Double.NaN, Double.NaN, Double.NaN, Double.NaN, Double.NaN);
    }

    static Row solve(Bounds bounds, double pFast, Optional<Time> deadline) {
        // Each quantity has a solver of its own, so they can share the cores and still give the same digits.
        List<DoubleSupplier> quantities = List.of(
                () -> bounds.maxExpectedTimeNs(pFast),
                () -> bounds.minExpectedTimeNs(pFast),
                () -> bounds.maxExpectedRounds(pFast),
                () -> deadline.map(time -> bounds.minChanceElectedBy(time, pFast))
                        .orElse(Double.NaN));
        double[] values = quantities.parallelStream()
                .mapToDouble(DoubleSupplier::getAsDouble)
                .toArray();
        double late = deadline.map(time -> bounds.maxChanceLate(time, pFast)).orElse(Double.NaN);
        return new Row(pFast, values[0], values[1], values[2], values[3], late);
    }

    Fields fields() {
        return new Fields()
                .put("p_fast", pFast)
                .put("max_expected_time_ns", maxTimeNs)
                .put("min_expected_time_ns", minTimeNs)
                .put("max_expected_rounds", maxRounds)
                .put("min_prob_elected_by_deadline", chanceInTime)
                .put("max_p_late", chanceLate);
    }
}
