package treeid.contention.sweep;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** The best chance of the short wait for one bus and setting. */
public final class Optimum {
    public static final double LEAST_P_FAST = 0.01;
    public static final double GREATEST_P_FAST = 0.99;

    private final PointResult fair;
    private final @Nullable PointResult best;
    private final @Nullable Chance range;
    private final List<Double> passedOver;

    Optimum(PointResult fair, @Nullable PointResult best, @Nullable Chance range, List<Double> passedOver) {
        this.fair = fair;
        this.best = best;
        this.range = range;
        this.passedOver = List.copyOf(passedOver);
    }

    /** What is minimised: the chance of being late if there is a deadline, else the mean election time in ns. */
    static double cost(PointResult result) {
        return result.late()
                .map(Chance::value)
                .orElseGet(() -> result.electionNs().orElseThrow().mean());
    }

    /** The point with a fair coin. */
    public PointResult fair() {
        return fair;
    }

    /** The point at the best p_fast; empty if it makes no difference, or if trials fail at every one. */
    public Optional<PointResult> best() {
        return Optional.ofNullable(best);
    }

    public OptionalDouble pFast() {
        return best == null
                ? OptionalDouble.empty()
                : OptionalDouble.of(best.point().settings().pFast());
    }

    /** The lower end of the best p_fast's 95% interval. If p_fast makes no difference, the interval has them all. */
    public OptionalDouble low() {
        return range == null ? OptionalDouble.empty() : OptionalDouble.of(range.low());
    }

    public OptionalDouble high() {
        return range == null ? OptionalDouble.empty() : OptionalDouble.of(range.high());
    }

    /** Whether every p_fast that was tried gave the very same result. */
    public boolean indifferent() {
        return best == null && range != null;
    }

    public boolean atEdge() {
        return pFast().stream().anyMatch(p -> p == LEAST_P_FAST || p == GREATEST_P_FAST);
    }

    /** The share of the fair coin's mean time, or lateness, that the best coin saves; empty if the fair coin fails. */
    public OptionalDouble gainVsFair() {
        if (range == null || fair.elected() < fair.trials()) return OptionalDouble.empty();
        return OptionalDouble.of(best == null || cost(fair) == 0 ? 0 : 1 - cost(best) / cost(fair));
    }

    /** The lower end of the gain's 95% interval; empty with the gain, or if there is no bound. It is below 0 where the trials cannot tell the coins apart. */
    public OptionalDouble gainLow() {
        return gainBound(true);
    }

    public OptionalDouble gainHigh() {
        return gainBound(false);
    }

    /** The two errors are joined as if independent, which widens the interval: both coins saw the same random numbers. */
    private OptionalDouble gainBound(boolean lower) {
        if (best == null || gainVsFair().isEmpty()) return gainVsFair();
        Chance ours = bounds(best);
        Chance theirs = bounds(fair);
        double oursEnd = lower ? ours.high() : ours.low();
        double theirsEnd = lower ? theirs.low() : theirs.high();
        double ratio = oursEnd / theirsEnd;
        if (ours.value() > 0 && theirs.value() > 0 && oursEnd > 0 && theirsEnd > 0) {
            double spread = StrictMath.hypot(
                    StrictMath.log(oursEnd / ours.value()), StrictMath.log(theirsEnd / theirs.value()));
            ratio = ours.value() / theirs.value() * StrictMath.exp(lower ? spread : -spread);
        }
        return Double.isFinite(ratio) ? OptionalDouble.of(1 - ratio) : OptionalDouble.empty();
    }

    /** The {@link #cost} with its 95% interval. */
    static Chance bounds(PointResult result) {
        return result.late().orElseGet(() -> {
            Estimate time = result.electionNs().orElseThrow();
            return new Chance(
                    time.mean(),
                    time.mean() - time.ci95().orElse(0),
                    time.mean() + time.ci95().orElse(0));
        });
    }

    /** The values of p_fast that were tried and left out because a trial failed, rising. */
    public List<Double> passedOver() {
        return passedOver;
    }
}
