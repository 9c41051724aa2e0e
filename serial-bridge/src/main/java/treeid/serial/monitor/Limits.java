package treeid.serial.monitor;

import java.util.Optional;
import java.util.Set;
import treeid.phy.Coin;
import treeid.phy.Edition;
import treeid.phy.Timers;

/**
 * The times that a PHY is held to.
 *
 * @param holdOff FORCE_ROOT_TIMEOUT, if force_root is set
 * @param reactionTicks the longest time from a change that reaches a port to the answer on the pins
 */
public record Limits(
        Edition edition,
        TickWindow resetTime,
        TickWindow resetWait,
        TickWindow fast,
        TickWindow slow,
        Optional<TickWindow> holdOff,
        TickWindow configTimeout,
        TickWindow stateTimeout,
        double reactionTicks) {
    /** The standard's PHY_DELAY, 144 ns: how long one step of a reaction may take, and how far ports may lag each other. */
    public static final int STEP_TICKS = 7;

    /** Two steps, since a PHY may pass through a state on its way. */
    public static final int REACTION_TICKS = 2 * STEP_TICKS;

    /** As much as the standard's windows allow around the nominal waits. */
    private static final int GIVEN_SLACK_TICKS = 2;

    /** The standard's windows, in whole ticks on any legal clock. */
    public static Limits standard(Edition edition, boolean forceRoot) {
        return new Limits(
                edition,
                TickWindow.of(Edition.RESET_TIME),
                TickWindow.of(Edition.RESET_WAIT),
                TickWindow.of(edition.window(Coin.FAST).ticks()),
                TickWindow.of(edition.window(Coin.SLOW).ticks()),
                forceRoot ? Optional.of(TickWindow.of(Edition.FORCE_ROOT_TIMEOUT)) : Optional.empty(),
                TickWindow.of(Edition.CONFIG_TIMEOUT),
                TickWindow.of(edition.maxArbStateTime()).extended(STEP_TICKS),
                REACTION_TICKS);
    }

    /** For a PHY that is told its timers. A nominal value keeps the standard's window. */
    public Limits given(int fastTicks, int slowTicks, int configTimeoutTicks, int forceRootTimeoutTicks) {
        return withTimers(
                around(fastTicks, edition.fastTicks(), fast, GIVEN_SLACK_TICKS),
                around(slowTicks, edition.slowTicks(), slow, GIVEN_SLACK_TICKS),
                holdOff.map(legal -> around(forceRootTimeoutTicks, Timers.FORCE_ROOT_TIMEOUT, legal, REACTION_TICKS)),
                around(configTimeoutTicks, Timers.CONFIG_TIMEOUT, configTimeout, REACTION_TICKS));
    }

    /** For a PHY that may follow either set of limits. */
    public Limits or(Limits other) {
        Optional<TickWindow> either = holdOff.flatMap(own -> other.holdOff.map(own::span));
        return withTimers(
                fast.span(other.fast), slow.span(other.slow), either, configTimeout.span(other.configTimeout));
    }

    /** With room for the timers that are known to be wrong, so that the other rules can still be judged. */
    public Limits waiving(Set<Rule> rules) {
        TickWindow anyFast = new TickWindow(1, halfWayToSlow(fast));
        TickWindow newFast = rules.contains(Rule.FAST_WAIT) ? fast.span(anyFast) : fast;
        TickWindow anySlow =
                new TickWindow(halfWayToSlow(newFast) + 1, anyUpTo(slow).maxTicks());
        TickWindow newSlow = rules.contains(Rule.SLOW_WAIT) ? slow.span(anySlow) : slow;
        TickWindow newReset = rules.contains(Rule.RESET_LENGTH) ? anyUpTo(resetTime) : resetTime;
        Optional<TickWindow> newHoldOff = rules.contains(Rule.FORCE_ROOT) ? holdOff.map(Limits::anyUpTo) : holdOff;
        return new Limits(
                edition, newReset, resetWait, newFast, newSlow, newHoldOff, configTimeout, stateTimeout, reactionTicks);
    }

    private double halfWayToSlow(TickWindow shorter) {
        return Math.floor((shorter.maxTicks() + slow.minTicks()) / 2);
    }

    private static TickWindow anyUpTo(TickWindow legal) {
        return new TickWindow(0, 4 * legal.maxTicks());
    }

    private Limits withTimers(
            TickWindow fast, TickWindow slow, Optional<TickWindow> holdOff, TickWindow configTimeout) {
        return new Limits(
                edition, resetTime, resetWait, fast, slow, holdOff, configTimeout, stateTimeout, reactionTicks);
    }

    private static TickWindow around(int given, int nominal, TickWindow legal, int lateTicks) {
        if (given == nominal) return legal;
        TickWindow near = new TickWindow(Math.max(1, given - GIVEN_SLACK_TICKS), (double) given + lateTicks);
        return legal.contains(given) ? near.span(legal) : near;
    }

    public TickWindow contentionWait(Coin coin) {
        return coin == Coin.FAST ? fast : slow;
    }
}
