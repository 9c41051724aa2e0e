package treeid.cli.report;

import java.util.Optional;

/** Why a point of a plot is marked, and its value not drawn. */
public sealed interface NoValue {
    /** What such points have in common, such as "trials failed". */
    String kind();

    /** Points with one cause look alike in a heat map, and share a line of its legend. */
    String cause();

    /** A word or a figure that fits beside the point. */
    String mark();

    /** The cause and the mark in one phrase. */
    String phrase();

    /** Empty for a share of 0. */
    static Optional<NoValue> ofFailedShare(double share) {
        return share > 0 ? Optional.of(new FailedTrials(share)) : Optional.empty();
    }

    record FailedTrials(double share) implements NoValue {
        @Override
        public String kind() {
            return "trials failed";
        }

        @Override
        public String cause() {
            return kind();
        }

        @Override
        public String mark() {
            return ShortLabels.share(share);
        }

        @Override
        public String phrase() {
            return mark() + " of " + kind();
        }
    }

    /** A proof did not show that the point elects safely. */
    record NotSafe(String cause, String mark) implements NoValue {
        @Override
        public String kind() {
            return "not proved safe";
        }

        @Override
        public String phrase() {
            return cause;
        }
    }
}
