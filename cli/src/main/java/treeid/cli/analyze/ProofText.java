package treeid.cli.analyze;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import treeid.cli.shell.Style;
import treeid.cli.shell.Table;
import treeid.cli.shell.Terminal;
import treeid.cli.shell.Text;
import treeid.contention.analysis.Figures;
import treeid.contention.analysis.StoryLine;
import treeid.contention.grid.Axis;
import treeid.contention.grid.Grid;
import treeid.contention.grid.ProvedPoint;
import treeid.contention.grid.SafeRegion;
import treeid.contention.proof.BusAnalysis.CableLimit;
import treeid.contention.proof.Counterexample;
import treeid.contention.proof.Proof;
import treeid.contention.proof.ProofMethod;
import treeid.contention.proof.Property;
import treeid.contention.proof.Variation;
import treeid.phy.Length;
import treeid.support.Lists;
import treeid.support.Numbers;
import treeid.support.Words;

/** The analysis of some buses, for people. */
record ProofText(BusAnswer result, Terminal terminal) {
    static final String NOT_STAGED =
            "No run of the emulator was found that shows it. The model allows a little more than real clocks do, so it may not be real.";

    void print() {
        if (result.request().isRegion()) region();
        else setting(points().get(0));
    }

    private List<ProvedPoint> points() {
        return result.region().points();
    }

    private void setting(ProvedPoint first) {
        String states =
                first.states().isPresent() ? "; " + Words.count(first.states().getAsInt(), "state") : "";
        String method = first.method() == ProofMethod.WHOLE ? ", searched whole" : ", by its parts";
        heading(first.at().label() + ": " + Words.count(first.at().bus().size(), "node") + method + states);
        result.region().properties().forEach((property, holds) -> {
            String line = Text.padded(holds.map(yes -> yes ? "holds" : "FAILS").orElse("undecided"), 11)
                    + Text.padded(property.label(), 27)
                    + property.meaning();
            if (holds.orElse(true)) terminal.line(line);
            else terminal.line(Style.BAD, line);
        });
        terminal.line("");
        result.counterexample().ifPresentOrElse(this::story, this::verdict);
        if (!result.solved().isEmpty()) {
            terminal.line("");
            RootsText roots = new RootsText(result.solved());
            roots.withColumns(table(), ProvedPoint::figures).print(points(), terminal);
            outerBounds();
            roots.print(terminal);
            BoundsText.remarks(result.figures(), result.bestCoins(), terminal);
        }
        if (first.cableLimit().isEmpty()) return;
        terminal.line("");
        Map<CableLimit, List<ProvedPoint>> limits =
                Lists.grouped(points(), point -> point.cableLimit().orElseThrow());
        limits.forEach((limit, alike) -> {
            List<String> coins = alike.stream()
                    .map(point -> Axis.P_FAST.text(point.at()))
                    .distinct()
                    .toList();
            String where = limits.size() > 1 ? "At p_fast " + Words.list(coins) + ". " : "";
            terminal.line(Style.STRONG, where + cables(limit, first.findsItsLoop()));
        });
    }

    private void heading(String title) {
        terminal.line(title);
        result.conditions().forEach(terminal::line);
        terminal.line("");
    }

    private void region() {
        SafeRegion region = result.region();
        List<ProvedPoint> points = points();
        heading(Axis.buses(result.request().grid()) + ": " + Words.count(points.size(), "point"));
        Table<ProvedPoint> table = table();
        Question question = result.request().question();
        Function<Figures, String> coin = best -> Numbers.fixed(best.pFast(), 3);
        if (question.optimize())
            table.number("best p", point -> point.optimum().map(coin).orElse(""));
        Function<ProvedPoint, String> cable =
                point -> point.safeCable().map(Length::toString).orElse("");
        if (question.maxDelay()) table.number("safe up to", cable);
        table.print(points, terminal);
        outerBounds();
        terminal.line("");
        long loops = points.stream().filter(ProvedPoint::findsItsLoop).count();
        long safe = points.stream().filter(point -> point.safe().orElse(false)).count() - loops;
        long undecided = points.stream().filter(point -> point.safe().isEmpty()).count();
        terminal.line(
                region.safe().map(all -> all ? Style.GOOD : Style.BAD).orElse(Style.CAUTION),
                "Safe at " + safe + " of " + Words.count(points.size(), "point")
                        + (loops > 0 ? "; a loop is found at " + loops : "")
                        + (undecided > 0 ? "; undecided at " + undecided : "") + "." + (safe > 0 ? notCovered() : ""));
        result.fastestSafe().ifPresent(sentence -> terminal.line(Style.STRONG, sentence));
        region.firstFailing().ifPresent(failing -> {
            String property = failing.counterexample().property().label();
            String where = result.settingName(failing.point());
            terminal.paragraph(Style.PLAIN, "The first failure is of " + property + ", at " + where + ".");
            staging();
        });
    }

