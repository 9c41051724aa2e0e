package treeid.diagnostics.log;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** All that tells of one card's resets. One reset shows in several lines, so each kind of line is counted alone. */
final class ResetSigns {
    private static final int MOST_KINDS = 256;

    /** Plugging a device in takes up to four resets, but none of them should fail. */
    private static final int PLAIN_REPEATS = 5;

    private static final int FAILING_REPEATS = 3;
    private static final int SIGNS_OF_A_CYCLE = 3;

    private record Sign(ResetStormDetector storm, Recurrence recurrence, boolean failing) {
        boolean isCycle() {
            Burst run = recurrence.run();
            if (recurrence.isRegular()) return true;
            return failing ? run.count() >= FAILING_REPEATS : run.isTimed() && run.count() >= PLAIN_REPEATS;
        }
    }

    private final Map<String, Sign> signs = new HashMap<>();

    /** Returns the burst that the reset belongs to. */
    Optional<Burst> add(String kind, Place place, boolean failing) {
        if (signs.size() == MOST_KINDS) signs.clear();
        Sign known = signs.get(kind);
        Sign sign = known == null
                ? new Sign(new ResetStormDetector(), Recurrence.adding(null, place), failing)
                : new Sign(known.storm(), Recurrence.adding(known.recurrence(), place), known.failing());
        signs.put(kind, sign);
        return sign.storm().add(place, kind);
    }

    /** Resets that repeat to the end of the log, however short that is. Several signs that each came twice make a cycle too. */
    Optional<Burst> cycle(Place end, @Nullable Place newDevice) {
        List<Sign> lasting = signs.values().stream()
                .filter(sign -> sign.recurrence().lastsUntil(end, newDevice))
                .toList();
        boolean failingCycle =
                lasting.size() >= SIGNS_OF_A_CYCLE && lasting.stream().anyMatch(Sign::failing);
        return lasting.stream()
                .filter(sign -> failingCycle || sign.isCycle())
                .map(sign -> sign.recurrence().run())
                .max(Comparator.comparingLong(Burst::count)
                        .thenComparingLong(burst -> burst.last().line()));
    }
}
