package treeid.serial.check;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import treeid.phy.PhyState;
import treeid.serial.monitor.Rule;
import treeid.serial.monitor.Transition;

/** The goals that fit a rig. The groups of cases add theirs here. */
final class CoverageGoals {
    /** A transition that meets a goal in any episode, if the function finds it to be about the goal's port. */
    record Shown(PhyState from, PhyState to, ToIntFunction<Transition> about) {
        Predicate<Transition> on(int port) {
            return taken ->
                    taken.from().state() == from && taken.to().state() == to && about.applyAsInt(taken) == 1 << port;
        }
    }

    private final List<CoverageGoal> all = new ArrayList<>();
    private final int portCount;

    private CoverageGoals(int portCount) {
        this.portCount = portCount;
    }

    static List<CoverageGoal> of(Tester tester, Set<Rule> rules, boolean forceRoot) {
        CoverageGoals goals = new CoverageGoals(tester.portCount());
        ResetCases.addTo(goals);
        TreeCases.addTo(goals);
        ContentionCases.addTo(goals, tester.edition());
        TimerCases.addTo(goals);
        ProtocolCases.addTo(goals, tester);
        goals.all.removeIf(goal -> {
            // What a script needs of the rig does not depend on what is drawn.
            Script trial = tester.script(new SplittableRandom(0));
            goal.script().accept(trial);
            return !rules.contains(goal.rule()) || !trial.fits() || (trial.setsForceRoot() && !forceRoot);
        });
        return List.copyOf(goals.all);
    }

    int portCount() {
        return portCount;
    }

    void add(Rule rule, String name, Consumer<Script> script) {
        all.add(new CoverageGoal(rule, name, OptionalInt.empty(), script, Optional.empty()));
    }

    void add(Rule rule, String name, Predicate<Transition> shownBy, Consumer<Script> script) {
        all.add(new CoverageGoal(rule, name, OptionalInt.empty(), script, Optional.of(shownBy)));
    }

    /** The script is given its port as a set. */
    void addForEachPort(Rule rule, String name, ObjIntConsumer<Script> script) {
        for (int port = 0; port < portCount; port++) addForPort(rule, name, port, Optional.empty(), script);
    }

    void addForEachPort(Rule rule, Shown shown, String when, ObjIntConsumer<Script> script) {
        String name = shown.from().code() + " to " + shown.to().code() + ", " + when;
        for (int port = 0; port < portCount; port++) addForPort(rule, name, port, Optional.of(shown.on(port)), script);
    }

    void addForPort(
            Rule rule, String name, int port, Optional<Predicate<Transition>> shownBy, ObjIntConsumer<Script> script) {
        all.add(new CoverageGoal(rule, name, OptionalInt.of(port), s -> script.accept(s, 1 << port), shownBy));
    }
}
