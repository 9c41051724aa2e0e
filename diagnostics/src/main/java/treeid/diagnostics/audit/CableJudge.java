package treeid.diagnostics.audit;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import treeid.diagnostics.audit.AuditedReset.Kind;
import treeid.support.Words;

/** Starts a watch on the election after each reset, ignores the packets after that, and keeps what was found. */
final class CableJudge {
    /** The least MAX_ARB_STATE_TIME, after which a chip may give up. */
    private static final long LONGEST_CONTENTION_PS = 200_000_000;

    final Tolerances tolerances;
    final ResetLog log;
    final ResetJudge resets;
    final Tally elections = new Tally();
    final EndRecord near;
    final EndRecord far;
    long unreadElections;

    private @Nullable Opening opening = new Opening();
    private @Nullable ElectionWatch election;
    private @Nullable LineState last;
    private @Nullable LineState likeReset;
    private Kind kind = Kind.UNSEEN;
    private long resetStartPs;
    private long resetLengthPs;
    private long parents;
    private boolean done;
    private long idleUntilPs = Long.MIN_VALUE;

    CableJudge(Tolerances tolerances, AuditSettings settings, ResetLog log) {
        this.tolerances = tolerances;
        this.log = log;
        resets = new ResetJudge(tolerances);
        near = new EndRecord(End.NEAR, settings);
        far = new EndRecord(End.FAR, settings);
    }

    void accept(LineState state) {
        noteUnanswered(state.timePs());
        noteInversion(state);
        if (tolerances.tooCoarse()) return;
        if (!state.readable()) {
            if (election != null) unreadElections++;
            if (opening != null && state.either(Reading.TOGGLING)) opening = null;
            if (election != null || state.either(Reading.UNKNOWN)) cut(state.timePs());
            if (state.either(Reading.UNKNOWN)) opening = new Opening();
        } else if (election != null) {
            follow(state);
        } else if (opening != null) {
            Opening.Finding finding = opening.add(state);
            if (finding == Opening.Finding.ELECTION) joinElection(opening.states());
            if (finding != Opening.Finding.OPEN) opening = null;
        }
    }

    void resetBegins(long timePs) {
        cut(timePs);
        last = null;
    }

    void resetEnds(SeenReset reset) {
        kind = resets.judge(reset);
        resetStartPs = reset.startPs();
        resetLengthPs = reset.lengthPs();
        near.dropUnlikely();
        far.dropUnlikely();
        election = new ElectionWatch(tolerances, near, far, reset.endPs(), null);
        if (!reset.endSeen() || tolerances.tooCoarse()) cut(reset.endPs());
    }

    private void joinElection(List<LineState> states) {
        kind = Kind.UNSEEN;
        resetStartPs = resetLengthPs = 0;
        election = new ElectionWatch(tolerances, near, far, states.get(0).timePs(), states.get(0));
        states.forEach(this::follow);
    }

    private void follow(LineState state) {
        if (election == null) return;
        election.accept(state);
        if (election.isOver()) keep(election);
    }

    /** A reset or a gap comes, or the recording ends. */
    void cut(long timePs) {
        noteUnanswered(timePs);
        done = false;
        if (opening != null && opening.showsContention()) joinElection(opening.states());
        opening = null;
        if (election != null) {
            election.cut(timePs);
            keep(election);
        }
        for (EndRecord end : List.of(near, far)) end.candidates().forEach(findings -> findings.watchedUntil(timePs));
    }

    private void keep(ElectionWatch ended) {
        AuditedReset result = ended.result(kind, resetStartPs, resetLengthPs);
        if (result.parent().isPresent() && kind != Kind.UNSEEN) parents++;
        if (ended.contentionPs() > LONGEST_CONTENTION_PS)
            elections.fail("the ends contend for " + Durations.length(ended.contentionPs()) + ", in "
                    + Words.count(result.rounds(), "round")
                    + (result.parent().isPresent() ? "" : ", and neither becomes root"));
        else if (result.parent().isPresent()) elections.meet();
        if (result.parent().isPresent() || result.rounds() > 0) resets.bothLeftReset();
        log.add(result);
        done = ended.isOver() && result.parent().isPresent();
        election = null;
    }

    /** Self-ID answers a 0 at once. One that lasts is the notify of an end that has not finished, though its peer has. */
    private void noteUnanswered(long nowPs) {
        if (!done || last == null || !last.either(Reading.ZERO) || !last.either(Reading.Z)) return;
        long heldPs = nowPs - last.timePs();
        if (heldPs > LONGEST_CONTENTION_PS)
            elections.fail("after the handshake, an end asks for " + Durations.length(heldPs) + " and gets no answer");
    }

    /** No legal state but a reset holds both pairs for RESET_TIME and then lets go. */
    private void noteInversion(LineState state) {
        boolean driven = last != null && last.readable() && !last.either(Reading.Z);
        if (last != null && driven && last.either(Reading.ZERO) && state.either(Reading.Z)) {
            long heldPs = state.timePs() - last.timePs();
            long reactionPs = tolerances.reactionPs(End.FAR);
            boolean likeLong = Span.around(heldPs, 4_000_000).contains(ResetJudge.LONG);
            // A packet that is undersampled can hold its levels as long as a short reset, but not straight from idle.
            boolean likeShort = state.readable()
                    && last.timePs() - reactionPs <= idleUntilPs
                    && ResetJudge.SHORT.meets(Span.around(heldPs, reactionPs));
            if (likeLong || (likeShort && kind == Kind.UNSEEN && !last.both(Reading.ZERO))) likeReset = last;
        }
        if (last != null && last.both(Reading.Z)) idleUntilPs = state.timePs();
        last = state;
    }

    /** The pairs that read 0 during what can only have been a reset. */
    List<String> invertedPairs() {
        LineState state = likeReset;
        if (state == null || parents > 0) return List.of();
        Stream<End> asking = Stream.of(End.values()).filter(end -> state.reading(end) == Reading.ZERO);
        return asking.map(End::pair).toList();
    }
}
