package treeid.serial.monitor;

import java.math.BigDecimal;
import treeid.phy.TickRange;
import treeid.support.Numbers;

/** The legal lengths of a timer. Ticks are fractional where they come from a waveform. */
public record TickWindow(double minTicks, double maxTicks) {
    static TickWindow of(TickRange ticks) {
        return new TickWindow(ticks.min(), ticks.max());
    }

    public boolean contains(double ticks) {
        return distance(ticks) == 0;
    }

    /** How far a length lies outside. */
    public double distance(double ticks) {
        return Math.max(0, Math.max(minTicks - ticks, ticks - maxTicks));
    }

    public TickWindow widened(double ticks) {
        return new TickWindow(minTicks - ticks, maxTicks + ticks);
    }

    /** The smallest window that holds both. */
    public TickWindow span(TickWindow other) {
        return new TickWindow(Math.min(minTicks, other.minTicks), Math.max(maxTicks, other.maxTicks));
    }

    TickWindow extended(double ticks) {
        return new TickWindow(minTicks, maxTicks + ticks);
    }

    /** To a tenth, and whole if it is whole. */
    public static String number(double ticks) {
        return Numbers.exact(BigDecimal.valueOf(Math.round(10 * ticks), 1));
    }

    @Override
    public String toString() {
        return (minTicks == maxTicks ? "" : number(minTicks) + " to ") + number(maxTicks) + " ticks";
    }
}
