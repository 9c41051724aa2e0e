package treeid.cli.sweep;

import java.util.List;
import java.util.Optional;
import treeid.contention.sweep.PointResult;
import treeid.contention.sweep.Sweep;
import treeid.contention.sweep.internal.Axis;
import treeid.contention.sweep.internal.Failures;
import treeid.contention.sweep.internal.Measure;
import treeid.contention.sweep.internal.Measure.Value;
import treeid.contention.sweep.internal.Slice;
import treeid.contention.sweep.internal.Study;
import treeid.phy.internal.Numbers;
import treeid.phy.internal.Words;

/** What the sampled coins or back-off rules of one bus and setting say about the usual one, where no optimum was sought. */
record SampledVerdict(Sweep sweep, Slice slice) {
    String sentences() {
        Measure measure = Measure.costOf(sweep);
        return slice.label() + ": "
                + slice.least(measure)
                        .map(least -> finding(measure, least) + "." + passedOver(measure))
                        .orElseGet(this::allFail);
    }

    private String allFail() {
        return "trials failed" + (slice.results().size() == 1 ? "" : " at every point tried, so none is best") + " ("
                + FailureText.causes(slice.results()) + ").";
    }

    private String finding(Measure measure, PointResult least) {
        List<PointResult> results = slice.results();
        String name = "the " + MeasureText.name(measure, sweep);
        String figure = MeasureText.figure(measure, least);
        if (slice.along().equals(List.of(Axis.P_FAST)) && !Study.usesPFast(least.point()))
            return "no node uses p_fast, and " + name + " is " + figure;
        String place = MeasureText.place(least, slice.along());
        if (results.size() == 1) return name + " is " + figure + " at " + place + ", the only value tried";
        if (slice.clean().size() == 1) return "only " + place + " had no failure, and there " + name + " is " + figure;
        if (results.stream().allMatch(result -> result.contended() == 0))
            return "no trial contended, so the coin made no difference; " + name + " is " + figure;
        String tried = slice.failing().isEmpty() ? " tried" : " without a failure";
        if (slice.clean().stream().allMatch(result -> measure.at(result).equals(measure.at(least))))
            return name + " is " + figure + " at every point" + tried;
        return "of the " + Words.count(slice.clean().size(), "point") + tried + ", " + name + " is least at " + place
                + ", where it is " + figure + againstUsual(measure, least);
    }

    private String againstUsual(Measure measure, PointResult least) {
        String usualName = slice.along().get(0).isCoin() ? "a fair coin" : "the standard rule";
        Optional<PointResult> tried = slice.usual();
        if (tried.isEmpty()) return "; " + usualName + " was not tried";
        PointResult usual = tried.get();
        if (usual.equals(least)) return ". That is " + usualName;
        if (Failures.any(usual)) return "; with " + usualName + ", trials failed";
        String against = "that of " + usualName + ", " + MeasureText.figure(measure, usual);
        Value best = measure.at(least);
        return Slice.saving(best, measure.at(usual))
                .map(saving -> ". That is "
                        + (measure.isOnlyBounded(best)
                                ? "at least " + Numbers.percent(saving.low())
                                : MeasureText.percent(saving))
                        + " less than " + against)
                .orElse(". These trials cannot tell it from " + against);
    }

    private String passedOver(Measure measure) {
        if (slice.failing().isEmpty()) return "";
        List<PointResult> flattered = slice.flattered(measure);
        return " This passes over " + places(slice.failing()) + ", where trials failed ("
                + FailureText.causes(slice.results()) + ")."
                + (flattered.isEmpty()
                        ? ""
                        : " The table has a lower figure at " + places(flattered) + ", but that is no gain.")
                + FailureText.RARER_ONES;
    }

    private String places(List<PointResult> results) {
        return Words.list(results.stream()
                .map(result -> MeasureText.place(result, slice.along()))
                .toList());
    }
}
