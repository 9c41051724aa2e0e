package treeid.cli.lab;

import java.util.List;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import treeid.cli.shell.Fields;
import treeid.cli.shell.Style;
import treeid.cli.shell.Table;
import treeid.cli.shell.Terminal;
import treeid.lab.Event;
import treeid.lab.Verification;
import treeid.lab.Verification.Finding;
import treeid.lab.Verification.Truth;
import treeid.lab.internal.experiment.LabCase;
import treeid.phy.internal.Numbers;
import treeid.phy.internal.Words;

/** What verify reports. The events, and where they loop, are those of the counterexample, if there is one. */
record VerificationReport(
        LabCase labCase, OptionalLong seed, Verification result, List<Event> events, OptionalInt loopsFrom) {
    Fields fields() {
        return LabFields.describe(
                        labCase, Fields.document(), labCase.network().graph().diameter())
                .put("seed", seed)
                .put("holds", holds(result.verdict()))
                .put("complete", result.complete())
                .put("states", result.states())
                .putEach(
                        "properties",
                        result.findings(),
                        finding -> new Fields()
                                .put("name", finding.name())
                                .put("holds", holds(finding.truth()))
                                .put("claimed", finding.claimed()))
                .put("min_expected_messages", result.minExpectedMessages())
                .put("max_expected_messages", result.maxExpectedMessages())
                .put("p_wrong", result.chanceOfWrongAnswer())
                .put(
                        "counterexample",
                        result.failure()
                                .flatMap(failure -> failure.counterexample()
                                        .map(run -> new Fields()
                                                .put("property", failure.name())
                                                .put("detail", run.words())
                                                .put("loops_from", loopsFrom)
                                                .putEach("steps", events, StepNarrator::fields))));
    }

    private static @Nullable Boolean holds(Truth truth) {
        return truth == Truth.UNDECIDED ? null : Boolean.valueOf(truth == Truth.HOLDS);
    }

    void print(Terminal terminal) {
        terminal.line(labCase.title() + (seed.isPresent() ? ", seed " + seed.getAsLong() : "") + ": "
                + Words.count(result.states(), "state") + (result.complete() ? "" : ", and there are more"));
        labCase.network().legend().ifPresent(terminal::line);
        terminal.line("");
        new Table<Finding>()
                .text("property", Finding::name)
                .text("verdict", VerificationReport::word)
                .print(result.findings(), terminal);
        terminal.line("");
        if (result.complete()) {
            terminal.line("Expected messages over all schedulers: least " + amount(result.minExpectedMessages())
                    + ", greatest " + amount(result.maxExpectedMessages()) + ".");
            result.chanceOfWrongAnswer()
                    .ifPresent(chance -> terminal.line("Greatest chance of a wrong answer: " + amount(chance) + "."));
        }
        if (result.verdict() == Truth.HOLDS)
            terminal.line(Style.GOOD, "Every property that the algorithm claims holds.");
        if (result.verdict() == Truth.UNDECIDED) {
            terminal.line(
                    Style.CAUTION,
                    "Undecided: the search met the limit on states or memory, with no failure so far. A smaller network or --id-range, or fixed --ids, has fewer.");
            terminal.line(
                    "Take a smaller network, raise --max-states, or give Java more, as in TREEID_JAVA_OPTS=-Xmx8g.");
        }
        result.failure().ifPresent(failure -> {
            failure.counterexample().ifPresent(run -> {
                terminal.line("A run that breaks " + failure.name() + ":");
                events.forEach(new StepNarrator(terminal, loopsFrom)::tell);
            });
            terminal.line(
                    Style.BAD,
                    "Failed: "
                            + failure.counterexample()
                                    .map(Verification.Counterexample::words)
                                    .orElse(failure.name()) + ".");
        });
    }

    private static String word(Finding finding) {
        return switch (finding.truth()) {
            case HOLDS -> "holds";
            case FAILS -> finding.claimed() ? "FAILS" : "no, and it is not claimed";
            case UNDECIDED -> "undecided";
        };
    }

    private static String amount(double value) {
        return Double.isNaN(value) ? "unknown" : Double.isInfinite(value) ? "infinite" : Numbers.digits(value, 7);
    }
}
