package treeid.cli.lab;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import treeid.cli.shell.Fields;
import treeid.cli.shell.Style;
import treeid.cli.shell.Table;
import treeid.cli.shell.Terminal;
import treeid.lab.Event;
import treeid.lab.Profile;
import treeid.lab.Verification;
import treeid.lab.Verification.Finding;
import treeid.lab.Verification.Truth;
import treeid.lab.experiment.LabCase;
import treeid.lab.experiment.VerifiedSizes;
import treeid.support.Numbers;
import treeid.support.Words;

/** What verify reports. The events, and where they loop, are those of the counterexample, if there is one. */
record VerificationReport(
        LabCase labCase,
        OptionalLong seed,
        Verification result,
        List<Integer> sizes,
        List<Event> events,
        OptionalInt loopsFrom) {
    private static final String MORE_MEMORY = "give Java more, as in TREEID_JAVA_OPTS=-Xmx8g";

    Fields fields() {
        Optional<Verification.WorstCase> worst = result.worstCase();
        Fields fields = LabFields.describe(
                        labCase, Fields.document(), labCase.network().graph().diameter())
                .put("seed", seed)
                .put("holds", holds(result.verdict()))
                .put("sizes", sizes)
                .put("complete", result.complete())
                .put("limit", result.limit().map(Words::word).orElse(null))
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
                                                .putEach("steps", events, StepNarrator::fields))))
                .put("worst_messages", worst.map(Verification.WorstCase::messages))
                .put(
                        "worst_identities",
                        worst.map(Verification.WorstCase::identities).filter(identities -> !identities.isEmpty()));
        if (worst.isEmpty()) return fields.put("worst_schedule", null);
        List<Event> schedule = new ArrayList<>();
        labCase.algorithm().replay(labCase.setup(), worst.get().moves(), schedule::add);
        return fields.putEach("worst_schedule", schedule, StepNarrator::fields);
    }

    private void printWorstCase(Terminal terminal) {
        result.worstCase()
                .ifPresent(worst -> terminal.line("Most messages in a run: " + worst.messages()
                        + (worst.identities().isEmpty()
                                ? ""
                                : ", with the identities "
                                        + String.join(
                                                ",",
                                                worst.identities().stream()
                                                        .map(String::valueOf)
                                                        .toList()))
                        + ". --save-worst F writes its schedule."));
        if (result.worstCase().isEmpty()
                && result.findings().stream().anyMatch(finding -> finding.name().equals("always-terminates")))
            terminal.line("Most messages in a run: there is no bound.");
    }

    private static @Nullable Boolean holds(Truth truth) {
        return truth == Truth.UNDECIDED ? null : Boolean.valueOf(truth == Truth.HOLDS);
    }

    void print(Terminal terminal) {
        List<Integer> held = result.verdict() == Truth.HOLDS ? sizes : sizes.subList(0, sizes.size() - 1);
        if (sizes.size() > 1)
            terminal.line("It holds on "
                    + Words.list(held.stream().map(String::valueOf).toList()) + " nodes"
                    + switch (result.verdict()) {
                        case HOLDS -> "; for more, give --network.";
                        case FAILS -> ", and then fails.";
                        case UNDECIDED -> ".";
                    });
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
            printWorstCase(terminal);
            result.chanceOfWrongAnswer()
                    .ifPresent(chance -> terminal.line("Greatest chance of a wrong answer: " + amount(chance) + "."));
            if (Double.isNaN(result.minExpectedMessages()) || Double.isNaN(result.maxExpectedMessages()))
                terminal.line("Memory ran out while solving; " + MORE_MEMORY + ".");
        }
        if (result.verdict() == Truth.HOLDS)
            terminal.line(Style.GOOD, "Every property that the algorithm claims holds.");
        if (result.verdict() == Truth.UNDECIDED) explainLimit(terminal);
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

    private void explainLimit(Terminal terminal) {
        String less = labCase.network().size() > 2 || result.states() < VerifiedSizes.QUICK_STATES
                ? "Take a smaller network" + fewerIdentities()
                : "On so few nodes, its states or its messages may grow without bound. Look at elect --trace";
        String why = result.limit()
                .map(limit -> switch (limit) {
                    case STATES ->
                        "the search met the limit of "
                                + Words.count(labCase.setup().maxStates(), "state") + ", with no failure so far.\n"
                                + less + ", or raise --max-states.";
                    case MEMORY -> "memory ran out, with no failure so far.\n" + less + ", or " + MORE_MEMORY + ".";
                    case STARTS ->
                        "identities and first draws can fall in over a million ways, which is a fixed limit.\n" + less
                                + ".";
                    case ENCODING ->
                        "there are more states or messages than the search can number, which is a fixed limit.\n" + less
                                + ".";
                })
                .orElse("the search did not finish.");
        ("Undecided: " + why).lines().forEach(line -> terminal.line(Style.CAUTION, line));
    }

    /** Names only an option that this algorithm reads, and that has room to shrink the search. */
    private String fewerIdentities() {
        Profile profile = labCase.algorithm().profile();
        if (profile.identities() == Profile.Identities.GIVEN || profile.identities() == Profile.Identities.COMPARED)
            return labCase.setup().identities().isEmpty() ? " or fixed --ids" : "";
        return profile.identities() == Profile.Identities.DRAWN
                        && labCase.setup().idRange() > 2
                ? " or --id-range"
                : "";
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
