package treeid.serial.protocol;

import static treeid.phy.PhyState.A0_IDLE;
import static treeid.phy.PhyState.S0_SELF_ID_START;
import static treeid.phy.PhyState.S1_SELF_ID_GRANT;
import static treeid.phy.PhyState.T0_TREE_ID_START;
import static treeid.phy.PhyState.T3_ROOT_CONTENTION;

import java.util.HexFormat;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import treeid.phy.Coin;
import treeid.phy.PhyState;
import treeid.phy.PortRole;
import treeid.phy.PortSets;
import treeid.serial.monitor.Limits;
import treeid.serial.monitor.Monitor;
import treeid.serial.monitor.Position;
import treeid.serial.monitor.Rule;
import treeid.serial.monitor.TickWindow;
import treeid.serial.monitor.Transition;
import treeid.serial.monitor.Violation;
import treeid.support.Words;

/**
 * Judges what a rig says of itself: its state, roles and flags. A report may lead or lag the pins, so it is compared with
 * them only once nothing has changed for a while.
 */
final class ReportMonitor {
    static final int QUIET_TICKS = Limits.REACTION_TICKS + Limits.STEP_TICKS + 1;

    private final Monitor pins;
    private final Limits limits;
    private final int connected;
    private final Consumer<Violation> found;
    private Status status = Status.atPowerUp(0);
    private long statusTick;
    private long stateEntryTick;
    private long t0EntryTick = -1;
    private long t0ExitTick = Long.MAX_VALUE;

    /** Whether the pins have shown T3 since power-up, or may have. */
    private boolean thrown;

    private boolean maybeThrown;

    /** The coin that was reported for the latest round, once the report has had time to show it. */
    private @Nullable Coin roundCoin;

    private double roundCoinTick = Double.POSITIVE_INFINITY;

    ReportMonitor(Monitor pins, Limits limits, int connected, Consumer<Violation> found) {
        this.pins = pins;
        this.limits = limits;
        this.connected = connected;
        this.found = found;
    }

    /** Comes before the pins of the same tick. */
    void report(long tick, Status next) {
        if (tick > roundCoinTick) {
            roundCoin = status.coin();
            pins.reportedCoin(roundCoin);
            roundCoinTick = Double.POSITIVE_INFINITY;
        }
        judgeTimers(tick);
        if (next.hasUnusedBits()) {
            String bytes = HexFormat.ofDelimiter(" ").formatHex(next.bytes());
            wrongFlags(tick, "0 in the unused bits", "the status " + bytes);
        }
        if (next.loop() && !status.loop()) judgeLoopFlag(tick);
        String state = next.state().code();
        if (status.loop() && !next.loop())
            wrongFlags(tick, "the Loop flag to last until POWER_UP", "it cleared in " + state);
        if (next.state() != status.state()) {
            stateEntryTick = tick;
            if (status.state() == T0_TREE_ID_START) t0ExitTick = tick;
            if (next.state() == T0_TREE_ID_START) {
                t0EntryTick = tick;
                t0ExitTick = Long.MAX_VALUE;
            }
        }
        if (!next.equals(status)) statusTick = tick;
        status = next;
    }

    private void judgeLoopFlag(long tick) {
        long ticks = Math.min(tick, t0ExitTick) - t0EntryTick;
        if (t0EntryTick < 0) {
            Rule rule = status.state() == A0_IDLE ? Rule.POWER_UP : Rule.LOOP_TIMEOUT;
            fail(rule, tick, "no Loop flag before T0", "it set");
        } else if (!limits.configTimeout().contains((double) ticks)) {
            boolean afterT0 = tick - QUIET_TICKS > t0ExitTick;
            wrongLoopFlag(
                    tick,
                    afterT0 ? "it set in " + status.state().code() + ", after a T0 of " + ticks : "it after " + ticks);
        }
    }

    private void wrongLoopFlag(long tick, String seen) {
        fail(Rule.LOOP_TIMEOUT, tick, "the Loop flag after " + limits.configTimeout() + " in T0", seen);
    }

    /** Judges the status that lasted until just before a tick by the time that it spent in its state. */
    private void judgeTimers(long tick) {
        long ticks = tick - 1 - stateEntryTick;
        TickWindow timeout = limits.configTimeout();
        if (status.state() == T0_TREE_ID_START && !status.loop() && ticks >= timeout.maxTicks())
            wrongLoopFlag(stateEntryTick + (long) timeout.maxTicks() + 1, "none in " + ticks);
        boolean over =
                timer().filter(timer -> ticks > timer.maxTicks() + QUIET_TICKS).isPresent();
        if (!over || !status.timing() || tick - statusTick <= QUIET_TICKS) return;
        if (status.state() == T0_TREE_ID_START && !status.loop()) return;
        String expected = "flag 08 clear once the timers of " + status.state().code() + " are over";
        wrongFlags(tick - 1, expected, "it set after " + ticks + " ticks");
    }

