package treeid.diagnostics.log;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import treeid.diagnostics.log.ResetStormDetector.Burst;

/** All that tells of one card's resets. One reset shows in several lines, so each kind of line is counted alone. */
final class ResetSigns {
    private static final int MOST_KINDS = 256;

    /** Plugging a device in takes up to four resets, but none of them should fail. */
    private static final int PLAIN_REPEATS = 5;

    private static final int FAILING_REPEATS = 3;
    private static final int SIGNS_OF_A_CYCLE = 3;

    private record Sign(ResetStormDetector storm, Recurrence recurrence, boolean failing) {}

    /** Resets that have begun since the last one ended. */
    record Unfinished(Place first, long count) {}

    private final Map<String, Sign> signs = new HashMap<>();
    private @Nullable Unfinished unfinished;

    /** Returns the burst that the reset belongs to. */
    Optional<Burst> add(String kind, Place place, boolean failing) {
        if (signs.size() == MOST_KINDS) signs.clear();
        Sign known = signs.get(kind);
        if (known != null) known.recurrence().add(place);
        return signs.computeIfAbsent(kind, key -> new Sign(new ResetStormDetector(), new Recurrence(place), failing))
                .storm()
                .add(place, kind);
    }

    void begin(Place place) {
        unfinished = unfinished == null
                ? new Unfinished(place, 1)
                : new Unfinished(unfinished.first(), unfinished.count() + 1);
    }

    void finish() {
        unfinished = null;
    }

    Optional<Unfinished> unfinished() {
        return Optional.ofNullable(unfinished);
    }

    /** Resets that repeat to the end of the log, however short that is. Several signs that each came twice make a cycle too. */
    Optional<Burst> cycle(Place end, @Nullable Place newDevice) {
        List<Sign> lasting = signs.values().stream()
                .filter(sign -> sign.recurrence().lastsUntil(end, newDevice))
                .toList();
        boolean failingCycle =
                lasting.size() >= SIGNS_OF_A_CYCLE && lasting.stream().anyMatch(Sign::failing);
        return lasting.stream()
                .filter(sign -> failingCycle
                        || sign.recurrence().isRegular()
                        || (sign.failing()
                                ? sign.recurrence().count() >= FAILING_REPEATS
                                : sign.recurrence().last().moment().isTimed()
                                        && sign.recurrence().count() >= PLAIN_REPEATS))
                .map(sign -> sign.recurrence().asBurst())
                .max(Comparator.comparingLong(Burst::resets)
                        .thenComparingLong(burst -> burst.last().line()));
    }
}
