package treeid.diagnostics.audit;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import treeid.diagnostics.audit.LineState.Pulse;
import treeid.phy.Tx;
import treeid.serial.monitor.Rule;

/** Follows one election: it hands each end's drives to the monitors, times the waits, and sees where self-ID begins. */
final class ElectionWatch {
    private static final long NEVER = Long.MIN_VALUE / 2;

    private final Tolerances tolerances;
    private final Contender near;
    private final Contender far;
    private final List<Map<End, Long>> waitsPs = new ArrayList<>();
    private long rounds;
    private long firstRoundPs;
    private long lastRoundPs;
    private long nowPs;
    private long unseenBeforePs = NEVER;
    private @Nullable End parent;
    private boolean over;

    private static final class Contender {
        final End end;
        final List<Findings> findings;
        final List<EndMonitor> monitors = new ArrayList<>();
        Reading drive = Reading.Z;
        long notifiedPs = NEVER;
        long letGoPs = NEVER;
        long answeredPs = NEVER;
        long backedOffPs = NEVER;
        long backOffBlurPs;
        long round;
        boolean waiting;

        Contender(EndRecord record) {
            end = record.end();
            findings = record.candidates();
        }
    }

    /** From the end of a reset, or else from a first state in mid-election. */
    ElectionWatch(
            Tolerances tolerances, EndRecord nearRecord, EndRecord farRecord, long startPs, @Nullable LineState first) {
        this.tolerances = tolerances;
        near = new Contender(nearRecord);
        far = new Contender(farRecord);
        nowPs = startPs;
        if (first != null) {
            unseenBeforePs = startPs;
            for (Contender one : List.of(near, far)) {
                one.drive = first.reading(one.end);
                if (one.drive == Reading.ZERO) one.notifiedPs = startPs;
            }
        }
        startMonitors(first != null);
    }

    /** Whether the parent has let go, so that what follows is self-ID. */
    boolean isOver() {
        return over;
    }

    /** From the first round's start to the last one's. */
    long contentionPs() {
        return lastRoundPs - firstRoundPs;
    }

    AuditedReset result(AuditedReset.Kind kind, long startPs, long lengthPs) {
        return new AuditedReset(kind, startPs, lengthPs, rounds, waitsPs, Optional.ofNullable(parent));
    }

    void accept(LineState state) {
        // Within one sample, a notify or an answer comes before the letting go that it causes, and the parent lets go
        // last.
        for (Reading from : List.of(Reading.Z, Reading.ZERO, Reading.ONE)) {
            for (Contender one : List.of(near, far)) {
                LineState.Pair pair = state.pair(one.end);
                // Once the child has let go, its pair carries the parent's grant.
                if (over || one.drive != from || pair.reading() == from || parent == one.end.other()) continue;
                if (from == Reading.ZERO && pair.reading() == Reading.Z) letGo(one, state);
                else change(one, state.timePs(), from == Reading.ONE ? Reading.Z : pair.reading(), pair.blurPs());
            }
        }
    }

    /** The recording ends, or a reset comes. */
    void cut(long timePs) {
        for (Contender one : List.of(near, far)) {
            if (one.waiting && !over) one.findings.forEach(findings -> findings.stillWaiting(one.backedOffPs));
        }
        stopMonitors(Math.max(nowPs, timePs));
    }

    /** A contender may notify for a single tick, which the glitch filter drops or the samples miss. Its rival shows it. */
    private void letGo(Contender one, LineState state) {
        Contender rival = rivalOf(one);
        long timePs = state.timePs();
        boolean alone = rival.drive == Reading.Z
                && !backedOffFrom(rival, one)
                && timePs - unseenBeforePs > tolerances.reactionPs(one.end);
        Pulse dropped = state.pair(rival.end).dropped();
        long earliestPs = Math.max(one.notifiedPs - tolerances.orderPs(), timePs - tolerances.reactionPs(one.end));
        if (alone && dropped != null && dropped.startPs() >= earliestPs && dropped.startPs() <= timePs) {
            long shiftPs = Math.max(0, nowPs - dropped.startPs()) + Math.max(0, dropped.endPs() - timePs);
            change(rival, Math.max(nowPs, dropped.startPs()), Reading.ZERO, dropped.blurPs() + shiftPs);
            change(rival, Math.max(nowPs, Math.min(timePs, dropped.endPs())), Reading.Z, dropped.blurPs() + shiftPs);
        } else if (alone && tolerances.mayMissNotify(state.pair(rival.end).risePs())) {
            loseTrack(one, rival, timePs);
        }
        change(one, timePs, Reading.Z, state.pair(one.end).blurPs());
    }

