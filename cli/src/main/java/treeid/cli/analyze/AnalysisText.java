package treeid.cli.analyze;

import java.util.Optional;
import java.util.OptionalInt;
import treeid.cli.shell.Style;
import treeid.cli.shell.Table;
import treeid.cli.shell.Terminal;
import treeid.cli.shell.Text;
import treeid.contention.analysis.Bounds;
import treeid.contention.analysis.Detail;
import treeid.contention.analysis.Event;
import treeid.contention.analysis.Timing;
import treeid.phy.Time;
import treeid.phy.internal.Numbers;
import treeid.phy.internal.Words;

/** An answer for people. */
final class AnalysisText {
    private final AnalysisResult result;
    private final AnalysisRequest request;
    private final Terminal terminal;

    AnalysisText(AnalysisResult result, Terminal terminal) {
        this.result = result;
        this.request = result.request();
        this.terminal = terminal;
    }

    void print() {
        Timing timing = request.timing();
        OptionalInt states = result.model().states();
        terminal.line("The " + Words.word(request.detail()) + " model: fast wait " + timing.fast() + ", slow wait "
                + timing.slow() + ", delay up to " + timing.delay().exact()
                + (states.isPresent() ? "; " + Words.count(states.getAsInt(), "state") : "") + ".");
        request.notes().forEach(note -> terminal.line(Text.sentence(note)));
        if (result.model().counterexample().isEmpty()) figures();
        else story();
        if (request.maxDelay()) {
            terminal.line("");
            terminal.line(
                    Style.STRONG,
                    result.longestSafe().map(AnalysisText::longest).orElse("No delay is safe with these windows."));
        }
    }

    private void story() {
        terminal.line(Style.BAD, "Unsafe: a legal timing breaks the handshake. The shortest such run:");
        terminal.line("");
        new Table<Event>()
                .number("time", event -> event.time().exact())
                .text("event", Event::text)
                .print(result.model().counterexample(), terminal);
    }

    private void figures() {
        if (request.detail() == Detail.FULL) terminal.line(Style.GOOD, "Safe: no run ends stuck or with two roots.");
        terminal.line("");
        Table<Row> table = new Table<Row>()
                .number("p_fast", row -> Numbers.number(row.pFast()))
                .number("worst mean ns", row -> figure(row.maxTimeNs(), 2))
                .number("best mean ns", row -> figure(row.minTimeNs(), 2))
                .number("worst mean rounds", row -> figure(row.maxRounds(), 4));
        request.deadline()
                .ifPresent(
                        time -> table.number("worst chance of missing " + time.exact(), row -> late(row.chanceLate())));
        table.print(result.rows(), terminal);
        if (result.rows().stream().anyMatch(row -> Double.isInfinite(row.maxTimeNs()))) {
            terminal.line("");
            terminal.line("Where the mean is infinite, a legal timing can put the election off for ever.");
        }
        if (request.optimize()) {
            terminal.line("");
            terminal.line(
                    Style.STRONG,
                    result.optimum().map(this::best).orElse("No p is best: the worst case is the same for all."));
        }
    }

    private String best(AnalysisResult.Optimum optimum) {
        Row best = optimum.best();
        Row fair = optimum.fair();
        return best(
                request.deadline(),
                best.pFast(),
                best.maxTimeNs(),
                best.chanceLate(),
                fair.maxTimeNs(),
                fair.chanceLate());
    }

    static String best(
            Optional<Time> deadline,
            double pFast,
            double timeNs,
            double chanceLate,
            double fairTimeNs,
            double fairChanceLate) {
        String comparison = deadline.map(time -> "the worst chance of missing " + time.exact() + " is "
                        + late(chanceLate) + ", against " + late(fairChanceLate))
                .orElseGet(() ->
                        "the worst mean is " + figure(timeNs, 2) + " ns, against " + figure(fairTimeNs, 2) + " ns");
        return "The best p is " + Numbers.fixed(pFast, 3) + ": " + comparison + " for a fair coin.";
    }

    private static String longest(Timing timing) {
        return "The longest safe delay is " + timing.delay().exact() + ". With up to " + Timing.SAMPLING_LATENCY
                + " for sampling, that allows "
                + timing.cable().map(length -> length + " of cable.").orElse("no cable at all.");
    }

    static String figure(double value, int decimals) {
        return Double.isInfinite(value) ? "infinite" : Numbers.fixed(value, decimals);
    }

    static String late(double chance) {
        return chance < Bounds.LEAST_CHANCE_LATE
                ? "below " + Numbers.number(Bounds.LEAST_CHANCE_LATE)
                : Numbers.digits(chance, 4);
    }
}
