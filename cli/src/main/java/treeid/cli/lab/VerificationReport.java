package treeid.cli.lab;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import treeid.cli.shell.Fields;
import treeid.cli.shell.Style;
import treeid.cli.shell.Table;
import treeid.cli.shell.Terminal;
import treeid.lab.Event;
import treeid.lab.Profile;
import treeid.lab.Setup;
import treeid.lab.Verification;
import treeid.lab.Verification.Finding;
import treeid.lab.Verification.Truth;
import treeid.lab.Verification.WorstCase;
import treeid.lab.experiment.LabCase;
import treeid.lab.experiment.LabValues;
import treeid.lab.experiment.VerifiedSizes;
import treeid.lab.experiment.VerifiedSizes.Failure;
import treeid.support.Numbers;
import treeid.support.Words;

/** What verify reports. */
record VerificationReport(VerifiedSizes verified, Optional<Failure> failure, OptionalLong seed) {
    private static final String MORE_MEMORY = "give Java more, as in TREEID_JAVA_OPTS=-Xmx8g";

    Fields fields() {
        LabCase labCase = verified.last();
        Verification result = verified.result();
        Optional<WorstCase> worst = result.worstCase();
        Fields fields = Fields.document()
                .putAll(LabFields.describe(labCase, labCase.network().graph().diameter()))
                .put("seed", seed)
                .put("holds", holds(result.verdict()))
                .put("sizes", verified.sizes())
                .put("complete", result.complete())
                .put("limit", result.limit().map(Words::word))
                .put("states", result.states())
                .putEach("properties", result.findings(), VerificationReport::fields)
                .put("min_expected_messages", result.minExpectedMessages())
                .put("max_expected_messages", result.maxExpectedMessages())
                .put("p_wrong", result.chanceOfWrongAnswer())
                .put("counterexample", failure.map(VerificationReport::fields))
                .put("worst_messages", worst.map(WorstCase::messages))
                .put("worst_identities", worst.map(WorstCase::identities).filter(ids -> !ids.isEmpty()));
        if (worst.isEmpty()) return fields.put("worst_schedule", null);
        List<Event> schedule = verified.worstTrace().orElseThrow().replay().events();
        return fields.putEach("worst_schedule", schedule, StepNarrator::fields);
    }

    private static Fields fields(Finding finding) {
        return new Fields()
                .put("name", finding.name())
                .put("holds", holds(finding.truth()))
                .put("claimed", finding.claimed());
    }

    private static Fields fields(Failure failure) {
        return new Fields()
                .put("property", failure.property())
                .put("detail", failure.words())
                .put("loops_from", failure.told().loopsFrom())
                .putEach("steps", failure.told().events(), StepNarrator::fields);
    }

    private static void printWorstCase(Verification result, Terminal terminal) {
        if (result.worstCase().isPresent()) {
            WorstCase worst = result.worstCase().get();
            String ids =
                    worst.identities().isEmpty() ? "" : ", with the identities " + LabValues.text(worst.identities());
            terminal.line(
                    "Most messages in a run: " + worst.messages() + ids + ". --save-worst F writes its schedule.");
        } else if (result.findings().stream().anyMatch(finding -> finding.name().equals("always-terminates")))
            terminal.line("Most messages in a run: there is no bound.");
    }

    private static @Nullable Boolean holds(Truth truth) {
        return truth == Truth.UNDECIDED ? null : Boolean.valueOf(truth == Truth.HOLDS);
    }

    void print(Terminal terminal) {
        LabCase labCase = verified.last();
        Verification result = verified.result();
        List<Integer> sizes = verified.sizes();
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
            printWorstCase(result, terminal);
            result.chanceOfWrongAnswer()
                    .ifPresent(chance -> terminal.line("Greatest chance of a wrong answer: " + amount(chance) + "."));
            if (Double.isNaN(result.minExpectedMessages()) || Double.isNaN(result.maxExpectedMessages()))
                terminal.line("Memory ran out while solving; " + MORE_MEMORY + ".");
        }
        if (result.verdict() == Truth.HOLDS)
            terminal.line(Style.GOOD, "Every property that the algorithm claims holds.");
        if (result.verdict() == Truth.UNDECIDED)
            ("Undecided: " + limit(labCase, result)).lines().forEach(line -> terminal.line(Style.CAUTION, line));
        failure.ifPresent(run -> {
            terminal.line("A run that breaks " + run.property() + ":");
            StepNarrator.tell(run.told(), terminal);
            terminal.line(Style.BAD, "Failed: " + run.words() + ".");
        });
    }

    /** What stopped the search, and on a second line what to do about it. */
    private static String limit(LabCase labCase, Verification result) {
        Setup setup = labCase.setup();
        String less = setup.size() > 2 || result.states() < VerifiedSizes.QUICK_STATES
                ? "Take a smaller network" + fewerIdentities(labCase.profile(), setup)
                : "On so few nodes, its states or its messages may grow without bound. Look at elect --trace";
        String soFar = ", with no failure so far.\n" + less + ", or ";
        String fixed = ", which is a fixed limit.\n" + less + ".";
        return switch (result.limit().orElseThrow()) {
            case STATES ->
                "the search met the limit of " + Words.count(setup.maxStates(), "state") + soFar
                        + "raise --max-states.";
            case MEMORY -> "memory ran out" + soFar + MORE_MEMORY + ".";
            case STARTS -> "identities and first draws can fall in over a million ways" + fixed;
            case ENCODING -> "there are more states or messages than the search can number" + fixed;
        };
    }

    /** Names only an option that this algorithm reads, and that has room to shrink the search. */
    private static String fewerIdentities(Profile profile, Setup setup) {
        return switch (profile.identities()) {
            case GIVEN, COMPARED -> setup.identities().isEmpty() ? " or fixed --ids" : "";
            case DRAWN -> setup.idRange() > 2 ? " or --id-range" : "";
            case NONE -> "";
        };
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
