package treeid.diagnostics.log;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Watches how fast one sign of a reset repeats. Plugging a device in takes up to four resets. */
final class ResetStormDetector {
    private static final int RESETS = 6;
    private static final int WITHIN_SECONDS = 5;
    private static final int SLOW_RESETS = 20;
    private static final int SLOW_WITHIN_SECONDS = 90;
    private static final int UNTIMED_RESETS = 10;

    private final List<Place> recent = new ArrayList<>();
    private final Deque<Object> lastTwo = new ArrayDeque<>();
    private @Nullable Burst repeats;
    private @Nullable Burst burst;

    /** Returns the burst that this reset belongs to. What was seen tells a repeat in a log without times. */
    Optional<Burst> add(Place place, Object seen) {
        repeats = Burst.adding(lastTwo.contains(seen) ? repeats : null, place);
        lastTwo.add(seen);
        if (lastTwo.size() > 2) lastTwo.remove();
        if (!place.isTimed()) return repeats.count() < UNTIMED_RESETS ? Optional.empty() : Optional.of(repeats);

        boolean goesOn = burst != null && isWithin(burst.last(), place, WITHIN_SECONDS);
        recent.removeIf(then -> !isWithin(then, place, SLOW_WITHIN_SECONDS));
        recent.add(place);
        if (recent.size() > SLOW_RESETS) recent.remove(0);
        if (goesOn) burst = Burst.adding(burst, place);
        else if (isFast()) burst = new Burst(recent.get(recent.size() - RESETS), place, RESETS);
        else if (isSteady()) burst = new Burst(recent.get(0), place, SLOW_RESETS);
        else burst = null;
        return Optional.ofNullable(burst);
    }

    private boolean isFast() {
        int size = recent.size();
        return size >= RESETS && isWithin(recent.get(size - RESETS), recent.get(size - 1), WITHIN_SECONDS);
    }

    private boolean isSteady() {
        return recent.size() == SLOW_RESETS
                && IntStream.range(1, SLOW_RESETS)
                        .allMatch(at -> isWithin(recent.get(at - 1), recent.get(at), WITHIN_SECONDS));
    }

    private static boolean isWithin(Place earlier, Place later, int most) {
        double seconds = later.secondsSince(earlier);
        return seconds >= 0 && seconds <= most;
    }

    /** The remark for the set that was just added to a burst. It cannot know yet whether the burst will end. */
    Optional<String> problem(Burst current) {
        if (!current.isTimed())
            return Optional.of("perhaps a storm of resets: " + current.count()
                    + " in a row bring nothing new, and the log has no times");
        return isFast()
                ? Optional.of("a storm of resets: " + RESETS + " or more within " + WITHIN_SECONDS
                        + " s; suspect the node that starts them, its cable, or gap counts that never agree")
                : Optional.empty();
    }
}
