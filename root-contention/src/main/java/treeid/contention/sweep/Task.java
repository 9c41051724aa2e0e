package treeid.contention.sweep;

import treeid.phy.Time;
import treeid.support.Estimate;
import treeid.support.Interval;

/** The trials of one point: plain ones, or tilted ones that feed only the chance of being late. */
record Task(Sweep sweep, SweepPoint point, boolean tilted) {
    static final long NO_DEADLINE = Long.MAX_VALUE;

    /** An interval from fewer trials could be tight by luck. */
    private static final long LEAST_JUDGED = 1000;

    /** Tilted trials that have found nothing to weigh by now will not. */
    private static final long MOST_FRUITLESS = 100_000;

    Task withTilt() {
        return new Task(sweep, point, true);
    }

    long deadlineFs() {
        return point.deadline().map(Time::femtos).orElse(NO_DEADLINE);
    }

    /** How far a complete prefix of the trials has got, from 0 to 1. At 1 the task is finished. */
    double share(PointSums prefix) {
        double share = (double) prefix.trials / sweep.trials();
        if (sweep.precision().isEmpty()) return share;
        boolean hopeless = tilted
                ? prefix.trials >= MOST_FRUITLESS
                        && DeadlineMissEstimator.weighed(prefix).isEmpty()
                : prefix.trials >= LEAST_JUDGED && prefix.election.count() == 0;
        return hopeless ? 1 : Math.max(share, shareOfPrecision(prefix));
    }

    double shareOfPrecision(PointSums prefix) {
        if (sweep.precision().isEmpty() || prefix.trials < LEAST_JUDGED) return 0;
        double widest =
                tilted ? DeadlineMissEstimator.weighed(prefix).map(Task::width).orElse(1.0) : plainWidth(prefix);
        double share = sweep.precision().getAsDouble() / widest;
        return Math.min(1, share * share);
    }

    private double plainWidth(PointSums prefix) {
        if (prefix.election.count() < LEAST_JUDGED) return 1;
        Estimate time = prefix.election.estimateNs().orElseThrow();
        double width = time.ci95().orElseThrow() / time.mean();
        return prefix.late < DeadlineMissEstimator.RARE * prefix.trials
                ? width
                : Math.max(width, width(DeadlineMissEstimator.counted(prefix)));
    }

    private static double width(Interval chance) {
        return chance.value() == 0 ? 0 : (chance.high() - chance.low()) / 2 / chance.value();
    }
}
