package treeid.cli.analyze;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import treeid.cli.shell.Style;
import treeid.cli.shell.Table;
import treeid.cli.shell.Terminal;
import treeid.cli.shell.Text;
import treeid.contention.analysis.Figures;
import treeid.contention.analysis.StoryLine;
import treeid.contention.grid.Axis;
import treeid.contention.grid.Grid;
import treeid.contention.grid.ProvedSetting;
import treeid.contention.grid.SafeRegion;
import treeid.contention.proof.BusAnalysis;
import treeid.contention.proof.Counterexample;
import treeid.contention.proof.Proof;
import treeid.contention.proof.ProofMethod;
import treeid.contention.proof.Property;
import treeid.contention.proof.Variation;
import treeid.contention.sweep.SweepPoint;
import treeid.phy.Length;
import treeid.support.Numbers;
import treeid.support.Words;

/** The analysis of some buses, for people. */
record ProofText(BusAnswer result, Terminal terminal) {
    static final String NOT_STAGED =
            "No run of the emulator was found that shows it. The model allows a little more than real clocks do, so it may not be real.";

    private record Row(ProvedSetting setting, ProvedSetting.Point point) {}

    void print() {
        if (result.request().isRegion()) region();
        else setting(result.region().settings().get(0));
    }

    private void setting(ProvedSetting only) {
        SweepPoint first = only.first();
        terminal.line(
                first.label() + ": " + Words.count(first.topology().nodes().size(), "node")
                        + (only.method() == ProofMethod.WHOLE ? ", searched whole" : ", by its parts")
                        + only.states().stream()
                                .mapToObj(states -> "; " + Words.count(states, "state"))
                                .findFirst()
                                .orElse(""));
        result.conditions().forEach(terminal::line);
        terminal.line("");
        result.region().properties().forEach((property, holds) -> {
            String line = Text.padded(holds.map(yes -> yes ? "holds" : "FAILS").orElse("undecided"), 11)
                    + Text.padded(property.label(), 27)
                    + property.meaning();
            if (holds.orElse(true)) terminal.line(line);
            else terminal.line(Style.BAD, line);
        });
        terminal.line("");
        result.counterexample().ifPresentOrElse(this::story, this::verdict);
        List<Figures> figures =
                only.points().stream().map(ProvedSetting.Point::figures).toList();
        if (figures.stream().anyMatch(Figures::isSolved)) {
            terminal.line("");
            RootsText roots =
                    new RootsText(figures.stream().filter(Figures::isSolved).toList());
            roots.withColumns(table(), row -> row.point().figures()).print(rows(), terminal);
            outerBounds();
            roots.print(terminal);
            BoundsText.remarks(figures, only.bestCoins(), terminal);
        }
        Map<BusAnalysis.CableLimit, List<String>> limits = new LinkedHashMap<>();
        only.points()
                .forEach(point -> point.cableLimit()
                        .ifPresent(limit -> limits.computeIfAbsent(limit, key -> new ArrayList<>())
                                .add(Axis.P_FAST.text(point.at()))));
        if (!limits.isEmpty()) terminal.line("");
        limits.forEach((limit, coins) -> terminal.line(
                Style.STRONG,
                (limits.size() > 1
                                ? "At p_fast "
                                        + Words.list(coins.stream().distinct().toList()) + ". "
                                : "")
                        + cables(limit, only.points().get(0).findsItsLoop())));
    }

    private void region() {
        SafeRegion region = result.region();
        List<ProvedSetting.Point> points = region.points();

        Question question = result.request().question();
        terminal.line(Words.list(points.stream()
                        .map(point -> point.at().label())
                        .distinct()
                        .toList()) + ": " + Words.count(points.size(), "point"));
        result.conditions().forEach(terminal::line);
        terminal.line("");
        Table<Row> table = table();
        if (question.optimize())
            table.number(
                    "best p",
                    row -> bestCoin(row)
                            .map(best -> Numbers.fixed(best.pFast(), 3))
                            .orElse(""));
        if (question.maxDelay())
            table.number(
                    "safe up to",
                    row -> row.point()
                            .cableLimit()
                            .flatMap(BusAnalysis.CableLimit::safeUpTo)
                            .map(Length::toString)
                            .orElse(""));
        table.print(rows(), terminal);
        outerBounds();
        terminal.line("");
        long loops = points.stream().filter(ProvedSetting.Point::findsItsLoop).count();
        long safe = points.stream().filter(point -> point.safe().orElse(false)).count() - loops;
        long undecided = points.stream().filter(point -> point.safe().isEmpty()).count();
        terminal.line(
                region.safe().map(all -> all ? Style.GOOD : Style.BAD).orElse(Style.CAUTION),
                "Safe at " + safe + " of " + Words.count(points.size(), "point")
                        + (loops > 0 ? "; a loop is found at " + loops : "")
                        + (undecided > 0 ? "; undecided at " + undecided : "") + "." + (safe > 0 ? notCovered() : ""));
        result.fastestSafe().ifPresent(sentence -> terminal.line(Style.STRONG, sentence));
        region.firstFailing().ifPresent(failing -> {
            terminal.line("");
            terminal.line("The first failure is of "
                    + failing.counterexample().property().label() + ", at " + result.settingName(failing.point())
                    + ".");
            staging();
        });
    }

