package treeid.diagnostics.log;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;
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
    record ComparedSet(Reset reset, Place place, int host, boolean undoesGap, Optional<Burst> burst) {}

    private final ResetStormDetector storm = new ResetStormDetector();
    private @Nullable ComparedSet last;
    private @Nullable ComparedSet lastTree;

    boolean repeats(OpenSet set) {
        return last != null && last.reset().quadlets().equals(set.quadlets);
    }

    ComparedSet add(long number, OpenSet set) {
        Place place = set.place;
        int host = set.announced.host();
        List<Integer> quadlets = List.copyOf(set.quadlets);
        TreeBuilder builder = new TreeBuilder(quadlets);
        Optional<LoggedTree> tree = set.damage.isEmpty() ? builder.tree() : Optional.empty();
        Optional<Burst> burst = storm.add(place, quadlets);
        List<Problem> problems = SelfIdChecks.problems(set, builder, tree.orElse(null));
        burst.flatMap(storm::problem).map(Problem::other).ifPresent(problems::add);
        double since = last == null ? Double.NaN : place.secondsSince(last.place());
        List<String> changes = List.of();
        boolean undoesGap = false;
        if (lastTree != null
                && tree.isPresent()
                && (!lastTree.reset().quadlets().equals(quadlets) || host != lastTree.host())) {
            LoggedTree before = lastTree.reset().tree().orElseThrow();
            LoggedTree after = tree.get();
            NodeMatch match = NodeMatch.of(before, lastTree.host(), after, host);
            changes = match.changes();
            undoesGap = match.isSameBus()
                    && after.root() > 0
                    && (Double.isNaN(since) || since <= UNDONE_WITHIN_SECONDS)
                    && before.gapCounts().last() < Chip.MAX_GAP_COUNT
                    && after.gapCounts().first() == Chip.MAX_GAP_COUNT;
            if (undoesGap) problems.add(Problem.other(undone(before, after)));
        }
        OptionalDouble seconds = since >= 0 ? OptionalDouble.of(since) : OptionalDouble.empty();
        Reset reset = new Reset(
                number, place.controller(), place.line(), quadlets, List.copyOf(problems), tree, changes, seconds);
        last = new ComparedSet(reset, place, host, undoesGap, burst);
        if (tree.isPresent()) lastTree = last;
        return last;
    }

    private static String undone(LoggedTree before, LoggedTree after) {
        Stream<SelfId> initiators = after.nodes().stream().filter(SelfId::initiatedReset);
        List<String> starters = initiators.map(node -> "phy " + node.phyId()).toList();
        return (starters.isEmpty() ? "a node" : Words.list(starters))
                + " reset the bus again, which undid the gap count of "
                + before.chip(0).gapCount();
    }
}
