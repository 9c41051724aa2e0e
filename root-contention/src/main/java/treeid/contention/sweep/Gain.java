package treeid.contention.sweep;

import org.apache.commons.statistics.distribution.TDistribution;
import treeid.support.Interval;

/** The share of one point's {@linkplain PointResult#cost cost} that another saves, from the differences of their trials. */
public final class Gain {
    /** The chance that noise alone puts a true value outside its interval. */
    private static final double RISK = 0.05;

    /** Election times are so skewed that fewer trials say little of their spread. */
    private static final int LEAST_TRIALS = 30;

    private Gain() {}

    /** With its 95% interval. Undefined if either point fails, or has only an upper bound; without ends if either has under 30 trials. */
    public static Interval of(PointResult ours, PointResult theirs) {
        return amongMany(ours, theirs, 1);
    }

    /** For a point that was picked as the least from itself and some rivals. They share the risk, so that picking cannot make noise a gain. */
    public static Interval amongMany(PointResult ours, PointResult theirs, int rivals) {
        if (!ours.hasKnownCost() || !theirs.hasKnownCost()) return Interval.UNDEFINED;
        double ratio = ours.cost().value() / theirs.cost().value();
        long batches = Math.min(Batches.COUNT, Math.min(ours.trials(), theirs.trials()));
        if (batches < LEAST_TRIALS) return new Interval(1 - ratio, Double.NaN, Double.NaN);

        double reach = TDistribution.of(batches - 1.0).inverseSurvivalProbability(RISK / 2 / rivals)
                * errorOfLog(ours, theirs);
        return new Interval(1 - ratio, 1 - ratio * StrictMath.exp(reach), 1 - ratio * StrictMath.exp(-reach));
    }

    /** Where there are no batches to pair, as after an older checkpoint, the points count as independent. That widens the interval. */
    private static double errorOfLog(PointResult ours, PointResult theirs) {
        int count = ours.batches().size();
        if (count == 0 || count != theirs.batches().size())
            return StrictMath.hypot(errorOfLog(ours.cost()), errorOfLog(theirs.cost()));
        double squares = 0;
        for (int batch = 0; batch < count; batch++) {
            double difference =
                    (double) ours.batches().get(batch) - theirs.batches().get(batch);
            squares += difference * difference;
        }
        return Math.sqrt(squares * count / (count - 1));
    }

    private static double errorOfLog(Interval cost) {
        return (cost.high() - cost.low()) / 2 / Interval.Z95 / cost.value();
    }
}
