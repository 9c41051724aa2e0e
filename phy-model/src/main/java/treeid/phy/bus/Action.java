package treeid.phy.bus;

import java.util.Optional;
import java.util.OptionalInt;
import treeid.phy.Time;
import treeid.support.InputException;

/** What a node's software does at a moment of a run, as the node attribute {@code at} states it. */
public sealed interface Action {
    /** From power-up. */
    Time at();

    /** Sets IBR. That is a write to the register with the gap count, so the node keeps its count through the reset. */
    record LongReset(Time at) implements Action {
        @Override
        public String toString() {
            return at.exact() + " long-reset";
        }
    }

    /** Sets ISBR. A 1995 PHY has no such bit, and is asked for a long reset. */
    record ShortReset(Time at) implements Action {
        @Override
        public String toString() {
            return at.exact() + " short-reset";
        }
    }

    /** Sends a configuration packet, which names a root, gives a gap count, or both. */
    record Configure(Time at, Optional<String> root, OptionalInt gapCount) implements Action {
        public Configure {
            if (root.isEmpty() && gapCount.isEmpty()) throw new InputException("config needs root=NODE, gap=N or both");
            if (gapCount.orElse(0) < 0 || gapCount.orElse(0) > Chip.MAX_GAP_COUNT)
                throw new InputException("a gap count is from 0 to " + Chip.MAX_GAP_COUNT);
        }

        @Override
        public String toString() {
            return at.exact() + " config" + (gapCount.isPresent() ? " gap=" + gapCount.getAsInt() : "")
                    + root.map(node -> " root=" + node).orElse("");
        }
    }
}
