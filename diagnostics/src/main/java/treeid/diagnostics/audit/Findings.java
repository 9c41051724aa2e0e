package treeid.diagnostics.audit;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import treeid.phy.Coin;
import treeid.phy.Edition;
import treeid.serial.monitor.Limits;
import treeid.serial.monitor.Rule;
import treeid.support.Interval;

/** What is known of one end, if it is a chip of one edition. */
public final class Findings {
    private static final long STEP_PS = Math.round(Limits.STEP_TICKS * Span.TICK_PS);

    /** Each of the waits lay between {@code lowPs} and {@code highPs}, which allow for the sampling. */
    public record Waits(long count, long totalPs, long lowPs, long highPs) {
        public long meanPs() {
            return Math.round((double) totalPs / (double) count);
        }

        Waits and(Waits more) {
            long leastPs = Math.min(lowPs, more.lowPs);
            return new Waits(count + more.count, totalPs + more.totalPs, leastPs, Math.max(highPs, more.highPs));
        }
    }

    private record Throw(long startPs, Coin coin) {}

    private final Edition edition;
    private final boolean editionGiven;
    private final Map<Rule, Tally> tallies = new EnumMap<>(Rule.class);
    private final Map<Coin, Waits> waits = new EnumMap<>(Coin.class);
    private final Deque<Throw> recent = new ArrayDeque<>();
    private long fastThrows;
    private long allThrows;
    private long hiddenThrows;
    private long fittingWaits;

    Findings(Edition edition, boolean editionGiven) {
        this.edition = edition;
        this.editionGiven = editionGiven;
    }

    /** The coin whose window is nearer. */
    public Coin coin(long waitPs) {
        long fastPs = Span.legalWait(edition, Coin.FAST).maxPs();
        long slowPs = Span.legalWait(edition, Coin.SLOW).minPs();
        return waitPs < (fastPs + slowPs) / 2 ? Coin.FAST : Coin.SLOW;
    }

    public Edition edition() {
        return edition;
    }

    /** False if the edition is the one that the waits fit better. */
    public boolean editionGiven() {
        return editionGiven;
    }

    public Optional<Waits> waits(Coin coin) {
        return Optional.ofNullable(waits.get(coin));
    }

    /** The throws that the chance rests on. */
    public long throwCount() {
        return allThrows;
    }

    Tally tally(Rule rule) {
        return tallies.computeIfAbsent(rule, unused -> new Tally());
    }

    long fittingWaits() {
        return fittingWaits;
    }

    /** @param asRoot whether it ended in a child notify, which may come a step later, as the monitor allows */
    void waited(long startPs, long waitPs, long errorPs, boolean asRoot) {
        Coin coin = coin(waitPs);
        Span measured = Span.around(waitPs, errorPs);
        waits.merge(coin, new Waits(1, waitPs, Math.max(0, measured.minPs()), measured.maxPs()), Waits::and);
        thrown(startPs, coin);

        Span legal = Span.legalWait(edition, coin);
        Span allowed = legal.extended(asRoot ? STEP_PS : 0);
        Tally tally = tally(Rule.ofWait(coin));
        if (allowed.meets(measured)) fittingWaits++;
        if (legal.contains(measured)) tally.meet();
        else if (!allowed.meets(measured))
            tally.fail("at " + Durations.moment(startPs) + ", expected a " + coin.word() + " wait of " + legal
                    + "; saw " + Durations.length(waitPs));
        else if (legal.meets(measured) || !allowed.contains(measured)) tally.doubt();
        else tally.excuse();
    }

    /** A wait whose end was not seen. It counts only if it had outlasted every legal one, and is then slow. */
    void stillWaiting(long startPs) {
        thrown(startPs, Coin.SLOW);
    }

    /**
     * A throw counts only if a slow wait would have been seen to its end too. To count every wait that ended in time
     * would favour the fast ones.
     */
    void watchedUntil(long timePs) {
        count(timePs);
        recent.clear();
    }

    /** A notify fell between samples. That depends on the coins, so the throws around it widen the interval. */
    void lostTrack(long timePs, boolean waiting) {
        count(timePs);
        hiddenThrows += recent.size() + (waiting ? 1 : 0);
        recent.clear();
    }

    private void thrown(long startPs, Coin coin) {
        count(startPs);
        recent.add(new Throw(startPs, coin));
    }

    private void count(long watchedUntilPs) {
        long longestPs = Span.legalWait(edition, Coin.SLOW).maxPs();
        while (!recent.isEmpty() && recent.element().startPs() + longestPs <= watchedUntilPs) {
            if (recent.remove().coin() == Coin.FAST) fastThrows++;
            allThrows++;
        }
    }

    /** By Clopper and Pearson, with each hidden throw as slow for the low end and as fast for the high one. */
    public Optional<Interval> fastChance() {
        if (allThrows == 0) return Optional.empty();
        Interval fast = Interval.ofShare(fastThrows, allThrows + hiddenThrows);
        Interval slow = Interval.ofShare(allThrows - fastThrows, allThrows + hiddenThrows);
        return Optional.of(new Interval((double) fastThrows / (double) allThrows, fast.low(), 1 - slow.low()));
    }
}
