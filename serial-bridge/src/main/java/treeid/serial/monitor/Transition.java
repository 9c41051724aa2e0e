package treeid.serial.monitor;

import java.util.Optional;
import treeid.phy.Coin;

/**
 * A transition that the monitor has followed. One that does not show on the pins is told with the next that does.
 *
 * @param ports those whose change led to it; empty if a timer did
 * @param ticksInState since the earliest moment at which the old state can have begun; infinite if that was not seen
 * @param coin on leaving T3, if the length of the wait tells it
 * @param certain false if another transition looks the same on the pins
 */
public record Transition(
        Position from,
        Position to,
        int ports,
        double tick,
        double ticksInState,
        Optional<Coin> coin,
        boolean certain) {}
