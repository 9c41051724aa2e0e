package treeid.serial.check;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;
import treeid.phy.PhyState;
import treeid.serial.monitor.Rule;
import treeid.serial.monitor.Transition;

/** The goals that fit a rig. The groups of cases add theirs here. */
final class CoverageGoals {
    private final List<CoverageGoal> all = new ArrayList<>();
    private final int portCount;

    private CoverageGoals(int portCount) {
        this.portCount = portCount;
    }

    static List<CoverageGoal> of(Tester tester) {
        CoverageGoals goals = new CoverageGoals(tester.portCount());
        ResetCases.addTo(goals);
        TreeCases.addTo(goals);
        ContentionCases.addTo(goals, tester.edition());
        TimerCases.addTo(goals);
        ProtocolCases.addTo(goals, tester);
        return List.copyOf(goals.all);
    }

    int portCount() {
        return portCount;
    }

    void add(Rule rule, int leastPorts, String name, Consumer<Script> script) {
        if (portCount >= leastPorts)
            all.add(new CoverageGoal(rule, name, OptionalInt.empty(), script, Optional.empty()));
    }

    void add(Rule rule, String name, Predicate<Transition> shownBy, Consumer<Script> script) {
        all.add(new CoverageGoal(rule, name, OptionalInt.empty(), script, Optional.of(shownBy)));
    }

    /** The script is given its port as a set. */
    void addForEachPort(Rule rule, int leastPorts, String name, ObjIntConsumer<Script> script) {
        for (int port = 0; port < portCount && portCount >= leastPorts; port++) add(rule, name, port, script, null);
    }

    /** For a transition, and the port that a function finds it to be about. */
    void addForEachPort(
            Rule rule,
            int leastPorts,
            PhyState from,
            PhyState to,
            String name,
            ToIntFunction<Transition> about,
            ObjIntConsumer<Script> script) {
        for (int port = 0; port < portCount && portCount >= leastPorts; port++) {
            int set = 1 << port;
            add(
                    rule,
                    from.code() + " to " + to.code() + ", " + name,
                    port,
                    script,
                    taken ->
                            taken.from().state() == from && taken.to().state() == to && about.applyAsInt(taken) == set);
        }
    }

    void add(Rule rule, String name, int port, ObjIntConsumer<Script> script, @Nullable Predicate<Transition> shownBy) {
        all.add(new CoverageGoal(
                rule,
                name,
                OptionalInt.of(port),
                writer -> script.accept(writer, 1 << port),
                Optional.ofNullable(shownBy)));
    }
}
