package treeid.contention.sweep;

/** A probability estimate, with the ends of its 95% interval. */
public record Chance(double value, double low, double high) {}
