package treeid.serial.monitor;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import treeid.phy.Lines;
import treeid.phy.PhyState;
import treeid.phy.PortSets;
import treeid.serial.monitor.LineHistory.Stretch;

/**
 * One position that the PHY may be in, with what is known of when it got there.
 *
 * <p>Say a parent notify reaches a port at tick 100, and the pins show T1 at 105. Then both entry ticks are 105. The seen
 * tick is 100, since the PHY has answered that line. The ready tick and the lag's end are 112, one step later: by then every
 * port must drive T1's state, and from then the time for the next reaction runs. An entry that does not show on the pins
 * is known only to lie between its earliest and its latest tick.
 */
final class Hypothesis {
    final Position position;
    final Lines drives;
    final ChildMarks marks = new ChildMarks();
    final List<Exit> exits;

    /** The transitions that led here without showing on the pins. */
    final List<Transition> unshown = new ArrayList<>();

    double earliestEntryTick;
    double latestEntryTick;

    /** From when a reaction is counted. Transitions that do not show share one allowance. */
    double readyTick;

    /** The PHY has seen the lines of this tick, and cannot answer older ones any more. */
    double seenTick;

    /** The ports that do not yet drive what the position asks for, and the exit that asked. */
    int lagging;

    double lagEndTick;

    @Nullable
    Exit enteredBy;

    private final LineHistory history;
    private final double reactionTicks;

    Hypothesis(Position position, Exits rules, LineHistory history) {
        this.position = position;
        this.history = history;
        drives = position.drives(rules.connected());
        exits = rules.of(position, marks);
        reactionTicks = rules.limits().reactionTicks();
    }

    boolean in(PhyState state) {
        return position.state() == state;
    }

    /** The last tick at which an exit can be taken, if the lines stay as they are. */
    double lastTick(Exit exit) {
        TickWindow timer = exit.timer();
        return Math.max(
                history.since(exit.due()) + reactionTicks,
                timer == null ? readyTick + reactionTicks : latestEntryTick + timer.maxTicks());
    }

    /** The compulsory exit that falls due first. */
    Optional<Exit> firstDue() {
        return exits.stream().filter(Exit::compulsory).min(Comparator.comparingDouble(this::lastTick));
    }

    double exitDueTick() {
        double first = Double.POSITIVE_INFINITY;
        for (Exit exit : exits) first = exit.compulsory() ? Math.min(first, lastTick(exit)) : first;
        return first;
    }

    /** The last tick at which the pins may still be as they are. */
    double dueTick() {
        return lagging == 0 ? exitDueTick() : Math.min(lagEndTick, exitDueTick());
    }

    /** What the PHY may be answering if it takes an exit at a tick or later. */
    List<Stretch> causes(Exit exit, double tick) {
        return history.from(Math.max(tick - reactionTicks, seenTick + exit.minTicks()), exit.allowed());
    }

    boolean onTime(Exit exit, double tick) {
        return tick - earliestEntryTick >= exit.minTicks() && tick <= lastTick(exit);
    }

    void markChildren(int connected, double tick) {
        for (Stretch stretch : history.from(seenTick, Exit.ALWAYS))
            marks.mayMark(connected & ChildMarks.asking(stretch), stretch.startTick);
        PortSets.each(connected).forEach(port -> {
            double since = history.since(stretch -> (ChildMarks.asking(stretch) & (1 << port)) != 0);
            if (Math.max(since, readyTick) + reactionTicks < tick) marks.mustMark(port, since);
        });
    }

    /** Takes in another way to the same position, and says whether that left more room. */
    boolean absorb(Hypothesis other) {
        boolean later = other.latestEntryTick > latestEntryTick || other.readyTick > readyTick;
        if (other.readyTick > readyTick) marks.doubtAll();
        earliestEntryTick = Math.min(earliestEntryTick, other.earliestEntryTick);
        latestEntryTick = Math.max(latestEntryTick, other.latestEntryTick);
        readyTick = Math.max(readyTick, other.readyTick);
        seenTick = Math.min(seenTick, other.seenTick);
        return later;
    }
}
