package treeid.serial.internal;

import org.jspecify.annotations.Nullable;
import treeid.serial.Rig;
import treeid.serial.Trait;
import treeid.serial.internal.monitor.SeededCoins;

/** What decides how a rig is judged: the traits in its greeting, and whether its reports count. */
public record RigProfile(boolean ownTimers, boolean ownRandomness, boolean fairCoin, boolean pinsOnly) {
    public static RigProfile of(Rig rig) {
        return new RigProfile(
                rig.has(Trait.OWN_TIMERS), rig.has(Trait.OWN_RANDOMNESS), rig.has(Trait.FAIR_COIN), rig.pinsOnly());
    }

    /** The coins that it must throw, if any are foretold. */
    public @Nullable SeededCoins coins(long seed, double pFast) {
        return ownRandomness ? null : new SeededCoins(seed, fairCoin ? 0.5 : pFast);
    }
}
