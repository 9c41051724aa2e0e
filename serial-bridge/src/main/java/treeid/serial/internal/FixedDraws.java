package treeid.serial.internal;

import treeid.phy.TrialDraws;

/** A trial's random values, copied or given by hand. */
public record FixedDraws(int fastTicks, int slowTicks, long coinSeed) implements TrialDraws {}
