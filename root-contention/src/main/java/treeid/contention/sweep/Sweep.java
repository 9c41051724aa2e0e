package treeid.contention.sweep;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import treeid.phy.engine.PhyFactory;
import treeid.support.InputException;

/**
 * How points are to be sampled. Trial <i>i</i> of every point has the same random numbers, which makes curves smooth
 * and lets {@code BringUp.of(bus).seed(seed).trial(i)} replay it. {@link #withSeed} builds one, and its methods explain the parts.
 *
 * @param trials for each point; with a precision, the most
 */
public record Sweep(
        long seed,
        long trials,
        OptionalDouble precision,
        Optional<PhyFactory> phys,
        int mostInChunk,
        boolean keepsRows,
        boolean keepsDistributions) {
    public static final long MAX_TRIALS = 1_000_000_000_000L;

    public static Builder withSeed(long seed) {
        return new Builder(seed);
    }

    /** The same question, to be answered with other trials and nothing kept. */
    Sweep variant(long otherSeed, long otherTrials, OptionalDouble otherPrecision) {
        return new Sweep(otherSeed, otherTrials, otherPrecision, phys, mostInChunk, false, false);
    }

    /** Only the standard PHY's coins can be tilted, and only its trials are known to repeat. */
    boolean standard() {
        return phys.isEmpty();
    }

    /** Samples the points on all cores. A {@link Sampler} offers more. */
    public List<PointResult> run(List<SweepPoint> points) {
        try (Backend backend = Backend.threads(Runtime.getRuntime().availableProcessors())) {
            return List.copyOf(new Sampler(this, backend).sample(points, new ArrayList<>()));
        }
    }

    /** Collects a sweep's settings. */
    public static final class Builder {
        private final long seed;
        private long trials = 100_000;
        private int mostInChunk = Integer.MAX_VALUE;
        private OptionalDouble precision = OptionalDouble.empty();

        private Optional<PhyFactory> phys = Optional.empty();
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

        /** Replaces the standard PHY and its biased coin. The backend's threads call the factory, for each chunk. */
        public Builder phys(PhyFactory value) {
            phys = Optional.of(value);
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

        /** Whether results have {@link TimeSpread#bins}, which take some kilobytes each. */
        public Builder keepDistributions(boolean value) {
            keepsDistributions = value;
            return this;
        }

        public Sweep build() {
            return new Sweep(seed, trials, precision, phys, mostInChunk, keepsRows, keepsDistributions);
        }
    }
}
