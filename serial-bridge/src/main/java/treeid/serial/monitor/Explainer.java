package treeid.serial.monitor;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;
import treeid.phy.Coin;
import treeid.phy.Lines;
import treeid.phy.PhyState;
import treeid.phy.PortSets;
import treeid.phy.Time;
import treeid.phy.Tx;
import treeid.serial.monitor.LineHistory.Stretch;

/** Names the rule that was broken when the monitor has no hypothesis left, and words what was expected and seen. */
final class Explainer {
    private final Exits rules;
    private final Limits limits;
    private final LineHistory history;

    @Nullable
    Coin reportedCoin;

    Explainer(Exits rules, LineHistory history) {
        this.rules = rules;
        this.history = history;
        limits = rules.limits();
    }

    /** The one entered last. Self-ID counts only if nothing else is left, since a PHY need not go on into it. */
    static Hypothesis latest(List<Hypothesis> hypotheses) {
        Comparator<Hypothesis> order = Comparator.<Hypothesis, Boolean>comparing(
                        at -> !at.in(PhyState.S1_SELF_ID_GRANT))
                .thenComparingDouble(at -> at.earliestEntryTick);
        return hypotheses.stream()
                .reduce((best, at) -> order.compare(at, best) >= 0 ? at : best)
                .orElseThrow();
    }

    Violation strayDrive(double tick, Lines drives) {
        int port = Integer.numberOfTrailingZeros(drives.differing(Lines.IDLE) & ~rules.connected());
        String why = ", since the port has no cable";
        return violation(Rule.UNCONNECTED_PORTS, tick, port, Lines.IDLE, why, name(drives, port));
    }

    /** The pins stayed as they were for too long. They change to {@code coming} at {@code tick}, unless that is the same. */
    Violation overdue(List<Hypothesis> hypotheses, double tick, Lines driven, Lines coming) {
        double dueTick =
                hypotheses.stream().mapToDouble(Hypothesis::dueTick).max().orElseThrow();
        Hypothesis at = latest(
                hypotheses.stream().filter(one -> one.dueTick() == dueTick).toList());
        double wrongTick = Math.min(tick, dueTick + 1);
        if (at.lagging != 0 && at.lagEndTick == dueTick) {
            Exit entry = Objects.requireNonNull(at.enteredBy);
            int port = Integer.numberOfTrailingZeros(at.lagging);
            // The standard may mean T2 to send the first parent notify.
            boolean notifyInT1 =
                    at.position.parent() == at.lagging && entry.to().state() == PhyState.T1_CHILD_HANDSHAKE;
            String when = " " + entry.cause() + ", with the other ports' change";
            Violation lag =
                    violation(entry.rule(), wrongTick, port, at.drives, when, "it still drive " + name(driven, port));
            return notifyInT1 ? marked(lag, Certainty.RECALLED) : lag;
        }
        Exit due = at.firstDue().orElseThrow();
        Predicate<Exit> endsWait = one -> one.coin() != null && one.allowed().test(history.latest());
        Exit exit = due.coin() == null ? due : nearest(at, tick, endsWait).orElse(due);
        Lines wanted = exit.to().drives(rules.connected());
        int changed = coming.differing(driven);
        boolean came = changed != 0 && (coming.differing(wanted) & changed) == 0;
        TickWindow dueTimer = due.timer();
        boolean timed = dueTimer != null && at.latestEntryTick + dueTimer.maxTicks() >= dueTick;
        if (timed && came) return mistimed(at, exit, wrongTick, tick);

        int port = Integer.numberOfTrailingZeros(subject(at, exit, wanted.differing(driven)));
        String when =
                timed ? " after " + exit.timer() : " within " + TickWindow.number(limits.reactionTicks()) + " ticks";
        String seen = came ? "it only at tick " + TickWindow.number(tick) : "it still drive " + name(driven, port);
        Rule rule = timed && exit.coin() == null ? timerRule(at, exit) : exit.rule();
        return violation(rule, wrongTick, port, wanted, " " + exit.cause() + "," + when, seen);
    }

    /** The port whose line called for an exit, or else those that it changes. */
    private int subject(Hypothesis at, Exit exit, int changing) {
        if (exit.rule() == Rule.RESET_SPREAD) return rules.resetting(at.position, history.latest());
        int called = changing & (at.position.parent() | exit.to().parent());
        if (called == 0 && exit.timer() == null) called = changing & history.latest().changedPorts;
        return called != 0 ? called : changing;
    }

    /** The pins changed in a way that no exit allows now. */
    Violation unexpected(List<Hypothesis> hypotheses, double tick, int changed, Lines drives) {
        Hypothesis at = latest(hypotheses);
        Stretch lines = history.latest();
        Optional<Exit> wrongTime = nearest(at, tick, exit -> wrongOnlyInTime(at, exit, tick, changed, drives));
        if (wrongTime.isPresent()) return mistimed(at, wrongTime.get(), tick, tick);

        for (Exit exit : at.exits) {
            Lines wanted = exit.to().drives(rules.connected());
            int wrong = wanted.differing(drives) & changed;
            if (wrong == 0 || !exit.allowed().test(lines) || !exit.due().test(lines) || !at.onTime(exit, tick))
                continue;
            int port = Integer.numberOfTrailingZeros(wrong);
            String when = (wanted.at(port) == at.drives.at(port) ? " to stay " : " ") + exit.cause();
            Violation other = violation(exit.rule(), tick, port, wanted, when, name(drives, port));
            return exit.to().state() == PhyState.T3_ROOT_CONTENTION && (wrong & at.position.parent()) == 0
                    ? marked(other, Certainty.RECALLED)
                    : other;
        }
        int wrong = changed & at.drives.differing(drives);
        return notHeld(at, tick, wrong == 0 ? changed : wrong, drives);
    }

