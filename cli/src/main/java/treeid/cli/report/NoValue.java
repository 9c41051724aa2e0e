package treeid.cli.report;

import java.util.Optional;

/**
 * Why a point of a plot is marked, and its value not drawn.
 *
 * @param kind what such points have in common, such as "trials failed"
 * @param cause points with one cause look alike in a heat map, and share a line of its legend
 * @param mark a word or a figure that fits beside the point
 * @param failedShare the share of trials that the mark gives; 0 for a proof
 */
public record NoValue(String kind, String cause, String mark, double failedShare) {
    private static final String FAILED = "trials failed";

    /** Empty for a share of 0. */
    public static Optional<NoValue> ofFailedShare(double share) {
        return share > 0 ? Optional.of(new NoValue(FAILED, FAILED, ShortLabels.share(share), share)) : Optional.empty();
    }

    public static NoValue notSafe(String cause, String mark) {
        return new NoValue("not proved safe", cause, mark, 0);
    }

    String phrase() {
        return failedShare > 0 ? mark + " of " + cause : cause;
    }
}
