package treeid.cli.sweep;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import treeid.contention.grid.Axis;
import treeid.contention.grid.GridResults;
import treeid.contention.grid.Measure;
import treeid.contention.grid.PairedComparison;
import treeid.contention.grid.PlainPair;
import treeid.contention.grid.Slice;
import treeid.contention.sweep.Optimum;
import treeid.contention.sweep.PointResult;
import treeid.contention.sweep.SweepPoint;
import treeid.support.Interval;
import treeid.support.Numbers;
import treeid.support.Words;

/** A {@link PairedComparison} in words: of the coins and rules of a slice, or of a search's best coin and a fair one. */
record ComparisonText(Slice slice, PairedComparison comparison, Optional<Optimum> search, PlainPair pair) {
    /** Without a search, one for each slice of rules and coins. With one, one for each search, and one for each such slice that spans several. */
    static List<ComparisonText> all(GridResults study, PlainPair pair) {
        List<ComparisonText> verdicts = new ArrayList<>();
        for (Slice slice : study.comparisons()) {
            List<Slice> settings = study.slices(List.of(Axis.P_FAST), slice.results());
            int before = verdicts.size();
            for (Slice setting : settings)
                study.optimum(setting.first()).ifPresent(found -> verdicts.add(of(setting.label(), found, pair)));
            boolean searched = verdicts.size() > before;
            if (searched && settings.size() == 1) continue;
            List<Axis> along = new ArrayList<>(slice.along());
            if (searched && !along.contains(Axis.P_FAST)) along.add(Axis.P_FAST);
            verdicts.add(new ComparisonText(
                    new Slice(slice.label(), along, study.candidates(slice)), Optional.empty(), pair));
        }
        return verdicts;
    }

    static ComparisonText of(String label, Optimum optimum, PlainPair pair) {
        Slice slice = new Slice(
                label, List.of(Axis.P_FAST), PairedComparison.of(optimum).candidates());
        return new ComparisonText(slice, Optional.of(optimum), pair);
    }

    private ComparisonText(Slice slice, Optional<Optimum> search, PlainPair pair) {
        this(slice, PairedComparison.of(slice.results()), search, pair);
    }

    boolean hasFailures() {
        return !failing().isEmpty();
    }

    String withLabel() {
        return slice.label() + ": " + sentences();
    }

    String sentences() {
        if (comparison.clean().isEmpty()) return "Trials failed at every point tried, so none is best.";
        if (!hasFailures()) return finding();
        return finding() + " Trials failed at " + Words.list(failing())
                + ", which therefore cannot win. Rarer failures may happen at the other values too.";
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
        if (comparison.least().isEmpty())
            return "These trials cannot tell the points apart, since each has only an upper bound. With " + name(first)
                    + " " + figure(first) + ".";
        PointResult least = comparison.least().get();
        String bounded = clean.stream()
                .filter(result -> !result.hasKnownCost())
                .findFirst()
                .map(result -> " With " + name(result) + " it is " + MeasureText.figure(Measure.LATE, result)
                        + ", which is only an upper bound.")
                .orElse("");
        String verdict = comparison.winner().isPresent() ? winner(least) : tie(least);
        return verdict + bounded + againstUsual(least) + onAPair(least);
    }

    private String winner(PointResult least) {
        Axis axis = slice.along().get(0);
        String lead =
                search.isPresent() ? "The" : "Of the " + comparison.clean().size() + " points that are compared, the";
        String best = slice.along().size() == 1
                ? axis.name() + " is " + axis.text(least.point()) + range(least)
                : "is " + name(least);
        return lead + " best " + best + ", and " + figure(least) + ".";
    }

    private String tie(PointResult least) {
        List<PointResult> rivals = new ArrayList<>(comparison.open());
        rivals.remove(least);
        return "These trials cannot tell " + name(least) + " from " + Words.list(rivals, this::name)
                + ", so none is best. With the first " + figure(least) + ".";
    }

    private String againstUsual(PointResult least) {
        for (PointResult usual : comparison.clean()) {
            if (!slice.isUsual(usual)
                    || usual.equals(least)
                    || Double.isNaN(comparison.gainOver(usual).low())) continue;
            return " Against " + name(usual) + ", with " + MeasureText.figure(Measure.costOf(usual.point()), usual)
                    + " in " + Words.count(usual.trials(), "trial") + ", " + place(least) + " gains "
                    + MeasureText.percent(comparison.gainOver(usual)) + ".";
        }
        return "";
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
        List<Axis> axes = new ArrayList<>(slice.along());
        if (axes.size() > 1 && !GridResults.usesPFast(result.point())) axes.remove(Axis.P_FAST);
        return MeasureText.place(result, axes);
    }

    /** The interval of the coin that a search has found; empty for any other point. */
    private String range(PointResult result) {
        if (!search.flatMap(Optimum::best).equals(Optional.of(result))) return "";
        Interval pFast = search.get().pFast();
        return (search.get().atEdge() ? ", at the edge of the search " : " ")
                + MeasureText.interval(pFast.low(), pFast.high(), Numbers::number);
    }
}
