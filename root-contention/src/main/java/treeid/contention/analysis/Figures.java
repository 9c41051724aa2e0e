package treeid.contention.analysis;

import java.util.Map;
import java.util.Optional;
import treeid.phy.Time;

/**
 * The bounds at one chance of the fast wait and one deadline. What was not solved is NaN or empty: only a bus has roots, and only the
 * literature's model has rounds and the chance of being in time.
 *
 * @param exact whether some timing reaches each bound; if not, they hold but may be wide
 */
public record Figures(
        double pFast,
        Optional<Time> deadline,
        Bounds.Range timeNs,
        double chanceLate,
        Map<String, Bounds.Range> roots,
        double maxRounds,
        double chanceInTime,
        boolean exact) {
    /** The best coin for the worst case, if one is, and the fair one. */
    public record BestCoin(Optional<Figures> best, Figures fair) {}

    public static Figures unsolved(double pFast, Optional<Time> deadline) {
        Bounds.Range unknown = new Bounds.Range(Double.NaN, Double.NaN);
        return new Figures(pFast, deadline, unknown, Double.NaN, Map.of(), Double.NaN, Double.NaN, false);
    }

    public boolean isSolved() {
        return !Double.isNaN(timeNs.max());
    }
}
