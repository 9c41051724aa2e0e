package treeid.check;

/** A state at which runs were stopped, with the least and greatest cost of getting there. */
public record Arrival(int state, long leastCost, long greatestCost) {}
