package treeid.cli.sweep;

import java.util.List;
import java.util.Optional;
import treeid.cli.report.LinePlot.Point;
import treeid.contention.sweep.PointResult;
import treeid.contention.sweep.internal.Axis;
import treeid.phy.internal.Numbers;

/** What the sampled chances of one bus and setting say about a fair coin, where no optimum was sought. */
record SampledVerdict(Measure measure, Slice slice) {
    String sentence() {
        return slice.label() + ": " + finding() + ".";
    }

    private String finding() {
        List<PointResult> results = slice.results();
        if (results.stream().allMatch(result -> result.elected() == 0)) return "no trial elected a root";
        Optional<PointResult> found = measure.least(results);
        if (found.isEmpty()) return "some trials elected no root at every chance tried, so none can be called best";
        PointResult least = found.get();
        String value = measure.text(least) + " at p_fast " + Axis.P_FAST.text(least.point());
        if (results.size() == 1) return "the " + measure.name() + " is " + value + ", the only chance tried";
        if (results.stream().allMatch(result -> result.contended() == 0))
            return "no trial contended, so the coin made no difference";
        if (results.stream().allMatch(result -> measure.value(result) == measure.value(least)))
            return "the " + measure.name() + " came out as " + measure.text(least) + " at every chance tried";
        String lead = "of the " + results.size() + " chances tried, the " + measure.name() + " is least, " + value;
        PointResult fair = slice.nearest(0.5);
        if (fair.point().settings().pFast() != 0.5) return lead + "; a fair coin was not tried";
        if (fair.equals(least)) return lead + ", a fair coin";
        if (fair.elected() < fair.trials()) return lead + "; with a fair coin some trials elected no root";
        Point best = measure.at(0, least);
        Point even = measure.at(0, fair);
        if (!(best.high() < even.low()))
            return lead + ", but these trials cannot tell that from a fair coin's " + measure.text(fair);
        return lead + ", which is " + Numbers.percent(1 - best.y() / even.y()) + " below a fair coin's "
                + measure.text(fair);
    }
}
