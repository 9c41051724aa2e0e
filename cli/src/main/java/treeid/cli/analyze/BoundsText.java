package treeid.cli.analyze;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import treeid.cli.shell.Style;
import treeid.cli.shell.Table;
import treeid.cli.shell.Terminal;
import treeid.contention.analysis.Bounds;
import treeid.contention.analysis.Figures;
import treeid.phy.Time;
import treeid.support.Numbers;

/** Bounds, as columns and sentences. */
final class BoundsText {
    private BoundsText() {}

    /** Adds the columns that every analysis has. */
    static <R> Table<R> columns(Table<R> table, Question question, Function<R, Figures> figures) {
        table.number("best mean ns", figures.andThen(row -> figure(row.timeNs().min(), 2)));
        table.number("worst mean ns", figures.andThen(row -> figure(row.timeNs().max(), 2)));
        if (question.deadlines().isEmpty()) return table;
        String deadline = question.onlyDeadline().map(Time::exact).orElse("it");
        return table.number("worst chance of missing " + deadline, figures.andThen(BoundsText::late));
    }

    /** What follows a table. */
    static void remarks(List<Figures> rows, List<Figures.BestCoin> bestCoins, Terminal terminal) {
        if (rows.stream().anyMatch(row -> Double.isInfinite(row.timeNs().max())))
            terminal.paragraph(
                    Style.PLAIN, "Where the mean is infinite, a legal timing can put the election off for ever.");
        if (!bestCoins.isEmpty()) terminal.line("");
        for (Figures.BestCoin coin : bestCoins) {
            String where = bestCoins.size() > 1
                    ? " at " + coin.fair().deadline().orElseThrow().exact()
                    : "";
            Optional<String> best = coin.best().map(figures -> comparison(figures, coin.fair()));
            terminal.line(Style.STRONG, best.orElse("No p is best: the worst case is the same for all" + where + "."));
        }
    }

    private static String comparison(Figures best, Figures fair) {
        String cost =
                best.deadline().map(time -> "chance of missing " + time.exact()).orElse("mean");
        Function<Figures, String> value = row ->
                row.deadline().isPresent() ? late(row) : figure(row.timeNs().max(), 2) + " ns";
        return "The best p is " + Numbers.fixed(best.pFast(), 3) + ": the worst " + cost
                + (best.exact() ? " is " : " is at most ") + value.apply(best) + ", against " + value.apply(fair)
                + " for a fair coin.";
    }

    /** Empty for what was not solved. */
    static String figure(double value, int decimals) {
        return Double.isNaN(value) ? "" : Double.isInfinite(value) ? "infinite" : Numbers.fixed(value, decimals);
    }

    private static String late(Figures row) {
        if (Double.isNaN(row.chanceLate())) return "";
        return row.chanceLate() < Bounds.LEAST_CHANCE_LATE
                ? "below " + Numbers.number(Bounds.LEAST_CHANCE_LATE)
                : Numbers.digits(row.chanceLate(), 4);
    }

    /** The value of the field {@code bounds}. */
    static Optional<String> kind(Figures row) {
        return row.isSolved() ? Optional.of(row.exact() ? "exact" : "outer") : Optional.empty();
    }
}
