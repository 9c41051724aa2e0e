package treeid.cli.analyze;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import treeid.cli.grid.GridOptions;
import treeid.cli.shell.Arguments;
import treeid.cli.shell.Flag;
import treeid.contention.analysis.Bounds;
import treeid.phy.Time;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Setting;
import treeid.support.InputException;
import treeid.support.Series;
import treeid.support.Words;

/** What the user asks, with or without a bus. */
record Question(List<Double> pFasts, List<Time> deadlines, boolean optimize, boolean maxDelay, int maxStates) {
    static final Flag P_FAST =
            Flag.of("p-fast", "P...", "the chance of the short wait, as 0.1:0.9:0.05 or 0.3,0.5 (0.5)");
    static final Flag DEADLINE =
            Flag.of("deadline", "TIME...", "add the worst chance of no election by then; a row for each");
    static final Flag OPTIMIZE =
            Flag.toggle("optimize", "find the best p for the worst-case time, or for the deadline");
    static final Flag MAX_DELAY = Flag.toggle("max-delay", "find the longest safe delay, and the cable that it allows");
    static final Flag MAX_STATES =
            Flag.of("max-states", "N", "give up on a model with more states (3e6; with a bus, 3e7)");

    static final List<Flag> FLAGS = List.of(P_FAST, DEADLINE, OPTIMIZE, MAX_DELAY);

    static final int MOST_STATES = 500_000_000;
    private static final int MOST_VALUES = 10_000;

    static Question read(Arguments arguments, int usualMaxStates) {
        List<Double> pFasts = arguments
                .get(P_FAST, text -> checked(Series.probabilities(text), Bounds::checkChance))
                .orElse(List.of(BusSettings.defaults().get(Setting.P_FAST)));
        List<Time> deadlines = arguments
                .get(DEADLINE, text -> checked(GridOptions.deadlines(text), Bounds::checkDeadline))
                .orElse(List.of());
        int maxStates = (int) arguments.count(MAX_STATES, 1, MOST_STATES, usualMaxStates);
        return new Question(pFasts, deadlines, arguments.has(OPTIMIZE), arguments.has(MAX_DELAY), maxStates);
    }

    private static <T> List<T> checked(List<T> values, Consumer<T> check) {
        if (values.size() > MOST_VALUES)
            throw new InputException("give at most " + Words.count(MOST_VALUES, "value") + "; take a larger step");
        values.forEach(check);
        return values;
    }

    /** The deadline of each row that one p has. */
    List<Optional<Time>> rowDeadlines() {
        return deadlines.isEmpty()
                ? List.of(Optional.empty())
                : deadlines.stream().map(Optional::of).toList();
    }

    Optional<Time> onlyDeadline() {
        return deadlines.size() == 1 ? Optional.of(deadlines.get(0)) : Optional.empty();
    }
}
