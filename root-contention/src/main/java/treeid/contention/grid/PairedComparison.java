package treeid.contention.grid;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import treeid.contention.sweep.Gain;
import treeid.contention.sweep.Optimum;
import treeid.contention.sweep.PointResult;
import treeid.support.Interval;

/**
 * The one rule by which a sweep names a winner: its cost is the least, and its paired interval against every rival excludes no
 * difference. A point that fails is no rival and cannot win. One with only an upper bound cannot win, nor be ruled out.
 *
 * @param least the point with the least known cost, which noise may have put there
 */
public record PairedComparison(List<PointResult> candidates, List<PointResult> clean, Optional<PointResult> least) {
    public static PairedComparison of(List<PointResult> candidates) {
        List<PointResult> clean =
                candidates.stream().filter(result -> !result.fails()).toList();
        Comparator<PointResult> byCost =
                Comparator.comparingDouble(result -> result.cost().value());
        Optional<PointResult> least =
                clean.stream().filter(PointResult::hasKnownCost).min(byCost);
        return new PairedComparison(candidates, clean, least);
    }

    /** The search's best coin against the fair one. */
    public static PairedComparison of(Optimum optimum) {
        return of(Stream.concat(optimum.best().stream(), Stream.of(optimum.fair()))
                .toList());
    }

    /** What the least point saves against another. */
    public Interval gainOver(PointResult rival) {
        return least.map(ours -> Gain.amongMany(ours, rival, Math.max(1, clean.size() - 1)))
                .orElse(Interval.UNDEFINED);
    }

    public boolean rulesOut(PointResult rival) {
        return gainOver(rival).low() > 0;
    }

    /** The points that may be the best, the least among them. */
    public List<PointResult> open() {
        return clean.stream().filter(result -> !rulesOut(result)).toList();
    }

    public Optional<PointResult> winner() {
        return least.filter(ours -> clean.size() > 1 && open().size() == 1);
    }
}
