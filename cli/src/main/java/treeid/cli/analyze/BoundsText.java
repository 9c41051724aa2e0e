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
        table.number("best mean ns", row -> figure(figures.apply(row).timeNs().min(), 2))
                .number(
                        "worst mean ns",
                        row -> figure(figures.apply(row).timeNs().max(), 2));
        return question.deadlines().isEmpty()
                ? table
                : table.number(
                        "worst chance of missing "
                                + question.onlyDeadline().map(Time::exact).orElse("it"),
                        row -> late(figures.apply(row)));
    }

    /** What follows a table. */
    static void remarks(List<Figures> rows, List<Figures.BestCoin> bestCoins, Terminal terminal) {
        if (rows.stream().anyMatch(row -> Double.isInfinite(row.timeNs().max()))) {
            terminal.line("");
            terminal.line("Where the mean is infinite, a legal timing can put the election off for ever.");
        }
        if (!bestCoins.isEmpty()) terminal.line("");
        for (Figures.BestCoin coin : bestCoins)
            terminal.line(
                    Style.STRONG,
                    coin.best()
                            .map(best -> "The best p is " + Numbers.fixed(best.pFast(), 3) + ": "
                                    + comparison(best, coin.fair()) + " for a fair coin.")
                            .orElse("No p is best: the worst case is the same for all"
                                    + coin.fair()
                                            .deadline()
                                            .filter(time -> bestCoins.size() > 1)
                                            .map(time -> " at " + time.exact())
                                            .orElse("")
                                    + "."));
    }

    private static String comparison(Figures one, Figures other) {
        String is = one.exact() ? " is " : " is at most ";
        return one.deadline()
                .map(time ->
                        "the worst chance of missing " + time.exact() + is + late(one) + ", against " + late(other))
                .orElseGet(() -> "the worst mean" + is + figure(one.timeNs().max(), 2) + " ns, against "
                        + figure(other.timeNs().max(), 2) + " ns");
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
