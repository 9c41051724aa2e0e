package treeid.diagnostics.audit;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import treeid.diagnostics.audit.AuditedReset.Kind;
import treeid.phy.Edition;
import treeid.support.Words;

/** Starts a watch on the election after each reset, ignores the packets after that, and keeps what was found. */
final class CableJudge {
    /** The least MAX_ARB_STATE_TIME, after which a chip may give up. */
    private static final long LONGEST_CONTENTION_PS = 200_000_000;

    private final Tolerances tolerances;
    private final ResetLog log;
    private final ResetJudge resets;
    private final EndRecord near;
    private final EndRecord far;
    private @Nullable Opening opening = new Opening();
    private @Nullable ElectionWatch election;
    private @Nullable LineState last;
    private @Nullable LineState likeReset;
    private Kind kind = Kind.UNSEEN;
    private long resetStartPs;
    private long resetLengthPs;
    private long unreadElections;
    private long parents;
    private long idleUntilPs = Long.MIN_VALUE;
    private final Tally elections = new Tally();

    CableJudge(Tolerances tolerances, AuditSettings settings, ResetLog log) {
        this.tolerances = tolerances;
        this.log = log;
        resets = new ResetJudge(tolerances);
        near = new EndRecord(settings.editions().get(End.NEAR));
        far = new EndRecord(settings.editions().get(End.FAR));
    }

    void accept(LineState state) {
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

    void finish(long endPs) {
        cut(endPs);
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

    private void cut(long timePs) {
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
        election = null;
    }

    /** No legal state but a reset holds both pairs for RESET_TIME and then lets go. */
    private void noteInversion(LineState state) {
        if (last != null
                && last.readable()
                && !last.either(Reading.Z)
                && last.either(Reading.ZERO)
                && state.either(Reading.Z)) {
            Span held = Span.around(state.timePs() - last.timePs(), 4_000_000);
            // A packet that is undersampled can hold its levels as long as a short reset, but not straight from idle.
            boolean likeShort = state.readable()
                    && last.timePs() - tolerances.reactionPs(End.FAR) <= idleUntilPs
                    && ResetJudge.SHORT.meets(
                            Span.around(state.timePs() - last.timePs(), tolerances.reactionPs(End.FAR)));
            if (held.contains(ResetJudge.LONG) || (likeShort && kind == Kind.UNSEEN && !last.both(Reading.ZERO)))
                likeReset = last;
        }
        if (last != null && last.both(Reading.Z)) idleUntilPs = state.timePs();
        last = state;
    }

    /** The ends whose pairs read 0 during what can only have been a reset. */
    List<End> invertedPairs() {
        LineState state = likeReset;
        if (state == null || parents > 0) return List.of();
        return Arrays.stream(End.values())
                .filter(end -> state.reading(end) == Reading.ZERO)
                .toList();
    }

    /** @param flaw what makes the signal too poor to judge */
    AuditReport report(Optional<String> flaw) {
        List<End> of1995 = Arrays.stream(End.values())
                .filter(end -> (end == End.NEAR ? near : far).best().edition() == Edition.IEEE_1394_1995)
                .toList();
        return new AuditReport(
                tolerances,
                flaw,
                log,
                Checks.of(
                        resets.tally(of1995),
                        elections,
                        near.best(),
                        far.best(),
                        flaw.map(text -> "the signal is too poor to judge")
                                .or(() -> Optional.of("the sampling is too coarse to judge")
                                        .filter(text -> tolerances.tooCoarse()))),
                near.measurement(),
                far.measurement(),
                unreadElections);
    }
}
