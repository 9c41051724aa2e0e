package treeid.serial.check;

import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.Consumer;
import treeid.serial.monitor.Certainty;

/**
 * How a rig did in one check.
 *
 * @param detail what was measured; or what was expected and seen; or why the check was skipped
 * @param evidence present for a failure
 * @param hint what to set, if the failure may only mean that the rig has not declared what it is
 * @param waveform writes the failing episode, or else the check's last, as VCD; a skipped check and a check of the link have none
 */
public record CheckResult(
        String name,
        String rule,
        Verdict verdict,
        String detail,
        Optional<Evidence> evidence,
        Optional<String> hint,
        Optional<Consumer<Appendable>> waveform) {
    /** A check is skipped if the rig lacks what it needs, or if another rule or the link failed first. */
    public enum Verdict {
        PASSED,
        FAILED,
        SKIPPED
    }

    /**
     * Where a rig went wrong, in an episode that was made as simple as it could be.
     *
     * @param tick the first wrong one, counted from the episode's last power-up
     * @param episode the steps, for {@link Conformance#replay}
     * @param repeats whether the steps broke the rule again when they were replayed
     */
    public record Evidence(
            Certainty certainty, OptionalLong tick, OptionalInt port, Optional<String> episode, boolean repeats) {}
}
