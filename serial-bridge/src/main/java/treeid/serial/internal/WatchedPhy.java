package treeid.serial.internal;

import org.jspecify.annotations.Nullable;
import treeid.serial.Rig;
import treeid.serial.Trait;
import treeid.serial.internal.monitor.SeededCoins;

public final class WatchedPhy {
    private WatchedPhy() {}

    public static @Nullable SeededCoins coinsOf(Rig rig, long seed, double pFast) {
        return rig.has(Trait.OWN_RANDOMNESS) ? null : new SeededCoins(seed, rig.has(Trait.FAIR_COIN) ? 0.5 : pFast);
    }
}
