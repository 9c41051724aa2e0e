package treeid.diagnostics.log;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * One set of self-IDs as one controller logged it.
 *
 * @param number its place in the log, from 1
 * @param controller its name, which is empty if the log gives none
 * @param tree absent if the set is broken
 * @param changes how it differs from the controller's last usable set in the same boot
 * @param secondsSincePrevious the time since the controller's last set in the same boot
 */
public record Reset(
        long number,
        String controller,
        long line,
        List<Integer> quadlets,
        List<Problem> problems,
        Optional<LoggedTree> tree,
        List<String> changes,
        OptionalDouble secondsSincePrevious) {

    /** Whether the set can be used. One that is OK may still have problems. */
    public enum Status {
        OK,
        GAP_MISMATCH,
        BROKEN
    }

    public Status status() {
        if (tree.isEmpty()) return Status.BROKEN;
        return tree.get().gapCounts().size() > 1 ? Status.GAP_MISMATCH : Status.OK;
    }

    public List<String> hexQuadlets() {
        return Quadlets.hex(quadlets);
    }
}
