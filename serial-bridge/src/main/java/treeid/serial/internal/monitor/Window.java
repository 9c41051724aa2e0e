package treeid.serial.internal.monitor;

import java.math.BigDecimal;

/** The legal lengths of a timer. Ticks are fractional where they come from a waveform. */
public record Window(double minTicks, double maxTicks) {
    public boolean contains(double ticks) {
        return distance(ticks) == 0;
    }

    /** How far a length lies outside. */
    public double distance(double ticks) {
        return Math.max(0, Math.max(minTicks - ticks, ticks - maxTicks));
    }

    public Window widened(double ticks) {
        return new Window(minTicks - ticks, maxTicks + ticks);
    }

    /** The smallest window that holds both. */
    public Window span(Window other) {
        return new Window(Math.min(minTicks, other.minTicks), Math.max(maxTicks, other.maxTicks));
    }

    Window extended(double ticks) {
        return new Window(minTicks, maxTicks + ticks);
    }

    /** To a tenth, and whole if it is whole. */
    public static String number(double ticks) {
        return BigDecimal.valueOf(Math.round(10 * ticks), 1)
                .stripTrailingZeros()
                .toPlainString();
    }

    @Override
    public String toString() {
        return (minTicks == maxTicks ? "" : number(minTicks) + " to ") + number(maxTicks) + " ticks";
    }
}
