package treeid.serial.protocol;

import treeid.phy.Edition;
import treeid.phy.Timers;

/** The timers in POWER_UP. */
public record GivenTimers(int fastTicks, int slowTicks, int configTimeoutTicks, int forceRootTimeoutTicks) {
    public static GivenTimers nominal(Edition edition) {
        return new GivenTimers(
                edition.fastTicks(), edition.slowTicks(), Timers.CONFIG_TIMEOUT, Timers.FORCE_ROOT_TIMEOUT);
    }

    public GivenTimers withWaits(int fast, int slow) {
        return new GivenTimers(fast, slow, configTimeoutTicks, forceRootTimeoutTicks);
    }

    public GivenTimers withTimeouts(int config, int forceRoot) {
        return new GivenTimers(fastTicks, slowTicks, config, forceRoot);
    }

    public int longestTicks() {
        return Math.max(Math.max(fastTicks, slowTicks), Math.max(configTimeoutTicks, forceRootTimeoutTicks));
    }
}
