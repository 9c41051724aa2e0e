package treeid.diagnostics.audit;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;
import treeid.diagnostics.audit.SeenReset.Start;

/**
 * Takes the resets out of the line states. A reset can begin on one pair, since 1 against a notify's 0 cancels to Z,
 * and so look like a child notify at first. The other states are therefore held back for the time of a reaction.
 */
final class ResetFinder {
    /** Longer than a packet's bits read as 11 when they alias, and shorter than any legal reset. */
    private static final long SURE_RESET_PS = 900_000;

    /** A shorter 11 is a reset, though an illegal one, if both pairs are then let go. */
    private static final long LEAST_RESET_PS = 200_000;

    private final Tolerances tolerances;
    private final CableJudge judge;
    private final Deque<LineState> held = new ArrayDeque<>();
    private @Nullable LineState last;
    private long readableSincePs;
    private long oneSincePs;

    /** An 11 that is being followed while a pair stays at 1. */
    private @Nullable SeenReset candidate;

    private long bothPs;
    private boolean confirmed;

    ResetFinder(Tolerances tolerances, CableJudge judge) {
        this.tolerances = tolerances;
        this.judge = judge;
    }

    void accept(LineState state) {
        long nowPs = state.timePs();
        if (last == null || !last.readable()) readableSincePs = nowPs;
        if (candidate != null) follow(candidate, state);
        if (last == null || !last.either(Reading.ONE)) oneSincePs = nowPs;
        if (candidate == null && state.both(Reading.ONE)) candidate = begin(state);
        if (!confirmed) held.add(state);
        if (candidate == null) release(nowPs - tolerances.reactionPs(End.FAR) - tolerances.orderPs());
        last = state;
    }

    void finish(long endPs) {
        if (candidate != null) confirmIfLong(candidate, endPs);
        if (candidate != null && confirmed) judge.resetEnds(candidate.until(endPs, 0, false));
        // A 1 at the very end may be the beginning of a reset.
        boolean mayBeReset = last != null
                && last.either(Reading.ONE)
                && (last.both(Reading.ONE) || endPs - oneSincePs < tolerances.reactionPs(End.FAR));
        long knownPs = mayBeReset ? oneSincePs - tolerances.orderPs() : endPs;
        release(knownPs);
        judge.cut(knownPs);
    }

    private SeenReset begin(LineState state) {
        long leadPs = state.timePs() - Math.max(oneSincePs, readableSincePs);
        boolean joined = leadPs <= tolerances.reactionPs(End.FAR);
        // Beside a 0, the first 1 is more likely the data prefix that comes before a short reset.
        boolean alone = joined && last != null && last.either(Reading.Z);
        long startPs = state.timePs() - (alone ? leadPs : 0);
        long seenPs = startPs - readableSincePs;
        Start start = seenPs == 0 ? Start.UNSEEN : seenPs < tolerances.glitchPs() ? Start.DOUBTFUL : Start.SEEN;
        long errorPs = tolerances.samplePs() + state.blurPs();
        bothPs = 0;
        return new SeenReset(startPs, 0, joined && !alone ? leadPs : 0, errorPs, start, false);
    }

    private void follow(SeenReset reset, LineState state) {
        long nowPs = state.timePs();
        confirmIfLong(reset, nowPs);
        boolean longEnough =
                nowPs - reset.startPs() >= LEAST_RESET_PS && bothPs >= LEAST_RESET_PS / 2 && !tolerances.tooCoarse();
        if (!confirmed && state.both(Reading.Z) && (longEnough || reset.start() != Start.SEEN)) confirm(reset);
        if (!confirmed) {
            if (!state.readable() || state.either(Reading.ZERO) || state.both(Reading.Z)) candidate = null;
        } else if (!state.readable() || !state.either(Reading.ONE)) {
            candidate = null;
            confirmed = false;
            judge.resetEnds(reset.until(nowPs, state.blurPs(), state.readable()));
        }
    }

    private void confirmIfLong(SeenReset reset, long nowPs) {
        // A packet that is blurred can hold one pair at 1, but not both.
        if (last != null && last.both(Reading.ONE)) bothPs += nowPs - last.timePs();
        if (!confirmed
                && bothPs >= LEAST_RESET_PS / 2
                && nowPs - reset.startPs() >= Math.max(SURE_RESET_PS, 20 * tolerances.samplePs())) confirm(reset);
    }

    private void confirm(SeenReset reset) {
        confirmed = true;
        long cutPs = reset.startPs() - reset.leadPs() - tolerances.orderPs();
        release(cutPs);
        held.clear();
        judge.resetBegins(cutPs);
    }

    private void release(long beforePs) {
        while (!held.isEmpty() && held.element().timePs() < beforePs) judge.accept(held.remove());
    }
}