    private boolean wrongOnlyInTime(Hypothesis at, Exit exit, double tick, int changed, Lines drives) {
        if (exit.timer() == null || at.onTime(exit, tick)) return false;
        if ((exit.to().drives(rules.connected()).differing(drives) & changed) != 0) return false;
        if (!at.in(PhyState.T0_TREE_ID_START)) return exit.allowed().test(history.latest());
        return !history.from(tick - limits.reactionTicks(), exit.allowed()).isEmpty();
    }

    private Optional<Exit> nearest(Hypothesis at, double tick, Predicate<Exit> test) {
        ToDoubleFunction<Exit> distance =
                exit -> Objects.requireNonNull(exit.timer()).distance(tick - at.earliestEntryTick);
        Comparator<Exit> reportedFirst = Comparator.comparing(exit -> exit.coin() != reportedCoin);
        return at.exits.stream().filter(test).min(reportedFirst.thenComparingDouble(distance));
    }

    private Violation mistimed(Hypothesis at, Exit exit, double wrongTick, double tick) {
        Lines wanted = exit.to().drives(rules.connected());
        int port = Integer.numberOfTrailingZeros(subject(at, exit, wanted.differing(at.drives)));
        double ticks = tick - at.earliestEntryTick;
        Coin coin = exit.coin();
        TickWindow window = coin == null ? Objects.requireNonNull(exit.timer()) : limits.contentionWait(coin);
        boolean justAsked = history.latest().startTick >= tick - limits.reactionTicks();
        boolean cutShort =
                exit.rule() == Rule.CONTENTION_ROOT && ticks < (justAsked ? limits.slow() : window).minTicks();
        String when = " " + exit.cause() + ", after " + (coin == null ? "" : "a " + coin.word() + " wait of ") + window;
        String seen = Double.isFinite(ticks)
                ? "it after " + TickWindow.number(ticks) + " (" + new Time(Math.round(ticks * Time.TICK_FS)) + ")"
                : "it later";
        return violation(cutShort ? Rule.END_OF_WAIT : timerRule(at, exit), wrongTick, port, wanted, when, seen);
    }

    private static Rule timerRule(Hypothesis at, Exit exit) {
        if (exit.coin() != null) return Rule.ofWait(exit.coin());
        return at.in(PhyState.T0_TREE_ID_START) ? Rule.FORCE_ROOT : exit.rule();
    }

    /** A drive was given up, or a new one begun, while the state should have gone on. */
    private Violation notHeld(Hypothesis at, double tick, int wrong, Lines drives) {
        Stretch lines = history.latest();
        Position position = at.position;
        int holding = rules.holding(position, lines);
        int first = Integer.numberOfTrailingZeros(
                at.in(PhyState.T1_CHILD_HANDSHAKE) && (wrong & holding) != 0 ? wrong & holding : wrong);
        boolean reset = drives.at(first) == Tx.BUS_RESET;
        BiFunction<Rule, String, Violation> held =
                (rule, until) -> violation(rule, tick, first, at.drives, " " + until, name(drives, first));
        return switch (position.state()) {
            case A0_IDLE -> held.apply(Rule.POWER_UP, "until the first reset");
            case R0_RESET_START -> held.apply(Rule.RESET_LENGTH, "for " + limits.resetTime());
            case R1_RESET_WAIT ->
                held.apply(Rule.RESET_WAIT, "in R1, while a peer is not idle on " + PortSets.words(rules.busy(lines)));
            case T0_TREE_ID_START -> {
                boolean timedOut =
                        tick - at.earliestEntryTick >= limits.configTimeout().minTicks();
                Rule resetRule = timedOut ? Rule.LOOP_TIMEOUT : Rule.RESET_SPREAD;
                if (reset) yield held.apply(resetRule, "in T0, which has no time-out, while no peer resets");
                int undecided = rules.connected() & ~at.marks.possible(lines);
                yield held.apply(
                        Integer.bitCount(rules.connected()) == 1 ? Rule.LEAF : Rule.BRANCH,
                        "in T0, while no peer has asked on " + PortSets.words(undecided));
            }
            case T1_CHILD_HANDSHAKE ->
                held.apply(Rule.CHILD_HANDSHAKE, "in T1, while a child still asks on " + PortSets.words(holding));
            case T2_PARENT_HANDSHAKE ->
                held.apply(Rule.PARENT_HANDSHAKE, "in T2, until the parent answers or contends");
            case T3_ROOT_CONTENTION -> {
                if (reset)
                    yield marked(held.apply(Rule.STATE_TIMEOUT, "in T3, which has no time-out"), Certainty.DERIVED);
                if ((position.parent() & (1 << first)) == 0)
                    yield marked(
                            held.apply(Rule.CONTENTION_START, "to stay on a child port in T3"), Certainty.RECALLED);
                yield held.apply(Rule.END_OF_WAIT, "until the wait is over and the line is idle or asks");
            }
            default ->
                held.apply(
                        position.parent() == 0 ? Rule.CHILD_HANDSHAKE : Rule.PARENT_HANDSHAKE,
                        "in S0, until self-ID begins");
        };
    }

    /** What is expected is a drive on the port, and then a phrase. */
    private Violation violation(Rule rule, double tick, int port, Lines wanted, String when, String seen) {
        String expected = name(wanted, port) + when;
        return new Violation(rule, rule.certainty(limits.edition()), tick, OptionalInt.of(port), expected, seen);
    }

    private static String name(Lines drives, int port) {
        return drives.at(port).standardName();
    }

    private static Violation marked(Violation found, Certainty certainty) {
        return new Violation(found.rule(), certainty, found.tick(), found.port(), found.expected(), found.seen());
    }
}
