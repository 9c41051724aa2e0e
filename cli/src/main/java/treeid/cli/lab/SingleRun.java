package treeid.cli.lab;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.stream.Stream;
import treeid.cli.shell.Arguments;
import treeid.cli.shell.Fields;
import treeid.cli.shell.Flag;
import treeid.cli.shell.OutputFile;
import treeid.cli.shell.Style;
import treeid.cli.shell.Terminal;
import treeid.cli.shell.Text;
import treeid.lab.Event;
import treeid.lab.Network;
import treeid.lab.Run;
import treeid.lab.experiment.LabCase;
import treeid.lab.experiment.ToldRun;
import treeid.lab.experiment.Trace;
import treeid.lab.experiment.TrialStatistics;
import treeid.support.Words;

/** Makes one run, seeded or replayed, and reports it. */
final class SingleRun {
    private static final int MAX_JSON_STEPS = 100_000;

    private final LabCase labCase;
    private final Terminal terminal;
    private final boolean json;
    private final boolean traced;
    private final Optional<OutputFile> chart;
    private long steps;

    SingleRun(LabCase labCase, Arguments arguments, Terminal terminal, Optional<OutputFile> chart) {
        this.labCase = labCase;
        this.terminal = terminal;
        this.chart = chart;
        json = arguments.has(Flag.JSON);
        traced = arguments.has(ElectCommand.TRACE) || arguments.has(ElectCommand.REPLAY);
    }

    TrialStatistics simulate(long seed) {
        String origin = "seed " + seed;
        StepNarrator narrator = new StepNarrator(terminal);
        List<Event> kept = new ArrayList<>();
        int keep = traced && json ? MAX_JSON_STEPS : SequenceChart.MAX_STEPS;
        Consumer<Event> observer = event -> {
            if (kept.size() < keep) kept.add(event);
            // The heading waits for the first step, so that a refused setup prints nothing.
            if (steps++ == 0) heading(origin);
            if (traced && !json) narrator.tell(event);
        };
        Run run = labCase.trial(seed, 0, traced || chart.isPresent() ? observer : null);
        if (steps == 0) heading(origin);
        return report(new ToldRun(run, kept, steps, OptionalInt.empty()), OptionalLong.of(seed));
    }

    TrialStatistics replay(Trace trace) {
        ToldRun told = trace.replay();
        heading("replayed");
        if (!json) StepNarrator.tell(told, terminal);
        return report(told, OptionalLong.empty());
    }

    private void heading(String origin) {
        if (json) return;
        terminal.line(labCase.title() + ", " + origin);
        labCase.network().legend().ifPresent(terminal::line);
    }

    private TrialStatistics report(ToldRun told, OptionalLong seed) {
        Run run = told.run();
        TrialStatistics statistics = TrialStatistics.of(labCase, Stream.of(run));
        String ending = switch (run.ending()) {
            case SUCCESS -> run.words();
            case WRONG -> "the answer is wrong, as a Monte Carlo algorithm's may be: " + run.words();
            case FAILURE -> "failed: " + run.words();
            case UNFINISHED -> "undecided: " + run.words() + (seed.isPresent() ? "; --max-steps sets the limit" : "");
        };
        chart.ifPresent(file -> SequenceChart.write(file, labCase, told, ending, terminal));
        if (json) {
            Fields fields = Fields.document().putAll(LabFields.of(statistics, seed));
            if (traced)
                fields.putEach("steps", told.events(), StepNarrator::fields)
                        .put("steps_omitted", told.steps() - told.events().size())
                        .put("loops_from", told.loopsFrom());
            terminal.json(fields);
        } else {
            Style style = switch (run.ending()) {
                case SUCCESS -> Style.GOOD;
                case FAILURE -> Style.BAD;
                case WRONG, UNFINISHED -> Style.CAUTION;
            };
            terminal.line(style, Text.sentence(ending));
            Network graph = labCase.network().graph();
            terminal.line(Words.count(run.messages(), "message") + " in " + Words.count(run.rounds(), "round")
                    + "; the network has " + Words.count(graph.size(), "node") + ", "
                    + Words.count(graph.edges(), "link") + " and diameter " + statistics.diameter() + ".");
        }
        return statistics;
    }
}