    private static Optional<Figures> bestCoin(Row row) {
        return row.setting().bestCoins().stream()
                .flatMap(coin -> coin.best().stream())
                .filter(best -> best.deadline().equals(row.point().at().deadline()))
                .findFirst();
    }

    private List<Row> rows() {
        return result.region().settings().stream()
                .flatMap(setting -> setting.points().stream().map(point -> new Row(setting, point)))
                .toList();
    }

    private Table<Row> table() {
        Grid grid = result.request().grid();
        List<Axis> varying = Axis.varying(grid.axes(), grid);
        Table<Row> table = new Table<>();
        for (Axis axis : grid.axes()) {
            if (!axis.equals(Axis.P_FAST) && !varying.contains(axis)) continue;
            if (axis.numeric())
                table.number(axis.title(), row -> axis.text(row.point().at()));
            else table.text(axis.title(), row -> axis.text(row.point().at()));
        }
        List<ProvedSetting.Point> points = result.region().points();
        if (result.request().isRegion()
                || points.stream().map(ProvedSetting.Point::safe).distinct().count() > 1)
            table.text("verdict", row -> Proof.verdict(row.point().properties()));
        BoundsText.columns(
                table, result.request().question(), row -> row.point().figures());
        if (points.stream()
                        .flatMap(point -> BoundsText.kind(point.figures()).stream())
                        .distinct()
                        .count()
                > 1)
            table.text("bounds", row -> BoundsText.kind(row.point().figures()).orElse(""));
        return table;
    }

    private void outerBounds() {
        List<Figures> solved = result.region().points().stream()
                .map(ProvedSetting.Point::figures)
                .filter(Figures::isSolved)
                .toList();
        if (solved.stream().allMatch(Figures::exact)) return;
        terminal.line((solved.stream().anyMatch(Figures::exact) ? "Outer bounds" : "These are outer bounds: they")
                + " hold for every timing, but may not be reached.");
    }

    private void verdict() {
        if (result.safe().isEmpty())
            terminal.line(Style.CAUTION, "Undecided: the bus is neither proved safe nor shown to fail.");
        else
            terminal.line(
                    notCovered().isEmpty() ? Style.GOOD : Style.CAUTION,
                    (result.region().properties().containsKey(Property.LOOP_FOUND)
                                    ? "The bus has a loop, so it elects no root, and every run that is covered finds the loop."
                                    : "Safe in every run that is covered.")
                            + notCovered());
    }

    static List<String> leftOut(List<ProvedSetting> settings) {
        return settings.stream()
                .flatMap(setting -> setting.leftOut().stream())
                .distinct()
                .sorted()
                .map(Words::word)
                .toList();
    }

    private String notCovered() {
        List<String> left = leftOut(result.region().settings());
        if (left.isEmpty()) return "";
        return (left.size() == Variation.values().length
                        ? " That is one timing of many:"
                        : " That is not every timing:")
                + " a real bus has other " + Words.list(left) + ", and may fail with them.";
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
        result.runCommand()
                .ifPresentOrElse(
                        command -> {
                            terminal.line("The emulator shows it:");
                            terminal.line("  " + command);
                        },
                        () -> terminal.line(Style.CAUTION, NOT_STAGED));
    }

    private static String cables(BusAnalysis.CableLimit limit, boolean loop) {
        if (limit.safeUpTo().isEmpty())
            return "With all cables at " + limit.from() + ", the shortest tried, the bus is "
                    + (limit.endedBy() == BusAnalysis.CableLimit.End.UNSAFE ? "unsafe." : "undecided.");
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