    private void loseTrack(Contender one, Contender rival, long timePs) {
        stopMonitors(nowPs);
        for (Findings findings : one.findings) {
            findings.tally(Rule.PARENT_HANDSHAKE).doubt();
            findings.lostTrack(timePs, false);
        }
        rival.findings.forEach(findings -> findings.lostTrack(timePs, rival.waiting));
        rival.waiting = false;
        rival.notifiedPs = nowPs = timePs;
        startMonitors(true);
    }

    private void change(Contender one, long timePs, Reading drive, long blurPs) {
        Contender rival = rivalOf(one);
        Reading before = one.drive;
        nowPs = timePs;
        one.drive = drive;
        rival.monitors.forEach(monitor -> monitor.hear(timePs, drive.drive()));
        one.monitors.forEach(monitor -> monitor.drive(timePs, drive.drive()));

        // A child notify holds a contender in T3 beyond its wait. One that shows only just before this change may be
        // its answer.
        if (one.waiting && (rival.drive != Reading.ONE || timePs - rival.answeredPs <= tolerances.orderPs()))
            endWait(one, blurPs);
        one.waiting = before == Reading.ZERO && drive == Reading.Z && rival.drive != Reading.ONE;
        if (one.waiting) beginWait(one, rival, blurPs);
        if (drive == Reading.ZERO) one.notifiedPs = timePs;
        if (drive == Reading.ONE) one.answeredPs = timePs;
        if (before == Reading.ZERO) one.letGoPs = timePs;

        Contender child = drive == Reading.ONE ? rival : one;
        if (rivalOf(child).drive == Reading.ONE
                && child.drive == Reading.Z
                && timePs - child.letGoPs <= tolerances.orderPs()) parent = child.end.other();
        if (before == Reading.ONE) {
            over = true;
            stopMonitors(timePs);
        }
    }

    private void beginWait(Contender one, Contender rival, long blurPs) {
        if (!backedOffFrom(rival, one) || rival.round == one.round) {
            if (rounds == 0) firstRoundPs = nowPs;
            lastRoundPs = nowPs;
            if (rounds++ < AuditedReset.MOST_LISTED_ROUNDS) waitsPs.add(new EnumMap<>(End.class));
        }
        one.round = rounds;
        one.backedOffPs = nowPs;
        one.backOffBlurPs = blurPs;
    }

    private void endWait(Contender one, long blurPs) {
        long waitPs = nowPs - one.backedOffPs;
        long errorPs = tolerances.samplePs() + one.backOffBlurPs + blurPs;
        one.findings.forEach(findings -> findings.waited(one.backedOffPs, waitPs, errorPs, one.drive == Reading.ONE));
        if (one.round <= waitsPs.size()) waitsPs.get((int) one.round - 1).put(one.end, waitPs);
    }

    private boolean backedOffFrom(Contender one, Contender notifier) {
        return one.backedOffPs != NEVER && one.backedOffPs >= notifier.notifiedPs - tolerances.orderPs();
    }

    private Contender rivalOf(Contender one) {
        return one.end == End.NEAR ? far : near;
    }

    private void startMonitors(boolean midElection) {
        for (Contender one : List.of(near, far)) {
            Tx heard = rivalOf(one).drive.drive();
            Tx driven = one.drive.drive();
            for (Findings findings : one.findings)
                one.monitors.add(new EndMonitor(one.end, findings, tolerances, nowPs, midElection, heard, driven));
        }
    }

    private void stopMonitors(long timePs) {
        for (Contender one : List.of(near, far)) {
            one.monitors.forEach(monitor -> monitor.close(timePs));
            one.monitors.clear();
        }
    }
}
