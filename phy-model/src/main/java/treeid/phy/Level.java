package treeid.phy;

/** What one end does to one twisted pair. Constants rise in strength: where two drives meet, the stronger is sensed. */
public enum Level {
    Z('Z', 0),
    ZERO('0', 0xFFFF_FFFFL),
    ONE('1', -1L);

    private final char symbol;

    /** The level on all 32 ports at once: the low word says "driven", the high word "one". Mixing is then an OR. */
    final long planes;

    Level(char symbol, long planes) {
        this.symbol = symbol;
        this.planes = planes;
    }

    public char symbol() {
        return symbol;
    }

    public Level stronger(Level other) {
        return compareTo(other) >= 0 ? this : other;
    }
}
