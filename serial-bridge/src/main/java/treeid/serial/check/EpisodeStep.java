package treeid.serial.check;

import treeid.phy.PhyState;
import treeid.phy.Tx;

/** One thing that the tester does. Steps are timed by the rig's answers, so any of them can be left out of an episode. */
sealed interface EpisodeStep {
    /** Sends POWER_UP. */
    record PowerUp(int connected, boolean initiator, boolean forceRoot, GivenTimers timers, double pFast, long coinSeed)
            implements EpisodeStep {
        PowerUp on(int ports) {
            return new PowerUp(ports, initiator, forceRoot, timers, pFast, coinSeed);
        }
    }

    /** From the next edge on, a set of ports hears their peers drive this. */
    record Feed(int ports, Tx drive) implements EpisodeStep {}

    record Wait(long ticks) implements EpisodeStep {}

    /** Runs until the pins show a state. */
    record Await(PhyState state) implements EpisodeStep {}
}
