package treeid.serial.monitor;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import treeid.phy.Coin;
import treeid.phy.Lines;
import treeid.phy.PhyState;
import treeid.phy.Tx;
import treeid.serial.monitor.LineHistory.Stretch;

/**
 * Judges a PHY by its pins alone. Where the standard allows several behaviours it follows all of them, each as a
 * {@link Hypothesis}, and a rule is broken when none is left. It then stops.
 *
 * <p>Ticks never go back. At one tick, what is heard is told before what is driven.
 */
public final class Monitor {
    private final Exits rules;
    private final LineHistory history;
    private final Explainer explainer;
    private final Consumer<Transition> listener;
    private List<Hypothesis> hypotheses = new ArrayList<>();
    private Lines driven;
    private double now;
    private @Nullable Violation violation;

    private Monitor(Exits rules, double tick, Lines heard, Lines driven, Consumer<Transition> listener) {
        this.rules = rules;
        this.driven = driven;
        this.listener = listener;
        history = new LineHistory(heard);
        explainer = new Explainer(rules, history);
        now = tick;
    }

    /** For all the ports of a node, from tick 0. */
    public static Monitor atPowerUp(int connected, boolean initiator, Limits limits, Consumer<Transition> listener) {
        Monitor monitor =
                new Monitor(new Exits(connected, limits, initiator, false), 0, Lines.IDLE, Lines.IDLE, listener);
        monitor.assume(Position.of(PhyState.A0_IDLE), -1);
        return monitor;
    }

    /** For one port, numbered 0, of a node whose other ports are unseen. Both ends have just let go of a reset. */
    public static Monitor afterReset(double tick, Limits limits, Consumer<Transition> listener) {
        Monitor monitor = new Monitor(new Exits(1, limits, false, true), tick, Lines.IDLE, Lines.IDLE, listener);
        monitor.assume(Position.of(PhyState.R1_RESET_WAIT), Double.NEGATIVE_INFINITY);
        return monitor;
    }

    /**
     * The same, for a port that is first seen somewhere between a reset and S0.
     *
     * @throws IllegalArgumentException if no such state has this drive
     */
    public static Monitor inMidElection(
            double tick, Tx heard, Tx driven, Limits limits, Consumer<Transition> listener) {
        Lines drives = Lines.IDLE.with(1, driven);
        Monitor monitor =
                new Monitor(new Exits(1, limits, false, true), tick, Lines.IDLE.with(1, heard), drives, listener);
        for (Position position : List.of(
                Position.of(PhyState.R1_RESET_WAIT),
                new Position(PhyState.T1_CHILD_HANDSHAKE, 1, 0, false),
                new Position(PhyState.T1_CHILD_HANDSHAKE, 0, 1, false),
                new Position(PhyState.T3_ROOT_CONTENTION, 0, 1, true)))
            if (position.drives(1).equals(drives)) monitor.assume(position, Double.NEGATIVE_INFINITY);
        if (monitor.hypotheses.isEmpty()) throw new IllegalArgumentException(driven + " is no drive of tree identify");
        return monitor;
    }

    private void assume(Position position, double earliestEntryTick) {
        Hypothesis start = new Hypothesis(position, rules, history);
        start.earliestEntryTick = start.seenTick = earliestEntryTick;
        start.latestEntryTick = start.readyTick = now;
        hypotheses.add(start);
    }

    /** The peers' drives as they reach the node from this tick on. */
    public void hear(double tick, Lines heard) {
        advance(tick);
        history.add(tick, heard.with(~rules.connected(), Tx.IDLE));
    }

    /** Says that nothing has changed before this tick. */
    public void advance(double tick) {
        advance(tick, driven);
    }

    /** The node's drives from this tick on. */
    public void drive(double tick, Lines drives) {
        advance(tick, drives);
        if (violation != null || drives.equals(driven)) return;
        int changed = drives.differing(driven);
        if ((changed & ~rules.connected()) != 0) {
            violation = explainer.strayDrive(tick, drives);
            return;
        }
        List<Hypothesis> next = new ArrayList<>();
        List<Transition> taken = new ArrayList<>();
        List<Transition> unshown = List.of();
        for (Hypothesis from : hypotheses) {
            for (Exit exit : from.exits) {
                List<Stretch> causes = shows(from, exit, changed, drives) && from.onTime(exit, tick)
                        ? from.causes(exit, tick)
                        : List.of();
                if (causes.isEmpty()) continue;
                merge(enter(from, exit, causes.get(0), tick, drives), next);
                taken.add(transition(from, exit, causes.get(0), tick));
                unshown = from.unshown;
            }
        }
        List<Hypothesis> staying =
                hypotheses.stream().filter(at -> keeps(at, changed, drives)).toList();
        if (next.isEmpty() && staying.isEmpty()) {
            violation = explainer.unexpected(hypotheses, tick, changed, drives);
            return;
        }
        staying.forEach(at -> at.lagging &= at.in(PhyState.S1_SELF_ID_GRANT) ? ~changed : at.drives.differing(drives));
        next.addAll(0, staying);
        hypotheses = next;
        driven = drives;
        if (!taken.isEmpty()) tell(unshown, taken, staying.isEmpty());
    }

