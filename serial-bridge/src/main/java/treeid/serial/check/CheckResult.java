package treeid.serial.check;

import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** How a rig did in one check. */
public final class CheckResult {
    /** A check is skipped if the rig lacks what it needs, or if another rule or the link failed first. */
    public enum Verdict {
        PASSED,
        FAILED,
        SKIPPED
    }

    /**
     * Where a rig went wrong, in an episode that was made as simple as it could be.
     *
     * @param certainty what the broken rule rests on: good, retold, derived, recalled or protocol
     * @param certaintyMeaning the same in a phrase
     * @param tick the first wrong one, counted from the episode's last power-up
     * @param episode the steps, for {@link Conformance#replay}
     * @param repeats whether the steps broke the rule again when they were replayed
     */
    public record Evidence(
            String certainty,
            String certaintyMeaning,
            OptionalLong tick,
            OptionalInt port,
            Optional<String> episode,
            boolean repeats) {}

    /** Shows what follows the first wrong tick, to the end of a contention wait. */
    private static final int VCD_TAIL_TICKS = 200;

    private final String name;
    private final String rule;
    private final Verdict verdict;
    private final String detail;
    private final @Nullable Bench bench;
    private final @Nullable Evidence evidence;
    private final @Nullable String hint;

    private CheckResult(
            String name,
            String rule,
            Verdict verdict,
            String detail,
            @Nullable Bench bench,
            @Nullable Evidence evidence,
            @Nullable String hint) {
        this.name = name;
        this.rule = rule;
        this.verdict = verdict;
        this.detail = detail;
        this.bench = bench;
        this.evidence = evidence;
        this.hint = hint;
    }

    static CheckResult passed(String name, String rule, String detail, @Nullable Bench bench) {
        return new CheckResult(name, rule, Verdict.PASSED, detail, bench, null, null);
    }

    static CheckResult skipped(String name, String rule, String why) {
        return new CheckResult(name, rule, Verdict.SKIPPED, why, null, null, null);
    }

    static CheckResult failed(
            String name, String rule, String detail, @Nullable Bench bench, Evidence evidence, Optional<String> hint) {
        return new CheckResult(name, rule, Verdict.FAILED, detail, bench, evidence, hint.orElse(null));
    }

    public String name() {
        return name;
    }

    public String rule() {
        return rule;
    }

    public Verdict verdict() {
        return verdict;
    }

    /** What was measured; or what was expected and seen; or why the check was skipped. */
    public String detail() {
        return detail;
    }

    /** Present for a failure. */
    public Optional<Evidence> evidence() {
        return Optional.ofNullable(evidence);
    }

    /** What to set, if the failure may only mean that the rig has not declared what it is. */
    public Optional<String> hint() {
        return Optional.ofNullable(hint);
    }

    /** A skipped check has none, and nor has a check of the link. */
    public boolean hasWaveform() {
        return bench != null;
    }

    /** Writes the waveform of the failing episode, or else of the check's last. */
    public void writeVcd(Appendable out) {
        if (bench == null) throw new IllegalStateException(name + " has no waveform");
        OptionalLong wrongTick = evidence == null ? OptionalLong.empty() : evidence.tick();
        bench.writeVcd(out, wrongTick.isPresent() ? wrongTick.getAsLong() + VCD_TAIL_TICKS : Long.MAX_VALUE);
    }
}
