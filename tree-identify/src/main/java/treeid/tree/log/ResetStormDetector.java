package treeid.tree.log;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/** Watches how fast one controller's resets come. Plugging a device in takes up to four. */
final class ResetStormDetector {
    private static final int RESETS = 6;
    private static final int WITHIN_SECONDS = 5;
    private static final int UNTIMED_RESETS = 10;

    private final Deque<Double> recent = new ArrayDeque<>();
    private final Deque<List<Integer>> lastTwo = new ArrayDeque<>();
    private long repeats;

    Optional<String> add(OptionalDouble seconds, List<Integer> quadlets) {
        repeats = lastTwo.contains(quadlets) ? repeats + 1 : 1;
        lastTwo.add(quadlets);
        if (lastTwo.size() > 2) lastTwo.remove();
        if (seconds.isEmpty()) {
            return repeats < UNTIMED_RESETS
                    ? Optional.empty()
                    : Optional.of("perhaps a storm of resets: " + repeats
                            + " in a row bring nothing new, and the log has no times");
        }
        double now = seconds.getAsDouble();
        recent.removeIf(then -> then > now || then < now - WITHIN_SECONDS);
        recent.add(now);
        if (recent.size() < RESETS) return Optional.empty();
        recent.remove();
        return Optional.of("a storm of resets: " + RESETS + " or more within " + WITHIN_SECONDS
                + " s; suspect the node that starts them, its cable, or gap counts that never agree");
    }
}
