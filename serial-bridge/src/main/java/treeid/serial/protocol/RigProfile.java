package treeid.serial.protocol;

import org.jspecify.annotations.Nullable;

/** What decides how a rig is judged: the traits in its greeting, and whether its reports count. */
public record RigProfile(boolean ownTimers, boolean ownRandomness, boolean fairCoin, boolean pinsOnly) {

    /** The coins that it must throw, if any are foretold. */
    public @Nullable SeededCoins coins(long seed, double pFast) {
        return ownRandomness ? null : new SeededCoins(seed, fairCoin ? 0.5 : pFast);
    }
}
