package treeid.phy;

import treeid.support.InputException;

/** The least and the greatest length of a wait, both included. */
public record TimeWindow(Time min, Time max) {
    public TimeWindow {
        if (min.compareTo(max) > 0)
            throw new InputException("a window cannot end at " + max + ", before its start at " + min);
    }

    /** Reads {@code 760ns:850ns}. */
    public static TimeWindow parse(String text) {
        String[] ends = text.split(":", -1);
        if (ends.length != 2)
            throw new InputException(
                    InputException.quote(text) + " is not a window; write LEAST:GREATEST, as in 760ns:850ns");
        return new TimeWindow(Time.parse(ends[0]), Time.parse(ends[1]));
    }

    static TimeWindow ofNanos(long min, long max) {
        return new TimeWindow(Time.ofNanos(min), Time.ofNanos(max));
    }

    /** The whole ticks that stay inside it on any legal clock. */
    public TickRange ticks() {
        long shortestFs = Time.TICK_FS - Time.TICK_TOLERANCE_FS;
        return new TickRange((int) ((min.femtos() + shortestFs - 1) / shortestFs), (int)
                (max.femtos() / (Time.TICK_FS + Time.TICK_TOLERANCE_FS)));
    }

    @Override
    public String toString() {
        return min.exact() + ":" + max.exact();
    }
}
