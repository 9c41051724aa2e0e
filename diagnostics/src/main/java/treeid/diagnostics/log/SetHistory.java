package treeid.diagnostics.log;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import treeid.phy.bus.Chip;
import treeid.support.Words;
import treeid.tree.selfid.SelfId;

/** One controller's sets within one boot: each is told against the one before. */
final class SetHistory {
    /** A gap count that falls back later than this went with an ordinary reset. */
    private static final int UNDONE_WITHIN_SECONDS = 5;

    /**
     * A set with what else is known of it.
     *
     * @param host the controller's own phy ID, or -1
     * @param undoesGap whether it put an agreed gap count back to 63, with no node coming or leaving
     */
    record ComparedSet(
            Reset reset, Place place, int host, boolean undoesGap, Optional<ResetStormDetector.Burst> burst) {}

    private final ResetStormDetector storm = new ResetStormDetector();
    private @Nullable ComparedSet last;
    private @Nullable ComparedSet lastTree;

    boolean repeats(OpenSet set) {
        return last != null && last.reset().quadlets().equals(set.quadlets);
    }

    ComparedSet add(long number, OpenSet set) {
        Optional<ResetStormDetector.Burst> burst = storm.add(set.place, set.quadlets);
        Reset checked = SelfIdChecks.of(number, set, burst.flatMap(storm::problem));
        double since = last == null
                ? Double.NaN
                : set.place.moment().secondsSince(last.place().moment());
        List<String> changes = List.of();
        List<Problem> problems = new ArrayList<>(checked.problems());
        boolean undoesGap = false;
        if (lastTree != null
                && checked.tree().isPresent()
                && (!lastTree.reset().quadlets().equals(set.quadlets) || set.announced.host() != lastTree.host())) {
            LoggedTree before = lastTree.reset().tree().orElseThrow();
            LoggedTree after = checked.tree().get();
            NodeMatch match = NodeMatch.of(before, lastTree.host(), after, set.announced.host());
            changes = BusChanges.between(before, after, match);
            undoesGap = match.isSameBus()
                    && after.root() > 0
                    && (Double.isNaN(since) || since <= UNDONE_WITHIN_SECONDS)
                    && before.nodes().stream().allMatch(node -> node.chip().gapCount() < Chip.MAX_GAP_COUNT)
                    && after.nodes().stream().allMatch(node -> node.chip().gapCount() == Chip.MAX_GAP_COUNT);
            if (undoesGap) problems.add(Problem.other(undone(before, after)));
        }
        Reset reset = new Reset(
                number,
                checked.origin(),
                checked.quadlets(),
                checked.status(),
                List.copyOf(problems),
                checked.tree(),
                List.copyOf(changes),
                since >= 0 ? OptionalDouble.of(since) : OptionalDouble.empty());
        last = new ComparedSet(reset, set.place, set.announced.host(), undoesGap, burst);
        if (reset.tree().isPresent()) lastTree = last;
        return last;
    }

    private static String undone(LoggedTree before, LoggedTree after) {
        List<String> starters = after.nodes().stream()
                .filter(SelfId::initiatedReset)
                .map(node -> "phy " + node.phyId())
                .toList();
        return (starters.isEmpty() ? "a node" : Words.list(starters))
                + " reset the bus again, which undid the gap count of "
                + before.nodes().get(0).chip().gapCount();
    }
}
