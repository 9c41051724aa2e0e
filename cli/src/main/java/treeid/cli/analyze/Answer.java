package treeid.cli.analyze;

import java.util.List;
import java.util.Optional;
import java.util.function.IntConsumer;
import treeid.cli.report.Plot;
import treeid.cli.shell.ExitStatus;
import treeid.cli.shell.Fields;
import treeid.cli.shell.Terminal;
import treeid.contention.analysis.Bounds;
import treeid.contention.analysis.StoryLine;
import treeid.support.Words;

/** What an analysis found, in the forms in which it is given out. */
sealed interface Answer permits ModelAnswer, BusAnswer {
    void print(Terminal terminal);

    Fields json();

    /** The rows of {@code --out}. */
    List<Fields> csv();

    Optional<Plot> plot();

    /** The lines under the plot's title. */
    List<String> conditions();

    /** The model, if all its states are known. */
    Optional<Bounds> exportable();

    List<String> warnings();

    /** The limits that were met, each with advice. */
    List<String> undecided();

    /** Of all points together; empty if none is unsafe, and some are undecided. */
    Optional<Boolean> safe();

    default ExitStatus exit() {
        if (!safe().orElse(true)) return ExitStatus.NO;
        return safe().isPresent() && undecided().isEmpty() ? ExitStatus.SUCCESS : ExitStatus.UNDECIDED;
    }

    static IntConsumer counter(Terminal terminal) {
        return states -> terminal.status("exploring: " + Words.count(states, "state"));
    }

    static List<Fields> json(List<StoryLine> story) {
        return story.stream()
                .map(line -> new Fields().put("time_ns", line.time()).put("event", line.text()))
                .toList();
    }
}