    /** Whether a change of the pins is the beginning of an exit. Other ports may be catching up with the last one. */
    private boolean shows(Hypothesis from, Exit exit, int changed, Lines drives) {
        Lines wanted = exit.to().drives(rules.connected());
        if (exit.to().state() == PhyState.R0_RESET_START)
            return (changed & drives.having(Tx.BUS_RESET)) != 0 && !wanted.equals(from.drives);
        // Say port 1 still owes the child notify of T1, and now drives it. That completes the last exit, and starts no
        // new one.
        int catchingUp = from.lagging & ~from.drives.differing(drives);
        int fresh = changed & ~catchingUp;
        return fresh != 0 && (wanted.differing(drives) & fresh) == 0 && !wanted.equals(from.drives);
    }

    private static boolean keeps(Hypothesis at, int changed, Lines drives) {
        if (at.in(PhyState.S1_SELF_ID_GRANT)) return (drives.having(Tx.BUS_RESET) & changed) == 0;
        // A reset on a quick port can overtake the last transition on a slow one.
        if (at.in(PhyState.R0_RESET_START)) return (changed & ~at.lagging) == 0;
        return (changed & (~at.lagging | at.drives.differing(drives))) == 0;
    }

    private Hypothesis enter(Hypothesis from, Exit exit, Stretch cause, double tick, Lines drives) {
        Hypothesis to = new Hypothesis(exit.to(), rules, history);
        to.earliestEntryTick = to.latestEntryTick = tick;
        // The PHY may have to sense its own new drive before it can go on.
        to.readyTick = to.lagEndTick = tick + Limits.STEP_TICKS;
        to.seenTick = Math.max(
                Math.max(cause.startTick, tick - rules.limits().reactionTicks()), from.seenTick + exit.minTicks());
        to.lagging = to.drives.differing(drives);
        to.enteredBy = exit;
        return to;
    }

    private Transition transition(Hypothesis from, Exit exit, Stretch cause, double tick) {
        int ports = exit.rule() == Rule.RESET_SPREAD ? rules.resetting(from.position, cause) : cause.changedPorts;
        double ticks = tick - from.earliestEntryTick;
        TickWindow timer = exit.timer();
        Optional<Coin> coin = Optional.ofNullable(timer != null && timer.contains(ticks) ? exit.coin() : null);
        return new Transition(from.position, exit.to(), timer == null ? ports : 0, tick, ticks, coin, true);
    }

    /** Of several transitions that look alike, the listener is told the one from the latest state. */
    private void tell(List<Transition> unshown, List<Transition> taken, boolean left) {
        Transition last = taken.get(taken.size() - 1);
        Predicate<Transition> sameStart = one -> one.from().equals(last.from());
        Transition told = taken.stream().filter(sameStart).findFirst().orElseThrow();
        boolean certain =
                left && taken.stream().allMatch(sameStart.and(one -> one.to().equals(told.to())));
        boolean oneCoin = taken.stream().allMatch(one -> one.coin().equals(told.coin()));
        if (certain) unshown.forEach(listener);
        Optional<Coin> coin = told.coin().filter(shown -> oneCoin);
        listener.accept(
                new Transition(told.from(), told.to(), told.ports(), told.tick(), told.ticksInState(), coin, certain));
    }

