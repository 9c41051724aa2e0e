package treeid.serial.protocol;

import java.util.EnumSet;
import org.jspecify.annotations.Nullable;
import treeid.phy.Coin;
import treeid.phy.Lines;
import treeid.phy.Phy;
import treeid.phy.PhyState;
import treeid.serial.monitor.Limits;
import treeid.serial.monitor.Monitor;
import treeid.serial.monitor.Position;
import treeid.serial.monitor.Rule;
import treeid.serial.monitor.Transition;

/**
 * The state, roles and flags of a rig that reports only its drives, as far as its pins tell them. A transition that does
 * not show is taken to come at once. The coin shows only when its wait is over, and the Loop flag is set for a T0 that
 * lasts CONFIG_TIMEOUT.
 */
final class InferredStatus {
    private final Monitor pins;
    private final int configTimeoutTicks;
    private Position position;
    private @Nullable Coin coin;
    private long entryTick;
    private long wakeTick;
    private boolean loop;

    /** A wrong timer does not hide what state the rig is in, so it is let pass here. */
    InferredStatus(PowerUp start, Limits limits) {
        configTimeoutTicks = start.timers().configTimeoutTicks();
        Limits lenient = limits.waiving(EnumSet.allOf(Rule.class));
        pins = Monitor.atPowerUp(
                start.connected(), start.initiator(), start.connected() == 0 ? limits : lenient, this::follow);
        position = pins.likeliest();
    }

    private void follow(Transition transition) {
        if (transition.to().state() == PhyState.T3_ROOT_CONTENTION
                || transition.from().state() == PhyState.T3_ROOT_CONTENTION)
            coin = transition.coin().orElse(null);
    }

    Status observe(long tick, Lines heard, Status reported) {
        pins.hear((double) tick, heard);
        pins.drive((double) tick, reported.drives());
        Position before = position;
        position = pins.likeliest();
        if (position.state() != before.state()) entryTick = tick;
        wakeTick = position.equals(before) ? Phy.NEVER : tick + 1;
        if (position.state() == PhyState.T0_TREE_ID_START && pins.violation().isEmpty()) {
            long timeoutTick = entryTick + configTimeoutTicks;
            loop |= tick >= timeoutTick;
            if (tick < timeoutTick) wakeTick = Math.min(wakeTick, timeoutTick);
        }
        pins.answerDueTick().ifPresent(dueTick -> wakeTick = Math.min(wakeTick, (long) dueTick + 1));
        return reported.at(position, loop, coin, wakeTick != Phy.NEVER);
    }

    /** When the status may change though the pins do not; never, if the rig is at rest. */
    long wakeTick() {
        return wakeTick;
    }
}
