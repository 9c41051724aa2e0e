package treeid.serial.protocol;

import treeid.phy.TrialDraws;
import treeid.phy.bus.NodeSettings;
import treeid.serial.monitor.Limits;

/** What decides how a rig is judged: the traits in its greeting, and whether its reports count. */
public record RigProfile(boolean ownTimers, boolean ownRandomness, boolean fairCoin, boolean pinsOnly) {
    /** The times that it is held to in one trial. */
    public Limits limits(NodeSettings node, TrialDraws draws) {
        Limits standard = Limits.standard(node.edition(), node.forceRoot());
        if (ownTimers) return standard;
        return standard.given(
                draws.fastTicks(), draws.slowTicks(), node.configTimeoutTicks(), node.forceRootTimeoutTicks());
    }
}
