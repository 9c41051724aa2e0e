package treeid.serial.internal.audit;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import treeid.phy.Edition;
import treeid.serial.internal.audit.AuditedReset.Kind;

/** Starts a watch on the election after each reset, ignores the packets after that, and keeps what was found. */
final class CableJudge {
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
        if (result.parent().isPresent()) parents++;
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
            if (held.contains(ResetJudge.LONG)) likeReset = last;
        }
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

    AuditReport report() {
        List<End> of1995 = Arrays.stream(End.values())
                .filter(end -> (end == End.NEAR ? near : far).best().edition() == Edition.IEEE_1394_1995)
                .toList();
        return new AuditReport(
                tolerances,
                log,
                Checks.of(resets.tally(of1995), near.best(), far.best(), tolerances),
                near.measurement(),
                far.measurement(),
                unreadElections);
    }
}
