package treeid.cli.sweep;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import treeid.contention.grid.Axis;
import treeid.contention.grid.GridResults;
import treeid.contention.grid.Measure;
import treeid.contention.grid.PairedComparison;
import treeid.contention.grid.PlainPair;
import treeid.contention.grid.Slice;
import treeid.contention.sweep.Optimum;
import treeid.contention.sweep.PointResult;
import treeid.contention.sweep.SweepPoint;
import treeid.support.Numbers;
import treeid.support.Words;

/** A {@link PairedComparison} in words: of the coins and rules of a slice, or of a search's best coin and a fair one. */
record ComparisonText(Slice slice, PairedComparison comparison, Optional<Optimum> search, PlainPair pair) {
    /** Without a search, one for each slice of rules and coins. With one, one for each search, and one for each such slice that spans several. */
    static List<ComparisonText> all(GridResults study, PlainPair pair) {
        List<ComparisonText> verdicts = new ArrayList<>();
        for (Slice slice : study.comparisons()) {
            List<Slice> settings = study.slices(List.of(Axis.P_FAST), slice.results());
            List<ComparisonText> searches = settings.stream()
                    .flatMap(setting ->
                            study.optimum(setting.first()).map(found -> of(setting.label(), found, pair)).stream())
                    .toList();
            verdicts.addAll(searches);
            if (!searches.isEmpty() && settings.size() == 1) continue;
            List<Axis> along = Stream.concat(
                            slice.along().stream(), searches.stream().limit(1).map(search -> Axis.P_FAST))
                    .distinct()
                    .toList();
            List<PointResult> candidates = study.candidates(slice);
            verdicts.add(new ComparisonText(
                    new Slice(slice.label(), along, candidates),
                    PairedComparison.of(candidates),
                    Optional.empty(),
                    pair));
        }
        return verdicts;
    }

    static ComparisonText of(String label, Optimum optimum, PlainPair pair) {
        PairedComparison comparison = PairedComparison.of(optimum);
        return new ComparisonText(
                new Slice(label, List.of(Axis.P_FAST), comparison.candidates()),
                comparison,
                Optional.of(optimum),
                pair);
    }

    boolean hasFailures() {
        return !failing().isEmpty();
    }

    String withLabel() {
        return slice.label() + ": " + sentences();
    }

    String sentences() {
        if (comparison.clean().isEmpty()) return "Trials failed at every point tried, so none is best.";
        return finding()
                + (hasFailures()
                        ? " Trials failed at " + Words.list(failing())
                                + ", which therefore cannot win. Rarer failures may happen at the other values too."
                        : "");
    }

    private List<String> failing() {
        return search.map(found -> found.passedOver().stream().map(p -> "p_fast " + Numbers.number(p)))
                .orElseGet(() -> slice.failing().stream().map(this::place))
                .toList();
    }

    private String finding() {
        List<PointResult> clean = comparison.clean();
        PointResult first = clean.get(0);
        if (slice.along().equals(List.of(Axis.P_FAST)) && !GridResults.usesPFast(first.point()))
            return "No node uses p_fast, so there is no best one; " + figure(first) + ".";
        if (clean.stream().allMatch(result -> result.contended() == 0))
            return "No coin was thrown in "
                    + (first.point().topology().hasLaterEvents() ? "the last generation of " : "")
                    + "these trials, so they cannot tell the points apart; " + figure(first) + ".";
        if (search.filter(Optimum::indifferent).isPresent()
                || (first.hasKnownCost()
                        && clean.size() > 1
                        && clean.stream().allMatch(result -> result.cost().equals(first.cost()))))
            return "These trials cannot tell the points apart, since each gave the same result: " + figure(first) + ".";
        if (clean.size() == 1)
            return "There is nothing to compare with " + name(first) + ", where " + figure(first) + ".";
        List<PointResult> bounded =
                clean.stream().filter(result -> !result.hasKnownCost()).toList();
        if (comparison.least().isEmpty())
            return "These trials cannot tell the points apart, since each has only an upper bound. With " + name(first)
                    + " " + figure(first) + ".";
        PointResult least = comparison.least().get();
        List<String> rivals = comparison.open().stream()
                .filter(result -> !result.equals(least))
                .map(this::name)
                .toList();
        String lead = comparison.winner().isPresent()
                ? (search.isPresent() ? "The" : "Of the " + clean.size() + " points that are compared, the") + " best "
                        + (slice.along().size() == 1
                                ? slice.along().get(0).name() + " is "
                                        + slice.along().get(0).text(least.point()) + range(least)
                                : "is " + name(least))
                        + ", and " + figure(least) + "."
                : "These trials cannot tell " + name(least) + " from " + Words.list(rivals)
                        + ", so none is best. With the first " + figure(least) + ".";
        return lead
                + (bounded.isEmpty()
                        ? ""
                        : " With " + name(bounded.get(0)) + " it is " + MeasureText.figure(Measure.LATE, bounded.get(0))
                                + ", which is only an upper bound.")
                + againstUsual(least)
                + onAPair(least);
    }

    private String againstUsual(PointResult least) {
        return comparison.clean().stream()
                .filter(result -> slice.isUsual(result)
                        && !result.equals(least)
                        && !Double.isNaN(comparison.gainOver(result).low()))
                .findFirst()
                .map(usual ->
                        " Against " + name(usual) + ", with " + MeasureText.figure(Measure.costOf(usual.point()), usual)
                                + " in " + Words.count(usual.trials(), "trial") + ", " + place(least) + " gains "
                                + MeasureText.percent(comparison.gainOver(usual)) + ".")
                .orElse("");
    }

    /** Said only of a coin that is shown to beat another. */
    private String onAPair(PointResult least) {
        SweepPoint point = least.point();
        if (!slice.along().contains(Axis.P_FAST)
                || comparison.open().size() == comparison.clean().size()
                || !GridResults.usesPFast(point)) return "";
        double slowdown = pair.slowdown(point);
        if (!(slowdown > PlainPair.NOTABLE_SLOWDOWN)) return "";
        return " But a chip meets every bus, and " + Axis.P_FAST.phrase(point) + " would "
                + (Double.isInfinite(slowdown)
                        ? "keep a plain pair from electing."
                        : "slow a plain pair by " + Numbers.digits(100 * slowdown, 2) + "%.");
    }

    private static String figure(PointResult result) {
        Measure cost = Measure.costOf(result.point());
        return "the " + MeasureText.name(cost, result.point()) + " is " + MeasureText.figure(cost, result);
    }

    private String name(PointResult result) {
        boolean found = !range(result).isEmpty();
        if (found || !slice.isUsual(result)) return place(result) + range(result);
        if (slice.along().stream().noneMatch(Axis::isBackoff)) return "a fair coin";
        return slice.along().size() == 1 ? "the standard rule" : "the standard rule with a fair coin";
    }

    private String place(PointResult result) {
        boolean usesPFast = slice.along().size() == 1 || GridResults.usesPFast(result.point());
        return MeasureText.place(
                result,
                slice.along().stream()
                        .filter(axis -> usesPFast || !axis.equals(Axis.P_FAST))
                        .toList());
    }

    /** The interval of the coin that a search has found; empty for any other point. */
    private String range(PointResult result) {
        return search.filter(found -> found.best().equals(Optional.of(result)))
                .map(found -> (found.atEdge() ? ", at the edge of the search " : " ")
                        + MeasureText.interval(
                                found.pFast().low(), found.pFast().high(), Numbers::number))
                .orElse("");
    }
}
