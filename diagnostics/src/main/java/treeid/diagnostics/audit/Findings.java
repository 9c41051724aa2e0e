package treeid.diagnostics.audit;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumMap;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import treeid.phy.Coin;
import treeid.phy.Edition;
import treeid.serial.monitor.Limits;
import treeid.serial.monitor.Rule;
import treeid.support.Interval;

/** What is known of one end, if it is a chip of one edition. */
final class Findings {
    private static final long STEP_PS = Math.round(Limits.STEP_TICKS * Span.TICK_PS);

    private record Throw(long startPs, Coin coin) {}

    private final Edition edition;
    private final Map<Rule, Tally> tallies = new EnumMap<>(Rule.class);
    private final Map<Coin, Lengths> waits = new EnumMap<>(Coin.class);
    private final Deque<Throw> recent = new ArrayDeque<>();
    private long fastThrows;
    private long allThrows;
    private long hiddenThrows;
    private long fittingWaits;

    private static final class Lengths {
        final LongSummaryStatistics measuredPs = new LongSummaryStatistics();
        long lowPs = Long.MAX_VALUE;
        long highPs;
    }

    Findings(Edition edition) {
        this.edition = edition;
    }

    /** The coin whose window is nearer. */
    static Coin coin(Edition edition, long waitPs) {
        long betweenPs = (Span.legalWait(edition, Coin.FAST).maxPs()
                        + Span.legalWait(edition, Coin.SLOW).minPs())
                / 2;
        return waitPs < betweenPs ? Coin.FAST : Coin.SLOW;
    }

    static Rule rule(Coin coin) {
        return coin == Coin.FAST ? Rule.FAST_WAIT : Rule.SLOW_WAIT;
    }

    Edition edition() {
        return edition;
    }

    Tally tally(Rule rule) {
        return tallies.computeIfAbsent(rule, unused -> new Tally());
    }

    long fittingWaits() {
        return fittingWaits;
    }

    /** @param asRoot whether it ended in a child notify, which may come a step later, as the monitor allows */
    void waited(long startPs, long waitPs, long errorPs, boolean asRoot) {
        Coin coin = coin(edition, waitPs);
        Span measured = Span.around(waitPs, errorPs);
        Lengths lengths = waits.computeIfAbsent(coin, unused -> new Lengths());
        lengths.measuredPs.accept(waitPs);
        lengths.lowPs = Math.min(lengths.lowPs, measured.minPs());
        lengths.highPs = Math.max(lengths.highPs, measured.maxPs());
        thrown(startPs, coin);

        Span legal = Span.legalWait(edition, coin);
        Span allowed = legal.extended(asRoot ? STEP_PS : 0);
        Tally tally = tally(rule(coin));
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

    Measurement measurement(boolean editionGiven) {
        Map<Coin, Measurement.Wait> measured = new EnumMap<>(Coin.class);
        waits.forEach((coin, lengths) -> measured.put(
                coin,
                new Measurement.Wait(
                        lengths.measuredPs.getCount(),
                        Math.round(lengths.measuredPs.getAverage()),
                        Math.max(0, lengths.lowPs),
                        lengths.highPs)));
        return new Measurement(
                edition,
                editionGiven,
                allThrows,
                allThrows == 0 ? Optional.empty() : Optional.of(fastChance()),
                measured);
    }

    /** By Clopper and Pearson, with each hidden throw as slow for the low end and as fast for the high one. */
    private Interval fastChance() {
        return new Interval(
                (double) fastThrows / (double) allThrows,
                leastChance(fastThrows),
                1 - leastChance(allThrows - fastThrows));
    }

    private double leastChance(long count) {
        return Interval.ofShare(count, allThrows + hiddenThrows).low();
    }
}
