package treeid.cli.sweep;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import treeid.cli.shell.Text;
import treeid.contention.grid.FailureOnset;
import treeid.contention.grid.GridResults;
import treeid.contention.grid.Measure;
import treeid.contention.grid.Slice;
import treeid.contention.sweep.Optimum;
import treeid.contention.sweep.PointResult;
import treeid.support.Numbers;
import treeid.support.Words;
import treeid.tree.diagnosis.ElectionFigures.Failure;

/** A sweep's failures and false alarms in words. */
record FailureText(SweepOutcome outcome, GridResults study) {
    FailureText(SweepOutcome outcome) {
        this(outcome, outcome.study().withoutDeadlines());
    }

    /** Some sentences, and the command that shows a failure of which they speak. */
    record Finding(String text, Optional<String> replay) {}

    /** One for each bus, edition and back-off rule with failures, and one for each with false alarms. */
    List<Finding> findings() {
        return Stream.of(
                        onsets(Measure.FAILED),
                        study.failingOnlyInSearch().stream().map(this::inSearch),
                        onsets(Measure.FALSE_ALARMS))
                .flatMap(findings -> findings)
                .toList();
    }

    private Stream<Finding> onsets(Measure mishap) {
        if (!mishap.seenIn(study.results())) return Stream.empty();
        return FailureOnset.slices(study).stream()
                .flatMap(slice -> FailureOnset.of(slice, mishap).stream())
                .map(onset -> onset(onset, mishap));
    }

    /** Empty if no trial of the grid failed. */
    Optional<String> total() {
        List<PointResult> failing =
                study.results().stream().filter(PointResult::fails).toList();
        if (failing.isEmpty()) return Optional.empty();
        return Optional.of(Words.count(
                        failing.stream().mapToLong(Measure.FAILED::count).sum(), "trial") + " failed, at "
                + grouped(failing.size()) + " of " + Words.count(study.results().size(), "point") + ": "
                + causes(failing) + ". Election times leave such trials out.");
    }

    /** What can be said of the buses and settings in which nothing failed, if there are any. */
    Optional<String> clean() {

        List<Slice> all = FailureOnset.slices(study);
        List<Slice> clean = all.stream().filter(slice -> !study.fails(slice)).toList();
        if (clean.isEmpty()) return Optional.empty();
        String where = clean.size() == all.size()
                ? ""
                : " in " + list(clean.stream().map(Slice::label).toList());
        return Optional.of(
                "No trial failed" + where + ". With this many trials, the chance of failure at each point is "
                        + bound(
                                Measure.FAILED,
                                clean.stream()
                                        .flatMap(slice -> slice.results().stream())
                                        .toList()) + ".");
    }

    private static String bound(Measure mishap, List<PointResult> results) {
        return "below " + Numbers.digits(mishap.bound(results), 2) + " (95% bound)";
    }

    private Finding onset(FailureOnset onset, Measure mishap) {
        Slice slice = onset.slice();
        PointResult first = onset.first();
        String kind = mishap.equals(Measure.FAILED) ? "failures" : "false loop alarms";
        long seen = slice.results().stream()
                .filter(result -> mishap.count(result) > 0)
                .count();
        String where = onset.edge()
                .map(edge -> kind + " begin at " + edge.axis().phrase(first.point()) + "; none was seen at "
                        + edge.axis().phrase(edge.lastClean()) + (edge.rising() ? " or less" : " or more")
                        + ", where the chance is " + bound(mishap, slice.results()) + ". At ")
                .orElse((mishap.equals(Measure.FAILED) ? "trials fail at " : "there are " + kind + " at ")
                        + (seen == slice.results().size()
                                ? "every point"
                                : grouped(seen) + " of "
                                        + Words.count(slice.results().size(), "point"))
                        + ". At the worst, ");
        String lead = slice.results().size() == 1 ? "" : where + MeasureText.place(first, slice.along()) + ", ";
        return new Finding(slice.label() + ": " + lead + count(first, mishap) + ".", replay(first, mishap));
    }

    private Finding inSearch(Optimum optimum) {
        PointResult fair = optimum.fair();
        return new Finding(
                study.setting(fair.point()) + ": no trial in the table failed, but some in the search did, at p_fast "
                        + Words.list(optimum.passedOver().stream()
                                .map(Numbers::number)
                                .toList()) + "."
                        + (fair.fails()
                                ? " With a fair coin, " + count(fair, Measure.FAILED) + "."
                                : " Sweep those with more trials to replay one."),
                replay(fair, Measure.FAILED));
    }

    private Optional<String> replay(PointResult result, Measure mishap) {
        if (mishap.firstTrial(result).isEmpty()) return Optional.empty();
        List<String> words = new ArrayList<>(outcome.rows().runCommand(result.point()));
        words.addAll(List.of(
                "--seed", String.valueOf(outcome.sweep().seed()),
                "--trial", String.valueOf(mishap.firstTrial(result).orElseThrow())));
        return Optional.of(Text.command(words));
    }

    private static String count(PointResult result, Measure mishap) {
        boolean failed = mishap.equals(Measure.FAILED);
        return grouped(mishap.count(result)) + " of " + Words.count(result.trials(), "trial")
                + (failed ? " failed, or " : " had a false loop alarm, or ")
                + MeasureText.percent(mishap.at(result))
                + (failed ? ": " + causes(List.of(result)) : "");
    }

    /** Such as "3 with two roots and 40 stuck". */
    static String causes(List<PointResult> results) {
        return Words.list(PointResult.causes(results).stream()
                .map(cause -> grouped(results.stream()
                                .mapToLong(result -> result.count(cause))
                                .sum())
                        + switch (cause) {
                            case TWO_ROOTS -> " with two roots";
                            case STUCK -> " stuck";
                            case UNSETTLED -> " unsettled";
                            case LOOPS -> " with a loop";
                        })
                .toList());
    }

    static String heading(Failure cause) {
        return Words.word(cause).replace('-', ' ');
    }

    /** Names of settings, which may hold commas themselves. */
    static String list(List<String> settings) {
        return Words.list(settings.stream()
                .map(name -> name.contains(",") ? "(" + name + ")" : name)
                .toList());
    }

    private static String grouped(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }
}