    /** When flag 08 is cleared, in the two states that can outlast their timers. */
    private Optional<TickWindow> timer() {
        TickWindow timeout = limits.configTimeout();
        return switch (status.state()) {
            case T0_TREE_ID_START -> {
                TickWindow holdOff = limits.holdOff().orElse(timeout);
                double leastTicks = Math.max(holdOff.minTicks(), timeout.minTicks());
                yield Optional.of(new TickWindow(leastTicks, Math.max(holdOff.maxTicks(), timeout.maxTicks())));
            }
            case T3_ROOT_CONTENTION -> Optional.of(limits.fast().span(limits.slow()));
            default -> Optional.empty();
        };
    }

    void follow(Transition transition) {
        maybeThrown |= !transition.certain();
        if (transition.to().state() == T3_ROOT_CONTENTION) {
            maybeThrown = true;
            thrown |= transition.certain();
            roundCoin = null;
            roundCoinTick = transition.tick() + Limits.STEP_TICKS;
        }
        if (transition.from().state() != T3_ROOT_CONTENTION) return;
        roundCoinTick = Double.POSITIVE_INFINITY;
        Coin reported = roundCoin;
        if (reported == null || transition.coin().orElse(reported) == reported) return;
        String expected = "a " + reported.word() + " wait of " + limits.contentionWait(reported)
                + ", as the flags give that coin";
        OptionalInt port = PortSets.first(transition.from().parent());
        String seen = TickWindow.number(transition.ticksInState());
        fail(Rule.ofWait(reported), (long) transition.tick(), port, expected, seen);
    }

    void doubtCoin() {
        maybeThrown = true;
        roundCoin = null;
        roundCoinTick = Double.POSITIVE_INFINITY;
    }

    /** The pins' monitor has been advanced to this tick. */
    void judgeQuiet(long tick) {
        PhyState state = status.state();
        Predicate<Position> inState = at ->
                at.state() == S1_SELF_ID_GRANT ? state == S0_SELF_ID_START || state == A0_IDLE : at.state() == state;
        Position likeliest = pins.likeliest();
        if (pins.positions().stream().noneMatch(inState)) {
            fail(Rule.REPORTED_STATE, tick, "the state " + likeliest.state().code(), state.code());
            return;
        }
        int parent = having(PortRole.PARENT);
        Predicate<Position> sameParent =
                at -> at.state() == S1_SELF_ID_GRANT || parent == (state == T3_ROOT_CONTENTION ? 0 : at.parent());
        if (!pins.mayBe(inState.and(sameParent), having(PortRole.CHILD))) {
            int differing = PortSets.where(connected, one -> status.role(one) != likeliest.role(one));
            int port = Integer.numberOfTrailingZeros(differing == 0 ? connected : differing);
            Rule rule = state == A0_IDLE ? Rule.POWER_UP : Rule.REPORTED_STATE;
            String expected = "the role " + Words.word(likeliest.role(port)) + " in " + state.code();
            fail(rule, tick, OptionalInt.of(port), expected, Words.word(status.role(port)));
        }
        judgeCoinFlags(tick);
        judgeTimerFlag(tick);
    }

    private int having(PortRole role) {
        return PortSets.where(connected, port -> status.role(port) == role);
    }

    private void judgeCoinFlags(long tick) {
        Coin coin = status.coin();
        String seen = coin == null ? "none in " + status.state().code() : "a " + coin.word() + " one";
        if (coin != null && !maybeThrown) fail(Rule.POWER_UP, tick, "no coin in the flags before the first T3", seen);
        else if (coin == null && thrown) wrongFlags(tick, "a coin in the flags from the first T3 until POWER_UP", seen);
        else if (coin != null && roundCoin != null && coin != roundCoin)
            wrongFlags(tick, "the " + roundCoin.word() + " coin in the flags until the next T3", seen);
    }

    private void judgeTimerFlag(long tick) {
        PhyState state = status.state();
        boolean running = state.phase() == PhyState.Phase.RESET
                || timer().filter(timer -> tick - stateEntryTick < timer.minTicks())
                        .isPresent();
        boolean mayGrant = pins.positions().stream().anyMatch(at -> at.state() == S1_SELF_ID_GRANT);
        boolean stopped = timer().isEmpty() && !running && state != A0_IDLE && !mayGrant;
        if (running && !status.timing())
            wrongFlags(tick, "flag 08 while the timer of " + state.code() + " runs", "it clear");
        if (stopped && status.timing()) wrongFlags(tick, "flag 08 clear in " + state.code(), "it set");
    }

    private void wrongFlags(long tick, String expected, String seen) {
        fail(Rule.REPORTED_FLAGS, tick, expected, seen);
    }

    private void fail(Rule rule, long tick, String expected, String seen) {
        fail(rule, tick, OptionalInt.empty(), expected, seen);
    }

    private void fail(Rule rule, long tick, OptionalInt port, String expected, String seen) {
        found.accept(new Violation(rule, rule.certainty(limits.edition()), (double) tick, port, expected, seen));
    }
}
