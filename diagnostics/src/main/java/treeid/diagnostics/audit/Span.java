package treeid.diagnostics.audit;

import treeid.phy.Coin;
import treeid.phy.Edition;
import treeid.phy.Time;
import treeid.phy.TimeWindow;
import treeid.serial.monitor.TickWindow;

/** The lengths of time from one to another. */
record Span(long minPs, long maxPs) {
    static final double TICK_PS = Time.TICK_FS / 1000.0;

    static Span ofNanos(long min, long max) {
        return new Span(1000 * min, 1000 * max);
    }

    static Span around(long ps, long errorPs) {
        return new Span(ps - errorPs, ps + errorPs);
    }

    /** The standard's window. The monitor's own is the whole ticks within it, but a chip may have any clock. */
    static Span legalWait(Edition edition, Coin coin) {
        TimeWindow window = edition.window(coin);
        return new Span(window.min().femtos() / 1000, window.max().femtos() / 1000);
    }

    boolean contains(Span other) {
        return minPs <= other.minPs && other.maxPs <= maxPs;
    }

    /** The ends of a measurement's error are never reached, so to touch is not to meet. */
    boolean meets(Span measured) {
        return contains(measured) || (minPs < measured.maxPs && measured.minPs < maxPs);
    }

    Span extended(long ps) {
        return new Span(minPs, maxPs + ps);
    }

    TickWindow inTicks(long widenedPs) {
        return new TickWindow((double) minPs / TICK_PS, (double) maxPs / TICK_PS).widened((double) widenedPs / TICK_PS);
    }

    @Override
    public String toString() {
        return Durations.range(minPs, maxPs);
    }
}
