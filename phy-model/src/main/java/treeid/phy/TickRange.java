package treeid.phy;

/** Whole ticks from {@code min} to {@code max}, both included. */
public record TickRange(int min, int max) {
    /** The least range that holds both. */
    public TickRange span(TickRange other) {
        return new TickRange(Math.min(min, other.min), Math.max(max, other.max));
    }

    /** All sums of a value of this and one of another. */
    public TickRange plus(TickRange other) {
        return new TickRange(min + other.min, max + other.max);
    }

    public TickRange plus(int ticks) {
        return new TickRange(min + ticks, max + ticks);
    }

    public TickRange negated() {
        return new TickRange(-max, -min);
    }

    /** The greater of a value of this and one of another. */
    public TickRange atLeast(TickRange other) {
        return new TickRange(Math.max(min, other.min), Math.max(max, other.max));
    }

    /** What both hold, which may be nothing. */
    public TickRange within(TickRange other) {
        return new TickRange(/* min= */ Math.max(min, other.min), /* max= */ Math.min(max, other.max));
    }

    public boolean contains(int ticks) {
        return ticks >= min && ticks <= max;
    }

    public int size() {
        return max - min + 1;
    }
}
