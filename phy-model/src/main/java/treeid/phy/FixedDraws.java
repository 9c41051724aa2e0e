package treeid.phy;

/** A trial's random values, copied or given by hand. */
public record FixedDraws(int fastTicks, int slowTicks, long coinSeed, boolean initiator) implements TrialDraws {
    public static FixedDraws copyOf(TrialDraws draws) {
        return new FixedDraws(draws.fastTicks(), draws.slowTicks(), draws.coinSeed(), draws.initiator());
    }
}
