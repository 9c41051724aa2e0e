package treeid.serial.check;

import java.util.Optional;
import treeid.serial.monitor.Violation;

/**
 * How a rule was broken.
 *
 * @param violation absent if only a count of many throws shows it
 * @param repeats whether the episode broke the rule again when it was replayed
 */
record Failure(String detail, Optional<Violation> violation, Episode episode, boolean repeats) {
    static Failure of(Violation violation, Episode episode, boolean repeats) {
        return new Failure(violation.detail(), Optional.of(violation), episode, repeats);
    }
}
