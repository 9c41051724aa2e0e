package treeid.cli.analyze;

import java.util.List;
import java.util.Objects;
import treeid.cli.shell.Style;
import treeid.cli.shell.Table;
import treeid.cli.shell.Terminal;
import treeid.cli.shell.Text;
import treeid.contention.analysis.Event;
import treeid.contention.proof.BusAnalysis;
import treeid.contention.proof.Counterexample;
import treeid.contention.proof.ElectionBounds;
import treeid.contention.proof.Property;
import treeid.contention.proof.Start;
import treeid.phy.bus.Bus;
import treeid.phy.bus.NodeSettings;
import treeid.phy.internal.Numbers;
import treeid.phy.internal.Words;

/** The analysis of a bus, for people. */
record BusText(BusResult result, Terminal terminal) {
    /** With more values of p, the roots are told for the first alone. */
    private static final int MOST_ROOT_COLUMNS = 4;

    void print() {
        terminal.line(title()
                + result.proof()
                        .map(proof -> "; " + (proof.complete() ? "" : "over ")
                                + Words.count(
                                        proof.complete()
                                                ? proof.states()
                                                : result.request().maxStates(),
                                        "state"))
                        .orElse(""));
        terminal.line("");
        result.verdicts().forEach((property, holds) -> {
            String line = Text.padded(holds.map(yes -> yes ? "holds" : "FAILS").orElse("undecided"), 11)
                    + Text.padded(property.label(), 27)
                    + property.meaning();
            if (holds.orElse(true)) terminal.line(line);
            else terminal.line(Style.BAD, line);
        });
        terminal.line("");
        result.counterexample().ifPresentOrElse(this::story, this::verdict);
        if (!result.points().isEmpty()) figures();
        result.cableLimit().ifPresent(limit -> {
            terminal.line("");
            terminal.line(Style.STRONG, cables(limit));
        });
    }

    String title() {
        Bus bus = result.request().bus();
        List<String> initiators = bus.nodes().stream()
                .filter(NodeSettings::initiator)
                .map(NodeSettings::name)
                .toList();
        String start = result.start() == Start.ANY
                ? "any start"
                : initiators.size() == bus.size() ? "a common start" : "started by " + Words.list(initiators);
        return result.request().source().label() + ": " + Words.count(bus.size(), "node") + ", " + start + ", "
                + Words.word(bus.settings().clocks()) + " clocks, "
                + Words.word(bus.settings().waits()) + " waits";
    }

    private void verdict() {
        if (result.safe().isEmpty()) terminal.line(Style.CAUTION, "Undecided: nothing is proved.");
        else if (result.verdicts().containsKey(Property.LOOP_FOUND))
            terminal.line(Style.GOOD, "The bus has a loop, so it elects no root, and every run finds the loop.");
        else terminal.line(Style.GOOD, "Safe in every run that these settings allow.");
    }

    private void story(Counterexample found) {
        terminal.line(Style.BAD, "Unsafe. A run that breaks " + found.property().label() + ":");
        terminal.line("");
        new Table<Event>()
                .number("ns", event -> Numbers.fixed(event.time().nanos(), 0))
                .text("event", Event::text)
                .print(found.story(), terminal);
        terminal.line("");
        result.runCommand()
                .ifPresentOrElse(
                        command -> {
                            terminal.line("The emulator shows it:");
                            terminal.line("  " + command);
                        },
                        () -> terminal.line(
                                Style.CAUTION,
                                "No run of the emulator was found that shows it. The model allows a little more than real clocks do, so it may not be real."));
    }

    private void figures() {
        terminal.line("");
        List<BusPoint> points = result.points();
        Table<BusPoint> table = new Table<BusPoint>()
                .number("p_fast", point -> Numbers.number(point.pFast()))
                .number(
                        "best mean ns",
                        point -> AnalysisText.figure(point.timeNs().min(), 2))
                .number(
                        "worst mean ns",
                        point -> AnalysisText.figure(point.timeNs().max(), 2));
        result.request()
                .deadline()
                .ifPresent(time -> table.number("worst chance of missing " + time.exact(), BusText::late));
        List<String> candidates = points.get(0).roots().keySet().stream()
                .filter(node ->
                        points.stream().anyMatch(point -> range(point, node).max() > 0))
                .toList();
        boolean columns = points.size() > 1 && candidates.size() <= MOST_ROOT_COLUMNS;
        if (columns) candidates.forEach(node -> table.number(node + " is root", point -> share(range(point, node))));
        table.print(points, terminal);
        if (!columns) {
            terminal.line("");
            new Table<String>()
                    .text("node", node -> node)
                    .number(
                            "chance of becoming root"
                                    + (points.size() > 1
                                            ? " at p_fast "
                                                    + Numbers.number(
                                                            points.get(0).pFast())
                                            : ""),
                            node -> share(range(points.get(0), node)))
                    .print(candidates, terminal);
        }
        if (candidates.size() < result.request().bus().size()) terminal.line("No other node can become root.");
        result.fair().ifPresent(fair -> {
            terminal.line("");
            terminal.line(
                    Style.STRONG,
                    result.best()
                            .map(best -> best(best, fair))
                            .orElse("No p is best: the worst case is the same for all."));
        });
    }

    private static ElectionBounds.Range range(BusPoint point, String node) {
        return Objects.requireNonNull(point.roots().get(node));
    }

    private static String share(ElectionBounds.Range range) {
        String least = Numbers.fixed(range.min(), 4);
        String greatest = Numbers.fixed(range.max(), 4);
        return least.equals(greatest) ? least : least + " to " + greatest;
    }

    private static String late(BusPoint point) {
        return AnalysisText.late(point.chanceLate());
    }

    private String best(BusPoint best, BusPoint fair) {
        return AnalysisText.best(
                result.request().deadline(),
                best.pFast(),
                best.timeNs().max(),
                best.chanceLate(),
                fair.timeNs().max(),
                fair.chanceLate());
    }

    private static String cables(BusAnalysis.CableLimit limit) {
        if (limit.safeUpTo().isEmpty())
            return "With all cables at " + limit.from() + ", the shortest tried, the bus is "
                    + (limit.endedBy() == BusAnalysis.CableLimit.End.UNSAFE ? "unsafe." : "undecided.");
        return "With all cables of one length, the bus is safe from " + limit.from() + " to "
                + limit.safeUpTo().get()
                + switch (limit.endedBy()) {
                    case UNSAFE -> ", and unsafe at 0.1 m more.";
                    case UNDECIDED -> ". Longer cables are undecided.";
                    case LONGEST_TRIED -> ", the longest tried.";
                };
    }
}
