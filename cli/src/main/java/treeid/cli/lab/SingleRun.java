package treeid.cli.lab;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.Consumer;
import treeid.cli.shell.Arguments;
import treeid.cli.shell.Fields;
import treeid.cli.shell.Flag;
import treeid.cli.shell.OutputFile;
import treeid.cli.shell.Style;
import treeid.cli.shell.Terminal;
import treeid.cli.shell.Text;
import treeid.lab.Event;
import treeid.lab.Run;
import treeid.lab.experiment.LabCase;
import treeid.lab.experiment.Trace;
import treeid.lab.experiment.TrialStatistics;
import treeid.support.Words;

/** Makes one run, seeded or replayed, and reports it. */
final class SingleRun {
    private static final int MAX_JSON_STEPS = 100_000;

    private final LabCase labCase;
    private final Terminal terminal;
    private final boolean json;
    private final boolean told;
    private final Optional<OutputFile> chart;
    private final List<Event> kept = new ArrayList<>();
    private long steps;

    SingleRun(LabCase labCase, Arguments arguments, Terminal terminal, Optional<OutputFile> chart) {
        this.labCase = labCase;
        this.terminal = terminal;
        this.chart = chart;
        json = arguments.has(Flag.JSON);
        told = arguments.has(ElectCommand.TRACE) || arguments.has(ElectCommand.REPLAY);
    }

    TrialStatistics simulate(long seed) {
        String origin = "seed " + seed;
        StepNarrator narrator = new StepNarrator(terminal, OptionalInt.empty());
        int keep = told && json ? MAX_JSON_STEPS : SequenceChart.MAX_STEPS;
        Consumer<Event> observer = event -> {
            if (kept.size() < keep) kept.add(event);
            // The heading waits for the first step, so that a refused setup prints nothing.
            if (steps++ == 0) heading(origin);
            if (told && !json) narrator.tell(event);
        };
        Run run = labCase.algorithm()
                .run(labCase.setup(), TrialStatistics.trialSeed(seed, 0), told || chart.isPresent() ? observer : null);
        if (steps == 0) heading(origin);
        return report(run, OptionalLong.of(seed), OptionalInt.empty());
    }

    TrialStatistics replay(Trace trace) {
        Run run = labCase.algorithm().replay(labCase.setup(), trace.moves(), kept::add);
        steps = kept.size();
        OptionalInt loopsFrom = trace.firstLoopEvent();
        heading("replayed");
        if (!json) kept.forEach(new StepNarrator(terminal, loopsFrom)::tell);
        if (run.ending() == Run.Ending.UNFINISHED && loopsFrom.isPresent()) {
            run = new Run(
                    Run.Ending.FAILURE,
                    run.leader(),
                    run.messages(),
                    run.rounds(),
                    "the run has not ended, and the trace marks it as endless");
        }
        return report(run, OptionalLong.empty(), loopsFrom);
    }

    private void heading(String origin) {
        if (json) return;
        terminal.line(labCase.title() + ", " + origin);
        labCase.network().legend().ifPresent(terminal::line);
    }

    private TrialStatistics report(Run run, OptionalLong seed, OptionalInt loopsFrom) {
        TrialStatistics statistics = new TrialStatistics(labCase, run);
        String ending = switch (run.ending()) {
            case SUCCESS -> run.words();
            case WRONG -> "the answer is wrong, as a Monte Carlo algorithm's may be: " + run.words();
            case FAILURE -> "failed: " + run.words();
            case UNFINISHED -> "undecided: " + run.words() + (seed.isPresent() ? "; --max-steps sets the limit" : "");
        };
        chart.ifPresent(file -> SequenceChart.write(file, labCase, kept, steps, loopsFrom, ending, terminal));
        if (json) {
            Fields fields = LabFields.of(statistics, Fields.document(), seed);
            if (told)
                fields.putEach("steps", kept, StepNarrator::fields)
                        .put("steps_omitted", steps - kept.size())
                        .put("loops_from", loopsFrom);
            terminal.json(fields);
        } else {
            terminal.line(
                    run.ending() == Run.Ending.SUCCESS
                            ? Style.GOOD
                            : run.ending() == Run.Ending.FAILURE ? Style.BAD : Style.CAUTION,
                    Text.sentence(ending));
            terminal.line(Words.count(run.messages(), "message") + " in " + Words.count(run.rounds(), "round")
                    + "; the network has " + Words.count(labCase.network().size(), "node") + ", "
                    + Words.count(labCase.network().graph().edges(), "link") + " and diameter " + statistics.diameter()
                    + ".");
        }
        return statistics;
    }
}
