package treeid.serial.protocol;

import treeid.serial.monitor.Limits;

/** What decides how a rig is judged: the traits in its greeting, and whether its reports count. */
public record RigProfile(boolean ownTimers, boolean ownRandomness, boolean fairCoin, boolean pinsOnly) {
    /** The times that it is held to in one trial. */
    public Limits limits(PowerUp start) {
        Limits standard = Limits.standard(start.edition(), start.forceRoot());
        if (ownTimers) return standard;
        GivenTimers timers = start.timers();
        return standard.given(
                timers.fastTicks(), timers.slowTicks(), timers.configTimeoutTicks(), timers.forceRootTimeoutTicks());
    }
}
