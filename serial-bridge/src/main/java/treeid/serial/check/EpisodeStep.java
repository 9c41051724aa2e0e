package treeid.serial.check;

import java.util.List;
import java.util.stream.Stream;
import treeid.phy.PhyState;
import treeid.phy.Tx;
import treeid.serial.protocol.PowerUp;

/** One thing that the tester does. Steps are timed by the rig's answers, so any of them can be left out of an episode. */
sealed interface EpisodeStep {
    /** Sends POWER_UP. */
    record Start(PowerUp powerUp) implements EpisodeStep {}

    /** From the next edge on, a set of ports hears their peers drive this. */
    record Feed(int ports, Tx drive) implements EpisodeStep {}

    record Wait(long ticks) implements EpisodeStep {}

    /** Runs until the pins show a state. */
    record Await(PhyState state) implements EpisodeStep {}

    static Stream<PowerUp> powerUps(List<EpisodeStep> steps) {
        return steps.stream().filter(Start.class::isInstance).map(step -> ((Start) step).powerUp());
    }
}