    private Table<ProvedPoint> table() {
        Grid grid = result.request().grid();
        List<Axis> varying = grid.varying();
        Table<ProvedPoint> table = new Table<>();
        for (Axis axis : grid.axes()) {
            if (!axis.equals(Axis.P_FAST) && !varying.contains(axis)) continue;
            if (axis.numeric()) table.number(axis.title(), point -> axis.text(point.at()));
            else table.text(axis.title(), point -> axis.text(point.at()));
        }
        if (result.request().isRegion()
                || Lists.common(points(), ProvedPoint::safe).isEmpty())
            table.text("verdict", point -> Proof.verdict(point.properties()));
        BoundsText.columns(table, result.request().question(), ProvedPoint::figures);
        if (Lists.grouped(result.solved(), Figures::exact).size() > 1)
            table.text("bounds", point -> BoundsText.kind(point.figures()).orElse(""));
        return table;
    }

    private void outerBounds() {
        List<Figures> solved = result.solved();
        if (solved.stream().allMatch(Figures::exact)) return;
        terminal.line((solved.stream().anyMatch(Figures::exact) ? "Outer bounds" : "These are outer bounds: they")
                + " hold for every timing, but may not be reached.");
    }

    private void verdict() {
        String verdict = result.region().properties().containsKey(Property.LOOP_FOUND)
                ? "The bus has a loop, so it elects no root, and every run that is covered finds the loop."
                : "Safe in every run that is covered.";
        if (result.safe().isEmpty())
            terminal.line(Style.CAUTION, "Undecided: the bus is neither proved safe nor shown to fail.");
        else terminal.line(notCovered().isEmpty() ? Style.GOOD : Style.CAUTION, verdict + notCovered());
    }

    private String notCovered() {
        List<Variation> left = result.leftOut();
        if (left.isEmpty()) return "";
        String extent = left.size() == Variation.values().length ? "one timing of many" : "not every timing";
        String others = Words.list(left, Words::word);
        return " That is " + extent + ": a real bus has other " + others + ", and may fail with them.";
    }

    private void story(Counterexample found) {
        terminal.line(Style.BAD, "Unsafe. A run that breaks " + found.property().label() + ":");
        terminal.line("");
        new Table<StoryLine>()
                .number("ns", event -> Numbers.fixed(event.time().nanos(), 0))
                .text("event", StoryLine::text)
                .print(found.story(), terminal);
        terminal.line("");
        staging();
    }

    private void staging() {
        if (result.runCommand().isEmpty()) terminal.line(Style.CAUTION, NOT_STAGED);
        else List.of("The emulator shows it:", "  " + result.runCommand().get()).forEach(terminal::line);
    }

    private static String cables(CableLimit limit, boolean loop) {
        if (limit.safeUpTo().isEmpty())
            return "With all cables at " + limit.from() + ", the shortest tried, the bus is "
                    + (limit.endedBy() == CableLimit.End.UNSAFE ? "unsafe." : "undecided.");
        return "With all cables of one length, " + (loop ? "the loop is found" : "the bus is safe") + " from "
                + limit.from() + " to "
                + limit.safeUpTo().get()
                + switch (limit.endedBy()) {
                    case UNSAFE -> ", and unsafe at 0.1 m more.";
                    case UNDECIDED -> ". Longer cables are undecided.";
                    case LONGEST_TRIED -> ", the longest tried.";
                };
    }
}
