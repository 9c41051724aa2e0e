package treeid.diagnostics.audit;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;
import treeid.diagnostics.audit.LineState.Pair;
import treeid.diagnostics.audit.LineState.Pulse;

/** Drops the levels that are too short to be meant, and passes on the other changes in order of time. */
final class GlitchFilter {
    /** A pair that has not settled after so many glitches' time is toggling. Else a packet of ones could pass for a reset. */
    private static final int UNSETTLED_GLITCHES = 4;

    private record Change(long timePs, Reading reading, long blurPs) {}

    private final long glitchPs;
    private final Tolerances tolerances;
    private final ResetFinder next;
    private final PairFilter near = new PairFilter();
    private final PairFilter far = new PairFilter();
    private long releasedPs = Long.MIN_VALUE;

    GlitchFilter(Tolerances tolerances, ResetFinder next) {
        this.next = next;
        glitchPs = tolerances.glitchPs();
        this.tolerances = tolerances;
    }

    /** The moment of each later change is open by half of its edge. */
    void setRises(long nearPs, long farPs) {
        near.risePs = nearPs;
        far.risePs = farPs;
    }

    void sample(long timePs, Reading nearReading, Reading farReading) {
        near.sample(timePs, nearReading);
        far.sample(timePs, farReading);
        if (tolerances.mayMissNotify(Math.max(near.risePs, far.risePs)) && !tolerances.tooCoarse()) restoreClash();
        release(timePs);
    }

    /** Two contenders may notify for a single sample each. Nothing else would show that round. */
    private void restoreClash() {
        Pulse one = near.droppedFromIdle();
        Pulse other = far.droppedFromIdle();
        if (one == null || other == null || Math.abs(one.startPs() - other.startPs()) > glitchPs) return;
        if (Math.min(one.startPs(), other.startPs()) < releasedPs) return;
        near.restore(one);
        far.restore(other);
    }

    void finish(long endPs) {
        near.settle(endPs);
        far.settle(endPs);
        next.finish(release(endPs));
    }

    /** Returns the time up to which both pairs are known. */
    private long release(long nowPs) {
        long knownPs = Math.min(near.knownUntilPs(nowPs), far.knownUntilPs(nowPs));
        for (long timePs = nextChangePs(); timePs < knownPs; timePs = nextChangePs()) {
            next.accept(new LineState(timePs, near.at(timePs), far.at(timePs)));
            releasedPs = timePs;
        }
        return knownPs;
    }

    private long nextChangePs() {
        return Math.min(near.nextChangePs(), far.nextChangePs());
    }

    private final class PairFilter {
        private final Deque<Change> changes = new ArrayDeque<>();
        private @Nullable Reading raw;
        private Reading settled = Reading.UNKNOWN;
        private Reading released = Reading.UNKNOWN;
        private long risePs;
        private long rawSincePs;
        private long unsettledSincePs;
        private int unsettledLevels;
        private boolean passedZero;
        private @Nullable Pulse dropped;

        void sample(long timePs, Reading reading) {
            if (reading == raw && unsettledLevels == 0) return;
            settle(timePs);
            if (raw == null) change(timePs, reading, 0);
            else if (reading != raw) unsettle(timePs, reading);
            raw = reading;
        }

        private void unsettle(long timePs, Reading reading) {
            if (unsettledLevels++ == 0) {
                unsettledSincePs = timePs;
                passedZero = false;
            }
            rawSincePs = timePs;
            passedZero |= reading == Reading.ZERO;
            if (settled != Reading.TOGGLING && timePs - unsettledSincePs > UNSETTLED_GLITCHES * glitchPs)
                change(unsettledSincePs, Reading.TOGGLING, 0);
        }

        void settle(long nowPs) {
            if (raw == null || unsettledLevels == 0 || nowPs - rawSincePs < glitchPs) return;
            long blurPs = settled == Reading.TOGGLING ? 0 : (rawSincePs - unsettledSincePs) / 2;
            if (raw != settled) change(rawSincePs - blurPs, raw, blurPs);
            else if (passedZero)
                dropped = new Pulse(unsettledSincePs, rawSincePs, unsettledLevels == 2 ? 0 : 2 * blurPs);
            unsettledLevels = 0;
        }

        private void change(long timePs, Reading reading, long blurPs) {
            settled = reading;
            changes.add(new Change(timePs, reading, blurPs + risePs / 2));
        }

        @Nullable
        Pulse droppedFromIdle() {
            boolean latest =
                    dropped != null && (changes.isEmpty() || changes.getLast().timePs() < dropped.startPs());
            return latest && settled == Reading.Z ? dropped : null;
        }

        void restore(Pulse pulse) {
            change(pulse.startPs(), Reading.ZERO, pulse.blurPs());
            change(pulse.endPs(), Reading.Z, pulse.blurPs());
            dropped = null;
        }

        long knownUntilPs(long nowPs) {
            if (unsettledLevels == 0) return nowPs;
            return settled == Reading.TOGGLING ? rawSincePs : unsettledSincePs;
        }

        long nextChangePs() {
            return changes.isEmpty() ? Long.MAX_VALUE : changes.element().timePs();
        }

        Pair at(long timePs) {
            long blurPs = 0;
            while (nextChangePs() == timePs) {
                Change change = changes.remove();
                released = change.reading();
                blurPs = change.blurPs();
            }
            return new Pair(released, blurPs, risePs, dropped);
        }
    }
}
