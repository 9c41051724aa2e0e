package treeid.diagnostics.audit;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import treeid.phy.Coin;
import treeid.phy.Lines;
import treeid.phy.PhyState;
import treeid.phy.Tx;
import treeid.serial.monitor.Limits;
import treeid.serial.monitor.Monitor;
import treeid.serial.monitor.Position;
import treeid.serial.monitor.Rule;
import treeid.serial.monitor.Transition;
import treeid.serial.monitor.Violation;

/**
 * Feeds the monitor of one end through one election. The end's drives are told a little late, so that skew cannot put
 * an answer before its cause.
 */
final class EndMonitor {
    private record Drive(double tick, Tx state) {}

    private final Findings findings;
    private final Limits limits;
    private final long startPs;
    private final double lateTicks;
    private final Deque<Drive> drives = new ArrayDeque<>();
    private final boolean midElection;
    private Monitor monitor;
    private double lastDriveTick;
    private Tx heard;
    private Tx heardBefore;

    /** @param midElection whether what came before is unseen, and not the end of a reset */
    EndMonitor(
            End end, Findings findings, Tolerances tolerances, long startPs, boolean midElection, Tx heard, Tx driven) {
        this.findings = findings;
        this.startPs = startPs;
        this.midElection = midElection;
        this.heard = heardBefore = heard;
        lateTicks = (double) tolerances.orderPs() / Span.TICK_PS;
        Limits standard = Limits.standard(findings.edition(), false);
        // Each wait is also held to its own error, which is less unless glitches blur its edges.
        long errorPs = tolerances.samplePs() + 4 * tolerances.glitchPs();
        limits = new Limits(
                standard.edition(),
                standard.resetTime(),
                standard.resetWait(),
                Span.legalWait(standard.edition(), Coin.FAST).inTicks(errorPs),
                Span.legalWait(standard.edition(), Coin.SLOW).inTicks(errorPs),
                standard.holdOff(),
                standard.configTimeout(),
                standard.stateTimeout().widened(lateTicks),
                (double) tolerances.reactionPs(end) / Span.TICK_PS + lateTicks);
        monitor = midElection
                ? Monitor.inMidElection(0, heard, driven, limits, this::followed)
                : Monitor.afterReset(0, limits, this::followed);
    }

    void hear(long timePs, Tx state) {
        double tick = tick(timePs);
        tellDrives(tick);
        heardBefore = heard;
        heard = state;
        monitor.hear(tick, Lines.IDLE.with(1, state));
    }

    void drive(long timePs, Tx state) {
        tellDrives(tick(timePs));
        // The monitor takes a state to last a tick, but a sampled one, or a faster chip's, can be shorter.
        lastDriveTick = Math.max(tick(timePs) + lateTicks, lastDriveTick + 1.01);
        drives.add(new Drive(lastDriveTick, state));
    }

    void close(long timePs) {
        monitor.advance(Math.max(tellDrives(Double.POSITIVE_INFINITY), tick(timePs)));
        Optional<Violation> broken = monitor.violation();
        broken.ifPresent(violation -> findings.tally(violation.rule())
                .fail("at " + Durations.moment(startPs + Math.round((violation.tick() - lateTicks) * Span.TICK_PS))
                        + ", " + violation.difference()));
    }

    /** Returns the tick of the last one told. */
    private double tellDrives(double beforeTick) {
        double tick = 0;
        while (!drives.isEmpty() && drives.element().tick() < beforeTick) {
            Drive drive = drives.remove();
            tick = drive.tick();
            // So soon after the start, the end may be answering something that was not recorded.
            if (midElection && tick <= limits.reactionTicks()) {
                monitor = Monitor.inMidElection(tick, heardBefore, drive.state(), limits, this::followed);
                monitor.hear(tick, Lines.IDLE.with(1, heard));
            } else {
                monitor.drive(tick, Lines.IDLE.with(1, drive.state()));
            }
        }
        return tick;
    }

    private double tick(long timePs) {
        return (double) (timePs - startPs) / Span.TICK_PS;
    }

    private void followed(Transition transition) {
        rulesKept(transition.from(), transition.to())
                .forEach(rule -> findings.tally(rule).meet());
    }

    /** Other ports can delay or cause all that is not named here, so one cable is no evidence for it. */
    private static List<Rule> rulesKept(Position from, Position to) {
        if (from.state() == PhyState.T3_ROOT_CONTENTION)
            return to.parent() == 0 ? List.of(Rule.CONTENTION_ROOT, Rule.END_OF_WAIT) : List.of(Rule.CONTENTION_CHILD);
        if (to.state() == PhyState.T3_ROOT_CONTENTION)
            return List.of(from.retried() ? Rule.CONTENTION_TIE : Rule.CONTENTION_START);
        if (to.state() == PhyState.S0_SELF_ID_START)
            return List.of(to.parent() == 0 ? Rule.CHILD_HANDSHAKE : Rule.PARENT_HANDSHAKE);
        return List.of();
    }
}
