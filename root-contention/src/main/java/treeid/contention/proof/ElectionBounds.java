package treeid.contention.proof;

import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import treeid.contention.analysis.Bounds;
import treeid.contention.analysis.Figures;
import treeid.phy.Time;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.NodeSettings;

/**
 * The bounds of a bus's election, and who can win it. Times are those of {@code election_ns}; where the clocks' phases are
 * open they include a tick for that. A round is one node's throw.
 *
 * <p>The model has no MAX_ARB_STATE_TIME. Where a run can last that long, the bounds are widened by what a reset would then cost.
 */
public final class ElectionBounds extends Bounds {
    /** A time-out that is rarer than this changes none of the nine digits of a mean. */
    static final double NEGLIGIBLE_CHANCE = 1e-12;

    /** The most states times ticks that are worked out for the chance of a time-out. */
    private static final long MOST_TIMEOUT_WORK = 300_000_000;

    private final ProofSetup setup;
    private final Elections elections;
    private final @Nullable StateTimeout timeout;
    private final boolean exact;
    private final Supplier<Optional<ElectionBounds>> fromAnyStart;
    private final BitSet unfolded;
    private final Map<Double, Double> timeoutChances = new HashMap<>();
    private Optional<ElectionBounds> afterTimeout = Optional.empty();
    private boolean afterTimeoutKnown;

    /** {@code fromAnyStart} gives the bounds of the same bus with any start, if it is safe then. */
    ElectionBounds(
            ProofSetup setup, Elections elections, boolean exact, Supplier<Optional<ElectionBounds>> fromAnyStart) {
        super(elections.space(), elections.elected(), costs(setup.grid()), elections.chances()::only);
        this.setup = setup;
        this.elections = elections;
        timeout = elections.timeout().orElse(null);
        this.exact = exact;
        this.fromAnyStart = fromAnyStart;
        unfolded = elections.space().where(elections.folded()::isInner);
    }

    private static Costs costs(TickGrid grid) {
        List<Integer> labels = IntStream.range(0, MoveLabels.COUNT).boxed().toList();
        List<Integer> ticks = labels.stream().map(MoveLabels::electionTicks).toList();
        List<Integer> rounds =
                labels.stream().map(label -> label == MoveLabels.THROW ? 1 : 0).toList();
        return new Costs(grid.tickFs(), grid.errorTicks(), ticks, rounds, 4_000_000_000L);
    }

    @Override
    public Figures figures(double pFast, Optional<Time> deadline) {
        boolean timesOut = timeoutChance(pFast) >= NEGLIGIBLE_CHANCE;
        if (timesOut && !outlivesTimeouts(pFast)) return Figures.unsolved(pFast, deadline);
        Range timeNs = expectedNs(pFast);
        double late = deadline.map(time -> maxChanceLate(time, pFast)).orElse(Double.NaN);
        boolean reached =
                exact && !timesOut && deadline.filter(this::outlastsTimeout).isEmpty();
        return new Figures(pFast, deadline, timeNs, late, roots(pFast), Double.NaN, Double.NaN, reached);
    }

    @Override
    public Range expectedNs(double pFast) {
        double leastNs = super.expectedNs(pFast).min();
        double chance = timeoutChance(pFast);
        // A reset takes the place of what was left of a run.
        if (chance >= NEGLIGIBLE_CHANCE)
            leastNs = Math.max(0, leastNs - chance * nanos(greatestMeanSteps(unfolded, pFast)));
        return new Range(leastNs, maxExpectedNs(pFast));
    }

    @Override
    protected double maxExpectedNs(double pFast) {
        double meanNs = super.maxExpectedNs(pFast);
        double chance = timeoutChance(pFast);
        if (chance < NEGLIGIBLE_CHANCE) return meanNs;
        if (!outlivesTimeouts(pFast)) return Double.POSITIVE_INFINITY;
        meanNs += chance * nanos(Objects.requireNonNull(timeout).restartTicks());
        return setup.start() == BusSettings.Start.ANY
                ? meanNs / (1 - chance)
                : meanNs + chance * afterTimeout().orElseThrow().maxExpectedNs(pFast);
    }

    /** A time-out only adds to a mean, and its chance is costly. So it is left out unless it matters at the best p. */
    @Override
    public OptionalDouble bestPFast() {
        OptionalDouble plain = leastAt(super::maxExpectedNs);
        return plain.stream().allMatch(pFast -> timeoutChance(pFast) < NEGLIGIBLE_CHANCE) ? plain : super.bestPFast();
    }

    /** A run that lasts until the time-out counts as late. */
    @Override
    public double maxChanceLate(Time deadline, double pFast) {
        return outlastsTimeout(checkDeadline(deadline)) ? timeoutChance(pFast) : super.maxChanceLate(deadline, pFast);
    }

    private boolean outlastsTimeout(Time deadline) {
        return timeout != null && deadline.nanos() >= nanos(timeout.ticks());
    }

    /** Each node's chance of becoming root, by name and in the order of the bus. */
    public Map<String, Range> roots(double pFast) {
        double chance = timeoutChance(pFast) < NEGLIGIBLE_CHANCE ? 0 : timeoutChance(pFast);
        Map<String, Range> roots = new LinkedHashMap<>();
        for (NodeSettings node : setup.bus().nodes()) {
            Range range = elections.roots().of(node.index(), chances(pFast));
            double least = Math.max(0, range.min() - chance);
            roots.put(node.name(), new Range(least, Math.min(1, range.max() + chance)));
        }
        return roots;
    }

    /** Whether the bus is safe with what the model leaves out: a time-out is negligible, or leads to a start from which the bus is safe and may elect. */
    boolean outlivesTimeouts(double pFast) {
        double chance = timeoutChance(pFast);
        if (chance < NEGLIGIBLE_CHANCE) return true;
        if (!(chance < 1) || afterTimeout().isEmpty()) return false;
        return setup.start() == BusSettings.Start.ANY
                || Double.isFinite(afterTimeout().orElseThrow().maxExpectedNs(pFast));
    }

    private Optional<ElectionBounds> afterTimeout() {
        if (!afterTimeoutKnown && Objects.requireNonNull(timeout).startsAfresh().getAsBoolean())
            afterTimeout = setup.start() == BusSettings.Start.ANY ? Optional.of(this) : fromAnyStart.get();
        afterTimeoutKnown = true;
        return afterTimeout;
    }

    /** At least the greatest chance that an election lasts until MAX_ARB_STATE_TIME; 0 where it can be put off for ever anyway. */
    double timeoutChance(double pFast) {
        if (timeout == null) return 0;
        int ticksBefore = timeout.ticks() - 1;
        return timeoutChances.computeIfAbsent(pFast, key -> {
            if (Double.isInfinite(super.maxExpectedNs(pFast))) return 0.0;
            // If no state has a mean above m, the k-th moment is at most k! m^k (Khasminskii), which bounds the tail
            // cheaply.
            double means = (ticksBefore - elections.folded().longestEntryTicks())
                    / Math.max(1, greatestMeanSteps(unfolded, pFast));
            double bound = means > 1 ? means * StrictMath.exp(1 - means) : 1;
            if (bound < NEGLIGIBLE_CHANCE) return bound;
            int ticks = (int)
                    Math.min(ticksBefore, MOST_TIMEOUT_WORK / elections.space().size());
            return Math.min(bound, chanceOfExceeding(ticks, pFast));
        });
    }

    private double nanos(double ticks) {
        return ticks * setup.grid().tickFs() / Time.NANOSECOND_FS;
    }
}
