package treeid.serial.protocol;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import treeid.phy.Lines;
import treeid.phy.PhyState;
import treeid.phy.PortSets;
import treeid.phy.Rx;
import treeid.phy.Tx;
import treeid.serial.monitor.Limits;
import treeid.serial.monitor.Monitor;
import treeid.serial.monitor.Position;
import treeid.serial.monitor.Rule;
import treeid.serial.monitor.Transition;
import treeid.serial.monitor.Violation;

/** Watches one trial of a rig: its pins, and as far as asked its reports and its coins. A wrong pin ends the watch. */
public final class RigMonitor {
    private static final Lines ASKING = Lines.IDLE.with(-1, Tx.PARENT_NOTIFY);

    private final Monitor pins;
    private final @Nullable ReportMonitor reports;
    private final @Nullable SeededCoins coins;
    private final Consumer<Transition> listener;
    private final Map<Rule, Violation> violations = new LinkedHashMap<>();
    private final int connected;

    /** For each port, the last tick at which it heard what clashes with a parent notify. */
    private final long[] askedTicks = new long[Integer.SIZE];

    private Lines heard = Lines.IDLE;
    private @Nullable Status status;
    private long changeTick;
    private long comparedTick = -1;

    public RigMonitor(PowerUp start, RigProfile rig, Limits limits, Consumer<Transition> listener) {
        connected = start.connected();
        this.listener = listener;
        pins = Monitor.atPowerUp(connected, start.initiator(), limits, this::follow);
        reports = rig.pinsOnly() ? null : new ReportMonitor(pins, limits, connected, this::add);
        coins = rig.ownRandomness() ? null : new SeededCoins(start.coinSeed(), rig.fairCoin() ? 0.5 : start.pFast());
    }

    private void follow(Transition transition) {
        if (reports != null) reports.follow(transition);
        if (coins != null) coins.follow(transition).ifPresent(this::add);
        if (mayHideAThrow(transition)) {
            if (reports != null) reports.doubtCoin();
            if (coins != null) coins.loseCount();
        }
        listener.accept(transition);
    }

    /** An entry to T3 can look like one to S0, and a reset can overtake it before it shows on the pins. */
    private boolean mayHideAThrow(Transition taken) {
        Position from = taken.from();
        return (taken.to().state() == PhyState.R0_RESET_START || !taken.certain())
                && from.state().phase() == PhyState.Phase.TREE_IDENTIFY
                && PortSets.each(from.parent() == 0 ? connected & ~from.children() : from.parent())
                        .anyMatch(port -> askedTicks[port] >= taken.tick() - ReportMonitor.QUIET_TICKS);
    }

    private void add(Violation violation) {
        violations.putIfAbsent(violation.rule(), violation);
    }

    /** What the rig heard at an edge, and how it stood after it. Nothing has changed since the last call. */
    public void observe(long tick, Lines nowHeard, Status nowStatus) {
        if (stopped()) return;
        boolean changed = !nowHeard.equals(heard) || !nowStatus.equals(status);
        if (reports != null) {
            long quietTick = changeTick + ReportMonitor.QUIET_TICKS;
            if (comparedTick < quietTick && quietTick < tick) compare(reports, quietTick);
            if (!stopped()) reports.report(tick, nowStatus);
        }
        PortSets.each(ASKING.sensing(Rx.ROOT_CONTENTION, heard) | ASKING.sensing(Rx.ROOT_CONTENTION, nowHeard))
                .forEach(port -> askedTicks[port] = tick);
        if (!nowHeard.equals(heard)) pins.hear((double) tick, nowHeard);
        pins.drive((double) tick, nowStatus.drives());
        heard = nowHeard;
        status = nowStatus;
        if (changed) changeTick = tick;
        else if (reports != null && tick >= changeTick + ReportMonitor.QUIET_TICKS) compare(reports, tick);
    }

    /** An answer that is overdue is left to the pins' monitor, which can then say how late it came. */
    private void compare(ReportMonitor reports, long tick) {
        comparedTick = tick;
        if (pins.answerDueTick().orElse(Double.POSITIVE_INFINITY) < tick) return;
        pins.advance((double) tick);
        if (!stopped()) reports.judgeQuiet(tick);
    }

    /**
     * Compares the last report with the pins at once, for a trial that may have ended on the strength of it. A rig that
     * is in the middle of a reaction is left alone.
     */
    public void conclude() {
        if (reports == null || status == null) return;
        if (stopped() || pins.answerDueTick().isPresent()) return;
        if (status.state() == PhyState.S0_SELF_ID_START) reports.judgeQuiet(changeTick);
    }

    public Monitor pins() {
        return pins;
    }

    public boolean stopped() {
        return pins.violation().isPresent();
    }

    /** The first violation of each rule. A wrong pin stands first, since it is what other nodes see. */
    public List<Violation> violations() {
        List<Violation> all = new ArrayList<>(pins.violation().stream().toList());
        // A report that was early or late with the pins is the same fault again.
        double sameFaultTick = pins.violation()
                .map(wrong -> wrong.tick() - ReportMonitor.QUIET_TICKS)
                .orElse(Double.POSITIVE_INFINITY);
        violations.values().stream().filter(one -> one.tick() < sameFaultTick).forEach(all::add);
        return all;
    }
}