    private void advance(double tick, Lines coming) {
        if (violation != null) return;
        for (Deque<Hypothesis> open = new ArrayDeque<>(hypotheses); !open.isEmpty(); ) {
            Hypothesis from = open.remove();
            if (from.in(PhyState.T0_TREE_ID_START)) from.markChildren(rules.connected(), tick);
            for (Exit exit : from.exits) {
                if (!exit.to().drives(rules.connected()).equals(from.drives)) continue;
                Optional<Hypothesis> entered = enterUnseen(from, exit, tick);
                entered.flatMap(to -> merge(to, hypotheses)).ifPresent(open::add);
            }
        }
        if (hypotheses.stream().allMatch(at -> at.dueTick() < tick))
            violation = explainer.overdue(hypotheses, tick, driven, coming);
        else hypotheses.removeIf(at -> at.dueTick() < tick);
        now = tick;
        history.forgetBefore(tick - rules.limits().reactionTicks());
    }

    /** Where an exit that leaves the pins as they are may have led by now. */
    private Optional<Hypothesis> enterUnseen(Hypothesis from, Exit exit, double tick) {
        List<Stretch> causes = from.causes(exit, now);
        if (causes.isEmpty()) return Optional.empty();
        double reactionTicks = rules.limits().reactionTicks();
        Stretch first = causes.get(0);
        double lastSeenTick = causes.get(causes.size() - 1).endTick;
        double earliest = Math.max(first.startTick, from.earliestEntryTick + Math.max(1, exit.minTicks()));
        double latest = Math.min(Math.min(tick, from.exitDueTick()), lastSeenTick + reactionTicks);
        if (earliest > latest) return Optional.empty();

        Hypothesis to = new Hypothesis(exit.to(), rules, history);
        to.earliestEntryTick = earliest;
        to.latestEntryTick = latest;
        double causedTick = Math.max(from.readyTick, Math.min(lastSeenTick, from.lastTick(exit) - reactionTicks));
        to.readyTick = exit.timer() != null ? latest : Math.min(latest, causedTick);
        to.seenTick = Math.max(first.startTick, from.seenTick + exit.minTicks());
        to.lagging = from.lagging;
        to.lagEndTick = from.lagEndTick;
        to.enteredBy = from.enteredBy;
        // Only a node with no cable goes round without showing, and its round has no end.
        if (rules.connected() != 0) to.unshown.addAll(from.unshown);
        to.unshown.add(transition(from, exit, first, earliest));
        return Optional.of(to);
    }

    /** Returns the hypothesis that is new or has more room, if any. */
    private static Optional<Hypothesis> merge(Hypothesis added, List<Hypothesis> into) {
        for (Hypothesis known : into) {
            if (known.position.equals(added.position)) return Optional.of(known).filter(same -> same.absorb(added));
        }
        into.add(added);
        return Optional.of(added);
    }

    public Optional<Violation> violation() {
        return Optional.ofNullable(violation);
    }

    /** All that the PHY may be in. */
    public List<Position> positions() {
        return hypotheses.stream().map(at -> at.position).toList();
    }

    /** The tick by which the pins must change, whichever position the PHY is in. MAX_ARB_STATE_TIME does not count. */
    public OptionalDouble answerDueTick() {
        Predicate<Hypothesis> due = at ->
                Double.isFinite(at.dueTick()) && at.firstDue().orElseThrow().rule() != Rule.STATE_TIMEOUT;
        boolean awaited = violation == null && hypotheses.stream().allMatch(at -> at.lagging != 0 || due.test(at));
        return awaited ? hypotheses.stream().mapToDouble(Hypothesis::dueTick).max() : OptionalDouble.empty();
    }

    /** Where a PHY is that takes each transition as soon as it can, and stays in S0. In T0 its children are those so far. */
    public Position likeliest() {
        Hypothesis at = Explainer.latest(hypotheses);
        if (at.in(PhyState.T0_TREE_ID_START))
            return new Position(at.position.state(), at.marks.possible(history.latest()), 0, false);
        return at.in(PhyState.S1_SELF_ID_GRANT) ? at.position.in(PhyState.S0_SELF_ID_START) : at.position;
    }

    /** Whether the PHY may be in a state, with these child ports. */
    public boolean mayBe(Predicate<Position> test, int children) {
        Stretch lines = history.latest();
        return hypotheses.stream()
                .filter(at -> test.test(at.position))
                .anyMatch(at -> at.in(PhyState.T0_TREE_ID_START)
                        ? (children & ~at.marks.possible(lines)) == 0 && (at.marks.certain(lines) & ~children) == 0
                        : at.in(PhyState.S1_SELF_ID_GRANT) || children == at.position.children());
    }

    /** Names the wait that a wrong one is blamed on. Without it the nearer is. */
    public void reportedCoin(@Nullable Coin coin) {
        explainer.reportedCoin = coin;
    }
}
