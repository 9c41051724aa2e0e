package treeid.serial.monitor;

import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import treeid.phy.Coin;
import treeid.serial.monitor.LineHistory.Stretch;

/**
 * One way out of a state.
 *
 * @param cause why it is taken, to follow what is expected in a message
 * @param allowed the lines on which a PHY may take it
 * @param due the lines on which a PHY may put it off no longer than its timer and its reaction take
 * @param compulsory whether a PHY that lets it pass is at fault; otherwise it has only lost this way out
 */
record Exit(
        Position to,
        Rule rule,
        String cause,
        Predicate<Stretch> allowed,
        Predicate<Stretch> due,
        boolean compulsory,
        @Nullable TickWindow timer,
        @Nullable Coin coin) {
    static final Predicate<Stretch> ALWAYS = stretch -> true;

    /** One that a PHY must take when the lines call for it. */
    static Exit when(Predicate<Stretch> lines, Position to, Rule rule, String cause) {
        return new Exit(to, rule, cause, lines, lines, true, null, null);
    }

    /** One that a PHY must take when a timer is over, and not before. */
    static Exit after(TickWindow timer, Position to, Rule rule, String cause) {
        return new Exit(to, rule, cause, ALWAYS, ALWAYS, true, timer, null);
    }

    /** One that a PHY may take when the lines allow it. */
    static Exit optional(Predicate<Stretch> lines, Position to, Rule rule, String cause) {
        return when(lines, to, rule, cause).optionalIf(true);
    }

    Exit optionalIf(boolean optional) {
        return optional ? new Exit(to, rule, cause, allowed, stretch -> false, false, timer, coin) : this;
    }

    double minTicks() {
        return timer == null ? 0 : timer.minTicks();
    }
}
