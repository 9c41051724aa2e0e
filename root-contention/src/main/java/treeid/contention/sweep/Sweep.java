package treeid.contention.sweep;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import treeid.phy.InputException;
import treeid.phy.Time;
import treeid.phy.engine.PhyFactory;

/**
 * How points are to be sampled. Trial <i>i</i> of every point has the same random numbers, which makes curves smooth
 * and lets {@code Election.run(engine, seed, i)} replay it. Immutable.
 */
public final class Sweep {
    public static final long MAX_TRIALS = 1_000_000_000_000L;

    private final long seed;
    private final long trials;
    private final int mostInChunk;
    private final OptionalDouble precision;
    private final @Nullable Time deadline;
    private final @Nullable PhyFactory phys;
    private final boolean keepsRows;
    private final boolean keepsDistributions;

    private Sweep(Builder builder) {
        seed = builder.seed;
        trials = builder.trials;
        mostInChunk = builder.mostInChunk;
        precision = builder.precision;
        deadline = builder.deadline;
        phys = builder.phys;
        keepsRows = builder.keepsRows;
        keepsDistributions = builder.keepsDistributions;
    }

    public static Builder withSeed(long seed) {
        return new Builder(seed);
    }

    /** The same question, to be answered with other trials and nothing kept. */
    Builder variant(long otherSeed, long otherTrials) {
        Builder builder = new Builder(otherSeed).trials(otherTrials);
        builder.deadline = deadline;
        builder.phys = phys;
        builder.mostInChunk = mostInChunk;
        return builder;
    }

    public long seed() {
        return seed;
    }

    /** For each point; with a precision, the most. */
    public long trials() {
        return trials;
    }

    public OptionalDouble precision() {
        return precision;
    }

    public Optional<Time> deadline() {
        return Optional.ofNullable(deadline);
    }

    /** Empty for the standard PHY. */
    Optional<PhyFactory> phys() {
        return Optional.ofNullable(phys);
    }

    /** Only the standard PHY's coins can be tilted, and only its trials are known to repeat. */
    boolean standard() {
        return phys == null;
    }

    int mostInChunk() {
        return mostInChunk;
    }

    /** Whether the listener is told of every trial. */
    public boolean keepsRows() {
        return keepsRows;
    }

    boolean keepsDistributions() {
        return keepsDistributions;
    }

    /** Samples the points on all cores. A {@link Sampler} offers more. */
    public List<PointResult> run(List<SweepPoint> points) {
        try (Backend backend = Backend.threads(Runtime.getRuntime().availableProcessors())) {
            return new Sampler(this, backend).sample(points);
        }
    }

    /** Collects a sweep's settings. */
    public static final class Builder {
        private final long seed;
        private long trials = 100_000;
        private int mostInChunk = Integer.MAX_VALUE;
        private OptionalDouble precision = OptionalDouble.empty();
        private @Nullable Time deadline;
        private @Nullable PhyFactory phys;
        private boolean keepsRows;
        private boolean keepsDistributions;

        private Builder(long seed) {
            this.seed = seed;
        }

        public Builder trials(long value) {
            if (value < 1 || value > MAX_TRIALS) {
                throw new InputException("a point takes 1 to " + MAX_TRIALS + " trials, not " + value);
            }
            trials = value;
            return this;
        }

        /** Ends a point once the half widths for election time and lateness are at most this share of their values. */
        public Builder precision(double share) {
            if (!(share > 0 && share < 1)) throw new InputException("a precision must lie above 0% and below 100%");
            precision = OptionalDouble.of(share);
            return this;
        }

        /** Asks for the chance that an election takes longer than this, or fails. */
        public Builder deadline(Time value) {
            deadline = value;
            return this;
        }

        /** Replaces the standard PHY and its biased coin. The backend's threads call the factory, for each chunk. */
        public Builder phys(PhyFactory value) {
            phys = value;
            return this;
        }

        /** As {@link #phys}, for PHYs so slow that progress should be told every few trials. */
        public Builder slowPhys(PhyFactory value) {
            mostInChunk = 10;
            return phys(value);
        }

        /** Whether the listener is told of every trial. */
        public Builder keepRows(boolean value) {
            keepsRows = value;
            return this;
        }

        /** Whether results have a {@link PointResult#distribution}, which takes some kilobytes each. */
        public Builder keepDistributions(boolean value) {
            keepsDistributions = value;
            return this;
        }

        public Sweep build() {
            return new Sweep(this);
        }
    }
}
