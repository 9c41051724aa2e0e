package treeid.contention.sweep;

/** Follows a sweep. Calls come in order, on the thread that runs it. */
public interface SweepListener {
    /** A stage begins; its name is for a progress bar. */
    default void stage(String name) {}

    /** The share of the stage that is done, from 0 to 1. */
    default void progress(double share) {}

    /** Called for each trial, if the sweep keeps rows. */
    default void trial(SweepPoint point, Trial trial) {}

    /** One of the points to sample has had its trials. The final results may have a finer chance of being late. */
    default void sampled(PointResult result) {}

    /** The search for one point's best p_fast has ended. */
    default void optimized(Optimum optimum) {}
}
