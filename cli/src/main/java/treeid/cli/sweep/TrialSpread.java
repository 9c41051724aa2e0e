package treeid.cli.sweep;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import treeid.cli.report.Html;
import treeid.cli.report.LinePlot;
import treeid.cli.report.LinePlot.Curve;
import treeid.cli.report.LinePlot.Point;
import treeid.cli.report.LinePlot.Scale;
import treeid.contention.grid.Axis;
import treeid.contention.grid.PairedComparison;
import treeid.contention.grid.Slice;
import treeid.contention.sweep.PointResult;
import treeid.contention.sweep.TimeSpread;
import treeid.support.Numbers;
import treeid.support.Words;
import treeid.tree.diagnosis.ElectionFigures.Failure;

/** How the trials of single points came out, for the report: their times and their roots, each with the failures. */
final class TrialSpread {
    private static final int MOST_ROOTS = 12;

    private TrialSpread() {}

    static LinePlot times(Slice slice) {
        List<PointResult> shown = new ArrayList<>(List.of(slice.nearestUsual()));
        Optional<PointResult> least = PairedComparison.of(slice.results()).least();
        least.filter(result -> !shown.contains(result)).ifPresent(shown::add);
        List<Curve> tails =
                shown.stream().map(result -> tail(result, slice.along())).toList();
        String title = "Election times: " + slice.label();
        Scale shares = Scale.log("share of trials not yet elected");
        return new LinePlot(title, Scale.linear("time (ns)"), shares, tails, List.of(), notes(slice, shown));
    }

    private static List<String> notes(Slice slice, List<PointResult> shown) {
        long others = slice.failing().stream()
                .filter(result -> !shown.contains(result))
                .count();
        return others == 0
                ? List.of()
                : List.of("Trials failed at " + Words.count(others, "other point") + " of this setting.");
    }

    /** A tail, unlike a histogram, shows the rare long elections. A failed trial never ends, so the tail stays above their share. */
    static Curve tail(PointResult result, List<Axis> along) {
        List<Point> steps = new ArrayList<>();
        double left = result.trials();
        double endNs = 0;
        for (TimeSpread.Bin bin : result.spread().map(TimeSpread::bins).orElse(List.of())) {
            if (bin.count() == 0) continue;
            steps.add(Point.of(bin.from().nanos(), left / result.trials()));
            left -= bin.count();
            endNs = bin.to().nanos();
            steps.add(Point.of(endNs, left / result.trials()));
        }
        if (result.fails()) steps.add(Point.of(endNs, Double.NaN).failing(result.unelectedShare()));
        return Curve.of(MeasureText.place(result, along) + failed(result), steps);
    }

    static Html roots(Slice slice) {
        PointResult result = slice.nearestUsual();
        List<Map.Entry<String, Long>> roots = result.roots().entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .toList();
        List<Html> rows = new ArrayList<>();
        rows.add(Html.text(slice.label() + ", " + MeasureText.place(result, slice.along()) + failed(result))
                .in("caption"));
        for (Failure cause : PointResult.causes(List.of(result)))
            rows.add(share("failed: " + FailureText.heading(cause), result.count(cause), result)
                    .in("tr", "failing"));
        for (Map.Entry<String, Long> root : roots.subList(0, Math.min(roots.size(), MOST_ROOTS)))
            rows.add(share(root.getKey(), root.getValue(), result).in("tr"));
        long others =
                roots.stream().skip(MOST_ROOTS).mapToLong(Map.Entry::getValue).sum();
        if (others > 0)
            rows.add(share("(" + Words.count(roots.size() - MOST_ROOTS, "other node") + ")", others, result)
                    .in("tr"));
        Html notes = Html.paragraphs(notes(slice, List.of(result)), "note");
        return Html.join(List.of(Html.join(rows).in("table"), notes)).in("div", "roots");
    }

    private static String failed(PointResult result) {
        return result.fails() ? " (" + Numbers.percent(result.unelectedShare()) + " failed)" : "";
    }

    private static Html share(String name, long count, PointResult result) {
        String percent = Numbers.percent((double) count / result.trials());
        return Html.join(List.of(
                Html.text(name).in("td"),
                Html.text(percent).in("td", "number"),
                new Html("<div class=\"bar\" style=\"width: " + percent + "\"></div>").in("td")));
    }
}
