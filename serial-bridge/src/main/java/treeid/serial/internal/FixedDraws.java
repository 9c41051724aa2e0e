package treeid.serial.internal;

import treeid.phy.TrialDraws;

/** Draws that were made elsewhere. */
public record FixedDraws(int fastTicks, int slowTicks, long coinSeed) implements TrialDraws {}
